"""Conditions on a position, in a player's words: `behind by 3 Prizes and won`."""

import re
from collections.abc import Callable, Iterator

from eventstore import events as e
from eventstore.errors import InputError
from replay.boards.board import Board, Pokemon, Side
from replay.boards.fold import apply, start
from replay.boards.match import Match
from replay.cards.names import name_key
from replay.review.prizes import prize_race, prizes_left

# A test of a board from one seat's side. It also gets the match's winner.
Test = Callable[[Board, int, int | None], bool]

EXAMPLES = (
    "behind by 3 Prizes", "ahead by 2 Prizes", "level", "2 Prizes left", "opponent has 1 Prize left", "turn 4",
    "at most 1 card in hand", "at least 10 cards in hand", "at most 5 cards in deck", "empty Bench",
    "Dragapult ex Active", "Dusknoir in play", "facing Budew", "won", "lost",
)  # fmt: skip


def _lead(board: Board, seat: int) -> int:
    return board.sides[1 - seat].prizes.count - board.sides[seat].prizes.count


def _named(name: str, *pokemon: Pokemon | None) -> bool:
    return any(each and name_key(name) in name_key(each.name) for each in pokemon)


def _holds(side: Side, bound: str, count: str, zone: str) -> bool:
    held = side.hand.count if zone == "hand" else side.deck.count
    return held <= int(count) if bound == "most" else held >= int(count)


_N, _PRIZES = r"(\d{1,3})", r"prize(?:s| cards?)?"
# Each test also gets the groups of its pattern.
_CLAUSES: dict[str, Callable[..., bool]] = {
    rf"(?:behind|down) (?:by )?{_N}(?: {_PRIZES})?": lambda board, me, _, n: _lead(board, me) <= -int(n),
    rf"(?:ahead|up) (?:by )?{_N}(?: {_PRIZES})?": lambda board, me, _, n: _lead(board, me) >= int(n),
    "behind": lambda board, me, _: _lead(board, me) < 0,
    "ahead": lambda board, me, _: _lead(board, me) > 0,
    "level": lambda board, me, _: _lead(board, me) == 0,
    rf"{_N} {_PRIZES} left": lambda board, me, _, n: board.sides[me].prizes.count == int(n),
    rf"opponent (?:has |had )?{_N} {_PRIZES} left": lambda board, me, _, n: board.sides[1 - me].prizes.count == int(n),
    rf"turn {_N}": lambda board, me, _, n: board.turn == int(n),
    rf"at (most|least) {_N} cards? in (hand|deck)": lambda board, me, _, *groups: _holds(board.sides[me], *groups),
    "empty bench": lambda board, me, _: bool(board.sides[me].active) and not board.sides[me].bench,
    "won": lambda board, me, winner: winner == me,
    "lost": lambda board, me, winner: winner == 1 - me,
    r"facing (.*\w.*)": lambda board, me, _, name: _named(name, board.sides[1 - me].active),
    r"(.*\w.*) active": lambda board, me, _, name: _named(name, board.sides[me].active),
    r"(.*\w.*) in play": lambda board, me, _, name: _named(name, *board.sides[me].in_play),
}
_LENGTH_MAX = 300


def parse_position(condition: str) -> Test:
    """Read clauses joined by `and` or commas, which must all hold at once. Raises `InputError` on an unknown one."""
    if len(condition) > _LENGTH_MAX:
        raise InputError(f"A position takes at most {_LENGTH_MAX} characters.")
    tests = [_clause(words.strip()) for words in re.split(r",? and |,", " ".join(condition.lower().split()))]
    return lambda board, seat, winner: all(test(board, seat, winner) for test in tests)


def _clause(words: str) -> Test:
    for pattern, test in _CLAUSES.items():
        if found := re.fullmatch(pattern, words):
            return _bound(test, found.groups())
    raise InputError(f"Cannot read the position {words!r}. Join any of these with `and`: {', '.join(EXAMPLES)}.")


def _bound(test: Callable[..., bool], groups: tuple[str, ...]) -> Test:
    return lambda board, seat, winner: test(board, seat, winner, *groups)


def positions(match: Match, test: Test, seats: tuple[int, ...]) -> Iterator[tuple[Board, int]]:
    """Each board after set-up that passes the test for one of the seats, with that seat."""
    winner = next((event.winner for event in reversed(match.events) if isinstance(event, e.MatchEnded)), None)
    board, scores, score = start(match.header, match.id), {each.step: each.left for each in prize_race(match)}, (0, 0)
    for event in match.events[1:]:
        apply(board, event, match.id)
        score = scores.get(board.step, score)
        # Halfway through swapping a card with a Prize, a player only seems to be ahead.
        if board.phase != "setup" and score == prizes_left(board):
            yield from ((board.copy(), seat) for seat in seats if test(board, seat, winner))
