"""Which files are of one event, and which stored tournament that is. Many files name no event."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import PurePath

from eventstore.tournament import PlayerRegistered
from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.tournament.changes import in_stored_terms
from replay.tournament.formats import EventFile
from replay.tournament.formats.pokedata import DIVISION_IN_NAME
from replay.tournament.model import UNREPORTED, Key, Tournament
from replay.tournament.names import slug
from replay.tournament.outlines import Outline, first_round, outlines
from replay.tournament.respelling import renamed, respellings
from replay.tournament.streams import PREFIX, load_tournament

_ID_LENGTH_MAX = 60
# Fewer tables than this that differ may be a slip that was mended.
_TABLES_TO_TELL = 3
# An event's files may be saved at different times, between which this share of its players came or went.
_SIZE_SLACK = 0.2
_NOT_THE_EVENTS_NAME = re.compile(
    r"(?<![a-z])(?:pairings|standings|details|results|round[ _-]?\d+)(?![a-z])|\(\d+\)", re.IGNORECASE
)


def label_of(file: EventFile) -> str:
    """What a file's name says of its event, such as `spring-cup` for `spring-cup-pairings.csv`."""
    stem = PurePath(file.file).stem.encode(errors="replace").decode()
    stem = DIVISION_IN_NAME.sub("", stem) if file.part == "division" else stem
    return re.sub(r"^[\W_]+|[\W_]+$", "", _NOT_THE_EVENTS_NAME.sub("", stem))


def group_by_event(files: Sequence[EventFile]) -> Iterator[list[EventFile]]:
    """Limitless's parts are of one event if there is one of each and they share players, or else if named alike."""
    yield from ([file] for file in files if file.part == "whole")
    yield from _group_divisions([file for file in files if file.part == "division"])
    parts = [file for file in files if file.format == "limitless"]
    rosters = [players for file in parts if (players := _players_in(file))]
    together = len({file.part for file in parts}) == len(parts) and _overlap(rosters)
    groups: dict[object, list[EventFile]] = {}
    for file in parts:
        groups.setdefault(together or (PurePath(file.file).parent, label_of(file).casefold()), []).append(file)
    yield from groups.values()


def _group_divisions(files: Sequence[EventFile]) -> Iterator[list[EventFile]]:
    """pokedata's files are of one event if they lie together, are named alike, and each has another division."""
    groups: dict[object, list[EventFile]] = {}
    for file in files:
        groups.setdefault((PurePath(file.file).parent, label_of(file).casefold()), []).append(file)
    for group in groups.values():
        distinct = len({frozenset(_divisions(file.players.values())) for file in group}) == len(group)
        yield from [group] if distinct else ([file] for file in group)


def _divisions(players: Iterable[PlayerRegistered]) -> set[str]:
    return {entry.division for entry in players}


def _players_in(file: EventFile) -> set[str]:
    return {*file.players, *(player for pairing in file.pairings for player in pairing.players)}


def _overlap(sets: Sequence[set[str]] | Sequence[set[Key]]) -> bool:
    """Whether most of the smaller of two sets is in the other. Fewer than two sets cannot disagree."""
    return len(sets) < 2 or len(sets[0] & sets[1]) * 2 > min(map(len, sets))


def identify(
    library: Library, files: Sequence[EventFile], event: str, among: Collection[str] | None = None
) -> Tournament:
    """The stored tournament that the files are of, or a new one.

    event: The id or name that the user gave. That tournament is returned even if the files are plainly another's.
    among: The ids of the only tournaments to consider.
    """
    stored = [each for each in outlines(library) if among is None or each.id in among]
    named = next((file for file in reversed(files) if file.name or file.source_id), files[-1])

    def those(test: Callable[[Outline], object]) -> list[Tournament]:
        latest_first = sorted(filter(test, stored), key=lambda each: each.imported, reverse=True)
        return [load_tournament(library, each.id) for each in latest_first]

    if event:
        name = simplified(event)
        found = those(lambda each: each.id == event) or those(lambda each: name in each.names)
    else:
        stored = [each for each in stored if each.about.format == named.format]
        found = those(lambda each: named.source_id and each.about.source_id == named.source_id)
        found += those(_Files(named, files).are_of)
    fitting = (each for each in found if not any(why_another_event(each, file) for file in files))
    if chosen := next(chain(fitting, (each for each in found if event and not each.settings.removed)), None):
        return chosen
    name = slug(event or (f"{named.name} {named.date}" if named.name else label_of(named)))[:_ID_LENGTH_MAX] or "event"
    ids = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return Tournament(next(each for each in ids if not library.store.version(PREFIX + each)))


