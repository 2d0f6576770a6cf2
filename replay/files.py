"""Walks the files, folders and zips that a user gives, and reads each file in them only when its turn comes."""

import io
import lzma
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from eventstore.errors import InputError
from replay.text import decode

__all__ = ["InputFile", "Upload", "read_bytes", "walk"]

FILE_BYTES_MAX = 64 * 2**20
ZIP_ENTRIES_MAX = 200_000
ZIP_UNPACKED_BYTES_MAX = 2 * 2**30
ZIP_DEPTH_MAX = 3

_LITTER = frozenset({"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"})
# An auto-saver keeps these beside its logs. They are read as neighbours, not as files of their own.
_SIDE_FILE = re.compile(r"(?:^|/)(?:index\.csv|[^/]*\.seal|decks/[^/]*\.deck)\Z", re.IGNORECASE)
_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_ENTRIES = ("[Content_Types].xml", "mimetype")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800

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


def walk(sources: Iterable[str | os.PathLike[str] | Upload]) -> Iterator[InputFile]:
    """Yield the files in the order given, with folders and zips opened in sorted order. Nothing is raised.

    Read a zip member's neighbours before moving past the zip, which is then closed. Uploads are each other's
    neighbours.
    """
    sources = list(sources)
    uploads = {source.name: source.data for source in sources if isinstance(source, Upload)}
    only_side_files = all(_is_side_upload(name) for name in uploads)
    for source in sources:
        if not isinstance(source, Upload):
            yield from _walk_path(os.fspath(source))
        elif only_side_files or not _is_side_upload(source.name):
            modified = source.modified or datetime.now(UTC)
            neighbour = partial(_read_upload, uploads, source.name)
            yield from _unpack(InputFile(source.name, source.data, "", modified, neighbour), _Budget())


def _is_side_upload(name: str) -> bool:
    return bool(_SIDE_FILE.search(name)) or name.endswith(".deck")


def _read_upload(uploads: dict[str, bytes], beside: str, name: str) -> bytes | None:
    """A browser may or may not send each file's folder."""
    return uploads.get(str(PurePosixPath(beside).parent / name)) or uploads.get(PurePosixPath(name).name)


def _is_litter(name: str) -> bool:
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name.lower() in _LITTER


def _is_below(name: str) -> bool:
    """Whether a neighbour's path stays within the folder."""
    return not any(part in ("", "..") for part in name.split("/")) and "\\" not in name and ":" not in name[:2]


# Files and folders


def _walk_path(name: str) -> Iterator[InputFile]:
    if not os.path.isdir(name):  # noqa: PTH112 (Path would take "" for the current folder)
        yield from _read_path(name)
        return
    empty = True
    for file in _walk_folder(name):
        empty = False
        yield file
    if empty:
        yield InputFile(name, problem="the folder holds no files")


def _walk_folder(top: str) -> Iterator[InputFile]:
    pending, seen = [top], set()
    while pending:
        name = pending.pop()
        path = Path(name)
        try:
            if path.is_dir():
                if (real := path.resolve()) not in seen:  # A link can lead back up.
                    seen.add(real)
                    with os.scandir(name) as entries:
                        pending += sorted((entry.path for entry in entries if not _is_litter(entry.name)), reverse=True)
            elif path.exists() and not path.is_file():
                yield InputFile(name, problem="it is not a regular file")
            elif not _SIDE_FILE.search(path.as_posix()):
                yield from _read_path(name)
        except OSError as error:
            yield InputFile(name, problem=_why(error))


def _read_path(name: str) -> Iterator[InputFile]:
    try:
        with open(name, "rb") as stream:  # noqa: PTH123 (as above)
            status = os.fstat(stream.fileno())
            modified = _file_time(status.st_mtime)
            if stat.S_ISREG(status.st_mode) and _is_zip(name, stream.peek(4)):
                yield from _walk_zip(name, stream, modified, _Budget())
                return
            data = _read_bounded(stream, status.st_size)
    except (OSError, ValueError, InputError) as error:
        yield InputFile(name, problem=_why(error))
    else:
        yield from _unpack(InputFile(name, data, "", modified, partial(_read_beside, Path(name).parent)), _Budget())


def read_bytes(file: Path) -> bytes:
    """One file's bytes. Raises `InputError` past the limit on a file's size, and `OSError` as `open` does."""
    with file.open("rb") as stream:
        return _read_bounded(stream, os.fstat(stream.fileno()).st_size)


def _file_time(seconds: float) -> datetime:
    try:
        return datetime.fromtimestamp(seconds, UTC)
    except (OSError, OverflowError, ValueError):
        return datetime.now(UTC)


def _read_bounded(stream: BinaryIO, size: int) -> bytes:
    # A pipe has no size, so the limit is checked again on what was read.
    if size > FILE_BYTES_MAX or len(data := stream.read(size + 1 if size else FILE_BYTES_MAX + 1)) > FILE_BYTES_MAX:
        raise InputError(_too_large())
    return data


