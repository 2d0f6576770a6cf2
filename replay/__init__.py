"""The game: the board, the fold, the replayer and the library of a home's matches."""

from replay.board import Board, view
from replay.entry import Entry
from replay.fold import ReplayError
from replay.library import Library
from replay.match import Match

__all__ = ["Board", "Entry", "Library", "Match", "ReplayError", "view"]
