"""Which files are of one event, and which stored tournament that is. Many files name no event."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import PurePath

from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.tournament.formats import EventFile
from replay.tournament.model import Key, Pairing, Tournament
from replay.tournament.names import slug
from replay.tournament.shelf import PREFIX, tournaments

_ID_LENGTH_MAX = 60
_NOT_THE_EVENTS_NAME = re.compile(
    r"(?<![a-z])(?:pairings|standings|details|results|round[ _-]?\d+)(?![a-z])|\(\d+\)", re.IGNORECASE
)


def label_of(file: EventFile) -> str:
    """What a file's name says of its event, such as `spring-cup` for `spring-cup-pairings.csv`."""
    stem = PurePath(file.file).stem.encode(errors="replace").decode()
    return re.sub(r"^[\W_]+|[\W_]+$", "", _NOT_THE_EVENTS_NAME.sub("", stem))


def group_by_event(files: Sequence[EventFile]) -> Iterator[list[EventFile]]:
    """Limitless's parts are of one event if there is one of each and they share players, or else if named alike."""
    yield from ([file] for file in files if file.part == "whole")
    parts = [file for file in files if file.part != "whole"]
    rosters = [players for file in parts if (players := _players_in(file))]
    together = len({file.part for file in parts}) == len(parts) and _overlap(rosters)
    groups: dict[object, list[EventFile]] = {}
    for file in parts:
        groups.setdefault(together or (PurePath(file.file).parent, label_of(file).casefold()), []).append(file)
    yield from groups.values()


def _players_in(file: EventFile) -> set[str]:
    return {*file.players, *(player for pairing in file.pairings for player in pairing.players)}


def _overlap(sets: Sequence[set[str]] | Sequence[set[Key]]) -> bool:
    """Whether most of the smaller of two sets is in the other. Fewer than two sets cannot disagree."""
    return len(sets) < 2 or len(sets[0] & sets[1]) * 2 > min(map(len, sets))


def _first_round(pairings: Iterable[Pairing]) -> set[Key]:
    return {pairing.key for pairing in pairings if pairing.round == 1 and len(pairing.players) == 2}


def identify(library: Library, files: Sequence[EventFile], event: str) -> Tournament:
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
    name = slug(event or (f"{named.name} {named.date}" if named.name else label_of(named)))[:_ID_LENGTH_MAX] or "event"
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
    same_label = label_of(named).casefold() == about.label.casefold()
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
