"""Storage: the types of events, their encoding, the append-only store in SQLite, and archives as JSON Lines.

Start at `events`, which lists everything that can happen in a match, and then `store`. Nothing here knows the rules.
"""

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