def why_another_event(stored: Tournament, file: EventFile) -> str:
    """What shows that a file is plainly not of this tournament. It is empty if the file may be."""
    about = stored.about
    if stored.settings.removed and not stored.players:  # Its import was undone.
        return ""
    if file.source_id and about.source_id and file.format == about.format:
        return "" if file.source_id == about.source_id else f"its id is {file.source_id}, not {about.source_id}"
    file = in_stored_terms(stored, file)
    stored = renamed(stored, respellings(stored, file.players, file.pairings))
    theirs, divisions = _players_in(file), _divisions(file.players.values())
    # A sheet, or one of pokedata's files, may bring a division that is not stored yet.
    in_part = (file.format == "sheet" or file.part == "division") and "Open" not in divisions
    ours = {key: each for key, each in stored.players.items() if not in_part or each.division in (*divisions, "Open")}
    names = {simplified(entry.name) for entry in ours.values()}
    shared = sum(
        each in ours or (each in file.players and simplified(file.players[each].name) in names) for each in theirs
    )
    if 2 * shared < min(len(ours), len(theirs)):
        return f"{'only ' + str(shared) if shared else 'none'} of its {len(theirs)} players are in that event"
    if file.format != about.format:
        return ""
    slots = {pairing.slot for pairing in file.pairings}
    played = [each for each in stored.pairings.values() if each.slot in slots and each.reported != UNREPORTED]
    played = [each for each in played if each.players[1:] and each.players[0] in ours]
    tables = {(pairing.slot, frozenset(pairing.players)) for pairing in file.pairings}
    same = sum((each.slot, frozenset(each.players)) in tables for each in played)
    if 1 in slots and len(played) >= _TABLES_TO_TELL and 2 * same < len(played) and 2 * len(tables) > len(played):
        opening = first_round(played)
        if 2 * len(opening & first_round(file.pairings)) < len(opening):
            return "its pairings are other ones, from round 1 on"
    if (
        file.date
        and about.date
        and file.date != about.date
        and not (played and 2 * same > len(played))
        and stored.pairings
    ):
        return f"its date is {file.date}, not {about.date}"
    return ""


class _Files:
    """One event's files, with what tells their event worked out once. `named` is the one that says most of it."""

    def __init__(self, named: EventFile, files: Sequence[EventFile]) -> None:
        self._named, self._parts = named, {file.part for file in files}
        self._title, self._label = simplified(named.name), label_of(named).casefold()
        self._opening = first_round(each for file in files for each in file.pairings)
        self._divisions = _divisions(entry for file in files for entry in file.players.values())
        self._players = {player for file in files for player in _players_in(file)}

    def are_of(self, stored: Outline) -> bool:
        about, named, players = stored.about, self._named, self._players
        if named.source_id and about.source_id:
            return named.source_id == about.source_id
        if named.name and about.name:
            return (self._title, named.date) == (stored.title, about.date)
        # With no name to go by, next week's `pairings.csv` must not overwrite this week's.
        openings, same_label = [stored.opening, self._opening], self._label == about.label.casefold()
        if named.part == "division" and same_label and about.label and self._divisions.isdisjoint(stored.divisions):
            return True
        if all(openings):
            if same_label or (named.format == "pokedata" and min(map(len, openings)) > 2):
                return _overlap(openings)
            return stored.opening == self._opening and len(stored.opening) > 2
        if named.format == "limitless" and stored.players == players and len(players) > 2 and self._are_new_to(stored):
            return True  # Limitless's standings and pairings, whatever each was called as it was saved
        if named.part == "standings" and not stored.placed <= players:
            return False  # next week's, with most of the same players
        if named.size and stored.players and not (players or about.label):  # A lone `details.json` names no player.
            return same_label and abs(named.size - len(stored.players)) <= named.size * _SIZE_SLACK
        return same_label and _overlap(list(filter(None, [set(stored.players), players])))

    def _are_new_to(self, stored: Outline) -> bool:
        """Whether none of these parts is stored yet."""
        held = {"details": stored.about.source_id, "standings": stored.placed, "pairings": stored.has_pairings}
        return not any(held[part] for part in self._parts)
