"""Storing a match among the others: once only, in place of a cut or garbled copy, and linked to its other log."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from eventstore import records as r
from eventstore.errors import DamagedStreamError, InputError
from replay.home.entry import Entry
from replay.home.filing import Filing, short_hash
from replay.home.library import Library, match_of
from replay.importing.annotations import add_annotations, apply_settlings
from replay.importing.copies import flaws_of, is_copy, same_lines
from replay.importing.reading import Read, log_of
from replay.importing.rebuilding import catalogue_for, rebuilt
from replay.scoresheet.correcting import correct_scoresheet

# Logs that begin alike are compared in full. Every log has 120 letters by its second opening hand, but they say little
# more than who played. By 600 it has named the cards of a hand, so hardly two games share them.
_START_LETTERS, _OPENING_LETTERS = 120, 600
# Two logs from one player's side are one game, saved with and without card ids, only if it is too long for chance.
_DISTINCTIVE_TURNS = 4
_REPLACES = "It replaces a garbled copy of the same log."
_COPIES_MAX = 5  # the most logs under one key that a new one is compared with


def store(library: Library, read: Read) -> tuple[str, bool]:
    """Store a match inside the caller's transaction. Return its id, and whether it was new or mended one."""
    filing = read.filing
    if filing.id in library:
        is_mended = _mend(library, read)
        _add_to(library, filing.id, filing.annotations, read.insisted)
        return filing.id, is_mended
    if filing.former_id and (filing.former_id in library or library.was_purged(filing.former_id)):
        return _respell(library, filing)
    related = list(_same_opening(library, filing))
    if not filing.summary.finished:
        for entry, letters in related:
            if letters.startswith(filing.letters):
                said = _carried(filing.annotations, filing.source, library.source(entry.id))
                _add_to(library, entry.id, said, read.insisted)
                return entry.id, False
    if not library.file(filing):
        return filing.id, False
    is_flawed = _flaws(read) > 0
    index(library, filing.id, filing.letters, filing.summary, is_flawed=is_flawed)
    for entry, letters in related:
        if not entry.summary.finished and filing.letters.startswith(letters):
            _supersede(library, entry, read)
    if filing.source:
        _prefer_the_cleaner_copy(library, read, is_flawed)
    link(library, filing)
    return filing.id, True


def _mend(library: Library, read: Read) -> bool:
    """Let a cleaner text replace a stored one with the same id, as stray quotes leave it. Say whether it did."""
    filing = read.filing
    if not filing.source:
        return False
    with suppress(InputError, DamagedStreamError):
        old, source = library.load(filing.id), library.source(filing.id)
        if not source or flaws_of(old.events) <= _flaws(read) or library.entry(filing.id).superseded_by:
            return False
        entry = library.entry(filing.id)
        moved = _carried([*entry.notes.values(), *entry.settled], source, filing.source)
        settled = [each for each in moved if isinstance(each, r.PokemonSettled)]
        new, mended = rebuilt(old, filing.source, catalogue_for(library, old), settled)
        if flaws_of(new.events) < flaws_of(old.events):
            library.store.append(f"source/{filing.id}", [filing.source], None)
            library.refile(mended)
            if moved:
                library.annotate(filing.id, *(replace(each, withdrawn=True) for each in entry.settled), *moved)
            index(library, filing.id, mended.letters, mended.summary, is_flawed=_flaws(read) > 0)
            _prefer_the_cleaner_copy(library, read, is_flawed=False)
            link(library, mended)
            read.remark_if_new = _REPLACES
            return True
    return False


def _flaws(read: Read) -> int:
    return len({*read.filing.summary.unread_lines, *read.contradicted_lines})


def _respell(library: Library, filing: Filing) -> tuple[str, bool]:
    """A scoresheet that was stored with its Pokémon as they were typed is corrected, and not counted again."""
    if filing.former_id in library and library.entry(filing.former_id).visible:
        return correct_scoresheet(library, filing.former_id, filing), True
    return filing.former_id, False


def _prefer_the_cleaner_copy(library: Library, read: Read, is_flawed: bool) -> None:
    """Of two copies of one player's log, the one with fewer flaws counts, whichever came first."""
    filing, summary = read.filing, read.filing.summary
    keys = [f"game/{summary.game_key}", *_flawed_keys(summary)]
    if is_flawed:
        keys.append(_opening_keys(filing.letters).own[0])
    for other in _indexed_under(library, keys, _COPIES_MAX):
        if other.id != filing.id and not other.superseded_by and _may_be_copies(summary, other.summary):
            with suppress(DamagedStreamError):
                _weigh_copies(library, read, other)


