"""Importing a tournament's files, and storing what they change."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.tournament import Tiebreakers
from replay.files import InputFile
from replay.home.library import Library
from replay.tournament.changes import is_older, with_file
from replay.tournament.formats import EventFile, read_event_file
from replay.tournament.identifying import group_by_event, identify, label_of, why_another_event
from replay.tournament.model import Tournament
from replay.tournament.respelling import newcomers
from replay.tournament.saving import heading, save
from replay.tournament.standings import Standings
from replay.tournament.streams import PREFIX, record
from replay.tournament.tiebreakers import built_in_tiebreakers


class Refusal(NamedTuple):
    file: str
    reason: str


class Update(NamedTuple):
    """What an import did to one tournament. `changes` counts the events that it appended."""

    tournament: Tournament
    new: bool
    changes: int
    warnings: list[str]


class ImportChoices(Struct, frozen=True, kw_only=True):
    """The options of `import_tournament`."""

    event: str = ""
    tiebreakers: Tiebreakers | None = None
    rewind: bool = False
    sample: bool = False
    force: bool = False
    new: bool = False


class ImportReport(Struct):
    """All that an import did.

    before: Each tournament as it was, by id.
    overruled: Why files would have been refused, had they not been forced.
    other_event: One of those is that a file is another event's.
    doubts: Those of the warnings that may mean a slip in a file.
    """

    updates: list[Update] = []
    refused: list[Refusal] = []
    before: dict[str, Tournament] = {}
    overruled: list[str] = []
    other_event: bool = False
    doubts: list[str] = []


def import_tournament(
    library: Library,
    files: Iterable[InputFile],
    *,
    event: str = "",
    tiebreakers: Tiebreakers | None = None,
    rewind: bool = False,
    sample: bool = False,
    force: bool = False,
    new: bool = False,
) -> tuple[list[Update], list[Refusal]]:
    """Import or update the events that these files are of. One that is refused does not stop the rest.

    event: The id or the name of the one event that all are of. Otherwise the files tell.
    rewind: Take a file even if it is older than what is stored.
    force: Take a file even if it is older, or plainly another event's.
    new: Make a new event, even if a stored one has this name or these files.
    """
    choices = ImportChoices(event=event, tiebreakers=tiebreakers, rewind=rewind, sample=sample, force=force, new=new)
    report = run_import(library, files, choices)
    return report.updates, report.refused


def run_import(library: Library, files: Iterable[InputFile], choices: ImportChoices) -> ImportReport:
    """`import_tournament`, with a fuller report."""
    report, read, choices = ImportReport(), [], replace(choices, event=choices.event.strip())
    for file in files:
        try:
            read.append(read_event_file(file))
        except InputError as error:
            report.refused.append(Refusal(file.name, str(error)))
    read.sort(key=_progress)
    updates: dict[str, Update] = {}
    for group in [read] if choices.event and read else group_by_event(read):
        try:
            with library.store.transaction():
                tournament = identify(library, group, choices.event, among=updates if choices.new else None)
                report.before.setdefault(tournament.id, tournament.copy())
                update = _update(library, tournament, group, choices, report)
        except InputError as error:
            report.refused += [Refusal(file.file, str(error)) for file in group]
            continue
        if earlier := updates.get(tournament.id):
            update = update._replace(new=earlier.new, changes=earlier.changes + update.changes)
        updates[tournament.id] = update
    report.updates = list(updates.values())
    return report


def _progress(file: EventFile) -> tuple[int, int, int]:
    """Of several saves of one event, the one that has got furthest goes last."""
    reported = sum(pairing.reported.outcome != "unreported" for pairing in file.pairings)
    return max((pairing.round for pairing in file.pairings), default=0), reported, len(file.places)


def _update(
    library: Library, tournament: Tournament, files: Sequence[EventFile], choices: ImportChoices, report: ImportReport
) -> Update:
    new, old = not library.store.version(PREFIX + tournament.id), tournament.settings
    wanted = _with_files(tournament, files, choices, report)
    name, rules = choices.event if new else old.name, choices.tiebreakers or old.tiebreakers
    wanted.settings = replace(old, name=name, tiebreakers=rules, removed=False, sample=old.sample or choices.sample)
    warnings = [f"{file.file}: {warning}" for file in files for warning in dict.fromkeys(file.warnings)]
    if (wanted.places, wanted.pairings) != (tournament.places, tournament.pairings):
        warnings += _fit_ties(wanted)
    known = {each.player for each in newcomers(tournament)}
    doubts = [each.message(wanted) for each in newcomers(wanted) if each.player not in known]
    report.doubts += doubts
    first = heading("import", tuple(PurePath(file.file).name.encode(errors="replace").decode() for file in files))
    changes = save(library, tournament, wanted, first)
    if new and not changes:
        record(library, tournament, [first])
    return Update(tournament, new, changes, warnings + doubts)


def _with_files(
    stored: Tournament, files: Sequence[EventFile], choices: ImportChoices, report: ImportReport
) -> Tournament:
    """Raises `InputError` if a file does not belong in the event, and is not forced."""
    wanted = replace(stored, about=Tournament("").about) if stored.settings.removed and not stored.players else stored
    formats = {file.format for file in files} | ({stored.about.format} if stored.players else set())
    mixed = len(formats) > 1 and files[-1].format in ("limitless", "sheet")  # which would replace only a part
    if mixed and not choices.force:
        raise InputError(f"one event cannot mix files of these formats, whose ids differ: {', '.join(sorted(formats))}")
    for file in files:
        why = why_another_event(wanted, file)
        if not why and mixed and wanted.players and file.format != wanted.about.format:
            why = "it is in another format"
        if why:
            why = f"it is not of {wanted.name}: {why}"
            if not choices.force:
                raise InputError(
                    f"{why}. Nothing was changed. Import it with --new to keep both events, "
                    "or with --force to replace what is stored"
                )
            report.overruled.append(f"{PurePath(file.file).name}: {why}.")
            report.other_event = True
            if file.part != "whole" or not file.every_round:  # It would replace only a part, and blend two events.
                about = Tournament("").about
                wanted = replace(
                    stored, about=about, players={}, drops={}, pairings={}, places={}, decks={}, penalties={}
                )
        wanted = with_file(wanted, file, label_of(files[-1]))
    if not report.other_event and is_older(stored, wanted, files[-1]):
        why = f"it is older than what is stored of {stored.name}"
        if not (choices.rewind or choices.force):
            raise InputError(f"{why}, so nothing was changed. To go back to it, import it with --rewind")
        report.overruled.append(f"{PurePath(files[-1].file).name}: {why}.")
    return wanted


def _fit_ties(event: Tournament) -> Iterator[str]:
    """What a tie is worth is a Limitless organiser's choice, which no file states. Only the places can show it."""
    if event.about.format != "limitless" or event.settings.tiebreakers or not (event.places and event.pairings):
        return
    rules = built_in_tiebreakers()["limitless-tie-loses"]
    usual = Standings(event).agreement()
    if usual and usual.different and (other := Standings(event, rules=rules).agreement()) and not other.different:
        event.settings = replace(event.settings, tiebreakers=rules)
        yield f"The published places fit only if a tie counts as a loss, so the tiebreakers are “{rules.name}”."
