"""The engine: it plays whole, legal matches under any ruleset, between bots or against a person.

Start at `engine.play_match`, then `turns`, which is the loop. `game` holds a match in progress, `actions` lists what is
legal, and `decisions` is what a bot is asked. Cards are data in `pool`, written in the vocabulary of `effects`.
"""

from replay.play.again import Replayed, play_again
from replay.play.bots import RandomBot, SensibleBot
from replay.play.cards import Card
from replay.play.decisions import Bot, Concession, Decision, Option
from replay.play.decks import Deck
from replay.play.engine import Recipe, play_match, recipe_of
from replay.play.pool import built_in_cards, built_in_decks, load_cards, load_decks, printings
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
]
