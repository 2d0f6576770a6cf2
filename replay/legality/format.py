"""What a format says: which sets or marks are in it on each day, which cards are banned, and a deck's limits."""

from datetime import date

from msgspec import Struct, field

from replay.cards.deck_rules import DeckLimits


class Rotation(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The printings that are in a format from a day on. A printing must meet each bound that is given.

    start: The first day on Pokémon TCG Live. `in_person` is the first day on tables, if that is another.
    first_set, last_set: These two sets, and every set that was released between them.
    sets: Sets that are in whatever the bounds say. With no bounds, they are the only ones.
    """

    start: date = field(default=date.min, name="from")
    in_person: date | None = None
    lowest_mark: str = ""
    highest_mark: str = ""
    first_set: str = ""
    last_set: str = ""
    sets: tuple[str, ...] = ()

    def first_day(self, in_person: bool) -> date:
        return (in_person and self.in_person) or self.start


class Ban(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A banned card or set.

    card: Its name. Alone, it bans every card of that name.
    prints: Such as `TWM 18`. Only the card with these printings is banned, in these and in its other printings.
    any_print: Every card of the name is banned, and `prints` only serves to know it under a translated name.
    set: With `card`, the card of that name in this set. Alone, the set is out of the format.
    start, until: The ban's first day, and the first day on which it is lifted.
    """

    card: str = ""
    prints: tuple[str, ...] = ()
    any_print: bool = False
    set: str = ""
    start: date = field(default=date.min, name="from")
    until: date = date.max

    def __str__(self) -> str:
        return " ".join(filter(None, (self.card, self.set, ", ".join(self.prints))))


class Format(Struct, frozen=True, kw_only=True):
    """A format, with everything that it inherits filled in. `load_format` makes one.

    id: A shipped format's id, or the name of a user's file.
    rotations: With none, every set that has been released is in.
    one_type: All of a deck's Pokémon share a type.
    rule_box, ace_spec: Whether cards with a Rule Box, and ACE SPEC cards, are allowed.
    most_prizes: The most Prize cards that a Pokémon in a deck may give up, if there is a limit.
    """

    id: str
    name: str
    rotations: tuple[Rotation, ...] = ()
    bans: tuple[Ban, ...] = ()
    limits: DeckLimits = DeckLimits()
    one_type: bool = False
    rule_box: bool = True
    ace_spec: bool = True
    most_prizes: int | None = None

    def rotation_on(self, day: date, in_person: bool = False) -> Rotation | None:
        """The last rotation that has begun. Of two on one day, that of the file which extends the other counts."""
        begun = [each for each in self.rotations if each.first_day(in_person) <= day]
        return max(reversed(begun), key=lambda each: each.first_day(in_person), default=None)
