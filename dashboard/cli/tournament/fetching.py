"""`prizelog tournament fetch`."""

import time
from contextlib import nullcontext
from datetime import datetime
from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import tell
from dashboard.cli.status import Status, finish
from dashboard.cli.tournament import NOT_STORED, DryRunOption, TiebreakersOption
from dashboard.cli.tournament.results import print_import
from eventstore.errors import InputError
from replay.words import plural

app = typer.Typer()

_DAY = ["%Y-%m-%d"]


@app.command()
def fetch(
    ctx: typer.Context,
    addresses: Annotated[
        list[str] | None, typer.Argument(metavar="[ADDRESS]...", help="Events' addresses on Limitless, or their ids.")
    ] = None,
    organiser: Annotated[
        str, typer.Option("--organiser", "--organizer", metavar="ID", help="Fetch this organiser's events.")
    ] = "",
    since: Annotated[
        datetime | None, typer.Option(formats=_DAY, metavar="DAY", help="From this day on, as in 2026-02-01.")
    ] = None,
    until: Annotated[datetime | None, typer.Option(formats=_DAY, metavar="DAY", help="Up to this day.")] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Also the organiser's events that are stored and over.")
    ] = False,
    tiebreakers: TiebreakersOption = "",
    rewind: Annotated[bool, typer.Option("--rewind", help="Take an event that has less than is stored.")] = False,
    dry_run: DryRunOption = False,
    as_json: JsonOption = False,
) -> None:
    """Import or update events from Limitless: by their addresses, or all of one organiser's since a day."""
    from replay.tournament import load_tiebreakers
    from replay.tournament.fetching import download, event_id, organiser_id, organisers_events
    from replay.tournament.importing import ImportChoices, ImportReport, run_import
    from replay.tournament.limitless_api import Limitless
    from replay.tournament.saving import rehearsal

    if bool(organiser) != bool(since) or (until and not since) or not (organiser or addresses):
        raise InputError("Give an event's address, or both --organiser ID and --since DAY.")
    events = list(dict.fromkeys(map(event_id, addresses or ())))
    choices = ImportChoices(tiebreakers=load_tiebreakers(tiebreakers) if tiebreakers else None, rewind=rewind)
    report, failed = ImportReport(), []
    with open_library(ctx) as library, Limitless(_wait) as service:
        if since:
            days = since.date(), until.date() if until else None
            listed, done = organisers_events(library, service, organiser_id(organiser), *days, again=again)
            passed = f" {done:,} of them need no fetching: they are over and stored, or removed from view." * bool(done)
            tell(f"The organiser has {plural(len(listed) + done, 'event')} in that time.{passed}")
            events += [each for each in listed if each not in events]
        try:
            for number, event in enumerate(download(service, events), 1):
                if event.problem:
                    failed.append(event)
                    tell(f"{event.event} was not fetched: {event.problem.removesuffix('.')}.")
                    continue
                with rehearsal(library) if dry_run else nullcontext():
                    one = run_import(library, event.files, choices)
                report.updates += one.updates
                report.refused += [each._replace(file=event.event) for each in one.refused[:1]]
                report.before |= one.before
                if len(events) > 1:
                    tell(f"Fetched {number:,} of {len(events):,}.")
        finally:  # What is stored is reported even after Ctrl+C.
            print_import(report, as_json, dry_run)
    if dry_run:
        tell(NOT_STORED)
    if left := [event.event for event in failed if event.unreachable]:
        tell(f"To fetch what is missing: prizelog tournament fetch {' '.join(left)}")
        if not report.updates:
            raise typer.Exit(Status.COULD_NOT_RUN)
    finish(found=failed or report.refused)


def _wait(seconds: float, why: str) -> None:
    tell(f"Waiting {plural(max(round(seconds), 1), 'second')}: {why}.")
    time.sleep(seconds)
