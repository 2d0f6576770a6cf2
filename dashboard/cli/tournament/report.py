"""The commands that print or publish a tournament's report."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import Row, print_rows, progress_bar, say, warn
from dashboard.cli.tournament import FullNamesOption, IdArgument, SiteOption
from replay.words import plural

if TYPE_CHECKING:
    from dashboard.tournament import EventReport
    from replay.tournament import Pairing

app = typer.Typer()


@contextmanager
def _report(ctx: typer.Context, tournament: str) -> Iterator["EventReport"]:
    from dashboard.tournament import EventReport
    from replay.tournament import load_tournament

    with open_library(ctx) as library:
        yield EventReport(library, load_tournament(library, tournament))


def _table(report: "EventReport", pairing: "Pairing") -> Row:
    first, second = (*map(report.tournament.name_of, pairing.players), None)[:2]
    return {
        "round": pairing.round,
        "table": pairing.table,
        "player_1": first,
        "player_2": second,
        "result": report.tournament.describe(pairing.result),
        "corrected": pairing.correction and pairing.correction.reason,
        "matches": [game.entry.id for game in report.games(pairing)],
    }


@app.command()
def pairings(
    ctx: typer.Context,
    tournament: IdArgument,
    round_: Annotated[int | None, typer.Option("--round", metavar="N", help="Only this round.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Print the pairings, with their results and the ids of their replays."""
    with _report(ctx, tournament) as report:
        rows = [_table(report, pairing) for pairing in report.tournament.tables(round_)]
    print_rows(rows, as_json, empty="There are no such pairings.")


@app.command()
def bracket(ctx: typer.Context, tournament: IdArgument, as_json: JsonOption = False) -> None:
    """Print the top cut."""
    rows = []
    with _report(ctx, tournament) as report:
        for cut in report.brackets:
            for title, matches in [*cut.stages, ("Third place", [cut.third_place] if cut.third_place else [])]:
                rows += [{"division": cut.division, "stage": title, **_table(report, match)} for match in matches]
    columns = ("division", "stage", "player_1", "player_2", "result")
    print_rows(rows, as_json, columns=columns, empty="This event has no top cut so far.")


@app.command()
def decks(ctx: typer.Context, tournament: IdArgument, as_json: JsonOption = False) -> None:
    """Print each deck's share, how many of its players made the cut, and its record against the others."""
    with _report(ctx, tournament) as report:
        rows = [share._asdict() | {"record": str(share.record)} for share in report.shares]
    print_rows(rows, as_json, empty="No deck of this event is known. `prizelog tournament add` takes decklists.")


@app.command()
def matchups(ctx: typer.Context, tournament: IdArgument, as_json: JsonOption = False) -> None:
    """Print each deck's record against each other, from the reported results."""
    with _report(ctx, tournament) as report:
        rows = [
            {"deck": deck, "opponent_deck": other, "wins": record.wins, "losses": record.losses, "ties": record.ties}
            for (deck, other), record in sorted(report.matchups.items())
            if deck != other
        ]
    print_rows(rows, as_json, empty="No two different decks of this event are known to have met.")


@app.command()
def stats(
    ctx: typer.Context,
    tournament: IdArgument,
    name: Annotated[str, typer.Argument(metavar="[REPORT]", help="One that `prizelog stats` lists.")] = "knockouts",
    as_json: JsonOption = False,
) -> None:
    """Print a report of Knock Outs, Prizes or the like, for the games at this event's tables.

    If the event has no logs, `cards` comes from its decklists.
    """
    from dashboard.cli.commands.meta import print_cards_of_lists
    from dashboard.stats.reports import find_report
    from dashboard.stats.wording import for_people

    chosen = find_report(name)
    with _report(ctx, tournament) as report:
        frame = report.statistic(name)
        if (
            chosen.name == "cards"
            and frame.is_empty()
            and print_cards_of_lists(report.library, report.tournament.id, as_json)
        ):
            return
    rows = frame.to_dicts() if as_json else for_people(chosen, frame)
    print_rows(rows, as_json, title=chosen.title, empty="No game of this event has the facts for this report.")


@app.command()
def site(
    ctx: typer.Context,
    tournament: IdArgument,
    out: SiteOption,
    full_names: FullNamesOption = False,
) -> None:
    """Write the report and the replays as a static site to publish. It holds no player ids."""
    from dashboard.tournament import write_site
    from dashboard.tournament.public import PublicReport

    with _report(ctx, tournament) as report, progress_bar("Writing the site"):
        pages = write_site(report, out, full_names=full_names)
        remark = PublicReport(report, full_names=full_names).remark_on_name
    if remark:
        warn(remark)
    say(f"Wrote {plural(pages, 'file')}. Open {out / 'index.html'}.")
