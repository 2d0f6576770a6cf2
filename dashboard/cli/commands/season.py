"""`prizelog season`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.files import check_new_file, write_file
from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import Row, print_rows, progress_bar, say, tell, warn, warn_of_damage
from dashboard.cli.tournament import NOT_STORED, DryRunOption, FullNamesOption, SiteOption
from replay.words import plural

if TYPE_CHECKING:
    from dashboard.tournament.season import SeasonReport
    from replay import Library
    from replay.season import Season

app = typer.Typer()
group = typer.Typer(no_args_is_help=True, help="A table of points over several tournaments.")
app.add_typer(group, name="season")

IdArgument = Annotated[str, typer.Argument(metavar="ID", help="A season's id, a unique prefix of it, or its name.")]
PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's name, id or key.")]


@contextmanager
def _report(ctx: typer.Context, season: str) -> Iterator["SeasonReport"]:
    from dashboard.tournament.season import SeasonReport
    from replay.season import SeasonTable, load_season

    with open_library(ctx) as library:
        table = SeasonTable(library, load_season(library, season))
        yield SeasonReport(library, table)
    for note in table.notes:
        warn(note)


def _tell_effects(before: "Season", after: "Season", verb: str = "became") -> None:
    from replay.season.wording import season_effects

    for effect in season_effects(before, after, verb):
        tell(f"  {effect.title}: {effect.detail}")


def _change(ctx: typer.Context, season: str, change: Callable[["Library", str], "Season"]) -> None:
    from replay.season import load_season

    with open_library(ctx) as library:
        before = load_season(library, season)
        after = change(library, before.id)
    say(f"Done. `prizelog season undo {after.id}` takes it back." if after != before else "Nothing has changed.")
    _tell_effects(before, after)


@group.command()
def template(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new .toml file.")]) -> None:
    """Write a season's file, to edit and import."""
    from replay.season.season_file import season_template

    check_new_file(file, ".toml")
    write_file(file, season_template())


