"""The commands for penalties and disqualifications."""

from contextlib import nullcontext
from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import print_rows, say, warn
from dashboard.cli.tournament import NOT_STORED, DryRunOption, IdArgument, PlayerArgument, load, tell_effects

app = typer.Typer()

_KINDS = "caution, warning, double-prize, quadruple-prize, game-loss, match-loss or disqualification."


@app.command()
def penalty(
    ctx: typer.Context,
    tournament: IdArgument,
    player: PlayerArgument,
    kind: Annotated[str, typer.Argument(metavar="PENALTY", help=_KINDS)],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. It is never published.")],
    round_: Annotated[
        int, typer.Option("--round", min=0, metavar="N", help="The round in whose match it was given.")
    ] = 0,
    dry_run: DryRunOption = False,
) -> None:
    """Record a penalty or a disqualification."""
    from replay.tournament import give_penalty, load_tournament
    from replay.tournament.penalties import warnings_for_penalty
    from replay.tournament.saving import rehearsal

    with open_library(ctx) as library, rehearsal(library) if dry_run else nullcontext():
        before = load_tournament(library, tournament)
        given = give_penalty(library, before.id, player, kind, reason, round_)
        after = load_tournament(library, before.id)
    say(
        NOT_STORED
        if dry_run
        else f"It is recorded. `prizelog tournament undo {after.id} {given.number}` takes it back."
    )
    tell_effects(before, after, "becomes" if dry_run else "became")
    for warning in warnings_for_penalty(before, after, given):
        warn(warning)


@app.command()
def penalties(ctx: typer.Context, tournament: IdArgument, as_json: JsonOption = False) -> None:
    """List the penalties, with their reasons."""
    event = load(ctx, tournament)
    rows = (
        {
            "change": each.number,
            "player_id": each.player,
            "name": event.name_of(each.player),
            "penalty": each.kind.replace("_", "-"),
            "round": each.round or None,
            "reason": each.reason,
        }
        for each in event.penalties.values()
    )
    print_rows(rows, as_json, empty="No penalty is recorded.")
