"""Puzzles from the user's own turns: each win or Prize card that a kept review says they missed."""

from datetime import datetime
from typing import NamedTuple

from eventstore import events as e
from eventstore.errors import InputError, PrizelogError
from eventstore.records import PuzzleMarked
from replay.advice.kept_reviews import KeptReviews
from replay.advice.results import Advice
from replay.boards.match import Match
from replay.home.library import Library

PUZZLE_KINDS = ("missed_win", "missed_prizes")


class Puzzle(NamedTuple):
    """wins: The task is to win in this turn, and not only to take more Prize cards."""

    match: str
    turn: int
    step: int
    wins: bool
    solved: bool
    opponent: str
    date: datetime


def own_puzzles(library: Library) -> list[Puzzle]:
    """Missed wins first, and the newest match first. It reviews nothing. Samples count only until there is another."""
    kept = KeptReviews(library)
    entries = []
    for match in kept.matches():
        try:
            entries.append(library.entry(match))
        except PrizelogError:  # The store was restored without it, or is damaged.
            continue
    mine = {entry.id: entry for entry in entries if entry.visible and entry.me is not None}
    puzzles = {
        (match, each.turn): Puzzle(
            match,
            each.turn,
            each.step,
            each.kind == "missed_win",
            each.turn in mine[match].solved_turns,
            mine[match].summary.players[1 - each.seat],
            mine[match].date,
        )
        for match, mentions in kept.mentions(mine).items()
        for each in mentions
        if each.kind in PUZZLE_KINDS and each.seat == mine[match].me
    }.values()
    chosen = [each for each in puzzles if not mine[each.match].sample] or puzzles
    return sorted(chosen, key=lambda each: (not each.wins, -each.date.timestamp(), each.match, each.turn))


def unreviewed(library: Library) -> list[str]:
    """The user's matches that have a board and no fresh review, newest first."""
    entries = (entry for entry in library.entries() if entry.me is not None)
    matches = [entry.id for entry in entries if entry.summary.source != "scoresheet"]
    reviewed = KeptReviews(library).mentions(matches)
    return [match for match in reversed(matches) if match not in reviewed]


def puzzle_at(library: Library, match: str, turn: int) -> Advice:
    """What a turn missed, with its line. It reviews the match if need be."""
    puzzles = [each for each in KeptReviews(library).review(match).advice if each.kind in PUZZLE_KINDS and each.line]
    for each in puzzles:
        if each.turn == turn:
            return each
    turns = ", ".join(str(each.turn) for each in puzzles)
    raise InputError(
        f"Turn {turn} makes no puzzle. " + (f"These do: {turns}." if turns else "None of this match does.")
    )


def prizes_to_take(match: Match, advice: Advice) -> int:
    """The Prize cards that a puzzle asks for: those that the turn went on to take, and those that it missed."""
    assert advice.line
    taken = 0
    for event in match.events[advice.step + 1 :]:
        if isinstance(event, e.TurnStarted):
            break
        if isinstance(event, e.PrizesTaken) and event.seat == advice.seat:
            taken += event.count
    line = advice.line.events[advice.line.first :]
    in_line = sum(event.count for event in line if isinstance(event, e.PrizesTaken) and event.seat == 0)
    return min(taken + advice.prizes, in_line)


def mark_solved(library: Library, match: str, turn: int, solved: bool = True) -> None:
    if (turn in library.entry(match).solved_turns) != solved:
        library.annotate(match, PuzzleMarked(turn, solved))
