"""Every fault of a decklist in a format on a day."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from eventstore.values import DeckEntry
from replay.cards import Catalogue
from replay.cards.deck import printings_named
from replay.cards.deck_rules import broken_rules
from replay.cards.names import basic_energy_type, name_key, prize_value
from replay.cards.printing import Printings
from replay.cards.sets import sets_called
from replay.legality.bans import CardBan
from replay.legality.format import Format
from replay.legality.identifying import ListedCard, identify
from replay.legality.loading import load_format, shipped_formats
from replay.legality.pool import Pool

Kind = Literal["banned", "not-in-format", "restricted", "deck-rule", "not-known"]

SYNC_HINT = "A sync of the card catalogue (`prizelog cards sync`) adds older and newer cards."
_TOLD_IN_FULL = 5
# Besides the Pokémon that give up several Prize cards.
_RULE_BOX = re.compile(r"^Radiant |[ -]BREAK$")


class Fault(Struct, frozen=True):
    """Something that is wrong with a list, or that cannot be checked.

    kind: `not-in-format` has rotated or is not out yet. `restricted` breaks a limit such as one type or no Rule Box.
        `deck-rule` is about the deck's size or its copies. `not-known` is no verdict at all.
    card: The card's name, or empty for a fault of the whole deck.
    entries: The lines of the list that are at fault.
    """

    kind: Kind
    card: str
    message: str
    entries: tuple[DeckEntry, ...] = ()

    @property
    def illegal(self) -> bool:
        return self.kind != "not-known"


def check_list(
    entries: Sequence[DeckEntry],
    format_: Format | Path | str = "standard",
    day: date | None = None,
    catalogue: Catalogue | None = None,
) -> list[Fault]:
    """Every fault of a list on Live on a day, by default today. The list is legal if none of them is `illegal`."""
    return ListChecker(format_, day, catalogue).faults(entries)


def refused_cards(
    entries: Sequence[DeckEntry],
    format_: Format | Path | str = "standard",
    day: date | None = None,
    catalogue: Catalogue | None = None,
) -> list[DeckEntry]:
    """The lines of a list whose cards a format does not allow at all. Unknown cards are not among them."""
    return ListChecker(format_, day, catalogue).refused(entries)


def not_known(faults: Sequence[Fault], catalogue: Catalogue) -> str:
    """All of a list's cards that are not known, in a few sentences. An old list may have dozens."""
    said = " ".join(fault.message for fault in faults)
    if len(faults) > _TOLD_IN_FULL:
        lines = (fault.entries[0] for fault in faults)
        cards = (" ".join(filter(None, (each.name or each.printing, each.set_code, each.number))) for each in lines)
        said = f"{len(faults)} cards are not known: {', '.join(cards)}."
    return said if catalogue else f"{said} {SYNC_HINT}"


