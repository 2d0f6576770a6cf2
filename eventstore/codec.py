"""Events to bytes and back."""

import threading
from collections.abc import Sequence

import msgspec
import zstandard

from eventstore.errors import InputError, StoreError
from eventstore.events import MatchEvent
from eventstore.records import DeckRecord, DeckRenamed, MatchRecord, SourceKept
from eventstore.season import SeasonEvent
from eventstore.tournament import TournamentEvent

FORMAT_VERSION = 1

StoredEvent = MatchEvent | SourceKept | MatchRecord | DeckRecord | DeckRenamed | TournamentEvent | SeasonEvent

_ENCODER = msgspec.msgpack.Encoder(order="deterministic")
_DECODER = msgspec.msgpack.Decoder(list[StoredEvent])
_SHORT_MAP, _LONG_MAP = 0x80, b"\xde\x00"  # How MessagePack begins a map


class _Zstd(threading.local):
    """A zstd context is costly to make, and not safe to share between threads."""

    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=3).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_ZSTD = _Zstd()


def encode(events: Sequence[StoredEvent], *, canonical: bool = False) -> bytes:
    """Return the events' bytes, or raise `InputError` if they could not be read back.

    canonical: Equal events give equal bytes, as an id needs. msgspec leaves a default out only if it is the very
        object, which a decoded value is and an equal string from elsewhere is not, so this costs a second encoding.
    """
    try:
        encoded = _ENCODER.encode(events)
        decoded = _DECODER.decode(encoded)  # msgspec checks types here, and not in constructors
    except (msgspec.MsgspecError, TypeError, ValueError, OverflowError) as error:
        raise InputError(f"These events cannot be stored: {error}") from error
    return _ENCODER.encode([*map(_shortest, decoded[:1]), *decoded[1:]]) if canonical else encoded


def _shortest(event: StoredEvent) -> msgspec.Raw:
    """Encode an event with the one-byte count of its fields, where that fits.

    msgspec takes three bytes for any struct of over 15 fields, however few are set. `MatchStarted` had 15 when ids were
    first given out, so the fields that it has gained would move every id.
    """
    encoded = _ENCODER.encode(event)
    is_padded = encoded.startswith(_LONG_MAP) and encoded[2] <= 15
    return msgspec.Raw(bytes([_SHORT_MAP + encoded[2]]) + encoded[3:] if is_padded else encoded)


def pack(encoded: bytes) -> bytes:
    """Compress encoded events into what the store keeps."""
    return _ZSTD.compress(encoded)


def unpack(data: bytes) -> list[StoredEvent]:
    """Raises `StoreError` if the events are of a kind, or have a field, that this version does not know."""
    try:
        events: list[StoredEvent] = _DECODER.decode(_ZSTD.decompress(data))
    except (msgspec.DecodeError, zstandard.ZstdError) as error:
        raise StoreError(f"Some stored events cannot be read ({error}). Upgrade prizelog to open them.") from error
    return events
