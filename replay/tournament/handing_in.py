"""Taking in a pile of files for a tournament: battle logs, scoresheets, decklists and a table of aliases."""

import os
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import PurePath, PurePosixPath
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from eventstore import records as r
from eventstore import tournament as t
from eventstore.errors import InputError
from replay.cards import parse_decklist
from replay.files import InputFile, Upload, walk
from replay.files.sheets.reading import has_header, read_sheet, simplified
from replay.home.library import Library
from replay.importing import Imported, ImportOptions, import_files
from replay.scoresheet import is_scoresheet
from replay.tournament.decklists import decks_of, named_by, owners_of
from replay.tournament.model import Tournament
from replay.tournament.names import Directory
from replay.tournament.saving import heading, save
from replay.tournament.scoresheets import without_untouched_tables
from replay.tournament.seating import link_matches
from replay.tournament.streams import load_tournament, record
from replay.words import ordinal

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


class _Papers(Struct):
    """The files of a pile that are not games."""

    received: list[Received] = []
    aliases: dict[str, t.AliasGiven] = {}
    decklists: list[tuple[Received, t.DecklistHandedIn]] = []


def hand_in(
    library: Library, tournament_id: str, sources: Iterable[Source], options: ImportOptions | None = None
) -> list[Received]:
    """Take in files, folders and zips. Handing in the same again changes nothing, and finishes what was cut short."""
    tournament, sources, papers = load_tournament(library, tournament_id), list(sources), _Papers()
    first, start, known = heading("hand_in"), library.store.position(), _known_logs(tournament)

    def claim(imported: list[Imported]) -> None:
        """Runs in the commit that stores these logs, so that none is ever stored as the organiser's own."""
        logs = list(_new_logs(library, tournament, known, imported, sources))
        for match in dict.fromkeys(log.match for log in logs):
            _mark_as_someone_elses(library, match, start)
        record(library, tournament, [first, *logs] if logs else [])

    games = _games(tournament, sources, papers)
    imported = list(import_files(library, games, options, in_commit=claim, with_current_deck=False))
    with library.store.transaction():
        tournament = load_tournament(library, tournament.id)
        wanted, received = _with_papers(tournament, papers)
        if not save(library, tournament, wanted, first):
            link_matches(library, tournament)
    return received + [_received_log(tournament, row) for row in imported]


def with_lists_and_aliases(tournament: Tournament, sources: Sequence[Source]) -> Tournament:
    """A copy of the tournament as handing in these files would leave it, but for their logs, which replace nothing."""
    papers = _Papers()
    deque(_games(tournament, sources, papers), maxlen=0)
    return _with_papers(tournament, papers)[0]


def _games(tournament: Tournament, sources: Sequence[Source], papers: _Papers) -> Iterator[InputFile]:
    """The files for the importer of matches to take or refuse. The others are added to `papers`."""
    for file in walk(sources):
        try:
            if is_scoresheet(file.name, file.data):
                yield without_untouched_tables(file)
            elif has_header(file.data, ALIAS_COLUMNS, ALIAS_COLUMNS):
                _read_aliases(file, tournament, papers)
            elif decklist := _read_decklist(file, _short_path(file.name, sources)):
                papers.decklists.append(decklist)
            else:
                yield file
        except InputError as error:
            papers.received.append(Received(file.name, "refused", str(error)))


def _short_path(name: str, sources: Sequence[Source]) -> str:
    """A file's path from the folder or zip that was given, with that folder's own name."""
    path = PurePath(name.encode(errors="replace").decode())
    given = (PurePath(source) for source in sources if not isinstance(source, Upload))
    top = next((source for source in given if path.is_relative_to(source)), None)
    return (path.relative_to(top.parent) if top else path).as_posix()


def _read_decklist(file: InputFile, path: str) -> tuple[Received, t.DecklistHandedIn] | None:
    try:
        decklist = parse_decklist(file.text())
    except InputError:
        return None
    if sum(entry.count for entry in decklist.entries) < _DECKLIST_CARDS_MIN:
        return None
    if len(decklist.unread) > len(decklist.entries):
        return None
    remark = " ".join(f"Line {number} is not a card: {line}" for number, line in decklist.unread)
    return Received(file.name, "decklist", remark), t.DecklistHandedIn(path, decklist.entries)


