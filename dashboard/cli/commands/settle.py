"""`prizelog doubts`, `settle`, `settlings` and `unsettle`: Pokémon of which a log allows more than one reading."""

from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, MatchArgument, StepOption, open_library
from dashboard.cli.output import print_rows, say
from eventstore.errors import InputError
from replay.boards.board import names
from replay.boards.doubts import describe, other_reading, shown_board
from replay.words import plural

app = typer.Typer()


@app.command()
def doubts(ctx: typer.Context, match: MatchArgument, step: StepOption = -1, as_json: JsonOption = False) -> None:
    """List the uncertain Pokémon at a step, each with its other reading."""
    with open_library(ctx) as library:
        board = shown_board(library.load(match), step)
    rows = [
        {
            "pokemon": each.id,
            "player": side.player,
            "shown": describe(each.name, each.damage, names(each.under + each.attached)),
            "other": other and describe(other.name, other.damage, other.under + other.attached),
        }
        for side in board.sides
        for each in side.in_play
        if each.doubt
        for other in [other_reading(each)]
    ]
    print_rows(rows, as_json, empty="Every Pokémon is certain at this step.")


@app.command()
def settle(
    ctx: typer.Context,
    match: MatchArgument,
    pokemon: Annotated[int, typer.Argument(metavar="POKEMON", help="Its id, which `doubts` lists.")],
    step: StepOption = -1,
    other: Annotated[bool, typer.Option("--other", help="It is the other reading, not the one shown.")] = False,
) -> None:
    """Say which reading of an uncertain Pokémon is right, and rebuild the match."""
    from replay.importing import settling

    with open_library(ctx) as library:
        settling.settle(library, match, step, pokemon, other=other)
        say(settling.outcome(library.load(match), library.entry(match).settled[-1]))


@app.command()
def settlings(ctx: typer.Context, match: MatchArgument, as_json: JsonOption = False) -> None:
    """List what has been settled in a match."""
    from replay.importing.settling import step_of_settling

    with open_library(ctx) as library:
        loaded, settled = library.load(match), library.entry(match).settled
    rows = [
        {
            "number": number,
            "step": step_of_settling(loaded, each),
            "line": each.line,
            "player": loaded.header.players[each.seat],
            "reading": describe(each.name, each.damage, each.cards),
        }
        for number, each in enumerate(settled, 1)
    ]
    print_rows(rows, as_json, empty="Nothing has been settled in this match.")


@app.command()
def unsettle(
    ctx: typer.Context,
    match: MatchArgument,
    numbers: Annotated[
        list[int] | None, typer.Argument(metavar="NUMBER...", help="As `settlings` lists them. By default the last.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Take back every one.")] = False,
) -> None:
    """Take settlings back, and rebuild the match."""
    from replay import importing

    with open_library(ctx) as library:
        settled = dict(enumerate(library.entry(match).settled, 1))
        wanted = set(numbers or (settled if everything else [len(settled)]))
        if not settled or wanted - settled.keys():
            raise InputError(f"This match has {plural(len(settled), 'settling')}. `prizelog settlings` numbers them.")
        importing.unsettle(library, match, [settled[number] for number in sorted(wanted)])
    say(f"Took back {plural(len(wanted), 'settling')}.")
