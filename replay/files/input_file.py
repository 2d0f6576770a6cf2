"""One file to import, and the limit on its size."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from eventstore.errors import InputError
from replay.files.text import decode

FILE_BYTES_MAX = 64 * 2**20

Neighbours = Callable[[str], bytes | None]


def _alone(name: str) -> None:
    return None


@dataclass(frozen=True)
class Upload:
    """A file that came as bytes, such as from a browser."""

    name: str
    data: bytes = field(repr=False)
    modified: datetime | None = None


@dataclass(frozen=True)
class InputFile:
    """One file to import.

    name: Its path as the user gave it, which for a member of a zip is `archive.zip/member`.
    problem: Why it cannot be read, or empty if `data` holds it.
    neighbour: Reads a file by its path from this one's folder, such as `decks/a.deck`. Gives None if it cannot.
    """

    name: str
    data: bytes = field(default=b"", repr=False)
    problem: str = ""
    modified: datetime = field(default_factory=lambda: datetime.now(UTC))
    neighbour: Neighbours = field(default=_alone, repr=False, compare=False)

    @property
    def base_name(self) -> str:
        """The name without its folders."""
        return self.name.replace(os.sep, "/").rpartition("/")[2]

    def text(self) -> str:
        """Raises InputError if the file cannot be read or is not text."""
        if self.problem:
            raise InputError(self.problem)
        return decode(self.data)


def read_bytes(file: Path) -> bytes:
    """One file's bytes. Raises `InputError` past the limit on a file's size, and `OSError` as `open` does."""
    with file.open("rb") as stream:
        return read_bounded(stream, os.fstat(stream.fileno()).st_size)


def read_bounded(stream: BinaryIO, size: int) -> bytes:
    # A pipe has no size, so the limit is checked again on what was read.
    if size > FILE_BYTES_MAX or len(data := stream.read(size + 1 if size else FILE_BYTES_MAX + 1)) > FILE_BYTES_MAX:
        raise InputError(too_large())
    return data


def too_large() -> str:
    return f"it is larger than {FILE_BYTES_MAX // 2**20} MB, the most that we read"


def fits(size: int) -> bool:
    return size <= FILE_BYTES_MAX
