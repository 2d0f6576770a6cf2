"""Describes the importer's doubts about Pokémon in a form that a user can read and settle.

The importer raises a doubt just before the event that causes it, so that no board of that event passes for certain.
Such an early doubt describes the next step, and is untrue of the board that it lands on.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from eventstore import events as e
from eventstore.values import Doubt
from replay.boards.board import Board, Pokemon, names
from replay.boards.match import Match

BOOKKEEPING = (e.DoubtsChanged, e.HpChanged)


def boards_without_early_doubts(match: Match) -> Iterator[Board]:
    """As `Match.boards`, but each early doubt waits for the event that causes it."""
    had: set[tuple[int, int]] = set()  # the seat and id of each Pokémon in play before the last thing that happened
    before, early = match.board(0), False
    for event, board in zip(match.events, match.boards(), strict=True):
        if not isinstance(event, BOOKKEEPING):
            had, early = set(_in_play(before)), False
        elif isinstance(event, e.DoubtsChanged) and not early:
            raised = (_in_play(board, uncertain=True).keys() - _in_play(before, uncertain=True).keys()) & had
            early = bool(raised) and match.events[next_happening(match, board.step)].line == event.line
        if early:
            earlier = _in_play(before)
            for key, pokemon in _in_play(board).items():
                pokemon.doubt = earlier[key].doubt
        before = board.copy()
        yield board


def shown_board(match: Match, step: int) -> Board:
    """The board of a step as the viewer draws it: after the bookkeeping that follows, less any early doubt."""
    step = match.board(step).step
    following = range(step + 1, len(match))
    last = next((at - 1 for at in following if not isinstance(match.events[at], BOOKKEEPING)), len(match) - 1)
    return next(islice(boards_without_early_doubts(match), last, None))


def other_reading(pokemon: Pokemon) -> Doubt | None:
    """Its doubt, unless that cannot be spelled out, and so repeats the board."""
    doubt, shown = pokemon.doubt, (pokemon.name, pokemon.damage, sorted(names(pokemon.under + pokemon.attached)))
    return doubt if doubt and shown != (doubt.name, doubt.damage, sorted(doubt.under + doubt.attached)) else None


def describe(name: str, damage: int, cards: Iterable[str]) -> str:
    """A reading in words, as `Drakloak with 30 damage, Dreepy, 2 Basic Fire Energy`."""
    held = [card if count == 1 else f"{count} {card}" for card, count in Counter(cards).items()]
    return ", ".join([f"{name} with {damage or 'no'} damage", *(held or ["no cards"])])


def steps_of_line(match: Match, line: int) -> list[int]:
    """The steps of one source line, less the bookkeeping."""
    return [at for at, event in enumerate(match.events) if event.line == line and not isinstance(event, BOOKKEEPING)]


def next_happening(match: Match, step: int) -> int:
    """The first step from this one on that is no mere bookkeeping, or else the last."""
    later = (at for at in range(step, len(match)) if not isinstance(match.events[at], BOOKKEEPING))
    return next(later, len(match) - 1)


def _in_play(board: Board, *, uncertain: bool = False) -> dict[tuple[int, int], Pokemon]:
    sides = enumerate(board.sides)
    return {(seat, each.id): each for seat, side in sides for each in side.in_play if each.doubt or not uncertain}
