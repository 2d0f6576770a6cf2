"""Read a file with one card's record, in JSON, on each line."""

import gzip
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

import msgspec

from eventstore.errors import InputError
from replay.cards.printing import Printing
from replay.cards.records import Record, to_printing
from replay.cards.sets import CardSet, card_set
from replay.files.text import decode

CARD_FILE_BYTES_MAX = 256 * 2**20  # unpacked
_GZIP_MAGIC = b"\x1f\x8b"


def read_cards(file: Path) -> list[tuple[Printing, CardSet]]:
    cards = []
    for record in _records(file):
        its_set = card_set(record.set)
        cards.append((to_printing(record, its_set), its_set))
    if not cards:
        raise InputError(f"{file} holds no cards.")
    return cards


def _records(file: Path) -> Iterator[Record]:
    decoder = msgspec.json.Decoder(Record, strict=False)
    # Not `splitlines`: a card's text may hold Unicode's other line breaks.
    for number, line in enumerate(re.split(r"\r\n?|\n", _text(file)), 1):
        if line := line.strip().lstrip("\ufeff"):
            try:
                yield decoder.decode(line)
            except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
                raise InputError(f"{file}, line {number}, is not a card's record in JSON: {error}") from error


def _text(file: Path) -> str:
    try:
        with file.open("rb") as stream:
            packed = stream.peek(2).startswith(_GZIP_MAGIC)
            data = (gzip.GzipFile(fileobj=stream) if packed else stream).read(CARD_FILE_BYTES_MAX + 1)
        if len(data) > CARD_FILE_BYTES_MAX:
            raise InputError(f"it holds over {CARD_FILE_BYTES_MAX // 2**20} MB, the most that we read")
        return decode(data)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{file} is a damaged or incomplete gzip file: {error}") from error
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}") from error
