"""A backup is a copy of the store in one file."""

import tempfile
import time
import uuid
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from eventstore import EventStore
from eventstore.backup import catch_up, check_file, copy_store, copy_whole_batches, readable, take_over
from eventstore.errors import InputError, StoreError
from eventstore.store import PURGED
from replay.backups.merging import merge
from replay.backups.own_scripts import back_up_scripts, restore_scripts
from replay.home.library import STORE_FILE, Library, Problem, match_of
from replay.importing.storing import index_all

_SQLITE_START = b"SQLite format 3\0"
_DRAFT_SECONDS_MAX = 3600
_BAD_PAGES = Problem("", "a part of the file cannot be read")


class BackedUp(NamedTuple):
    """The result of a backup. `problems` is any damage that the store had, which the copy has too."""

    file: Path
    matches: int
    digest: str
    problems: list[Problem]


class Restored(NamedTuple):
    """What a restore did.

    added: The matches that the home lacked.
    mended: The matches, and other streams, that were damaged in the home and are now as the backup has them.
    purged: The backup's matches that the home has purged, which stay out.
    remarks: What else its user should know.
    problems: The damage in the backup. What cannot be read is left out.
    """

    added: int
    mended: list[str]
    purged: int
    remarks: list[str]
    problems: list[Problem]


def back_up(library: Library, file: Path) -> BackedUp:
    """Copy the store to a file, or to a dated file in a folder, and check the copy.

    A file that is there already is replaced only if it is an earlier backup of this home, and the new one is sound.
    """
    if file.is_dir():
        file /= f"prizelog-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite"
    if not file.parent.is_dir():
        raise InputError(f"There is no folder {file.parent} to put the backup in.")
    if file.exists() and not _is_earlier_backup(library, file):
        raise InputError(f"{file} is not an earlier backup of this home, so it is not replaced. Choose another name.")
    _clear_drafts(file.parent)
    draft = file.with_name(f".prizelog-{uuid.uuid4().hex[:12]}.draft")
    try:
        unread = [] if copy_store(library.store.path, draft) else [_BAD_PAGES]
        back_up_scripts(library.home, draft)
        with Library.of_backup(draft) as copy:
            made = BackedUp(file, len(copy.store.streams("about/")), copy.store.digest(), unread + copy.damage())
        if made.problems and file.exists():
            raise StoreError(f"The store is damaged, so {file} is kept as it is. `prizelog restore` can mend from it.")
        draft.replace(file)
    finally:
        for leftover in file.parent.glob(f"{draft.name}*"):
            with suppress(OSError):
                leftover.unlink()
    return made


def _clear_drafts(folder: Path) -> None:
    """Delete what killed backups left. A draft that is still being written is newer."""
    for draft in folder.glob(".prizelog-????????????.draft*"):
        with suppress(OSError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS_MAX:
                draft.unlink()


def _is_earlier_backup(library: Library, file: Path) -> bool:
    if not _is_store(file) or file.name == STORE_FILE or file.samefile(library.store.path):
        return False
    try:
        with EventStore(file, read_only=True) as old:
            return old.digest() == library.store.digest(old.position())
    except StoreError:
        return False


def _is_store(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        return stream.read(len(_SQLITE_START)) == _SQLITE_START


def restore_backup(library: Library, file: Path) -> Restored:
    """Add to a home whatever it lacks from a backup or another home. Nothing is deleted or doubled.

    A new home, or one that is only behind the backup, becomes its exact copy, with the same digests. If the
    backup's file is damaged, that copy has gaps where it could not be read, which an earlier backup may fill.
    """
    if file.is_dir():
        file /= STORE_FILE
    if not file.exists():
        raise InputError(f"There is no backup at {file}.")
    if not _is_store(file):
        raise InputError(f"{file} is not a backup. `prizelog import` reads logs and exported matches.")
    if library.read_only:
        raise StoreError(f"Cannot use the store {library.store.path}: it is read-only.")
    check_file(library.store.path)
    with readable(file) as sound, Library.of_backup(sound) as backup:
        problems, matches = backup.damage(), set(map(match_of, backup.store.streams())) - {""}
        lacking = [match for match in matches if not library.store.streams(f"about/{match}")]
        mended, remarks = set[str](), list[str]()
        if sound != file and take_over(library.store.path, sound):
            index_all(library)
        elif problems:
            remarks = _merge_what_is_whole(library, sound)
        else:
            mended, remarks = _catch_up_or_merge(library, backup)
        purged = [match for match in lacking if library.was_purged(match) and not backup.was_purged(match)]
    return Restored(
        added=sum(bool(library.store.streams(f"about/{match}")) for match in lacking),
        mended=sorted({match_of(stream) or stream for stream in mended}),
        purged=len(purged),
        remarks=remarks + restore_scripts(library.home, file),
        problems=problems if sound == file else [_BAD_PAGES, *problems],
    )


def _catch_up_or_merge(library: Library, backup: Library) -> tuple[set[str], list[str]]:
    """The streams that were mended, and what the user should know."""
    shared, mended, forked = catch_up(library.store.path, backup.store.path)
    later = [stream for _, stream, _ in backup.store.changes(shared)]
    remarks = merge(library, backup, [*later, *sorted(forked)])
    if later:
        remarks.append("The two homes' histories differ, so the backup's digests do not hold here.")
    return mended, remarks


def _merge_what_is_whole(library: Library, damaged: Path) -> list[str]:
    with tempfile.TemporaryDirectory(prefix="prizelog-") as folder:
        # A note does not hang on the one before it, as a deck's version or a tournament's round does.
        copy_whole_batches(damaged, copy := Path(folder, STORE_FILE), lambda stream: bool(match_of(stream)))
        with Library.of_backup(copy) as whole:
            streams = [stream for _, stream, _ in whole.store.changes()]
            with library.store.transaction():
                # A new home takes the damaged one's place, so what was purged there must stay out of it.
                for stream in () if library.store.position() else whole.store.streams(PURGED):
                    library.store.append(stream, [], None)
            return merge(library, whole, streams)
