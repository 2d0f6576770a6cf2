"""The files in a zip, and in the zips inside it, within limits that stop a zip bomb."""

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from typing import BinaryIO

from eventstore.errors import InputError
from replay.files.input_file import InputFile, fits, too_large
from replay.files.passed_over import is_litter, is_side_file

ZIP_ENTRIES_MAX = 200_000
ZIP_UNPACKED_BYTES_MAX = 2 * 2**30
ZIP_DEPTH_MAX = 3

_ZIP_STARTS = (b"PK\x03\x04", b"PK\x05\x06")
_OFFICE_ENTRIES = ("[Content_Types].xml", "mimetype")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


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


def is_zip(name: str, start: bytes) -> bool:
    return start.startswith(_ZIP_STARTS) or name.lower().endswith(".zip")


def unpack(file: InputFile, budget: _Budget | None = None, depth: int = 0) -> Iterator[InputFile]:
    """The file itself, or if it is a zip, the files in it."""
    if file.problem or not is_zip(file.name, file.data):
        yield file if fits(len(file.data)) else InputFile(file.name, problem=too_large())
    elif depth >= ZIP_DEPTH_MAX:
        yield InputFile(file.name, problem="it is a zip within too many other zips; unpack it first")
    else:
        yield from walk_zip(file.name, io.BytesIO(file.data), file.modified, budget, depth)


def walk_zip(
    name: str, stream: BinaryIO, modified: datetime, budget: _Budget | None = None, depth: int = 0
) -> Iterator[InputFile]:
    budget = budget or _Budget()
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
            yield from unpack(file, budget, depth + 1)


def _workbook(name: str, stream: BinaryIO, modified: datetime) -> InputFile:
    """An xlsx file is a zip, but its reader wants it whole."""
    size = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    return InputFile(name, stream.read(), "", modified) if fits(size) else InputFile(name, problem=too_large())


def _member_name(entry: zipfile.ZipInfo) -> str:
    """Some tools write UTF-8 names and do not say so, and some part folders with a backslash."""
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")


def _is_wanted(member: str) -> bool:
    return not (member.endswith("/") or is_side_file(member) or any(map(is_litter, member.split("/"))))


def _read_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> tuple[bytes, str]:
    if entry.flag_bits & _ENCRYPTED:
        return b"", "it is encrypted; unpack the zip with its password and import the folder"
    if not fits(entry.file_size):
        return b"", too_large()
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
