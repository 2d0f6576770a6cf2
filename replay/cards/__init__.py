"""Card facts, the catalogue and decklists. Start at `Catalogue` for a card, and at `parse_decklist` for a deck.

names, printing, sets            a card's spellings, one printing of it, and the expansions
card_file, tcgdex, records       read card records from a file or from TCGdex, and turn them into printings
catalogue, database              look printings up, and store those that a user has added
shipped, shipped_index, merging  the cards that ship with prizelog, their indexes, and joining added records to them
lineup, era, facts               work out which printings one match used, and which facts all the candidates share
meaning, topics, zones           guess from a card's text what it does, when it has no script
decklist, deck                   parse a list, and find the card that each line means
deck_rules, deck_check           check a list against the rules for building a deck, and against a match
"""

from replay.cards.catalogue import TCGDEX, Catalogue, load, sync
from replay.cards.deck import DeckCard, count_cards, deck_card, find_printing, format_decklist
from replay.cards.deck_rules import problems
from replay.cards.decklist import Decklist, parse_decklist, read_decklist
from replay.cards.lineup import Lineup
from replay.cards.printing import Move, Printing

__all__ = [
    "TCGDEX",
    "Catalogue",
    "DeckCard",
    "Decklist",
    "Lineup",
    "Move",
    "Printing",
    "count_cards",
    "deck_card",
    "find_printing",
    "format_decklist",
    "load",
    "parse_decklist",
    "problems",
    "read_decklist",
    "sync",
]
