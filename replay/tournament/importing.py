"""Importing a tournament's files: which belong together, which stored event they are of, and what they change."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import PurePath
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.tournament import FilesImported, Tiebreakers, TournamentEvent
from replay.files import InputFile
from replay.library import Library
from replay.sheets import simplified
from replay.tournament.changes import changes, is_older
from replay.tournament.formats import EventFile, read_event_file
from replay.tournament.model import Key, Pairing, Tournament
from replay.tournament.names import slug
from replay.tournament.seating import link_matches
from replay.tournament.shelf import PREFIX, record, tournaments

_ID_LENGTH_MAX = 60
_NOT_THE_EVENTS_NAME = re.compile(
    r"(?<![a-z])(?:pairings|standings|details|results|round[ _-]?\d+)(?![a-z])|\(\d+\)", re.IGNORECASE
)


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
    for group in ([read] if read else []) if event else _by_event(read):
        try:
            with library.store.transaction():
                tournament = _identify(library, group, event.strip())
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


def _label(file: EventFile) -> str:
    """What a file's name says of its event, such as `spring-cup` for `spring-cup-pairings.csv`."""
    stem = PurePath(file.file).stem.encode(errors="replace").decode()
    return re.sub(r"^[\W_]+|[\W_]+$", "", _NOT_THE_EVENTS_NAME.sub("", stem))


def _by_event(files: Sequence[EventFile]) -> Iterator[list[EventFile]]:
    """Limitless's parts are of one event if there is one of each and they share players, or else if named alike."""
    yield from ([file] for file in files if file.part == "whole")
    parts = [file for file in files if file.part != "whole"]
    rosters = [players for file in parts if (players := _players_in(file))]
    together = len({file.part for file in parts}) == len(parts) and _overlap(rosters)
    groups: dict[object, list[EventFile]] = {}
    for file in parts:
        groups.setdefault(together or (PurePath(file.file).parent, _label(file).casefold()), []).append(file)
    yield from groups.values()


def _players_in(file: EventFile) -> set[str]:
    return {*file.players, *(player for pairing in file.pairings for player in pairing.players)}


def _overlap(sets: Sequence[set[str]] | Sequence[set[Key]]) -> bool:
    """Whether most of the smaller of two sets is in the other. Fewer than two sets cannot disagree."""
    return len(sets) < 2 or len(sets[0] & sets[1]) * 2 > min(map(len, sets))


def _first_round(pairings: Iterable[Pairing]) -> set[Key]:
    return {pairing.key for pairing in pairings if pairing.round == 1 and len(pairing.players) == 2}


def _identify(library: Library, files: Sequence[EventFile], event: str) -> Tournament:
    """The stored tournament that the files are of, or a new one."""
    stored = tournaments(library, hidden=True)
    named = next((file for file in reversed(files) if file.name or file.source_id), files[-1])
    if event:
        found = [each for each in stored if each.id == event]
        found += [each for each in stored if simplified(event) in (simplified(each.name), simplified(each.id))]
    else:
        alike = [each for each in stored if each.about.format == named.format]
        found = [each for each in alike if named.source_id and each.about.source_id == named.source_id]
        found += [each for each in alike if _is_same(each, named, files)]
    if found:
        return found[0]
    name = slug(event or (f"{named.name} {named.date}" if named.name else _label(named)))[:_ID_LENGTH_MAX] or "event"
    ids = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return Tournament(next(each for each in ids if not library.store.version(PREFIX + each)))


def _is_same(stored: Tournament, named: EventFile, files: Sequence[EventFile]) -> bool:
    about = stored.about
    if named.source_id and about.source_id:
        return named.source_id == about.source_id
    if named.name and about.name:
        return (simplified(named.name), named.date) == (simplified(about.name), about.date)
    # With no name to go by, next week's `pairings.csv` must not overwrite this week's.
    openings = [_first_round(stored.pairings.values()), _first_round(each for file in files for each in file.pairings)]
    same_label = _label(named).casefold() == about.label.casefold()
    if all(openings):
        return _overlap(openings) if same_label else openings[0] == openings[1] and len(openings[0]) > 2
    rosters = [set(stored.players), {player for file in files for player in _players_in(file)}]
    if named.part != "whole" and rosters[0] == rosters[1] and len(rosters[0]) > 2 and _lacks(stored, files):
        return True  # Limitless's standings and pairings, whatever each was called as it was saved
    if named.part == "standings" and not stored.places.keys() <= rosters[1]:
        return False  # next week's, with most of the same players
    return same_label and _overlap(list(filter(None, rosters)))


def _lacks(stored: Tournament, files: Sequence[EventFile]) -> bool:
    """Whether none of these parts is stored yet."""
    held = {"details": stored.about.source_id, "standings": stored.places, "pairings": stored.pairings}
    return not any(held[file.part] for file in files)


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
    events: list[TournamentEvent] = changes(tournament, files, _label(files[-1]))
    old = tournament.settings
    name = event if new else old.name
    settings = replace(old, name=name, tiebreakers=tiebreakers or old.tiebreakers, removed=False)
    if (settings := replace(settings, sample=old.sample or sample)) != old:
        events.append(settings)
    if events or new:
        names = tuple(PurePath(file.file).name.encode(errors="replace").decode() for file in files)
        record(library, tournament, [FilesImported(names, datetime.now(UTC).replace(microsecond=0)), *events])
        link_matches(library, tournament)
    warnings = [f"{file.file}: {warning}" for file in files for warning in dict.fromkeys(file.warnings)]
    return Update(tournament, new, len(events), warnings)
