"""Writing a file as a draft, and putting the finished draft in the file's place in one step."""

import glob
import os
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

# Windows refuses while a reader has the old file open. Elsewhere a refusal is final.
_WAIT_SECONDS_MAX = 5.0 if os.name == "nt" else 0.0
_PAUSE_SECONDS = 0.01


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """Give a path to write to, which replaces `target` if the block succeeds.

    Drafts that killed processes left are deleted first. A draft that is still being written is locked, and stays.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    for abandoned in target.parent.glob(f"{glob.escape(target.name)}.*.tmp"):
        with suppress(OSError), _locked_until_deleted(abandoned):
            pass
    draft = target.with_name(f"{target.name}.{uuid.uuid4().hex}.tmp")
    with _locked_until_deleted(draft):
        draft.touch()
        yield draft
        move_into_place(draft, target)


@contextmanager
def _locked_until_deleted(draft: Path) -> Iterator[None]:
    """Lock a draft, and delete it and its lock afterwards. Raises `TimeoutError` if another process has the lock."""
    from filelock import FileLock  # It is slow to import, and most commands write no draft.

    lock = draft.with_suffix(".lock")
    held = FileLock(lock, timeout=0)
    held.acquire()
    try:
        yield
    finally:
        held.release()
        for file in (draft, lock):
            with suppress(OSError):
                file.unlink()


def move_into_place(draft: Path, target: Path) -> None:
    deadline = time.monotonic() + _WAIT_SECONDS_MAX
    while True:
        try:
            draft.replace(target)
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
            time.sleep(_PAUSE_SECONDS)
        else:
            return
