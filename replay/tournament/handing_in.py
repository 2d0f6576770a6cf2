"""Taking in a pile of files for a tournament: battle logs, scoresheets, decklists and a table of aliases."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath, PurePosixPath
from typing import Literal, NamedTuple

from eventstore import records as r
from eventstore import tournament as t
from eventstore.errors import InputError
from eventstore.tournament import TournamentEvent
from replay.cards import parse_decklist
from replay.files import InputFile, Upload, walk
from replay.files.sheets.reading import has_header, read_sheet
from replay.home.library import Library
from replay.importing import Imported, ImportOptions, import_files
from replay.scoresheet import is_scoresheet
from replay.tournament.model import Tournament
from replay.tournament.names import Directory
from replay.tournament.scoresheets import without_untouched_tables
from replay.tournament.seating import link_matches
from replay.tournament.shelf import load_tournament, record

Source = str | os.PathLike[str] | Upload

ALIAS_COLUMNS = {
    "player": ("name", "player name", "real name", "full name", "player id", "id"),
    "alias": ("aliases", "screen name", "username", "user name", "in-game name", "ign", "live name", "ptcgl name"),
}
# Fewer cards than this are a stray note that happens to begin with a number.
_DECKLIST_CARDS_MIN = 20
_ROUND = re.compile(r"(?<![a-z])(?:round|rnd|rd|r)[ _.-]?0*(\d{1,3})(?!\d)", re.IGNORECASE)


class Received(NamedTuple):
    """What a file turned out to be. `remark` is why it was refused, or what else its user should know."""

    file: str
    kind: Literal["log", "decklist", "aliases", "refused"]
    remark: str = ""


def hand_in(
    library: Library, tournament_id: str, sources: Iterable[Source], options: ImportOptions | None = None
) -> list[Received]:
    """Take in files, folders and zips. Handing in the same again changes nothing."""
    tournament = load_tournament(library, tournament_id)
    sources = list(sources)
    received: list[Received] = []
    events: list[TournamentEvent] = []
    start = library.store.position()

    def matches_only() -> Iterator[InputFile]:
        for file in walk(sources):
            try:
                if is_scoresheet(file.name, file.data):
                    yield without_untouched_tables(file)
                elif found := _read_other(file, _short_path(file.name, sources), tournament):
                    received.append(found[0])
                    events.extend(found[1])
                else:
                    yield file
            except InputError as error:
                received.append(Received(file.name, "refused", str(error)))

    imported = list(import_files(library, matches_only(), options))
    received += [Received(row.file, "refused" if row.status == "refused" else "log", row.reason) for row in imported]
    with library.store.transaction():
        tournament = load_tournament(library, tournament.id)
        logs = list(_new_logs(library, tournament, imported, sources))
        for match in dict.fromkeys(log.match for log in logs):
            _mark_as_someone_elses(library, match, start)
        record(library, tournament, [*(event for event in events if _is_news(tournament, event)), *logs])
        link_matches(library, tournament)
    return received


def _short_path(name: str, sources: Sequence[Source]) -> str:
    """A file's path from the folder or zip that was given, with that folder's own name."""
    path = PurePath(name.encode(errors="replace").decode())
    given = (PurePath(source) for source in sources if not isinstance(source, Upload))
    top = next((source for source in given if path.is_relative_to(source)), None)
    return (path.relative_to(top.parent) if top else path).as_posix()


def _read_other(file: InputFile, path: str, tournament: Tournament) -> tuple[Received, list[TournamentEvent]] | None:
    """A decklist or a table of aliases. Anything else is for the importer of matches to take or refuse."""
    if has_header(file.data, ALIAS_COLUMNS, ALIAS_COLUMNS):
        return _read_aliases(file, tournament)
    try:
        decklist = parse_decklist(file.text())
    except InputError:
        return None
    if sum(entry.count for entry in decklist.entries) < _DECKLIST_CARDS_MIN:
        return None
    if len(decklist.unread) > len(decklist.entries):
        return None
    remark = " ".join(f"Line {number} is not a card: {line}" for number, line in decklist.unread)
    return Received(file.name, "decklist", remark), [t.DecklistHandedIn(path, decklist.entries)]


def _read_aliases(file: InputFile, tournament: Tournament) -> tuple[Received, list[TournamentEvent]]:
    directory, remarks = Directory(tournament), []
    events: list[TournamentEvent] = []
    for row in read_sheet(file.data, ALIAS_COLUMNS, ALIAS_COLUMNS):
        try:
            aliases = filter(None, map(str.strip, re.split("[,;]", row.get("alias"))))
            events += [t.AliasGiven(alias, directory.find(row.get("player"))) for alias in aliases]
        except InputError as error:
            remarks.append(f"{row.place}: {error}")
    return Received(file.name, "aliases", " ".join(remarks)), events


def _is_news(tournament: Tournament, event: TournamentEvent) -> bool:
    if isinstance(event, t.AliasGiven):
        return tournament.aliases.get(event.alias) != event.player
    return event not in tournament.decklists.values()


def _new_logs(
    library: Library, tournament: Tournament, imported: Iterable[Imported], sources: Sequence[Source]
) -> Iterator[t.LogHandedIn]:
    """The same log under the same name is the same pile again, wherever it now lies. A further copy is not."""
    known = Counter((log.match, PurePosixPath(log.file).name) for log in tournament.logs)
    for row in imported:
        path = _short_path(row.file, sources)
        for match in (match for match in row.matches if match in library):
            key = match, PurePosixPath(path).name
            known[key] -= 1
            on_a_sheet = library.entry(match).summary.source == "scoresheet"
            # A sheet that has grown is handed in again, perhaps under another name.
            if known[key] < 0 and not (on_a_sheet and any(log.match == match for log in tournament.logs)):
                rounds = _ROUND.findall(f"{path} {library.load(match).header.occasion if on_a_sheet else ''}")
                yield t.LogHandedIn(match, path, int(rounds[-1]) if rounds else 0)


def _mark_as_someone_elses(library: Library, match: str, start: int) -> None:
    """A log that came in after the position `start` is someone else's, and was not played with the user's deck."""
    entry = library.entry(match)
    if entry.position > start:
        unnamed = (r.DeckNamed(seat, "") for seat, deck in entry.decks.items() if deck.version)
        library.annotate(match, r.SeatClaimed(None), *unnamed)
