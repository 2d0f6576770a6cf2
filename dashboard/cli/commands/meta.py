"""`prizelog meta`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from dashboard.cli.commands.stats import OutOption, write_table
from dashboard.cli.options import JsonOption, SinceOption, UntilOption, open_library
from dashboard.cli.output import print_rows, progress_bar, say, tell, warn
from eventstore.errors import InputError

if TYPE_CHECKING:
    import polars as pl

    from dashboard.stats.metagame import MetaFilters, Metagame
    from dashboard.stats.report import Report
    from eventstore.values import DeckEntry
    from replay import Library

app = typer.Typer()

_NO_EVENTS = "There is no event yet. `prizelog tournament import FILE` adds one, and `prizelog demo` adds samples."
_NO_OWN_MATCHES = (
    "None of your own matches counts here, so there is only the field's record. "
    "--my-deck says what your matches call the deck, and --player takes a player of the events."
)


def _option(about: str, metavar: str = "NAME", *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=about, metavar=metavar, show_default=False, **more)


@app.command()
def meta(
    ctx: typer.Context,
    report: Annotated[str, typer.Argument(metavar="[REPORT]", show_default=False)] = "",
    since: SinceOption = None,
    until: UntilOption = None,
    format_: Annotated[str, _option("The events' format, such as standard.", "F", "--format")] = "",
    organiser: Annotated[str, _option("Who ran them: a name, or Limitless's id.")] = "",
    event: Annotated[str, _option("One event.", "ID")] = "",
    min_players: Annotated[int | None, _option("The smallest event.", "N", min=0, max=10**9)] = None,
    max_players: Annotated[int | None, _option("The largest event.", "N", min=0, max=10**9)] = None,
    usual_rules: Annotated[
        bool, typer.Option("--usual-rules", help="Leave out events with bans or rules of their own.")
    ] = False,
    source: Annotated[
        Literal["own", "sample"] | None, typer.Option(help="Which events. By default your own, if there are any.")
    ] = None,
    deck: Annotated[str, _option("An archetype. A report that needs one takes the most played.")] = "",
    against: Annotated[str, _option("The opponent's archetype, for matchups and the cards' win rates.")] = "",
    list_: Annotated[str, _option("For differences: a decklist's file, or a saved deck.", "LIST", "--list")] = "",
    player: Annotated[str, _option("For practice: a player of the events, in place of your own matches.")] = "",
    my_deck: Annotated[str, _option("For practice: what your own matches call the deck.")] = "",
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Work the tables out again from every event.")] = False,
    out: OutOption = None,
    as_json: JsonOption = False,
) -> None:
    """Print a report on the decks, matchups or cards of all stored events. With no name, list the reports."""
    from dashboard.stats.metagame import MetaFilters, Metagame
    from dashboard.stats.metagame.reading import REPORTS, find_report

    chosen = find_report(report) if report else None
    if not chosen:
        rows = [{"report": name, "title": one.title, "about": one.about} for name, one in REPORTS.items()]
        print_rows(rows, as_json, columns=["report", "title"])
        if not rebuild:
            return
    with open_library(ctx) as library:
        with progress_bar("Counting new events") as progress:
            metagame = Metagame(library, progress=progress, rebuild=rebuild)
        for name, problem in metagame.damaged.items():
            warn(f"The tournament {name} is left out. {problem}")
        if not chosen:
            return
        filters = MetaFilters(
            since=since.date() if since else None,
            until=until.date() if until else None,
            format=format_,
            organiser=organiser,
            event=_event_id(library, event),
            min_players=min_players or 0,
            max_players=max_players or 0,
            usual_rules=usual_rules,
            source=source,
            deck=deck,
            against=against,
            player=player,
            my_deck=my_deck,
        )
        cards = _own_list(library, list_) if chosen.name == "differences" else ()
        filters = metagame.settle(filters, chosen.name, cards)
        frame = metagame.report(chosen.name, filters, cards)
        _give(library, metagame, chosen, filters, frame, as_json, out)
        if filters.source == "sample" and frame.height:
            from dashboard.stats.metagame.wording import SAMPLE

            tell(SAMPLE)


def print_cards_of_lists(library: "Library", event: str, as_json: bool, out: Path | None = None) -> bool:
    """Stand in for the `cards` report of an event that has no logs. Return whether it has any lists."""
    from dashboard.stats.metagame import MetaFilters, Metagame
    from dashboard.stats.metagame.reading import REPORTS

    metagame = Metagame(library)
    for source in metagame.sources():
        filters = MetaFilters(event=event, source=source)
        if metagame.coverage(filters).lists:
            tell("The event has no logs, so these figures come from its decklists.")
            _give(library, metagame, REPORTS["cards"], filters, metagame.report("cards", filters), as_json, out)
            return True
    return False


def _give(
    library: "Library",
    metagame: "Metagame",
    report: "Report",
    filters: "MetaFilters",
    frame: "pl.DataFrame",
    as_json: bool,
    out: Path | None,
) -> None:
    if out:
        write_table(frame, out)
    elif as_json:
        print_rows(frame.iter_rows(named=True), as_json)
    else:
        _print(library, metagame, report, filters, frame)


def _event_id(library: "Library", name: str) -> str:
    """The id of an event that may be given by its name, or by the start of its id."""
    if not name:
        return ""
    from replay.samples.metagame import ID_PREFIX
    from replay.tournament import load_tournament

    return name if name.startswith(ID_PREFIX) else load_tournament(library, name).id


def _own_list(library: "Library", name: str) -> tuple["DeckEntry", ...]:
    """A file's list, a saved deck, or by default the deck in use."""
    from replay.cards.decklist import read_decklist
    from replay.home.decks import current_deck, find_deck

    if not name:
        return deck.cards if (deck := current_deck(library)) else ()
    try:
        return find_deck(library, name).cards
    except InputError:
        decklist = read_decklist(Path(name))
    if not decklist.entries:
        raise InputError(f"{name} holds no decklist.")
    for number, text in decklist.unread:
        warn(f"{name}: line {number} is not read: {text}")
    return decklist.entries