def _too_large() -> str:
    return f"it is larger than {FILE_BYTES_MAX // 2**20} MB, the most that we read"


def _read_beside(folder: Path, name: str) -> bytes | None:
    path = folder / name
    try:
        return (
            path.read_bytes() if _is_below(name) and path.is_file() and path.stat().st_size <= FILE_BYTES_MAX else None
        )
    except (OSError, ValueError):
        return None


def _why(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file or folder"
    if isinstance(error, OSError):
        return f"it cannot be read: {(error.strerror or str(error)).lower()}"
    return str(error)


# Zips


@dataclass
class _Budget:
    """What one zip has used up, with the zips inside it."""

    entries: int = 0
    unpacked: int = 0

    def spend(self, entries: list[zipfile.ZipInfo]) -> None:
        self.entries += len(entries)
        self.unpacked += sum(entry.file_size for entry in entries)
        if self.entries > ZIP_ENTRIES_MAX:
            raise InputError(f"the zip has over {ZIP_ENTRIES_MAX:,} entries; unpack it and import the folder")
        if self.unpacked > ZIP_UNPACKED_BYTES_MAX:
            limit = f"{ZIP_UNPACKED_BYTES_MAX // 2**20:,} MB"
            raise InputError(f"the zip unpacks to over {limit}; unpack it and import the folder")


def _is_zip(name: str, start: bytes) -> bool:
    return start.startswith(_ZIP_STARTS) or name.lower().endswith(".zip")


def _unpack(file: InputFile, budget: _Budget, depth: int = 0) -> Iterator[InputFile]:
    if file.problem or not _is_zip(file.name, file.data):
        yield file if len(file.data) <= FILE_BYTES_MAX else InputFile(file.name, problem=_too_large())
    elif depth >= ZIP_DEPTH_MAX:
        yield InputFile(file.name, problem="it is a zip within too many other zips; unpack it first")
    else:
        yield from _walk_zip(file.name, io.BytesIO(file.data), file.modified, budget, depth)


def _walk_zip(name: str, stream: BinaryIO, modified: datetime, budget: _Budget, depth: int = 0) -> Iterator[InputFile]:
    try:
        archive = zipfile.ZipFile(stream)
        budget.spend(archive.infolist())
    except InputError as error:
        yield InputFile(name, problem=str(error))
        return
    except _ZIP_ERRORS:
        yield InputFile(name, problem="the zip is damaged or incomplete")
        return
    with archive:
        members = [(_member_name(entry), entry) for entry in archive.infolist()]
        entries = dict(members)
        wanted = sorted(
            (member for member in members if _is_wanted(member[0])), key=lambda member: member[0].split("/")
        )
        if "xl/workbook.xml" in entries:
            yield _workbook(name, stream, modified)
            return
        if any(marker in entries for marker in _OFFICE_ENTRIES):
            yield InputFile(name, problem="it is a Word, Excel or similar document; save it as plain text or CSV")
            return
        if not wanted:
            yield InputFile(name, problem="the zip holds no files")
        for member, entry in wanted:
            data, problem = _read_member(archive, entry)
            neighbour = partial(_read_in_zip, archive, entries, member[: member.rfind("/") + 1])
            file = InputFile(f"{name}/{member}", data, problem, _entry_time(entry) or modified, neighbour)
            yield from _unpack(file, budget, depth + 1)


def _workbook(name: str, stream: BinaryIO, modified: datetime) -> InputFile:
    """An xlsx file is a zip, but its reader wants it whole."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    return (
        InputFile(name, problem=_too_large()) if size > FILE_BYTES_MAX else InputFile(name, stream.read(), "", modified)
    )


def _member_name(entry: zipfile.ZipInfo) -> str:
    """Some tools write UTF-8 names and do not say so, and some part folders with a backslash."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")


def _is_wanted(member: str) -> bool:
    return not (member.endswith("/") or _SIDE_FILE.search(member) or any(map(_is_litter, member.split("/"))))


def _read_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> tuple[bytes, str]:
    if entry.flag_bits & _ENCRYPTED:
        return b"", "it is encrypted; unpack the zip with its password and import the folder"
    if entry.file_size > FILE_BYTES_MAX:
        return b"", _too_large()
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1), ""
    except NotImplementedError:
        return b"", "it is packed in a way that we cannot read; unpack the zip and import the folder"
    except _ZIP_ERRORS:
        return b"", "it is damaged inside the zip"


def _read_in_zip(archive: zipfile.ZipFile, entries: dict[str, zipfile.ZipInfo], folder: str, name: str) -> bytes | None:
    if (entry := entries.get(folder + name)) is None:
        return None
    data, problem = _read_member(archive, entry)
    return None if problem else data


def _entry_time(entry: zipfile.ZipInfo) -> datetime | None:
    """A zip keeps local time with no zone, so it is taken as this machine's."""
    try:
        return datetime(*entry.date_time).astimezone(UTC)
    except (ValueError, OSError, OverflowError):
        return None
