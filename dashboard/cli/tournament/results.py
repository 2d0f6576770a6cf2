"""The commands for a tournament's results and standings."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.files import check_new_file, write_file
from dashboard.cli.inputs import walk_arguments
from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import Row, print_json, print_rows, progress_bar, say, tell, warn, warn_of_damage
from dashboard.cli.status import finish
from dashboard.cli.tournament import (
    NOT_STORED,
    AsOfOption,
    DryRunOption,
    IdArgument,
    PlayerArgument,
    RoundArgument,
    TableArgument,
    TiebreakersOption,
    load,
    tell_effects,
)
from replay.words import plural

if TYPE_CHECKING:
    from replay import Library
    from replay.tournament import Standing, Standings, Tournament
    from replay.tournament.explaining import Opponent
    from replay.tournament.importing import ImportReport

app = typer.Typer()

_DIFFERENCES_NAMED_MAX = 20
_COUNT_AT_ONCE_FROM = 20  # events. Fewer are left to the next `meta` report, which hardly notices them.


@app.command("import")
def import_(
    ctx: typer.Context,
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Files, folders, zips, or - for standard input.")
    ],
    event: Annotated[str, typer.Option(metavar="NAME", help="The name or id of the event that all are of.")] = "",
    tiebreakers: TiebreakersOption = "",
    rewind: Annotated[bool, typer.Option("--rewind", help="Take a file that is older than what is stored.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Take a file that is plainly another event's.")] = False,
    new: Annotated[bool, typer.Option("--new", help="Make a new event, even if its name is in use.")] = False,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Import or update an event: from TOM, Limitless, pokedata or a typed results sheet."""
    from replay.tournament import load_tiebreakers
    from replay.tournament.importing import ImportChoices, run_import
    from replay.tournament.saving import rehearsal

    rules = load_tiebreakers(tiebreakers) if tiebreakers else None
    choices = ImportChoices(event=event, tiebreakers=rules, rewind=rewind, force=force, new=new)
    with open_library(ctx) as library, rehearsal(library) if dry_run else nullcontext():
        report = run_import(library, walk_arguments(files), choices)
        print_import(report, as_json, dry_run)
        if not dry_run and sum(update.changes > 0 for update in report.updates) >= _COUNT_AT_ONCE_FROM:
            del report.updates[:]  # to free their memory
            _count_for_the_metagame(library)
    if dry_run:
        tell(NOT_STORED)
    finish(found=report.refused)


def _count_for_the_metagame(library: "Library") -> None:
    from dashboard.stats.event_projection import project_events

    with progress_bar("Counting them for the metagame") as progress:
        project_events(library, progress)


def print_import(report: "ImportReport", as_json: bool, dry_run: bool) -> None:
    """Print a row for each event, and say what was refused and what changed."""
    from replay.tournament import Standings

    for file, reason in report.refused:
        tell(f"Refused {file}: {reason.removesuffix('.')}.")
    rows = []
    for update in report.updates:
        for warning in update.warnings:
            warn(warning)
        status = "imported" if update.new else "updated" if update.changes else "unchanged"
        rows.append({**_summary(update.tournament), "status": status, "changes": update.changes})
    print_rows(rows, as_json)
    for tournament, is_new, changes, _ in report.updates:
        if changes and not is_new:
            undo = f"`prizelog tournament undo {tournament.id}` takes this back"
            tell(f"{tournament.id} would change:" if dry_run else f"{tournament.id} has changed, and {undo}:")
            tell_effects(report.before[tournament.id], tournament, "becomes" if dry_run else "became")
        if tournament.pairings and (agreement := Standings(tournament).agreement()):
            tell(f"{tournament.id}: {agreement}")


def _summary(tournament: "Tournament") -> Row:
    return {
        "tournament": tournament.id,
        "name": tournament.name,
        "date": tournament.day or None,
        "format": tournament.format or None,
        "players": len(tournament.players),
        "rounds": tournament.rounds,
        "tiebreakers": tournament.tiebreakers.name,
    }


