"""Storing a match among the others: once only, in place of a log that was cut short, and linked to its other log."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from eventstore import records as r
from eventstore.errors import DamagedStreamError
from replay.home.entry import Entry
from replay.home.filing import Filing, short_hash
from replay.home.library import Library, match_of
from replay.importing.news import add_news
from replay.importing.reading import Read, log_of

# Logs that begin alike are compared in full. Every log has 120 letters by its second opening hand, but they say little
# more than who played. By 600 it has named the cards of a hand, so hardly two games share them.
_START_LETTERS, _OPENING_LETTERS = 120, 600
# Two logs from one player's side are one game, saved with and without card ids, only if it is too long for chance.
_TELLING_TURNS = 4


def store(library: Library, read: Read) -> tuple[str, bool]:
    """Store a match inside the caller's transaction. Return the id that it goes by, and whether it was new."""
    filing = read.filing
    if filing.id in library:
        _add_to(library, filing.id, filing.annotations, read.insisted)
        return filing.id, False
    related = list(_same_opening(library, filing))
    if not filing.summary.finished:
        for entry, letters in related:
            if letters.startswith(filing.letters):
                said = _carried(filing.annotations, filing.source, library.source(entry.id))
                _add_to(library, entry.id, said, read.insisted)
                return entry.id, False
    if not library.file(filing):
        return filing.id, False
    index(library, filing.id, filing.letters, filing.summary.game_key)
    for entry, letters in related:
        if not entry.summary.finished and filing.letters.startswith(letters):
            _supersede(library, entry, read)
    link(library, filing)
    return filing.id, True


def link(library: Library, filing: Filing) -> None:
    """Link a match to the other log of its game, if that is stored."""
    summary = filing.summary
    if not summary.game_key:
        return
    for other in _indexed_under(library, [f"game/{summary.game_key}"]):
        telling = other.summary.viewpoint is None or summary.viewpoint is None or summary.turns >= _TELLING_TURNS
        if other.id == filing.id or other.superseded_by or (other.twin and other.twin.later):
            continue
        if (telling or _exporter(other.summary) != _exporter(summary)) and not library.entry(filing.id).twin:
            library.annotate(filing.id, r.GameLinked(other.id, later=True))
            if not other.twin:
                library.annotate(other.id, r.GameLinked(filing.id))


def index(library: Library, match: str, letters: str, game_key: str) -> None:
    """Let later logs find this one. Doing it again changes nothing."""
    for key in (*(_opening_keys(letters).own if letters else ()), *([f"game/{game_key}"] if game_key else ())):
        library.store.index(f"about/{match}", key)


def index_all(library: Library) -> None:
    """Put back the keys that a damaged file has lost."""
    with library.store.transaction():
        for entry in library.entries(hidden=True):
            with suppress(DamagedStreamError):
                source = library.source(entry.id)
                index(library, entry.id, log_of(source).letters if source else "", entry.summary.game_key)


def _indexed_under(library: Library, keys: Sequence[str]) -> Iterator[Entry]:
    """A damaged match is passed over, so that it keeps no other from being stored."""
    for stream in sorted({stream for key in keys for stream in library.store.find(key)}):
        with suppress(DamagedStreamError):
            yield library.entry(match_of(stream))


def _exporter(summary: r.MatchFiled) -> str:
    return summary.players[summary.viewpoint or 0]


class _Keys(NamedTuple):
    """The keys that a log is indexed under, and those under which are its parts and the logs that it is a part of."""

    own: tuple[str, str]
    related: tuple[str, str]


def _opening_keys(letters: str) -> _Keys:
    start, opening = (short_hash(letters[:length].encode()) for length in (_START_LETTERS, _OPENING_LETTERS))
    any_length, short, long = f"start/{start}", f"opening/{start}", f"opening/{opening}"
    if len(letters) < _OPENING_LETTERS:
        return _Keys(own=(any_length, short), related=(any_length, short))
    return _Keys(own=(any_length, long), related=(short, long))


def _same_opening(library: Library, filing: Filing) -> Iterator[tuple[Entry, str]]:
    """The stored logs, with their letters, that this one may be a part of or may complete."""
    for entry in _indexed_under(library, _opening_keys(filing.letters).related if filing.source else ()):
        if not entry.superseded_by and not (entry.summary.finished and filing.summary.finished):
            with suppress(DamagedStreamError):
                if source := library.source(entry.id):
                    yield entry, log_of(source).letters


def _add_to(library: Library, match: str, said: Sequence[r.Annotation], insisted: Sequence[r.Annotation]) -> None:
    """Add to a stored match what its second copy says. The user's current deck is for new matches only."""
    current = library.entry(match).annotations()
    if changes := [record for record in insisted if record not in current]:
        library.annotate(match, *changes)
    add_news(library, match, [each for each in said if not (isinstance(each, r.DeckNamed) and each.version)])


def _supersede(library: Library, cut: Entry, whole: Read) -> None:
    """The whole log takes over what was said about its part."""
    if said := [*_carried(cut.annotations(), library.source(cut.id), whole.filing.source), *whole.insisted]:
        library.annotate(whole.filing.id, *said)
    library.annotate(cut.id, r.MatchSuperseded(whole.filing.id))


def _carried(said: Sequence[r.Annotation], cut: r.SourceKept | None, whole: r.SourceKept | None) -> list[r.Annotation]:
    """What was said about a log that was cut short, pointing at the same lines of a longer one."""
    assert cut and whole
    pairs = zip(log_of(cut).statements, log_of(whole).statements, strict=False)
    lines, shift = {part.line: same.line for part, same in pairs}, whole.first_line - cut.first_line
    carried: list[r.Annotation] = []
    for record in said:
        if isinstance(record, r.NoteWritten | r.PokemonSettled) and record.line is not None:
            carried.append(replace(record, line=lines.get(record.line, record.line + shift)))
        elif not isinstance(record, r.MatchDated | r.MarkedAsSample):
            carried.append(record)
    return carried
