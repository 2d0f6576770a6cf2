"""`prizelog stats` and `prizelog sql`."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from dashboard.cli.conclusions import CONCLUSIONS, as_frame, print_conclusions, print_summary
from dashboard.cli.files import check_suffix, write_file
from dashboard.cli.inputs import read_piped_text
from dashboard.cli.options import JsonOption, SinceOption, UntilOption, open_library
from dashboard.cli.output import print_rows, progress_bar, tell, warn
from dashboard.cli.status import finish

if TYPE_CHECKING:
    import polars as pl

    from dashboard.stats import Report, Statistics
    from dashboard.stats.statistics import Coverage

app = typer.Typer()

_POOL_FROM_APPENDS = 5_000  # below this, starting the workers costs more than they save
_NO_MATCHES = "No match fits. `prizelog import FILE` adds yours, and `prizelog demo` adds samples."


def _filter(about: str, metavar: str = "NAME") -> Any:
    return typer.Option(help=about, metavar=metavar, show_default=False)


OutOption = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the table to a .csv or .parquet file.")]


@app.command()
def stats(
    ctx: typer.Context,
    report: Annotated[str, typer.Argument(metavar="[REPORT]", show_default=False)] = "",
    source: Annotated[
        Literal["own", "sample", "simulated", "all"] | None,
        typer.Option(help="Which matches. By default your own, if there are any."),
    ] = None,
    player: Annotated[str, _filter("Whose side to take. By default yours.")] = "",
    everyone: Annotated[bool, typer.Option("--everyone", help="Take both players' sides.")] = False,
    deck: Annotated[str, _filter("The player's deck.")] = "",
    opponent_deck: Annotated[str, _filter("The opponent's deck.")] = "",
    ruleset: Annotated[str, _filter("The rules that the matches were played under.")] = "",
    tag: Annotated[str, _filter("A tag that the matches have.")] = "",
    tournament: Annotated[str, _filter("An event that they belong to.", "ID")] = "",
    since: SinceOption = None,
    until: UntilOption = None,
    played_out: Annotated[
        bool, typer.Option("--played-out", help="Leave out conceded and unfinished matches.")
    ] = False,
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Work the tables out again from every match.")] = False,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a report on Knock Outs, Prizes, decks, cards or fairness.

    With no name, say what your matches bear out, and list the reports. `conclusions` lists the matches behind that.
    """
    from dashboard.stats import EVERYONE, Filters
    from dashboard.stats.reports import find_report

    filters = Filters(
        source=source,
        player=EVERYONE if everyone else player,
        deck=deck,
        opponent_deck=opponent_deck,
        ruleset=ruleset,
        tag=tag,
        tournament=tournament,
        since=since.date() if since else None,
        until=until.date() if until else None,
        played_out=played_out,
    )
    if not report:
        if rebuild or not as_json:
            with _statistics(ctx, rebuild) as statistics:
                if rebuild:
                    tell("The tables have been built again.")
                if not as_json:
                    print_summary(statistics.conclusions(filters))
        _list_reports(as_json)
        return
    if report == CONCLUSIONS:
        with _statistics(ctx, rebuild) as statistics:
            found, coverage = statistics.conclusions(filters), statistics.coverage(filters)
        if out:
            write_table(as_frame(found), out)
        else:
            print_conclusions(found, coverage, as_json)
        return
    chosen = find_report(report)
    with _statistics(ctx, rebuild) as statistics:
        frame, coverage = statistics.report(chosen.name, filters), statistics.coverage(filters)
    if chosen.name == "cards" and tournament and filters == Filters(tournament=tournament) and frame.is_empty():
        from dashboard.cli.commands.meta import print_cards_of_lists

        with open_library(ctx) as library:
            if print_cards_of_lists(library, tournament, as_json, out):
                return
    if out:
        write_table(frame, out)
    elif as_json:
        print_rows(frame.iter_rows(named=True), as_json)
    else:
        _print_report(chosen, frame, coverage)


def _print_report(report: "Report", frame: "pl.DataFrame", coverage: "Coverage") -> None:
    from dashboard.stats import wording
    from dashboard.stats.inference import THIN_BELOW

    empty = "None of these matches has the facts for this report." if coverage.matches else _NO_MATCHES
    if print_rows(wording.for_people(report, frame), as_json=False, title=report.title, empty=empty):
        tell(f"{report.about}\n{wording.describe(coverage)}")
        if report.rates:
            tell(f"Brackets hold a 95% interval, and a row is thin if it rests on fewer than {THIN_BELOW} cases.")
    for caveat in wording.caveats(coverage, win_rates=any("win_rate" in rate.name for rate in report.rates)):
        tell(caveat)


def _list_reports(as_json: bool) -> None:
    from dashboard.stats import REPORTS

    rows = [
        {"report": name, "topic": one.topic, "title": one.title, "about": one.about} for name, one in REPORTS.items()
    ]
    print_rows(rows, as_json, columns=["report", "topic", "title"])


@app.command()
def sql(
    ctx: typer.Context,
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One SELECT, or - to read it from standard input.")],
    max_rows: Annotated[int, typer.Option(min=1, max=10**9, metavar="N", help="The most rows to print.")] = 1_000_000,
    max_seconds: Annotated[float, typer.Option(min=0.1, max=86_400, metavar="S", help="Stop it after this long.")] = 30,
    max_memory: Annotated[int, typer.Option(min=200, max=10**7, metavar="MB", help="Stop it past this much.")] = 1_500,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run one SELECT over every match and tournament in view.

    The tables are matches, sides, turns, knockouts, prizes, hits, modifiers, cards and shuffles,
    and for tournaments events, entries, pairings and lists.
    `DESCRIBE sides` lists a table's columns.
    """
    from dashboard.stats import Limits

    query = read_piped_text() if query == "-" else query
    with _statistics(ctx) as statistics:
        answer = statistics.sql(query, Limits(max_seconds, max_memory, max_rows))
    if out:
        write_table(answer.frame(), out)
    else:
        print_rows(answer.dicts(), as_json, empty="The query gave no rows.")
    if answer.cut_short:
        warn(f"There are more than {max_rows:,} rows, and the rest were left out. --max-rows raises the limit.")
    finish(found=answer.cut_short)


@contextmanager
def _statistics(ctx: typer.Context, rebuild: bool = False) -> Iterator["Statistics"]:
    from dashboard.stats import Statistics
    from dashboard.stats.projection import backlog
    from replay.parallel import cores, workers

    with open_library(ctx) as library:
        pending = library.store.position() if rebuild else backlog(library)
        bar = progress_bar("Counting new matches") if pending else nullcontext()
        with workers(cores() if pending >= _POOL_FROM_APPENDS else 1) as pool, bar as progress:
            statistics = Statistics(library, executor=pool, progress=progress, rebuild=rebuild)
        for match, problem in statistics.damaged.items():
            warn(f"Match {match} is left out. {problem}")
        yield statistics


def write_table(frame: "pl.DataFrame", file: Path) -> None:
    from dashboard.stats.downloads import as_csv, as_parquet

    is_csv = check_suffix(file, ".csv", ".parquet") == ".csv"
    write_file(file, as_csv(frame) if is_csv else as_parquet(frame))