@app.command("list")
def list_(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """List the tournaments."""
    from replay.tournament import tournaments

    damaged: list[str] = []
    with open_library(ctx) as library:
        rows = [_summary(tournament) for tournament in tournaments(library, damaged=damaged.append)]
    for tournament in damaged:
        warn_of_damage(tournament)
    none_yet = "There is no tournament yet. `prizelog tournament import FILE` adds one."
    print_rows(rows, as_json, empty="There is no other tournament." if damaged else none_yet)


def _standings(ctx: typer.Context, tournament: str, round_: int | None, tiebreakers: str) -> "Standings":
    from replay.tournament import Standings, load_tiebreakers

    return Standings(load(ctx, tournament), round_, load_tiebreakers(tiebreakers) if tiebreakers else None)


@app.command()
def standings(
    ctx: typer.Context,
    tournament: IdArgument,
    round_: AsOfOption = None,
    tiebreakers: TiebreakersOption = "",
    everyone: Annotated[bool, typer.Option("--all", help="Also list the players who have no place.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Print the standings, worked out from the results."""
    table = _standings(ctx, tournament, round_, tiebreakers)
    groups = table.divisions | ({"No place": table.unranked} if everyone else {})
    for division, rows in groups.items():
        title = f"{table.tournament.name}, {division}, after round {table.round}"
        print_rows(map(_fields if as_json else _for_people, rows), as_json, title=title)
    if table.unranked and not everyone:
        tell(f"Not listed, as they have no place: {plural(len(table.unranked), 'player')}. --all lists them.")
    if agreement := table.agreement():
        tell(str(agreement))
        for row, place in agreement.different[:_DIFFERENCES_NAMED_MAX]:
            tell(f"  {row.name}: {row.place or 'no place'} here, {place} in the file")


def _fields(row: "Standing") -> Row:
    return {
        "division": row.division,
        "place": row.place,
        "player_id": row.player_id,
        "name": row.name,
        "points": row.points,
        "wins": row.record.wins,
        "losses": row.record.losses,
        "ties": row.record.ties,
        "owp": float(row.owp),
        "oowp": float(row.oowp),
        "dropped": row.dropped,
    }


def _for_people(row: "Standing") -> Row:
    figures = {"points": row.points, "record": str(row.record), "OWP": f"{float(row.owp):.2%}"}
    dropped = "" if row.dropped is None else "dropped"
    return {"place": row.place, "name": row.name, **figures, "OOWP": f"{float(row.oowp):.2%}", "note": dropped}


@app.command()
def why(
    ctx: typer.Context,
    tournament: IdArgument,
    player: PlayerArgument,
    round_: AsOfOption = None,
    tiebreakers: TiebreakersOption = "",
    as_json: JsonOption = False,
) -> None:
    """Say why a player has their place, with their opponents' records."""
    from replay.tournament import Directory
    from replay.tournament import why as explain

    table = _standings(ctx, tournament, round_, tiebreakers)
    event = table.tournament
    row, comparisons, opponents, method = explain(table, Directory(event).find(player))
    met = [_opponent(event, each) for each in opponents]
    if as_json:
        neighbours = [
            {"neighbour": each.neighbour.name, "ahead": each.ahead, "decided_by": each.step, "reason": each.reason}
            for each in comparisons
        ]
        print_json({**_fields(row), "neighbours": neighbours, "opponents": met})
        return
    place = f"place {row.place} in {row.division}" if row.place else "no place"
    say(f"{row.name} has {place}, with {plural(row.points, 'point')} ({row.record}).")
    for each in comparisons:
        say(f"{'Ahead of' if each.ahead else 'Behind'} {each.neighbour.name}. {each.reason}")
    say("")
    rates = ("win_rate", "owp")
    print_rows((each | {key: f"{each[key]:.2%}" for key in rates if each[key] is not None} for each in met), False)
    say(f"\n{method}")


def _opponent(event: "Tournament", opponent: "Opponent") -> dict[str, object]:
    return {
        "round": opponent.pairing.round,
        "opponent": opponent.player_id and event.name_of(opponent.player_id),
        "result": event.describe(opponent.pairing.result),
        "record": opponent.record and str(opponent.record),
        "win_rate": None if opponent.win_rate is None else float(opponent.win_rate),
        "owp": None if opponent.owp is None else float(opponent.owp),
    }


@app.command()
def correct(
    ctx: typer.Context,
    tournament: IdArgument,
    round_: RoundArgument,
    table: TableArgument,
    result: Annotated[
        str,
        typer.Argument(
            metavar="RESULT", help="The winner, or tie, double-loss, bye, earned-bye, missed or unreported."
        ),
    ],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. It stays in the history.")],
    dry_run: DryRunOption = False,
) -> None:
    """Correct a result. It first names the later matches that depend on it."""
    from replay.tournament import correct_result
    from replay.tournament.rulings import warnings_for_correction

    event = load(ctx, tournament)
    for warning in warnings_for_correction(event, round_, table, result, reason):
        warn(warning)
    if dry_run:
        tell(NOT_STORED)
        return
    with open_library(ctx) as library:
        pairing = correct_result(library, tournament, round_, table, result, reason)
    say(f"{pairing.where}: {event.describe(pairing.result)}.")


@app.command()
def history(ctx: typer.Context, tournament: IdArgument, as_json: JsonOption = False) -> None:
    """List the imports, hand-ins and rulings, and all that they withdrew or replaced."""
    from replay.tournament import load_tournament
    from replay.tournament.change_history import lines_of, steps

    with open_library(ctx) as library:
        rows = [
            {
                "change": step.number,
                "at": step.at and step.at.replace(microsecond=0),
                "what": what,
                "reason": reason,
                "undone": step.undone,
            }
            for step in steps(library, load_tournament(library, tournament))
            for what, reason in lines_of(step)
        ]
    print_rows(rows if as_json else [row | {"undone": "yes" if row["undone"] else ""} for row in rows], as_json)


@app.command()
def undo(
    ctx: typer.Context,
    tournament: IdArgument,
    change: Annotated[
        int | None, typer.Argument(metavar="[CHANGE]", help="Its number in the history. By default, the last.")
    ] = None,
    dry_run: DryRunOption = False,
) -> None:
    """Take back an import, a hand-in or a ruling. What later changes have set stays."""
    from replay.tournament import undo_change
    from replay.tournament.saving import rehearsal

    with open_library(ctx) as library, rehearsal(library) if dry_run else nullcontext():
        step = undo_change(library, tournament, change)
    say(f"Change {step.undoes} would be undone." if dry_run else f"Change {step.undoes} is undone.")
    tell_effects(step.before, step.after, "becomes" if dry_run else "became")


@app.command("set")
def set_(
    ctx: typer.Context,
    tournament: IdArgument,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="What to call it.")] = None,
    tiebreakers: TiebreakersOption = "",
    paper: Annotated[bool | None, typer.Option("--paper/--online", help="Whether its tables leave no logs.")] = None,
    best_of: Annotated[int | None, typer.Option(min=0, max=9, metavar="N", help="The most games in a match.")] = None,
    removed: Annotated[bool | None, typer.Option("--remove/--restore", help="Take it out of view, or back.")] = None,
    date: Annotated[str | None, typer.Option(metavar="DAY", help="Its first day, as in 2026-03-14.")] = None,
    format_: Annotated[
        str | None,
        typer.Option("--format", metavar="F", help='standard, expanded, glc or a TOML file. "" leaves it to its file.'),
    ] = None,
    organiser: Annotated[str | None, typer.Option(metavar="NAME", help="Who runs it.")] = None,
) -> None:
    """Change a tournament's settings."""
    from replay.tournament import change_settings, load_tiebreakers
    from replay.tournament.legal_lists import format_settings

    rules = load_tiebreakers(tiebreakers) if tiebreakers else None
    given = {"name": name, "tiebreakers": rules, "paper": paper, "best_of": best_of, "removed": removed, "date": date}
    given |= {"organiser": organiser and organiser.strip(), **({} if format_ is None else format_settings(format_))}
    with open_library(ctx) as library:
        changed = change_settings(library, tournament, **{key: each for key, each in given.items() if each is not None})
    print_rows([_summary(changed)], as_json=False)


@app.command()
def template(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")]) -> None:
    """Write a blank results sheet, for an event that no software pairs."""
    from replay.tournament import results_template

    check_new_file(file, ".xlsx", ".csv")
    write_file(file, results_template(file.suffix))
