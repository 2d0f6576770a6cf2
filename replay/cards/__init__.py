"""Card facts, the catalogue and decklists. Start at `Catalogue` for a card, and at `parse_decklist` for a deck.

names, printing, sets          a card's spellings, one printing of it, and the expansions
card_file, tcgdex, records     where cards come from, and how a record becomes a printing
catalogue, database            finding printings, and the file that holds a home's added ones
shipped, base, merging         the facts that ship, their indexes, and how an added record joins them
lineup, era, facts             which printings one match used, and what is safe to say of them
meaning, topics                what a text means to the referee, where no script tells
decklist, deck, deck_rules     reading a list, the cards that it means, and whether it is legal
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
