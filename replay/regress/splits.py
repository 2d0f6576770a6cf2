"""Finds the first step at which two runs of one match differ."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from msgspec import Struct

from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.values import DamageStage, Face
from replay.boards.board import ZONES, Board, Pokemon, names
from replay.boards.match import Match
from replay.boards.piles import ZONE_NAMES
from replay.play.again import options_along
from replay.review import sentence

_VALUE_MAX = 120


class Split(Struct, frozen=True):
    """The first step at which two runs differ.

    before, after: Each run's event there, in words.
    winner_before, winner_after: None for a tie.
    """

    step: int
    turn: int
    before: str
    after: str
    winner_before: str | None
    winner_after: str | None

    @property
    def winner_changed(self) -> bool:
        return self.winner_before != self.winner_after


def first_split(before: Match, after: Match) -> Split | None:
    """None if the events are the same. Step 0, which names the rules and the cards, is not compared."""
    pairs = enumerate(zip_longest(before.events[1:], after.events[1:]), 1)
    step, (old, new) = next((each for each in pairs if each[1][0] != each[1][1]), (0, (None, None)))
    if not step:
        return None
    board = before.board(step - 1)
    told = [sentence(board, event) if event else "The record ends." for event in (old, new)]
    if old and new and told[0] == told[1]:
        told = [f"{told[0][:-1]} ({_own_fields(one, other)})." for one, other in ((old, new), (new, old))]
    ends = before.board(), after.board()
    return Split(step, board.turn, told[0], told[1], ends[0].player(ends[0].winner), ends[1].player(ends[1].winner))


def first_other_option(before: Match, after: Match) -> Split | None:
    """Of two runs with the same events, the first step at which their rules or decks give a player other options.

    A rule that allows more leaves recorded decisions as they were, and shows only here.
    """
    if (before.header.rules, before.header.seed) == (after.header.rules, after.header.seed):
        return None
    try:
        old, new = options_along(before.events), options_along(after.events)
    except InputError:  # The record's own rules or decks can no longer be played, so there is nothing to compare.
        return None
    for step in sorted(step for step in old | new if step <= max(old, default=0)):
        then, now = (each.get(step) or [before.events[step]] for each in (old, new))
        gained, lost = [each for each in now if each not in then], [each for each in then if each not in now]
        if (gained and step in new) or (lost and step in old and step in new):
            board, end = before.board(step - 1), before.board()
            change = f"The same, but this is {'now' if gained else 'no longer'} possible instead:"
            told = sentence(board, before.events[step]), f"{change} {sentence(board, (gained or lost)[0])}"
            return Split(step, board.turn, *told, end.player(end.winner), end.player(end.winner))
    return None


def _own_fields(event: MatchEvent, other: MatchEvent) -> str:
    """What tells an event from another that reads the same."""
    fields = ((name, getattr(event, name)) for name in event.__struct_fields__)
    return "; ".join(f"{name}: {_brief(value)}" for name, value in fields if value != getattr(other, name, None))


def _brief(value: Any) -> str:
    parts = value if isinstance(value, tuple) else (value,)
    text = ", ".join(_part(part) for part in parts) or "none"
    return text if len(text) <= _VALUE_MAX else f"{text[:_VALUE_MAX]}…"


def _part(value: Any) -> str:
    if isinstance(value, DamageStage):
        return f"{value.stage} {value.change:+}"
    return value.name if isinstance(value, Face) else str(value)


def board_differences(before: Board, after: Board) -> list[tuple[str, str, str]]:
    """Each place on the table that differs, with what is there on either board."""
    old, new = dict(_places(before)), dict(_places(after))
    return [(place, old.get(place, ""), new.get(place, "")) for place in old | new if old.get(place) != new.get(place)]


def _places(board: Board) -> Iterator[tuple[str, str]]:
    yield "Turn", f"{board.turn}, {board.player(board.turn_seat)}'s" if board.turn else "set-up"
    if board.stadium:
        yield "Stadium", board.stadium.card.name
    for side in board.sides:
        if side.active:
            yield f"{side.player}'s Active Pokémon", _described(side.active)
        for spot, pokemon in enumerate(side.bench, 1):
            yield f"{side.player}'s Bench, spot {spot}", _described(pokemon)
        for zone in ZONES:
            yield f"{side.player}'s {ZONE_NAMES[zone]}", str(side.pile(zone).count)


def _described(pokemon: Pokemon) -> str:
    health = f"{pokemon.damage} damage of {pokemon.hp} HP"
    return ", ".join([pokemon.name, health, *names(pokemon.attached), *map(str.title, pokemon.conditions)])