def _print(
    library: "Library", metagame: "Metagame", report: "Report", filters: "MetaFilters", frame: "pl.DataFrame"
) -> None:
    from dashboard.stats.inference import THIN_BELOW
    from dashboard.stats.metagame import wording

    coverage = metagame.coverage(filters)
    if not coverage.events:
        formats = ", ".join(metagame.choices(filters, "format")) if filters.format else ""
        tell(f"No event fits.{formats and f' The formats are: {formats}.'}" if metagame.sources() else _NO_EVENTS)
        return
    against = filters.against if report.name in ("matchups", "cards", "copies", "card-wins") else ""
    subject = " against ".join(filter(None, [filters.deck if report.name != "events" else "", against]))
    title = f"{report.title}: {subject}" if subject else report.title
    if report.name == "list" and frame.height:
        from dashboard.stats.metagame.reading import lists_in
        from replay.cards import Catalogue, format_decklist

        tell(title)
        say(format_decklist(lists_in(frame)[filters.deck], Catalogue.open(library.home)).rstrip())
    else:
        same = (
            report.name == "differences"
            and frame.is_empty()
            and filters.deck in metagame.decks(filters, with_lists=True)
        )
        empty = f"Your list is the typical {filters.deck}." if same else "These events lack the facts for this report."
        print_rows(wording.for_people(report, frame), as_json=False, title=title, empty=empty)
    if report.name == "practice" and frame.height:
        for sentence in wording.advice(frame):
            say(f"Practise: {sentence}")
        if not frame["own_matches"].sum() and not filters.player:
            tell(_NO_OWN_MATCHES)
    tell(f"{report.about}\n{wording.describe(coverage)}")
    if any("win_rate" in rate.name for rate in report.rates):
        tell(f"Brackets hold a 95% interval, and a row is thin if it rests on fewer than {THIN_BELOW} matches.")
