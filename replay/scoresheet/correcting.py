"""Putting a stored scoresheet right. A match's id hashes its sheet, so the corrected one supersedes it."""

from collections.abc import Iterable, Iterator, Mapping

from eventstore import records as r
from eventstore.errors import InputError
from eventstore.events import MatchStarted
from replay.home.entry import Entry
from replay.home.filing import Filing
from replay.home.library import Library
from replay.scoresheet.stored import scoresheet_entry, sheet_of


def correct_scoresheet(library: Library, match: str, corrected: Filing | str) -> str:
    """Let a new sheet, or another stored one, count in place of a match, with its notes and tags. Return its id.

    Correcting that one back to the first takes the correction back.
    """
    with library.store.transaction():
        old = scoresheet_entry(library, match)
        if old.superseded_by:
            raise InputError(f"Match {old.id} has been corrected already, and is now {library.latest(old.id)}.")
        if isinstance(corrected, Filing):
            if library.was_purged(corrected.id):
                raise InputError("A match just like the corrected one was purged, and cannot be stored again.")
            library.file(corrected)
        new = scoresheet_entry(library, corrected if isinstance(corrected, str) else corrected.id)
        if new.id != old.id:
            if records := list(_taken_over(library, old, new)):
                library.annotate(new.id, *records)
            library.annotate(old.id, r.MatchSuperseded(new.id))
    return new.id


def _taken_over(library: Library, old: Entry, new: Entry) -> Iterator[r.MatchRecord]:
    """What the user has said of the old match holds for the new, except where the sheet now says otherwise."""
    before, after = (sheet_of(library.load(each.id)) for each in (old, new))
    if new.superseded_by:  # It comes back, and what was deleted meanwhile stays deleted.
        yield r.MatchSuperseded(new.superseded_by, withdrawn=True)
        yield from (r.NoteDeleted(note) for note in new.notes.keys() - old.notes.keys())
    if new.removed:
        yield r.MatchRestored()
    yield from old.notes.values()
    if (tags := tuple(dict.fromkeys(old.tags if new.superseded_by else old.tags + new.tags))) != new.tags:
        yield r.TagsSet(tags)
    if before.day == after.day and old.date != new.date:
        yield r.MatchDated(old.date)
    if before.players == after.players and old.me != new.me:
        yield r.SeatClaimed(old.me)
    yield from (deck for seat, deck in old.decks.items() if before.decks[seat] == after.decks[seat])


def rivals_of(library: Library, matches: Iterable[str]) -> dict[str, str]:
    """`rival_sheets` for those of these stored matches that are scoresheets in view."""
    entries = (library.entry(match) for match in matches if match in library)
    sheets = (entry.id for entry in entries if entry.visible and entry.summary.source == "scoresheet")
    return rival_sheets(library, {match: library.load(match).header for match in sheets})


def rival_sheets(library: Library, headers: Mapping[str, MatchStarted]) -> dict[str, str]:
    """For each of these matches, by id, an earlier scoresheet in view with the same players, date, round and game."""
    wanted = {match: _game(header) for match, header in headers.items()}
    pairs, first = {game[0] for game in wanted.values()}, dict[object, str]()
    for entry in sorted(library.entries() if wanted else (), key=lambda entry: entry.position):
        if entry.summary.source == "scoresheet" and _pair(entry.summary.players) in pairs:
            first.setdefault(_game(library.load(entry.id).header), entry.id)
    return {match: first[game] for match, game in wanted.items() if first.get(game, match) != match}


def _game(header: MatchStarted) -> tuple[frozenset[str], str]:
    return _pair(header.players), header.occasion.casefold()


def _pair(players: tuple[str, str]) -> frozenset[str]:
    return frozenset(player.casefold() for player in players)
