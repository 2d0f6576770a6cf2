"""Settling which reading of an uncertain Pokémon is right, and taking that back."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.records import PokemonSettled
from eventstore.values import Spot
from replay.boards.board import Board, Pokemon, names
from replay.boards.doubts import BOOKKEEPING, describe, next_happening, other_reading, shown_board, steps_of_line
from replay.boards.match import Match
from replay.home.library import Library
from replay.importing.rebuilding import catalogue_for, rebuild_as_settled, rebuilt, refile_keeping_notes


class _Doubted(NamedTuple):
    """An uncertain Pokémon, on the board of a step."""

    step: int
    board: Board
    seat: int
    pokemon: Pokemon


def settle(library: Library, match: str, step: int, pokemon: int, *, other: bool = False) -> None:
    """Say that an uncertain Pokémon is as the board shows it, or else as its doubt reads, and rebuild the match.

    Raises `InputError`, and stores nothing, unless the rebuilt match shows it so at that point, and as certain.
    """
    with library.store.transaction():  # so that no other settling comes in between
        loaded, source, settled = library.load(match), library.source(match), library.entry(match).settled
        if not source:
            raise InputError("This match was not imported from a log, so it has nothing to settle.")
        doubted = _find_doubt(loaded, step, pokemon)
        candidates = deque(_candidates(loaded, doubted, other))
        catalogue = catalogue_for(library, loaded)
        while candidates:
            record = candidates.popleft()
            newer, filing = rebuilt(loaded, source, catalogue, [*settled, record])
            alike = _alike(shown_board(newer, step_of_settling(newer, record)), record)
            if len(alike) >= record.copies and all(each.certain for each in alike):
                library.annotate(match, record)
                refile_keeping_notes(library, loaded, newer, filing)
                return
            if len(alike) > record.copies:  # Look-alikes are certain together or not at all.
                candidates.appendleft(replace(record, copies=len(alike)))
    raise InputError(f"No reading of the whole log leaves {doubted.pokemon.name} so at this step. Nothing was changed.")


def unsettle(library: Library, match: str, settlings: Iterable[PokemonSettled] | None = None) -> None:
    """Take back these of a match's `Entry.settled`, by default all of them, and rebuild the match."""
    with library.store.transaction():
        standing = library.entry(match).settled
        if wanted := [record for record in (standing if settlings is None else settlings) if record in standing]:
            library.annotate(match, *(replace(record, withdrawn=True) for record in wanted))
            rebuild_as_settled(library, match)


def step_of_settling(match: Match, record: PokemonSettled) -> int:
    """The step of its line at which a settling shows."""
    steps = steps_of_line(match, record.line) or [
        max(sum((each.line or 0) <= record.line for each in match.events) - 1, 0)
    ]
    nearest = sorted(steps, key=lambda step: abs(_changes_left(match, step, record.seat) - record.changes_left))
    showing = (step for step in nearest if len(_alike(match.board(step), record)) >= record.copies)
    return next(showing, steps[-1])


def outcome(match: Match, record: PokemonSettled) -> str:
    """What a settling has done to a match, in words."""
    alike = _alike(match.board(step_of_settling(match, record)), record)
    player, reading = match.header.players[record.seat], describe(record.name, record.damage, record.cards)
    if record.spot == "bench" and all(each.id != record.pokemon for each in alike):
        return f"Settled: {player} has {reading}. The log does not tell copies apart, so it shows on another of them."
    return f"Settled: {player} has {reading}."


def _find_doubt(match: Match, step: int, pokemon: int) -> _Doubted:
    """Where a Pokémon is in doubt. An early doubt counts as one of the step that it describes."""
    asked = match.board(step)
    shown = max(at for at in range(asked.step + 1) if not isinstance(match.events[at], BOOKKEEPING))
    is_doubted = any((each := side.find(pokemon)) and each.doubt for side in asked.sides)
    for at in (shown, next_happening(match, asked.step)) if is_doubted else (shown,):
        board = shown_board(match, at)
        for seat, side in enumerate(board.sides):
            if (found := side.find(pokemon)) and found.doubt:
                return _Doubted(at, board, seat, found)
    raise InputError(f"No Pokémon with the id {pokemon} is uncertain at step {step}.")


def _candidates(match: Match, doubted: _Doubted, other: bool) -> Iterator[PokemonSettled]:
    """The records that may say what the reviewer means, the likeliest first.

    A doubt does not tell its Pokémon's spot, and a step may stand for several changes, such as two discarded Energy.
    """
    step, board, seat, pokemon = doubted
    line = match.events[step].line or 0
    doubt, cards = pokemon.doubt, tuple(names(pokemon.under + pokemon.attached))
    assert doubt
    spots: list[Spot] = ["active", "bench"] if pokemon is board.sides[seat].active else ["bench", "active"]
    record = PokemonSettled(line, seat, spots[0], pokemon.name, pokemon.damage, cards, pokemon=pokemon.id)
    if other:
        record = replace(record, name=doubt.name, damage=doubt.damage, cards=doubt.under + doubt.attached)
        if not other_reading(pokemon):
            raise InputError(f"The log allows other readings of {pokemon.name}, but none that can be spelled out.")
    likeliest = _changes_left(match, step, seat)
    counts = sorted(range(likeliest + 2 if likeliest else 1), key=lambda count: abs(count - likeliest))
    for spot, changes_left in product(spots if other else spots[:1], counts):
        placed = replace(record, spot=spot, changes_left=changes_left)
        yield replace(placed, copies=1 if spot == "active" else len(_alike(board, placed)) + other)


def _changes_left(match: Match, step: int, seat: int) -> int:
    """About how many changes a step's line has yet to make to a player's Pokémon."""
    to_come = (match.events[at] for at in steps_of_line(match, match.events[step].line or 0) if at > step)
    own = (event for event in to_come if getattr(event, "seat", seat) == seat)
    return sum(len(getattr(event, "cards", ())) or 1 for event in own)


def _alike(board: Board, record: PokemonSettled) -> list[Pokemon]:
    side = board.sides[record.seat]
    in_spot = (each for each in side.in_play if (each is side.active) == (record.spot == "active"))
    return [each for each in in_spot if _looks_as_settled(each, record)]


def _looks_as_settled(pokemon: Pokemon, record: PokemonSettled) -> bool:
    cards = sorted(names(pokemon.under + pokemon.attached))
    return (pokemon.name, pokemon.damage, cards) == (record.name, record.damage, sorted(record.cards))
