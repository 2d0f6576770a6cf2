"""Everything about the game that is not user interface: importing, replaying, judging, playing and analysing matches.

    with Library() as library:
        match = library.load(library.ids()[0])
        board = match.board(40)

Start at `Library`, which holds a user's stored matches, and `Match`, which gives the board at any step.
`docs/architecture.md` says what each folder does.
"""

from replay.boards.board import Board, view
from replay.boards.fold import ReplayError
from replay.boards.match import Match
from replay.home.entry import Entry
from replay.home.library import Library
from replay.released.paths import keep_importable

__all__ = ["Board", "Entry", "Library", "Match", "ReplayError", "view"]

keep_importable(
    {f"replay.{name}": f"replay.boards.{name}" for name in ("board", "fold", "handlers", "match", "piles")}
    | {f"replay.{name}": f"replay.home.{name}" for name in ("decks", "entry", "filing", "library")}
    | {f"replay.{name}": f"replay.parallel.{name}" for name in ("cluster", "pool_worker")}
    | {
        "replay.deck_check": "replay.cards.deck_check",
        "replay.live.rebuild.script": "replay.live.rebuild.to_acts",
        "replay.play.game": "replay.play.table",
        "replay.regress.intervals": "replay.intervals",
        "replay.regress.telling": "replay.regress.wording",
        "replay.review.words": "replay.words",
        "replay.tournament.chronicle": "replay.tournament.change_history",
        "replay.tournament.shelf": "replay.tournament.streams",
    }
)
