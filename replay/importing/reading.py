"""Reads one file into matches that are ready to store. It needs no library, so a worker process can do it."""

import re
from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from eventstore import records as r
from eventstore.archive import Archive, is_archive, read_archives
from eventstore.errors import InputError
from eventstore.events import LineContradicted, MatchEvent, MatchStarted
from eventstore.values import DeckEntry
from replay.cards import Catalogue, find_printing
from replay.files import InputFile
from replay.files.sheets.reading import columns_in
from replay.home.entry import seat_named
from replay.home.filing import Filing, prepare
from replay.importing.filling import lacks_facts, with_facts
from replay.live.autosaver import SavedFacts, facts_by_footer, last_footer
from replay.live.parse import check_plain, parse_logs, parse_text
from replay.live.rebuild import rebuild
from replay.live.statements import Log
from replay.rules import Ruleset, load_ruleset
from replay.scoresheet import read_scoresheets
from replay.scoresheet.reading import COLUMNS

# Build & Battle is Standard with a smaller deck.
_SMALL_DECK, _SMALL_PRIZES = 40, 4
_NAMED_MAX = 5
_SHEET_COLUMNS_MIN = 2  # A line of any text may be one word such as "Date".


class ImportOptions(Struct, frozen=True):
    """How to import.

    me: The user's name in the matches. Otherwise they are the player whose hand a log shows.
    deck: The user's deck, whatever seat it names. Otherwise an auto-saver's record of it, else their current deck.
    catalogue: The card facts to use, if not the home's.
    fill_facts: Add the cards' facts to events that another program wrote. They then count towards the match's id.
    """

    me: str = ""
    ruleset: str | Ruleset = "standard"
    deck: r.DeckNamed | None = None
    sample: bool = False
    catalogue: Catalogue | None = None
    fill_facts: bool = False


def catalogue_of(options: ImportOptions) -> Catalogue:
    """Where no home has given its catalogue, the cards that ship with prizelog will do."""
    return Catalogue.shipped() if options.catalogue is None else options.catalogue


class Read(Struct):
    """A match in a file. `insisted` are the annotations that apply even if it is stored already."""

    filing: Filing
    insisted: list[r.Annotation] = []
    contradicted_lines: tuple[int, ...] = ()
    warning: str = ""
    remark_if_new: str = ""

    def warn(self, sentence: str) -> None:
        self.warning = f"{self.warning} {sentence}".strip()


def read_file(
    file: InputFile, options: ImportOptions, usual_deck: r.DeckNamed | None, saved: dict[str, SavedFacts] | None = None
) -> list[Read]:
    """Raises `InputError` if the file holds no match, or a match that cannot be stored.

    saved: Its `facts_by_footer`, for a worker, which has neither the files beside it nor the user's time zone.
    """
    try:
        text = file.text()
        logs, left_out = ([], {}) if is_archive(text) else parse_text(text)
    except InputError:
        # A sheet with only some of the columns is read too, so that the error names those that it lacks.
        if len(columns_in(file.data, COLUMNS)) < _SHEET_COLUMNS_MIN:
            raise
        sheets = read_scoresheets(file.name, file.data, me=options.me, ruleset=load_ruleset(options.ruleset).name)
        return [_with_options(Read(filing), options) for filing in sheets]
    if not logs:
        return [_with_options(_read_archive(archive, options), options) for archive in read_archives(text)]
    for log in logs:  # Only a new file is held to this, so that a stored log can always be read again.
        check_plain(log.text)
    saved = saved or facts_by_footer(file, text)
    facts = [saved.get(last_footer(part), saved[""]) for part in _parts(text, logs)]
    reads = [_read_log(file, log, each, options, usual_deck) for log, each in zip(logs, facts, strict=True)]
    for line, why in left_out.items():
        reads[-1].warn(f"The log at line {line} {why}, so it is left out.")
    return reads


def log_of(source: r.SourceKept) -> Log:
    return parse_logs(source.text, source.first_line)[0]


def events_of(log: Log, options: ImportOptions, saved: SavedFacts | None = None) -> list[MatchEvent]:
    ruleset = _ruleset_for(log, saved, load_ruleset(options.ruleset))
    return rebuild(log, catalogue_of(options), ruleset)


def contradicted_lines(events: Sequence[MatchEvent]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(event.line for event in events if type(event) is LineContradicted and event.line))


