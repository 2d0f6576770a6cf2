"""The hashes that tie the store together.

A batch's *link* hashes it with the link of its stream's previous batch. An append's *seal* hashes that link with the
seal of the store's previous append, whatever its stream, so the last seal vouches for everything.
"""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any

# A purge leaves a tombstone: an empty batch in the stream of this prefix and the purged one's name.
PURGED = "purged/"


def link_of(previous: bytes, stream: str, version: int, data: bytes) -> bytes:
    return sha256(b"%b%b\0%d\0%b" % (previous, stream.encode(), version, data)).digest()


def seal_of(previous: bytes, position: int, stream: str, version: int, link: bytes) -> bytes:
    return link_of(previous, stream, version, b"%d\0%b" % (position, link))


def well_typed(stream: object, version: object, *blobs: object) -> bool:
    """SQLite lets a damaged column hold any type."""
    return type(stream) is str and type(version) is int and {bytes}.issuperset(map(type, blobs))


def broken_link(rows: Iterable[Any], after_version: int = 0) -> str:
    """What is wrong with one stream's rows, if anything. The row of `after_version` only lends its link to the next."""
    last, previous = after_version, b""
    for _, stream, version, link, data in rows:
        if version != after_version or not version:
            if version != last + 1:
                return f"batch {last + 1} is missing"
            if not well_typed(stream, version, data, previous) or link != link_of(previous, stream, version, data):
                return f"batch {version} does not match its hash"
        last, previous = version, link
    return ""