def _read_aliases(file: InputFile, tournament: Tournament, papers: _Papers) -> None:
    directory, remarks = Directory(tournament), []
    for row in read_sheet(file.data, ALIAS_COLUMNS, ALIAS_COLUMNS):
        try:
            for alias in filter(None, map(str.strip, re.split("[,;]", row.get("alias")))):
                given = t.AliasGiven(alias, directory.find(row.get("player")))
                if (owner := papers.aliases.setdefault(simplified(alias), given).player) != given.player:
                    remarks.append(f"{row.place}: {alias} is given to {tournament.name_of(owner)} too, who keeps it.")
        except InputError as error:
            remarks.append(f"{row.place}: {error}")
    papers.received.append(Received(file.name, "aliases", " ".join(remarks)))


def _with_papers(tournament: Tournament, papers: _Papers) -> tuple[Tournament, list[Received]]:
    wanted = tournament.copy()
    for alias in papers.aliases.values():
        wanted.set_alias(alias.alias, alias.player)
    directory = Directory(wanted)
    names = [_add_decklist(wanted, directory, decklist) for _, decklist in papers.decklists]
    decks, _ = decks_of(wanted)
    if (
        wanted.decklists == tournament.decklists
        and decks == decks_of(replace(wanted, decklists=tournament.decklists))[0]
    ):
        wanted.decklists = tournament.decklists  # Their order changed, and no player's list with it.
    received = list(papers.received)
    for (file, decklist), name in zip(papers.decklists, names, strict=True):
        owners, assigned = owners_of(wanted, directory, name), wanted.decklist_owners.get(name)
        if assigned == "":
            remark = "This list was set aside, and stays so until you give it to a player."
        elif len(owners) == 1 and (counted := decks[owners[0]].file) != name:
            remark = f"It does not count, since {wanted.name_of(owners[0])}'s list {counted} came after it."
        elif wanted.decklists[name].cards != decklist.cards:
            remark = "It does not count, since another list of the same name came after it."
        elif name != decklist.file:
            remark = f"Another list has that name, so this one is kept as {name}."
        elif assigned and owners != named_by(directory, name):
            remark = f"It is here already, as {wanted.name_of(assigned)}'s. For another player, name it after them."
        else:
            remark = ""
        received.append(file._replace(remark=f"{remark} {file.remark}".strip()))
    return wanted, received


def _add_decklist(wanted: Tournament, directory: Directory, decklist: t.DecklistHandedIn) -> str:
    """Add a list as the latest, and return the name that it is kept under.

    It replaces one of the same name only if that name says whose both are. Many players call theirs `decklist.txt`.
    """
    name, path, named = decklist.file, PurePosixPath(decklist.file), named_by(directory, decklist.file)
    one_players = len(named) == 1 and owners_of(wanted, directory, name) == named
    others = (str(path.with_name(f"{path.stem} ({ordinal(number)}){path.suffix}")) for number in count(2))
    while not one_players and wanted.decklists.get(name, decklist).cards != decklist.cards:
        name = next(others)
    if wanted.decklists.pop(name, decklist).cards != decklist.cards:
        wanted.decklist_owners.pop(name, None)  # What was set aside was the earlier list.
    wanted.decklists[name] = replace(decklist, file=name)
    return name


def _received_log(tournament: Tournament, row: Imported) -> Received:
    aside = any(match in tournament.placed and not tournament.placed[match].players for match in row.matches)
    remark = "This log was set aside, and stays so until you place it." if aside else ""
    return Received(row.file, "refused" if row.status == "refused" else "log", f"{row.reason} {remark}".strip())


def _known_logs(tournament: Tournament) -> Counter[tuple[str, str]]:
    return Counter((log.match, PurePosixPath(log.file).name) for log in tournament.logs)


def _new_logs(
    library: Library,
    tournament: Tournament,
    known: Counter[tuple[str, str]],
    imported: Iterable[Imported],
    sources: Sequence[Source],
) -> Iterator[t.LogHandedIn]:
    """The same log under the same name is the same pile again, wherever it now lies. A further copy is not.

    known: The logs that were handed in before, less those that this pile has had so far.
    """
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
