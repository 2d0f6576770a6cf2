"""Plays whole matches on the engine, with real decks or practice decks, between bots or against a person.

Start at `engine.play_match`, then `table`, which passes the engine's questions to the bots.

pool, decks, real_lists          load built-in decks and users' files, and say whether a deck can be played
cards, effects, translation      practice cards, which are written in TOML, and their translation into scripts
decisions, previews, position    what a bot is given: the question, its options as events, and sums on the board
hiding, real_cards, hand_made    adapt the engine's state and cards to that interface, and back
again, recovery, likely_options  play a stored match again, recovering its decisions from its events
chance, dice                     seeded coins and shuffles
simulation                       plays many matches, and stores them
"""

from replay.play.again import Replayed, play_again
from replay.play.bots import RandomBot, SearchingBot, SensibleBot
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
    "SearchingBot",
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
