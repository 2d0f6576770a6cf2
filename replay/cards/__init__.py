"""Card facts, the catalogue and decklists."""

from replay.cards.catalogue import TCGDEX, Catalogue, load, sync
from replay.cards.lineup import Lineup
from replay.cards.printing import Move, Printing

__all__ = ["TCGDEX", "Catalogue", "Lineup", "Move", "Printing", "load", "sync"]