def _may_be_copies(one: r.MatchFiled, other: r.MatchFiled) -> bool:
    sides = {each.viewpoint for each in (one, other)} - {None}
    is_alike = one.turns == other.turns or one.prizes_taken == other.prizes_taken
    return one.players == other.players and len(sides) <= 1 and is_alike


def _weigh_copies(library: Library, read: Read, other: Entry) -> None:
    filing = read.filing
    theirs, ours = (
        flaws_of(library.load(other.id).events),
        _flaws(read),
    )
    if theirs > ours and filing.summary.finished >= other.summary.finished:
        if is_copy(library.source(other.id), filing.source):
            _supersede(library, other, read)
            read.remark_if_new = _REPLACES
        return
    is_linked = filing.summary.game_key == other.summary.game_key or library.entry(filing.id).twin  # or will be
    if ours and not is_linked and is_copy(filing.source, library.source(other.id)):
        _link(library, filing.id, other)


def _flawed_keys(summary: r.MatchFiled) -> list[str]:
    """A garbled line may change the count of turns or of Prizes, and seldom both."""
    counts = (summary.turns, summary.prizes_taken)
    return [f"flawed/{short_hash(repr((summary.players, count)).encode())}" for count in counts]


def link(library: Library, filing: Filing) -> None:
    """Link a match to the other log of its game, if that is stored."""
    summary = filing.summary
    if not summary.game_key:
        return
    for other in _indexed_under(library, [f"game/{summary.game_key}"]):
        distinctive = (
            other.summary.viewpoint is None or summary.viewpoint is None or summary.turns >= _DISTINCTIVE_TURNS
        )
        if other.id == filing.id or other.superseded_by or (other.twin and other.twin.later):
            continue
        if (distinctive or _exporter(other.summary) != _exporter(summary)) and not library.entry(filing.id).twin:
            _link(library, filing.id, other)


def _link(library: Library, later: str, counted: Entry) -> None:
    library.annotate(later, r.GameLinked(counted.id, later=True))
    if not counted.twin:
        library.annotate(counted.id, r.GameLinked(later))


def index(library: Library, match: str, letters: str, summary: r.MatchFiled, *, is_flawed: bool = False) -> None:
    """Let later logs find this one. Doing it again changes nothing."""
    keys = [
        *(_opening_keys(letters).own if letters else ()),
        *([f"game/{summary.game_key}"] if summary.game_key else ()),
    ]
    for key in keys + (_flawed_keys(summary) if is_flawed or summary.unread_lines else []):
        library.store.index(f"about/{match}", key)


def index_all(library: Library) -> None:
    """Put back the keys that a damaged file has lost."""
    with library.store.transaction():
        for entry in library.entries(hidden=True):
            with suppress(DamagedStreamError):
                source = library.source(entry.id)
                index(library, entry.id, log_of(source).letters if source else "", entry.summary)


def _indexed_under(library: Library, keys: Sequence[str], most: int | None = None) -> Iterator[Entry]:
    """A damaged match is passed over, so that it keeps no other from being stored."""
    for stream in sorted({stream for key in keys for stream in library.store.find(key)[:most]}):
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
    add_annotations(library, match, [each for each in said if not (isinstance(each, r.DeckNamed) and each.version)])


def _supersede(library: Library, worse: Entry, better: Read) -> None:
    """The whole or clean log takes over what was said about a cut or garbled one."""
    match = better.filing.id
    said = _carried(worse.annotations(), library.source(worse.id), better.filing.source)
    if said := [*said, *better.insisted]:
        library.annotate(match, *said)
        apply_settlings(library, match, said)
    library.annotate(worse.id, r.MatchSuperseded(match))
    for other in _indexed_under(library, [f"game/{worse.summary.game_key}"] if worse.twin else []):
        if other.id != match and other.twin == r.GameLinked(worse.id, later=True):
            _link(library, other.id, library.entry(match))


def _carried(said: Sequence[r.Annotation], old: r.SourceKept | None, new: r.SourceKept | None) -> list[r.Annotation]:
    """What was said about one copy of a log, pointing at the same lines of another."""
    assert old and new
    # A file's time says nothing of another file, and a user's copy of a sample is their own.
    carried: list[r.Annotation] = [
        each for each in said if type(each) is not r.MarkedAsSample and getattr(each, "chosen", True)
    ]
    if not any(isinstance(each, r.NoteWritten | r.PokemonSettled) for each in carried):
        return carried
    lines = {old.first_line: new.first_line} | same_lines(log_of(old), log_of(new))

    def moved(line: int) -> int:
        nearest = max((each for each in lines if each <= line), default=old.first_line)
        return lines[nearest] + line - nearest

    return [
        replace(each, line=moved(each.line))
        if isinstance(each, r.NoteWritten | r.PokemonSettled) and each.line is not None
        else each
        for each in carried
    ]
