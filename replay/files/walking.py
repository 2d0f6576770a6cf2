"""Walks the files and folders that a user gives, and reads each file only when its turn comes."""

import os
import stat
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path, PurePosixPath

from eventstore.errors import InputError
from replay.files.input_file import InputFile, Upload, fits, read_bounded
from replay.files.passed_over import is_litter, is_side_file
from replay.files.zips import is_zip, unpack, walk_zip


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
            yield from unpack(InputFile(source.name, source.data, "", modified, neighbour))


def _is_side_upload(name: str) -> bool:
    return is_side_file(name) or name.endswith(".deck")


def _read_upload(uploads: dict[str, bytes], beside: str, name: str) -> bytes | None:
    """A browser may or may not send each file's folder."""
    return uploads.get(str(PurePosixPath(beside).parent / name)) or uploads.get(PurePosixPath(name).name)


def _is_below(name: str) -> bool:
    """Whether a neighbour's path stays within the folder."""
    return not any(part in ("", "..") for part in name.split("/")) and "\\" not in name and ":" not in name[:2]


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
                        pending += sorted((entry.path for entry in entries if not is_litter(entry.name)), reverse=True)
            elif path.exists() and not path.is_file():
                yield InputFile(name, problem="it is not a regular file")
            elif not is_side_file(path.as_posix()):
                yield from _read_path(name)
        except OSError as error:
            yield InputFile(name, problem=_why(error))


def _read_path(name: str) -> Iterator[InputFile]:
    try:
        with open(name, "rb") as stream:  # noqa: PTH123 (as above)
            status = os.fstat(stream.fileno())
            modified = _file_time(status.st_mtime)
            if stat.S_ISREG(status.st_mode) and is_zip(name, stream.peek(4)):
                yield from walk_zip(name, stream, modified)
                return
            data = read_bounded(stream, status.st_size)
    except (OSError, ValueError, InputError) as error:
        yield InputFile(name, problem=_why(error))
    else:
        yield from unpack(InputFile(name, data, "", modified, partial(_read_beside, Path(name).parent)))


def _file_time(seconds: float) -> datetime:
    try:
        return datetime.fromtimestamp(seconds, UTC)
    except (OSError, OverflowError, ValueError):
        return datetime.now(UTC)


def _read_beside(folder: Path, name: str) -> bytes | None:
    path = folder / name
    try:
        return path.read_bytes() if _is_below(name) and path.is_file() and fits(path.stat().st_size) else None
    except (OSError, ValueError):
        return None


def _why(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "there is no such file or folder"
    if isinstance(error, OSError):
        return f"it cannot be read: {(error.strerror or str(error)).lower()}"
    return str(error)
