"""The log: events, their encoding, the store and archives. The events themselves are in `eventstore.events`."""

from eventstore import events
from eventstore.codec import FORMAT_VERSION
from eventstore.errors import DamagedStreamError, InputError, PrizelogError, StoreError, VersionConflictError
from eventstore.store import EventStore
from eventstore.values import Face

__all__ = [
    "FORMAT_VERSION",
    "DamagedStreamError",
    "EventStore",
    "Face",
    "InputError",
    "PrizelogError",
    "StoreError",
    "VersionConflictError",
    "events",
]
