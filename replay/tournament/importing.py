"""Importing a tournament's files, and storing what they change."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.tournament import FilesImported, Tiebreakers, TournamentEvent
from replay.files import InputFile
from replay.home.library import Library
from replay.tournament.changes import changes, is_older
from replay.tournament.formats import EventFile, read_event_file
from replay.tournament.identifying import group_by_event, identify, label_of
from replay.tournament.model import Tournament
from replay.tournament.seating import link_matches
from replay.tournament.shelf import PREFIX, record


class Refusal(NamedTuple):
    file: str
    reason: str


class Update(NamedTuple):
    """What an import did to one tournament. `changes` counts the events that it appended."""

    tournament: Tournament
    new: bool
    changes: int
    warnings: list[str]


def import_tournament(
    library: Library,
    files: Iterable[InputFile],
    *,
    event: str = "",
    tiebreakers: Tiebreakers | None = None,
    rewind: bool = False,
    sample: bool = False,
) -> tuple[list[Update], list[Refusal]]:
    """Import or update the events that these files are of. One that is refused does not stop the rest.

    event: The id or the name of the one event that all are of. Otherwise the files tell.
    rewind: Take a file even if it is older than what is stored.
    """
    read, refused = [], []
    for file in files:
        try:
            read.append(read_event_file(file))
        except InputError as error:
            refused.append(Refusal(file.name, str(error)))
    read.sort(key=_progress)
    updates: dict[str, Update] = {}
    for group in [read] if event and read else group_by_event(read):
        try:
            with library.store.transaction():
                tournament = identify(library, group, event.strip())
                update = _update(library, tournament, group, event.strip(), tiebreakers, rewind, sample)
        except InputError as error:
            refused += [Refusal(file.file, str(error)) for file in group]
            continue
        if earlier := updates.get(tournament.id):
            update = update._replace(new=earlier.new, changes=earlier.changes + update.changes)
        updates[tournament.id] = update
    return list(updates.values()), refused


def _progress(file: EventFile) -> tuple[int, int, int]:
    """Of several saves of one event, the one that has got furthest goes last."""
    reported = sum(pairing.reported.outcome != "unreported" for pairing in file.pairings)
    return max((pairing.round for pairing in file.pairings), default=0), reported, len(file.places)


def _update(
    library: Library,
    tournament: Tournament,
    files: Sequence[EventFile],
    event: str,
    tiebreakers: Tiebreakers | None,
    rewind: bool,
    sample: bool,
) -> Update:
    new = not library.store.version(PREFIX + tournament.id)
    formats = {file.format for file in files} | ({tournament.about.format} if tournament.players else set())
    if len(formats) > 1 and files[-1].format in ("limitless", "sheet"):  # which would replace only a part
        raise InputError(f"one event cannot mix files of these formats, whose ids differ: {', '.join(sorted(formats))}")
    if not rewind and is_older(tournament, files[-1]):
        raise InputError(
            f"it is older than what is stored of {tournament.name}, so nothing was changed. "
            "To go back to it, import it with --rewind"
        )
    events: list[TournamentEvent] = changes(tournament, files, label_of(files[-1]))
    old = tournament.settings
    name, rules = event if new else old.name, tiebreakers or old.tiebreakers
    settings = replace(old, name=name, tiebreakers=rules, removed=False, sample=old.sample or sample)
    if settings != old:
        events.append(settings)
    if events or new:
        names = tuple(PurePath(file.file).name.encode(errors="replace").decode() for file in files)
        record(library, tournament, [FilesImported(names, datetime.now(UTC).replace(microsecond=0)), *events])
        link_matches(library, tournament)
    warnings = [f"{file.file}: {warning}" for file in files for warning in dict.fromkeys(file.warnings)]
    return Update(tournament, new, len(events), warnings)
