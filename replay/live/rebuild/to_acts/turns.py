"""The acts of lines about Setup, turns and the end."""

from collections.abc import Iterator
from itertools import takewhile

from eventstore import events as e
from replay.live.rebuild.acts import Act
from replay.live.rebuild.to_acts.cursor import Cursor, Handler
from replay.live.rebuild.to_acts.setup import Setup
from replay.live.statements import Statement

_SUDDEN_DEATH_PRIZES = 1


def _setup(at: Cursor, line: Statement) -> Iterator[Act]:
    if at.index:
        announced = at.plays[at.index - 1][-1].head
        yield Act("restart", announced.line if announced.kind == "sudden_death" else line.line)
    rest = (each for play in at.plays[at.index :] for scene in play for each in scene.lines)
    lines = list(takewhile(lambda each: each is line or each.kind not in ("turn", "setup"), rest))
    at.setup = Setup(lines, _SUDDEN_DEATH_PRIZES if at.index else at.prizes)


def end_setup(at: Cursor, line: int) -> list[Act]:
    """The dealing of the Prize cards, if a Setup is under way."""
    setup, at.setup = at.setup, None
    return list(setup.deal(line)) if setup else []


def _goes(at: Cursor, line: Statement) -> Iterator[Act]:
    """The line may name the toss's loser, but the order that it gives is right."""
    at.next_seat = (line.seat or 0) if line.kind == "goes_first" else 1 - (line.seat or 0)
    yield at.event(line, e.TurnOrderSet, at.next_seat)


def _opening_hand(at: Cursor, line: Statement) -> Iterator[Act]:
    yield from (at.setup or Setup([line], at.prizes)).opening_hands(line)


def _mulligans(at: Cursor, line: Statement) -> Iterator[Act]:
    if at.setup:
        yield from at.setup.mulligans(line)
    else:
        yield at.event(line, e.Remarked, line.text)


def _sudden_death(at: Cursor, line: Statement) -> Iterator[Act]:
    if at.next_kind != "setup":
        yield at.event(line, e.Remarked, line.text)


def _turn(at: Cursor, line: Statement) -> Iterator[Act]:
    seat = at.next_seat if line.seat is None else line.seat
    if line.seat is None and at.next_kind == "drew":  # the header names nobody, but the draw does
        seat = at.plays[at.index + 1][0].head.seat or 0
    at.turn, at.turn_seat, at.next_seat = at.turn + 1, seat, 1 - seat
    yield Act("turn", line.line, seat, count=at.turn)


def _ended(at: Cursor, line: Statement) -> Iterator[Act]:
    if "deck_out" in line.reasons and line.seat is not None:
        yield Act("out_of_cards", line.line, 1 - line.seat)
    yield at.event(line, e.MatchEnded, line.seat, line.reasons or ("other",))


HANDLERS: dict[str, Handler] = {
    "setup": _setup,
    "goes_first": _goes,
    "goes_second": _goes,
    "opening_hand": _opening_hand,
    "mulligans": _mulligans,
    "sudden_death": _sudden_death,
    "turn": _turn,
    "ended": _ended,
}
