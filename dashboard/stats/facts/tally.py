"""The base class of the row collectors, and what they share while one match is replayed."""

from collections.abc import Callable
from typing import Any

from dashboard.stats.tables import SideRow
from eventstore.events import MatchStarted
from eventstore.values import CardFacts
from replay import Board
from replay.cards.names import plain_identity

Watchers = dict[type, Callable[[Board, Any], None]]


class Names(dict[str, str]):
    """The English name for each card that a match prints."""

    def __missing__(self, name: str) -> str:
        identity = self[name] = plain_identity(name)
        return identity


class Scene:
    """One match's two rows of `sides`, and what its header says of its cards."""

    def __init__(self, header: MatchStarted, sides: tuple[SideRow, SideRow]) -> None:
        self.header = header
        self.sides = sides
        self.has_board = header.source != "scoresheet"
        self.facts: dict[str, CardFacts] = {card.name: card for card in header.cards}
        self.names = Names({card.name: card.identity for card in header.cards if card.identity})
        moves = (move for card in header.cards for move in card.attacks + card.abilities)
        self._moves = {move.name: move.identity for move in moves if move.identity}

    def move(self, cause: str) -> str | None:
        """The English name of an attack, an Ability or a card."""
        return self._moves.get(cause) or self.names[cause] if cause else None

    def turn(self, board: Board) -> int | None:
        return board.turn if board.turn or self.has_board else None


class Tally:
    """Gathers some of a match's facts. A watcher sees the board before its event, which is step `board.step + 1`."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def watchers(self) -> Watchers:
        raise NotImplementedError

    def finish(self) -> None:
        """Called once, after the last event."""