class ListChecker:
    """Checks lists against one format on one day. It remembers each card's verdict, so use one for many lists.

    in_person: Rotations and new sets come about two weeks later on tables than on Live.
    """

    def __init__(
        self,
        format_: Format | Path | str = "standard",
        day: date | None = None,
        catalogue: Catalogue | None = None,
        *,
        in_person: bool = False,
    ) -> None:
        self.format, self.day, self.in_person = load_format(format_), day or date.today(), in_person
        self._catalogue = Catalogue.shipped() if catalogue is None else catalogue
        bans = [ban for ban in self.format.bans if ban.start <= self.day < ban.until]
        self._set_bans = [ban for ban in bans if not (ban.card or ban.prints)]
        self._pool = Pool(self.format, self.day, in_person, self._set_bans)
        with self._catalogue.kept_open():
            self._bans = [CardBan(ban, self._catalogue) for ban in bans if ban.card or ban.prints]
        self._judged: dict[DeckEntry, tuple[ListedCard, tuple[Kind, str] | None]] = {}

    def faults(self, entries: Sequence[DeckEntry]) -> list[Fault]:
        """Every fault of a list, with the cards that are not known last."""
        found = self._card_faults(entries)
        for names, sentence in broken_rules(entries, lambda entry: self._listed(entry).facts, self.format.limits):
            lines = tuple(entry for entry in entries if self._listed(entry).facts.identity in names)
            found.append(Fault("deck-rule", ", ".join(names), sentence, lines))
        return sorted(found, key=lambda fault: not fault.illegal)

    def refused(self, entries: Sequence[DeckEntry]) -> list[DeckEntry]:
        """As `refused_cards`."""
        return [entry for fault in self._card_faults(entries) if fault.illegal for entry in fault.entries]

    def summary(self, faults: Sequence[Fault]) -> str:
        """The verdict on a list with these faults, in one sentence."""
        where = f"in {self.format.name} on {self.day}" + (", in person" if self.in_person else "")
        if any(fault.illegal for fault in faults):
            return f"Not legal {where}."
        if faults:
            return f"No verdict {where}: {'a card is' if len(faults) == 1 else 'some cards are'} not known."
        return f"Legal {where}."

    def doubts(self) -> list[str]:
        """A sentence for each part of the format that cannot be applied for sure, such as a ban on an unknown card."""
        format_, found = self.format, []
        rotation = format_.rotation_on(self.day, self.in_person)
        if format_.rotations and not rotation:
            found.append(f"{format_.name}'s sets on {self.day} are not known, so no card is refused as too old.")
        for name in (*(ban.set for ban in self._set_bans), *(rotation.sets if rotation else ())):
            if not (sets_called(name) or self._catalogue.by_number(name.strip(), "1")):
                found.append(f"{format_.name} names the set “{name}”, which is not known.")
        for name in format_.limits.copies_of:
            if not printings_named(name, self._catalogue):
                found.append(f"{format_.name} limits “{name}”, which is no known card.")
        vouched = {ban for each in shipped_formats() for ban in each.bans}
        for ban in (each.ban for each in self._bans if not each.is_known and each.ban not in vouched):
            found.append(f"The ban on “{ban}” fits no known card, so it catches only lists that write it the same way.")
        return found

    @cached_property
    def _shipped_bans(self) -> list[CardBan]:
        """The ban lists are all that is known of some old cards, until a sync."""
        return [CardBan(ban, self._catalogue) for each in shipped_formats() for ban in each.bans if ban.card]

    def _listed(self, entry: DeckEntry) -> ListedCard:
        return self._judge(entry)[0]

    def _judge(self, entry: DeckEntry) -> tuple[ListedCard, tuple[Kind, str] | None]:
        key = replace(entry, count=1)
        if key not in self._judged:
            with self._catalogue.kept_open():
                listed = identify(key, self._catalogue)
                verdicts = [self._verdict(listed, card) for card in listed.cards or [()]]
            # A name alone may mean several cards, and the player is taken to mean a legal one.
            self._judged[key] = listed, min(verdicts, key=lambda each: (bool(each), each and each[0] != "not-known"))
        return self._judged[key]

    def _card_faults(self, entries: Sequence[DeckEntry]) -> list[Fault]:
        faults: dict[str, Fault] = {}
        off_type = dict(self._off_type(entries)) if self.format.one_type else {}
        for entry in entries:
            listed, verdict = self._judge(entry)
            if verdict := verdict or off_type.get(entry):
                message = f"{listed.label} {verdict[1]}."
                earlier = faults[message].entries if message in faults else ()
                faults[message] = Fault(verdict[0], entry.name or listed.facts.identity, message, (*earlier, entry))
        return list(faults.values())

    def _verdict(self, listed: ListedCard, card: Printings) -> tuple[Kind, str] | None:
        """What is wrong with one card, as the end of a sentence that begins with its name."""
        if ban := next((each.ban for each in self._bans if each.covers(listed, card)), None):
            return "banned", f"is banned in {self.format.name}" + (f" from {ban.start}" if ban.start > date.min else "")
        if basic_energy_type(listed.facts.identity):
            return None
        if restriction := self._restriction(listed, card):
            return "restricted", f"{restriction}, which {self.format.name} does not allow"
        if card and self._pool.allows(card):
            return None
        if not card and self._pool.ships_whole and any(each.covers(listed, ()) for each in self._shipped_bans):
            return "not-in-format", f"is too old for {self.format.name}, and is on the ban list of an older format"
        if listed.doubt:
            return "not-known", f"is not known: {listed.doubt}"
        if not (self._catalogue or self._pool.ships_whole or listed.entry.number or listed.entry.printing):
            return "not-known", "is not known well enough: it may be an older card of that name"
        if self._pool.lacks_mark(card):
            return "not-known", "is not known well enough: its regulation mark is not on record"
        banned, why = self._pool.why_not(card)
        return "banned" if banned else "not-in-format", why

    def _restriction(self, listed: ListedCard, card: Printings) -> str:
        """A name shows a Rule Box in every language, so even a card that is not known may be seen to have one."""
        format_, name = self.format, listed.facts.identity
        may_be_pokemon = listed.facts.category in ("pokemon", None)
        prizes = (card and card[0].prizes) or (prize_value(name) if may_be_pokemon else 0)
        if not format_.rule_box and (
            prizes > 1 or "◇" in name_key(name) or (may_be_pokemon and _RULE_BOX.search(name))
        ):
            return "has a Rule Box"
        if format_.most_prizes and prizes > format_.most_prizes:
            return f"gives up {prizes} Prize cards"
        return "is an ACE SPEC card" if not format_.ace_spec and card and card[0].ace_spec else ""

    def _off_type(self, entries: Sequence[DeckEntry]) -> Iterator[tuple[DeckEntry, tuple[Kind, str]]]:
        """The Pokémon that lack the type which most of the list's have. One of two types counts for both."""
        types = {}
        for entry in entries:
            listed = self._listed(entry)
            # Without the older cards, a name alone may be a Pokémon of a type that we have not seen it in.
            if listed.facts.category == "pokemon" and (entry.number or entry.printing or self._catalogue):
                types[entry] = sorted({each for card in listed.cards for each in card[0].types})
        counts = Counter(each for entry, its in types.items() for each in its * entry.count)
        for main, _ in counts.most_common(1):
            for entry, its in types.items():
                if its and main not in its:
                    said = f"is {' or '.join(map(str.title, its))} in a {main.title()} deck"
                    yield entry, ("restricted", f"{said}, and {self.format.name} allows one type")