def _read_archive(archive: Archive, options: ImportOptions) -> Read:
    is_filled = options.fill_facts and lacks_facts(archive.events[0])
    if is_filled:
        archive.events = with_facts(archive.events, catalogue_of(options))
    letters = log_of(archive.source).letters if archive.source else ""
    filing = prepare(archive.events, archive.annotations, archive.source, letters)
    read = Read(filing, contradicted_lines=contradicted_lines(archive.events))
    if is_filled and not filing.summary.finished:
        read.warn(f"Match {filing.id} has no match_ended, so who won it is not checked.")
    return read


def _parts(text: str, logs: list[Log]) -> list[str]:
    """Each log's share of the text, with whatever follows it, such as an auto-saver's footer."""
    if len(logs) == 1:
        return [text]
    lines, starts = re.split(r"\r\n?|\n", text), [log.first_line - 1 for log in logs]
    return ["\n".join(lines[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]


def _read_log(
    file: InputFile, log: Log, saved: SavedFacts, options: ImportOptions, usual_deck: r.DeckNamed | None
) -> Read:
    catalogue, events = catalogue_of(options), events_of(log, options, saved)
    source = r.SourceKept(log.text, log.first_line, file.base_name.encode(errors="replace").decode())
    filing = prepare(events, [r.MatchDated(_to_the_second(saved.date or file.modified))], source, log.letters)
    me, exporter = seat_named(filing.summary.players, options.me), filing.summary.viewpoint
    if exporter is not None and (saved.deck_name or saved.decklist):
        cards = tuple(_named(entry, catalogue) for entry in saved.decklist)
        filing.annotations.append(r.DeckNamed(exporter, saved.deck_name, cards))
    elif usual_deck and (seat := me if options.me else exporter) is not None:
        filing.annotations.append(replace(usual_deck, seat=seat))
    read = Read(filing, contradicted_lines=contradicted_lines(events))
    if catalogue.knows_cards and (newer := _newer_cards(events)):
        more = f" and {len(newer) - _NAMED_MAX} more" if len(newer) > _NAMED_MAX else ""
        read.warn(
            f"The card catalogue lacks {', '.join(newer[:_NAMED_MAX])}{more}, "
            "so some HP may be unknown or guessed until it is updated with `prizelog cards sync`."
        )
    return _with_options(read, options)


def _newer_cards(events: Sequence[MatchEvent]) -> list[str]:
    """The names that the catalogue lacks, or has only on older cards."""
    cards = events[0].cards if isinstance(events[0], MatchStarted) else ()
    older = [f"this printing of {card.name}" for card in cards if card.newer]
    return older + [card.name for card in cards if not card.category]


def _with_options(read: Read, options: ImportOptions) -> Read:
    summary = read.filing.summary
    me = seat_named(summary.players, options.me)
    if me is not None:
        read.insisted.append(r.SeatClaimed(me))
    elif options.me:
        read.warn(f"{options.me} is neither {summary.players[0]} nor {summary.players[1]}.")
    if options.deck and (seat := me if options.me else summary.viewpoint) is not None:
        read.insisted.append(replace(options.deck, seat=seat))
    read.filing.annotations += [*read.insisted, *([r.MarkedAsSample()] if options.sample else [])]
    return read


def _ruleset_for(log: Log, saved: SavedFacts | None, asked: Ruleset) -> Ruleset:
    """A log does not name its format, but one that is won on the fourth Prize card is Build & Battle."""
    taken = [
        sum(line.count for line in log.statements if line.kind == "prizes_taken" and line.seat == seat)
        for seat in (0, 1)
    ]
    ending = next((line for line in log.statements if line.kind == "ended" and "prizes" in line.reasons), None)
    all_read = all(line.kind != "unread" for line in log.statements)
    won_early = (
        ending and ending.seat is not None and all_read and taken[ending.seat] == _SMALL_PRIZES > taken[1 - ending.seat]
    )
    said_so = saved and (saved.deck_size == _SMALL_DECK or saved.format == "BuildAndBattle")
    if asked == load_ruleset() and (won_early or said_so):
        return replace(asked, name="build-and-battle", deck_size=_SMALL_DECK, prizes=_SMALL_PRIZES)
    return asked


def _named(entry: DeckEntry, catalogue: Catalogue) -> DeckEntry:
    found = find_printing(entry, catalogue)
    return replace(entry, name=found.identity, set_code=found.set_code, number=found.number) if found else entry


def _to_the_second(date: datetime) -> datetime:
    return date.replace(microsecond=0)


def check_options(options: ImportOptions) -> ImportOptions:
    """Raises `InputError` before any file is read, rather than once for each."""
    if options.me and not options.me.strip():
        raise InputError("The player's name is blank.")
    return replace(options, ruleset=load_ruleset(options.ruleset))
