"""The cards that an event names, in whichever of its fields it has them."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from eventstore.events import MatchEvent
from eventstore.values import Face

_FIELDS = ("card", "other_half", "cards", "paid", "in_hand")


def faces_named(event: MatchEvent) -> Iterator[Face]:
    """Not for a match's first event, whose `cards` are facts."""
    for field in _FIELDS:
        value = getattr(event, field, None) or ()
        yield from [value] if isinstance(value, Face) else value


def with_faces(event: MatchEvent, change: Callable[[Face], Face]) -> MatchEvent:
    """The event with each of its `faces_named` changed."""
    changes = {
        field: change(value) if isinstance(value, Face) else tuple(map(change, value))
        for field in _FIELDS
        if (value := getattr(event, field, None))
    }
    return replace(event, **changes) if changes else event
