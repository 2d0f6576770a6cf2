"""Whole matches on the engine, of real decks or practice decks, between bots or against a person.

Start at `engine.play_match`, then `table`, which answers the engine's questions.

pool, decks, real_lists          the built-in decks and users' files, and whether a deck can be played
cards, effects, translation      practice cards, which are written in TOML, and their scripts
decisions, previews, position    what a bot is asked and can work out, with `hiding`, `real_cards` and `hand_made`
again, recovery, likelihood      playing a stored match again, and finding its decisions
chance, dice                     seeded coins and shuffles
"""

from replay.play.again import Replayed, play_again
from replay.play.bots import RandomBot, SensibleBot
from replay.play.cards import Card
from replay.play.decisions import Bot, Concession, Decision, Option
from replay.play.decks import Deck
from replay.play.engine import Recipe, play_match, recipe_of
from replay.play.pool import built_in_cards, built_in_decks, load_cards, load_decks, printings, standard_decks
from replay.play.simulation import Simulated, match_seeds, simulate

__all__ = [
    "Bot",
    "Card",
    "Concession",
    "Decision",
    "Deck",
    "Option",
    "RandomBot",
    "Recipe",
    "Replayed",
    "SensibleBot",
    "Simulated",
    "built_in_cards",
    "built_in_decks",
    "load_cards",
    "load_decks",
    "match_seeds",
    "play_again",
    "play_match",
    "printings",
    "recipe_of",
    "simulate",
    "standard_decks",
]
