"""A reading is one way that a player's Pokémon may stand. They have no ids here, so look-alikes make one reading."""

from msgspec import Struct

NEW = "new"  # the mark of a Pokémon that was played or evolved this turn
LAST = "last"  # the mark of the one that the next act follows

Look = tuple[bool, str, int, tuple[str, ...], tuple[str, ...]]


class Copy(Struct, frozen=True, order=True, cache_hash=True, gc=False):
    """One Pokémon in a reading.

    hps: The set of printed HP values that it may still have.
    marks: What has happened to it this turn, which may not happen twice.
    """

    active: bool
    name: str
    damage: int
    under: tuple[str, ...]
    attached: tuple[str, ...]
    hps: int
    marks: tuple[str, ...]

    @property
    def look(self) -> Look:
        """What a board shows of it."""
        return self.active, self.name, self.damage, self.under, self.attached

    @property
    def family(self) -> str:
        """The name of its Basic Pokémon."""
        return self.under[0] if self.under else self.name


Reading = tuple[Copy, ...]  # sorted, and so with the Active Pokémon last
Changes = tuple[tuple[Copy | None, Copy | None], ...]  # the Pokémon that an act means, before and after


def changed(reading: Reading, changes: Changes) -> Reading:
    copies = list(reading)
    for old, new in changes:
        if old:
            copies.remove(old)
        if new:
            copies.append(new)
    copies.sort()
    return tuple(copies)


def active_in(reading: Reading) -> Copy | None:
    return reading[-1] if reading and reading[-1].active else None


def plus(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """A sorted tuple with one more item, unless that is empty."""
    return tuple(sorted((*items, item))) if item else items


def minus(items: tuple[str, ...], item: str) -> tuple[str, ...]:
    """A tuple with one of an item fewer, if it has any."""
    if item not in items:
        return items
    at = items.index(item)
    return items[:at] + items[at + 1 :]
