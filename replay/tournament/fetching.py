"""Fetching events from Limitless, as the files that `importing` takes.

    with Limitless() as service:
        for event in download(service, [event_id(address)]):
            import_tournament(library, event.files)

Store each event as it comes, so that a run which is stopped loses nothing.
"""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

import msgspec

from eventstore.errors import InputError
from eventstore.tournament import FilesImported
from replay.files import InputFile
from replay.files.downloading import DownloadError
from replay.home.library import Library
from replay.tournament.formats import read_event_file
from replay.tournament.limitless_api import Limitless
from replay.tournament.model import UNREPORTED, Tournament
from replay.tournament.streams import events_of, tournaments

# Nothing says that an event is over. One that was stored this long after its first day is taken to be.
_OVER_AFTER = timedelta(days=3)
# After this many events in a row the service is taken to be down, and the rest are not tried.
_FAILURES_MAX = 2


class Download(NamedTuple):
    """One event's files, or else why there are none.

    unreachable: The fault was the service's or the network's, so a later try may succeed.
    """

    event: str
    files: Sequence[InputFile] = ()
    problem: str = ""
    unreachable: bool = False


def event_id(address: str) -> str:
    """The id in an event's address. Nothing else of the address is used, and it is never contacted."""
    if found := re.search(r"(?:^|/tournaments?/)([0-9a-f]{24})(?!\w)", address.strip().strip("<\"'").lower()):
        return found[1]
    raise InputError(
        f"{address!r} is not the address of a Limitless event. One is like "
        "play.limitlesstcg.com/tournament/ID/standings, where the id is 24 letters and digits."
    )


def organiser_id(text: str) -> int:
    """An organiser's number, given bare or in the address of their page."""
    if found := re.search(r"(?:^|/organi[sz]ers?/)([0-9]{1,9})(?:[/?#]|$)", text.strip().lower()):
        return int(found[1])
    raise InputError(f"{text!r} is not an organiser's id. It is the number in the address of their page on Limitless.")


def organisers_events(
    library: Library, service: Limitless, organiser: int, since: date, until: date | None = None, *, again: bool = False
) -> tuple[list[str], int]:
    """The ids of the organiser's events to fetch, the oldest first, and how many are passed over.

    Those that are stored and over, or were removed from view, are passed over unless `again`. That resumes a run.
    """
    if until and until < since:
        raise InputError(f"The last day, {until}, is before the first, {since}.")
    try:
        listed = [each.id for each in service.events_of(organiser, since, until)][::-1]
    except DownloadError as error:
        raise DownloadError(f"The organiser's events could not be listed: {error}.") from error
    stored = () if again else (each for each in tournaments(library, hidden=True) if each.about.source_id in listed)
    done = {each.about.source_id for each in stored if each.settings.removed or _is_over(library, each)}
    return [each for each in listed if each not in done], len(done)


def _is_over(library: Library, event: Tournament) -> bool:
    played = event.pairings and all(pairing.reported != UNREPORTED for pairing in event.pairings.values())
    if not (played and event.places and event.about.date):
        return False
    over = datetime.fromisoformat(event.about.date).replace(tzinfo=UTC) + _OVER_AFTER
    headings = (batch[0] for batch in events_of(library, event) if batch)
    return any(isinstance(each, FilesImported) and each.action == "import" and each.at >= over for each in headings)


def download(service: Limitless, events: Sequence[str]) -> Iterator[Download]:
    """Fetch the events with these ids, one by one. One that fails does not stop the rest."""
    failures = 0
    for event in dict.fromkeys(events):
        if failures == _FAILURES_MAX:
            yield Download(event, problem="it was not tried, as Limitless is not answering", unreachable=True)
            continue
        try:
            found = Download(event, _files(service, event))
        except (InputError, DownloadError) as error:
            found = Download(
                event, problem=str(error), unreachable=isinstance(error, DownloadError) and not error.status
            )
        failures = failures + 1 if found.unreachable else 0
        yield found


class _Identity(msgspec.Struct):
    id: str
    game: str = "PTCG"


def _files(service: Limitless, event: str) -> list[InputFile]:
    """All that Limitless has of an event, or nothing, so that its standings are never newer than its pairings."""
    if not (details := service.document(event, "details")):
        raise InputError("Limitless has no such event. It may be private, or deleted")
    try:
        about = msgspec.json.decode(details, type=_Identity)
    except (msgspec.ValidationError, UnicodeDecodeError) as error:
        raise InputError(f"its details are not as Limitless writes them: {error}") from error
    if about.id != event:
        raise InputError("the service answered with another event")
    if about.game != "PTCG":
        raise InputError(f"it is an event of {about.game}, not of the Pokémon TCG")
    parts = {"details": details} | {part: service.document(event, part) for part in ("standings", "pairings")}
    files = {part: InputFile(f"{event}/limitless-{part}.json", data) for part, data in parts.items() if data}
    if len(files) == 1:
        raise InputError("it has no standings or pairings yet")
    for part, file in files.items():
        try:
            if (read := read_event_file(file)).part != part or read.format != "limitless":
                raise InputError("it is another kind of document")
        except InputError as error:
            raise InputError(f"its {part} cannot be read: {error}") from error
    return list(files.values())
