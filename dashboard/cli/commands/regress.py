"""`prizelog regress`: what a rules change breaks, where it first differs, and who gains."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from dashboard.cli.options import (
    BotOption,
    ClusterOption,
    JobsOption,
    JsonOption,
    SinceOption,
    UntilOption,
    home_of,
    open_library,
)
from dashboard.cli.output import print_rows, progress_bar, say, tell
from dashboard.cli.status import Status, finish
from eventstore.errors import InputError
from replay import Library
from replay.home.library import home_path
from replay.parallel import workers
from replay.words import plural

if TYPE_CHECKING:
    from dashboard.stats.metagame import MetaFilters
    from replay.regress import Impact, Report
    from replay.regress.field import Field
    from replay.regress.impact import Measurement

app = typer.Typer()
regress = typer.Typer()
app.add_typer(regress, name="regress")


class Format(StrEnum):
    text = "text"
    json = "json"
    markdown = "markdown"
    junit = "junit"


_FROM = typer.Option("--from", metavar="RULESET", help="The rules before the change: a built-in id, or a TOML file.")
_TO = typer.Option("--to", metavar="RULESET", help="The rules after it.")
FormatOption = Annotated[Format, typer.Option("--format", help="JUnit XML suits a CI server, and Markdown a review.")]
MatchesOption = Annotated[
    list[str] | None, typer.Option("--match", metavar="MATCH", help="Keep to this match. Repeat for more.")
]
DecksOption = Annotated[
    list[str] | None,
    typer.Option("--deck", metavar="DECK", help="A built-in deck or a file, as `simulate` takes them."),
]
FieldOption = Annotated[
    Literal["built-in", "meta"] | None,
    typer.Option(
        "--field",
        help="Play the built-in Standard decks, or the stored metagame in its shares. Any --deck then meets them.",
    ),
]
TopOption = Annotated[
    int | None, typer.Option(min=1, max=1000, metavar="N", help="How many of the metagame's decks play. By default 16.")
]
EventFormatOption = Annotated[
    str, typer.Option(metavar="F", show_default=False, help="Keep the metagame to the events of this format.")
]
SeedOption = Annotated[int, typer.Option(metavar="S", help="The same seed gives the same matches.")]
FolderArgument = Annotated[Path, typer.Argument(metavar="DIR", help="The baseline's folder.")]


@regress.callback(invoke_without_command=True, subcommand_metavar="[COMMAND [ARGS]...]")
def judge(
    ctx: typer.Context,
    before: Annotated[str | None, _FROM] = None,
    after: Annotated[str | None, _TO] = None,
    matches: MatchesOption = None,
    every_change: Annotated[
        bool, typer.Option("--all", help="List every change, not only each match's first.")
    ] = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    form: FormatOption = Format.text,
    as_json: JsonOption = False,
) -> None:
    """Show what a rules change does to the stored matches.

    With no command, it judges every match under both rulesets. The exit status is 1 if any changes.
    """
    if ctx.invoked_subcommand:
        if before or after or matches or every_change or jobs or cluster or as_json or form != Format.text:
            raise InputError(f"Give the options after `{ctx.invoked_subcommand}`, not before it.")
        return
    if before is None or after is None:
        raise InputError("Name both rulesets, as in `prizelog regress --from sun-moon --to sword-shield`.")
    from replay.regress import judge_again, judged_report

    with open_library(ctx) as library:
        ids = _named(library, matches) or library.ids()
        with workers(jobs, cluster) as pool, progress_bar("Judging") as update:
            regression = judge_again(library, before, after, ids, executor=pool, progress=update)
    if not ids:
        tell("There are no matches yet. Try `prizelog import` or `prizelog simulate`.")
    _conclude(judged_report(regression, every_change=every_change), form, as_json)


@regress.command()
def play(
    ctx: typer.Context,
    before: Annotated[str, _FROM],
    after: Annotated[str, _TO],
    matches: MatchesOption = None,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    form: FormatOption = Format.text,
    as_json: JsonOption = False,
) -> None:
    """Play the simulated matches again under the new rules.

    Decisions and chance stay the same up to the first event that differs, and bots play on from there. With one
    --match, it also shows how the boards differ at the split.
    """
    from replay.regress import board_differences, fork, replay_all, replayed_report
    from replay.regress.replaying import simulated_in
    from replay.regress.report import Section

    with open_library(ctx) as library:
        ids = _named(library, matches) or simulated_in(library)
        one = fork(library.load(ids[0]), before, after) if matches and len(ids) == 1 else None
        with workers(jobs, cluster) as pool, progress_bar("Playing") as update:
            report = replayed_report(replay_all(library, before, after, ids, executor=pool, progress=update))
    if one and one.split:
        places = board_differences(*one.boards(one.split.step))
        rows = [{"place": place, "before": old, "after": new} for place, old, new in places]
        report = report._replace(sections=[*report.sections, Section("The boards at the split", rows)])
    if not ids:
        tell("There are no simulated matches yet. Try `prizelog simulate`.")
    _conclude(report, form, as_json)


@regress.command()
def impact(
    ctx: typer.Context,
    before: Annotated[str, _FROM],
    after: Annotated[str, _TO],
    matches: Annotated[int, typer.Option(max=10_000_000, metavar="N", help="Seeds to play under both.")] = 1000,
    seed: SeedOption = 0,
    decks: DecksOption = None,
    field: FieldOption = None,
    top: TopOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    event_format: EventFormatOption = "",
    bot: BotOption = "sensible",
    attribute: Annotated[bool, typer.Option(help="Where several parameters differ, try each by itself.")] = True,
    skip_unheld: Annotated[
        bool, typer.Option("--skip-unheld", help="Leave out errata for cards that no deck holds, and name them.")
    ] = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    form: FormatOption = Format.text,
    as_json: JsonOption = False,
) -> None:
    """Measure what the change does to the game, on paired seeds.

    With no --deck or --field, the practice decks play. Ctrl-C stops it, and the same command goes on from there. The
    exit status is 1 if a measure is clearly higher or lower, and 2 if an erratum is for a card that no deck holds.
    """
    from replay.regress import impact_report
    from replay.regress.impact import Measurement

    if field != "meta" and (top or since or until or event_format):
        raise InputError("--top, --since, --until and --event-format choose a metagame, and so need --field meta.")
    played = _field(ctx, decks or [], field, top, _filters(since, until, event_format))
    measurement = Measurement(
        before, after, played, seed, bots=(bot, bot), attribute=attribute, home=home_path(home_of(ctx))
    )
    _conclude(impact_report(_run(measurement, matches, jobs, cluster, skip_unheld=skip_unheld)), form, as_json)


@regress.command()
def ban(
    ctx: typer.Context,
    cards: Annotated[
        list[str] | None, typer.Argument(metavar="[CARD]...", help='Cards to ban, such as Iono or "Dipplin TWM 18".')
    ] = None,
    to: Annotated[
        str | None, typer.Option(metavar="FORMAT", help="A format, or its file, whose bans and rotation count too.")
    ] = None,
    day: Annotated[
        datetime | None,
        typer.Option(
            "--date",
            formats=["%Y-%m-%d"],
            metavar="YYYY-MM-DD",
            help="The day that --to is applied on. By default today.",
        ),
    ] = None,
    replacements: Annotated[
        list[str] | None,
        typer.Option("--replace", metavar="OLD=NEW", help="What takes a card's place. By default Basic Energy."),
    ] = None,
    matches: Annotated[
        int, typer.Option(min=0, max=10_000_000, metavar="N", help="Seeds to play. With 0, none are.")
    ] = 1000,
    seed: SeedOption = 0,
    decks: DecksOption = None,
    field: FieldOption = None,
    top: TopOption = None,
    since: SinceOption = None,
    until: UntilOption = None,
    event_format: EventFormatOption = "",
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    form: FormatOption = Format.text,
    as_json: JsonOption = False,
) -> None:
    """Show which real lists and matches a ban or a rotation touches, then play the decks with replacements.

    By default the stored metagame plays, or else the built-in Standard decks. The exit status is 1 if anything is
    touched, or a measure is clearly higher or lower.
    """
    from dashboard.stats.metagame.real_field import events_touched, has_lists, require_lists
    from replay.intervals import PAIRS_MIN
    from replay.regress import Report, impact_report
    from replay.regress.bans import Ban, NothingToPlayError, read_replacements
    from replay.regress.touched import touched_by, touched_report

    if day and not to:
        raise InputError("--date is the day on which a format is applied, and so needs --to.")
    if 0 < matches < PAIRS_MIN:
        raise InputError(f"It takes at least {PAIRS_MIN} matches to measure anything. 0 shows only what is touched.")
    home, filters = home_path(home_of(ctx)), _filters(since, until, event_format)
    with open_library(ctx) as library:
        banned = Ban(cards or (), to, day.date() if day else None, read_replacements(replacements or ()), home)
        if since or until or event_format or field == "meta":
            require_lists(library, filters)
        if not field and len(decks or ()) < 2:
            field = "meta" if has_lists(library, filters) else "built-in"
        if top and field != "meta":
            raise InputError("--top chooses among a metagame's decks, and so needs --field meta.")
        with workers(jobs, cluster) as pool, progress_bar("Reading") as update:
            touched = touched_by(banned, library, events_touched(library, filters, banned), pool, update)
    first, then = touched_report(banned, touched), Report("", [], [], [], [])
    if form == Format.text and not as_json:  # The user need not wait for the matches to read it.
        _print(first, form, as_json)
        first = Report("", [], [], [], first.cases)
    try:
        if matches:
            measurement = banned.measurement(_field(ctx, decks or [], field, top, filters), seed, home)
            then = impact_report(_run(measurement, matches, jobs, cluster))._replace(title="Played with replacements")
    except NothingToPlayError as error:
        then = then._replace(summary=[str(error)])
    if then.summary and not first.title:
        say("")
    _conclude(first.followed_by(then), form, as_json)


def _filters(since: datetime | None, until: datetime | None, event_format: str) -> "MetaFilters":
    from dashboard.stats.metagame import MetaFilters

    return MetaFilters(
        since=since.date() if since else None, until=until.date() if until else None, format=event_format
    )


def _field(ctx: typer.Context, decks: list[str], kind: str | None, top: int | None, filters: "MetaFilters") -> "Field":
    from dashboard.stats.metagame.real_field import stored_field
    from replay.regress.field import DECKS_MAX, built_in_field, field_of

    if kind != "meta":
        return (built_in_field if kind else field_of)(decks, home_path(home_of(ctx)))
    with open_library(ctx) as library:
        return stored_field(library, filters, decks, top or DECKS_MAX)


def _run(
    measurement: "Measurement", matches: int, jobs: int | None, cluster: str | None, *, skip_unheld: bool = True
) -> "Impact":
    if 0 < (done := measurement.done()) < matches:
        tell(f"Going on from {done:,} of {matches:,} seeds.")
    try:
        with workers(jobs, cluster) as pool, progress_bar("Playing") as update:
            return measurement.run(matches, pool, update, skip_unheld=skip_unheld)
    except KeyboardInterrupt:
        done = min(measurement.done(), matches)
        tell(f"Stopped after {done:,} of {matches:,} seeds. The same command goes on from there.")
        raise typer.Exit(Status.INTERRUPTED) from None


@regress.command()
def record(
    folder: FolderArgument,
    matches: Annotated[int, typer.Option(min=1, max=10_000, metavar="N", help="How many to record.")] = 20,
    rulesets: Annotated[
        list[str] | None,
        typer.Option("--ruleset", metavar="RULESET", help="By default standard. Several take turns."),
    ] = None,
    seed: SeedOption = 0,
    decks: DecksOption = None,
    cards: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="A TOML file of more cards.")] = None,
) -> None:
    """Write a baseline of golden matches, to commit."""
    from replay.regress import record_baseline
    from replay.regress.wording import coverage

    with progress_bar("Playing") as update:
        recorded = record_baseline(
            folder, matches, rulesets or ["standard"], seed, decks=decks or (), cards=cards or (), progress=update
        )
    say(f"Recorded {plural(matches, 'golden match', 'golden matches')} in {folder}.\n{coverage(recorded)}")


@regress.command()
def check(
    folder: FolderArgument,
    accept: Annotated[bool, typer.Option("--accept", help="Take the change: record what differs anew.")] = False,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    form: FormatOption = Format.text,
    as_json: JsonOption = False,
) -> None:
    """Play a baseline under today's code, cards and rules.

    The exit status is 1 if any match differs from its record, unless that is accepted.
    """
    from replay.regress import Baseline, baseline_report

    baseline = Baseline(folder)
    with workers(jobs, cluster) as pool, progress_bar("Playing") as update:
        checked = baseline.check(accept=accept, executor=pool, progress=update)
    _conclude(baseline_report(checked, str(folder), accepted=accept), form, as_json)


def _named(library: Library, matches: list[str] | None) -> list[str]:
    return list(dict.fromkeys(map(library.resolve, matches or ())))


def _print(report: "Report", form: Format, as_json: bool) -> None:
    from replay.regress import to_junit, to_markdown

    if as_json or form == Format.json:
        print_rows(report.rows, as_json=True)
        tell("\n".join(report.summary))
    elif form == Format.text:
        for title, rows in report.sections:
            if print_rows(rows, as_json=False, title=title):
                say("")
        if lines := [*[f"{report.title}."] * bool(report.title), *report.summary]:
            say("\n".join(lines))
    else:
        say(to_junit(report) if form == Format.junit else to_markdown(report))


def _conclude(report: "Report", form: Format, as_json: bool) -> None:
    """Print a report, and end with the status that its cases call for."""
    _print(report, form, as_json)
    if errors := [case for case in report.cases if case.error]:
        tell("\n".join(f"Error: {case.name} was left out: {case.error}" for case in errors))
        raise typer.Exit(Status.COULD_NOT_RUN)
    finish(found=any(case.failure for case in report.cases))
