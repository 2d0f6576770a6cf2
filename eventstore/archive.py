"""A match as JSON Lines: a header, its events, its source text and what the user has said about it.

Archives can be joined end to end. Events with no header before them are read as one match.
"""

import io
import re
from collections.abc import Iterator
from typing import get_args

import msgspec

from eventstore.codec import FORMAT_VERSION
from eventstore.errors import InputError
from eventstore.events import Event, MatchEvent, MatchStarted
from eventstore.limits import EVENTS_MAX, TOO_DEEP, check_nesting
from eventstore.records import Annotation, Record, SourceKept


class ArchiveStarted(Record, frozen=True, tag="archive_started"):
    """The first line of an archive.

    format: The version of the format that it was written in.
    match: The match's id. A reader works it out again, so an edited match gets a new one.
    """

    format: int
    match: str = ""


class Archive(msgspec.Struct):
    """One match, with all that travels with it."""

    events: list[MatchEvent]
    source: SourceKept | None = None
    annotations: list[Annotation] = []


ArchiveLine = ArchiveStarted | MatchEvent | SourceKept | Annotation

_ENCODER = msgspec.json.Encoder(order="deterministic")
_DECODER = msgspec.json.Decoder(ArchiveLine)
_TAGS = frozenset(kind.__struct_config__.tag for kind in get_args(ArchiveLine))


class _Header(msgspec.Struct):
    """As much of a line as every format version will agree on."""

    type: str = ""
    format: object = None


def write_archive(match: str, archive: Archive) -> bytes:
    source = [archive.source] if archive.source else []
    return _ENCODER.encode_lines(
        [ArchiveStarted(FORMAT_VERSION, match), *archive.events, *source, *archive.annotations]
    )


def is_archive(text: str) -> bool:
    return bool(re.match(r'\s*\{.*"type"\s*:', text[:100_000]))


def read_archives(text: str) -> Iterator[Archive]:
    """Read the matches in a text. Raises `InputError` with the number of the first bad line."""
    archive = Archive([])
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        item = _read_line(number, line)
        if isinstance(item, ArchiveStarted | MatchStarted) and archive.events:
            yield archive
            archive = Archive([])
        if isinstance(item, Event):
            archive.events.append(item)
            if len(archive.events) > EVENTS_MAX:
                raise InputError(f"By line {number}, a match has over {EVENTS_MAX:,} events, which is the limit.")
        elif isinstance(item, SourceKept):
            archive.source = item
        elif not isinstance(item, ArchiveStarted):
            archive.annotations.append(item)
    if not archive.events:
        raise InputError("The archive ends before any event of a match.")
    yield archive


def _read_line(number: int, line: str) -> ArchiveLine:
    try:
        header = msgspec.json.decode(line, type=_Header)
        if header.type == "archive_started" and isinstance(header.format, int) and header.format > FORMAT_VERSION:
            raise InputError(
                f"The archive has format version {header.format}, and this prizelog reads up to {FORMAT_VERSION}. "
                "Upgrade prizelog to import it."
            )
        if header.type not in _TAGS:
            raise InputError(f"Line {number} is not an event: its type, {header.type!r}, is unknown.")
        item: ArchiveLine = _DECODER.decode(line)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        cause = TOO_DEEP if isinstance(error, RecursionError) else error
        raise InputError(f"Line {number} is not an event: {cause}.") from error
    if isinstance(item, MatchStarted):
        check_nesting(item.rules)
    return item
