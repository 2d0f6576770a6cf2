"""Card facts, the catalogue and decklists."""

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