@group.command("import")
def import_(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The season's TOML file.")],
    season: Annotated[str, typer.Option(metavar="ID", help="The season to update, if the file renames it.")] = "",
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Make a season from its file, or update the one of that name."""
    from replay.season import SeasonTable, import_season, seasons
    from replay.tournament.saving import rehearsal

    with open_library(ctx) as library, rehearsal(library) if dry_run else nullcontext():
        stored = {each.id: each for each in seasons(library, hidden=True)}
        after = import_season(library, file, season)
        table = SeasonTable(library, after)
    before = stored.get(after.id)
    status = "imported" if not before else "unchanged" if before == after else "updated"
    counts = {"events": len(table.events), "players": len({row.person.key for row in table.rows})}
    print_rows([{"season": after.id, "name": after.name, **counts, "status": status}], as_json)
    if before:
        _tell_effects(before, after, "becomes" if dry_run else "became")
    for note in table.notes:
        warn(note)
    if dry_run:
        tell(NOT_STORED)


@group.command("list")
def list_(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """List the seasons."""
    from replay.season import seasons

    with open_library(ctx) as library:
        rows = [{"season": each.id, "name": each.name} for each in seasons(library, damaged=warn_of_damage)]
    print_rows(rows, as_json, empty="There is no season yet. `prizelog season template FILE` writes a file for one.")


@group.command()
def show(ctx: typer.Context, season: IdArgument) -> None:
    """Print the season's rules, as a file that `import` takes."""
    from replay.season import load_season
    from replay.season.season_file import to_toml

    with open_library(ctx) as library:
        say(to_toml(load_season(library, season).rules).rstrip())


@group.command()
def table(ctx: typer.Context, season: IdArgument, as_json: JsonOption = False) -> None:
    """Print the table."""
    with _report(ctx, season) as report:
        for division, rows in report.table.divisions.items():
            lines = (
                {
                    "division": division,
                    "place": row.place,
                    "player": row.person.key,
                    "name": row.name,
                    "points": row.points,
                    "events": len(row.results),
                    "counted": sum(each.counted for each in row.results),
                    "best_place": row.best_place,
                    "record": str(row.record),
                }
                for row in rows
            )
            columns = ("place", "name", "points", "events", "best_place", "record")
            print_rows(lines, as_json, columns=columns, title=f"{report.table.season.name}, {division}")
        if not report.table.rows:
            tell("Nobody has a result in this season yet.")


@group.command()
def events(ctx: typer.Context, season: IdArgument, as_json: JsonOption = False) -> None:
    """List the season's tournaments."""
    with _report(ctx, season) as report:
        rows = (
            {
                "tournament": event.id,
                "name": event.name,
                "date": event.day or None,
                "players": players,
                "weight": percent / 100,
                "winners": list(map(event.name_of, winners)),
            }
            for event, percent, players, winners in report.table.events
        )
        print_rows(rows, as_json, empty="No stored tournament is of this season.")


@group.command()
def player(ctx: typer.Context, season: IdArgument, player: PlayerArgument, as_json: JsonOption = False) -> None:
    """Print a player's history: each event, what it earned, and whether it counts."""
    with _report(ctx, season) as report:
        person = report.table.roster.find(player)
        for row in report.table.rows_of(person):
            lines: list[Row] = [
                {
                    "tournament": each.entry.event.id,
                    "name": each.entry.event.name,
                    "date": each.entry.event.day or None,
                    "division": each.division,
                    "place": each.place,
                    "players": each.size,
                    "record": str(each.record),
                    "deck": report.deck(each.entry),
                    "points": each.points,
                    "counted": each.counted,
                    "disqualified": each.disqualified,
                }
                for each in row.results
            ]
            columns = ["date", "name", "place", "players", "record", "deck", "points", "counted"]
            columns += ["disqualified"] * any(each.disqualified for each in row.results)
            title = f"{row.name} ({person.known_by}): place {row.place} in {row.division}, points: {row.points}"
            print_rows(lines, as_json, columns=columns, title=title)
        if not report.table.rows_of(person):
            tell(f"{person.name} is registered, but has played no match.")


@group.command()
def namesakes(ctx: typer.Context, season: IdArgument, as_json: JsonOption = False) -> None:
    """List the players who share a name and never met, and so may be one person."""
    with _report(ctx, season) as report:
        rows = ({"name": a.name, "player": a.key, "other": b.key} for a, b in report.table.roster.namesakes())
        print_rows(rows, as_json, empty="There are none.")


@group.command()
def join(
    ctx: typer.Context,
    season: IdArgument,
    player: PlayerArgument,
    other: Annotated[str, typer.Argument(metavar="OTHER")],
) -> None:
    """Count two players as one."""
    from replay.season import join_players

    _change(ctx, season, lambda library, season: join_players(library, season, player, other))


@group.command()
def part(
    ctx: typer.Context,
    season: IdArgument,
    player: PlayerArgument,
    event: Annotated[str, typer.Argument(metavar="[EVENT]", help="The tournament that a namesake played in.")] = "",
) -> None:
    """Give a player's result in one event to a namesake. With no event, part those who were joined."""
    from replay.season import part_player

    _change(ctx, season, lambda library, season: part_player(library, season, player, event))


@group.command()
def remove(
    ctx: typer.Context,
    season: IdArgument,
    restore: Annotated[bool, typer.Option("--restore", help="Bring it back.")] = False,
) -> None:
    """Take a season out of view. Its tournaments stay."""
    from replay.season.rulings import set_removed

    _change(ctx, season, lambda library, season: set_removed(library, season, not restore))


@group.command()
def history(ctx: typer.Context, season: IdArgument, as_json: JsonOption = False) -> None:
    """List the changes to a season."""
    from replay.season import load_season
    from replay.season.streams import steps
    from replay.season.wording import season_effects, title_of

    with open_library(ctx) as library:
        rows = [
            {
                "change": step.number,
                "at": step.at.replace(microsecond=0),
                "what": title_of(step),
                "details": [f"{each.title}: {each.detail}" for each in season_effects(step.before, step.after)],
                "undone": step.undone,
            }
            for step in steps(library, load_season(library, season).id)
        ]
    print_rows(rows, as_json)


@group.command()
def undo(
    ctx: typer.Context,
    season: IdArgument,
    change: Annotated[
        int | None, typer.Argument(metavar="[CHANGE]", help="Its number in the history. By default, the last.")
    ] = None,
) -> None:
    """Take back a change. What later changes have set stays."""
    from replay.season import undo_season_change

    with open_library(ctx) as library:
        step = undo_season_change(library, season, change)
    say(f"Change {step.undoes} is undone.")
    _tell_effects(step.before, step.after)


@group.command()
def site(
    ctx: typer.Context,
    season: IdArgument,
    out: SiteOption,
    full_names: FullNamesOption = False,
) -> None:
    """Write the table and each player's history as a static site to publish. It holds no player ids."""
    from dashboard.tournament.season_site import PublicSeason, season_files
    from dashboard.tournament.site import write_files

    with _report(ctx, season) as report, progress_bar("Writing the site"):
        public = PublicSeason(report, full_names=full_names)
        pages = write_files(season_files(public), out)
    if public.remark_on_names:
        warn(public.remark_on_names)
    say(f"Wrote {plural(pages, 'file')}. Open {out / 'index.html'}.")
