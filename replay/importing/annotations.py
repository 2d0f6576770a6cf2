"""Adds to a stored match the notes, tags and other annotations of its copy in an archive, backup or home."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from eventstore import records as r
from eventstore.codec import StoredEvent
from eventstore.errors import InputError
from replay.home.entry import Entry, read_entry
from replay.home.filing import short_hash
from replay.home.library import Library
from replay.importing.rebuilding import rebuild_as_settled


def add_annotations(
    library: Library, match: str, said: Sequence[r.Annotation], once_said: Collection[StoredEvent] = ()
) -> None:
    """Add another copy's notes, tags and the like to a stored match, skipping any that it has ever had.

    once_said: All that the copy has ever said, if that is known. A note of ours that it went on to rewrite gives way.
    """
    seen = [record for batch in library.store.read(f"about/{match}") for record in batch.events]
    ours = library.entry(match)
    standing = read_entry(match, 0, [ours.summary, *said]).annotations()
    if new := list(_new(ours, seen, standing, once_said)):
        library.annotate(match, *new)
        apply_settlings(library, match, new)


def apply_settlings(library: Library, match: str, added: Sequence[r.Annotation]) -> None:
    """Rebuild a match if it has just been given a settling. Without its card facts, that waits for a reimport."""
    if any(isinstance(record, r.PokemonSettled) for record in added):
        with suppress(InputError):
            rebuild_as_settled(library, match)


def _new(
    ours: Entry, seen: list[StoredEvent], said: Sequence[r.Annotation], once_said: Collection[StoredEvent]
) -> Iterator[r.Annotation]:
    for record in said:
        match record:
            case _ if record in seen:
                pass
            case r.NoteWritten():
                if (here := ours.notes.get(record.note)) and here not in once_said:
                    record = replace(record, note=short_hash(f"{record.note} {record.text}".encode())[:12])
                if record not in seen:  # Where both rewrote a note, both texts are kept.
                    yield record
            case r.TagsSet():
                known = {tag for each in seen if isinstance(each, r.TagsSet) for tag in each.tags}
                if tags := tuple(tag for tag in record.tags if tag not in known):
                    yield r.TagsSet(ours.tags + tags)
            case r.MatchDated(chosen=True) if not ours.date_is_chosen and record.date != ours.date:
                yield record
            case r.PuzzleMarked():
                yield record
            case r.DeckNamed() if record.seat not in ours.decks:
                yield record
            case r.SeatClaimed() if record.seat is not None and ours.claimed_seat is None and not ours.disowned:
                yield record
            case r.PokemonSettled() if all(
                (each.line, each.seat) != (record.line, record.seat) for each in ours.settled
            ):
                yield record
