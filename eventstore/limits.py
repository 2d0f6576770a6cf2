"""The limits on what is stored. Each is far above real use."""

from eventstore.errors import InputError

EVENTS_MAX = 200_000  # The longest real logs make about 1,000.
NESTING_MAX = 100  # No file that we read goes past 10.
TOO_DEEP = f"it is nested more than {NESTING_MAX} deep"


def check_nesting(document: object) -> None:
    """Refuse lists and dicts so deep that walking them could overflow the stack."""
    level = [document]
    for _ in range(NESTING_MAX + 1):
        if not (holders := [item for item in level if isinstance(item, dict | list)]):
            return
        level = [item for holder in holders for item in (holder.values() if isinstance(holder, dict) else holder)]
    raise InputError(TOO_DEEP)
