"""A list's exact chances, counted over every way to deal it. All but the mulligan's are for a hand that is kept.

A hand with no Basic Pokémon is dealt again. That makes Basic Pokémon likelier in the hand, and less likely in the
Prizes, than the usual hypergeometric figures say, and every other card the other way round.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import comb

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import Catalogue
from replay.cards.deck import printings_named
from replay.legality.checking import SYNC_HINT
from replay.legality.identifying import ListedCard, identify
from replay.trials.needs import Need

HAND, PRIZES = 7, 6
_DECK_MAX = 200


class Odds:
    """A list's exact chances. Copies of one name count together, whatever their printings.

    copies, basics: How many cards of each name the deck has, and how many of those are Basic Pokémon.
    """

    def __init__(self, copies: Counter[str], basics: Counter[str], hand: int = HAND, prizes: int = PRIZES) -> None:
        self.copies, self.basics, self._hand, self._prizes = copies, basics, hand, prizes
        self._size = copies.total()
        if not hand + prizes < self._size <= _DECK_MAX:
            raise InputError(f"Odds need a list of {hand + prizes + 1} to {_DECK_MAX} cards, not {self._size}.")
        if not basics.total():
            raise InputError("The list has no Basic Pokémon, so no hand of it can be kept.")

    @classmethod
    def of(cls, entries: Sequence[DeckEntry], catalogue: Catalogue | None = None) -> "Odds":
        """Raises `InputError` for a card that may or may not be a Basic Pokémon, since every chance rests on those."""
        catalogue = Catalogue.shipped() if catalogue is None else catalogue
        copies, basics, unknown = Counter[str](), Counter[str](), []
        for listed in (identify(entry, catalogue) for entry in entries):
            copies[listed.facts.identity] += listed.entry.count
            if (is_basic := _is_basic(listed, catalogue)) is None:
                unknown.append(listed.label)
            elif is_basic:
                basics[listed.facts.identity] += listed.entry.count
        if unknown:
            hint = "" if catalogue else f" {SYNC_HINT}"
            raise InputError(
                f"The odds rest on which cards are Basic Pokémon, which is not known of {', '.join(unknown)}.{hint}"
            )
        return cls(copies, basics)

    @property
    def mulligan(self) -> Fraction:
        """The chance that a hand has no Basic Pokémon."""
        return 1 - self._kept(self._size, self.basics.total())

    def can_start(self, name: str) -> Fraction:
        """The chance that the opening hand has this Basic Pokémon."""
        return self._kept(self._size, self.basics[name]) / (1 - self.mulligan)

    def forced_start(self, name: str) -> Fraction:
        """The chance that the opening hand has no other Basic Pokémon than this one."""
        without_others = self._size - self.basics.total() + self.basics[name]
        hands = comb(without_others, self._hand) - comb(without_others - self.basics[name], self._hand)
        return Fraction(hands, comb(self._size, self._hand)) / (1 - self.mulligan)

    def by_turn(self, needs: Sequence[Need], turn: int) -> Fraction:
        """The chance that the opening hand and one draw a turn meet every need. Turn 0 is the opening hand alone."""
        seen = min(self._hand + turn, self._size - self._prizes)
        wanted = tuple(need.copies for need in needs)
        kept = sum(
            ways * self._kept(seen, basics)
            for (basics, held), ways in self._ways(seen, needs).items()
            if held == wanted
        )
        return Fraction(kept, comb(self._size, seen)) / (1 - self.mulligan)

    def prized(self, name: str) -> list[Fraction]:
        """The chance that exactly 0, 1, 2 and so on of a card's copies are Prizes, up to all of them."""
        chances = [Fraction()] * (self.copies[name] + 1)
        deals = comb(self._size, self._prizes) * (1 - self.mulligan)
        for (basics, (held,)), ways in self._ways(self._prizes, [Need((name,), self.copies[name])]).items():
            chances[held] += ways * self._kept(self._size - self._prizes, self.basics.total() - basics) / deals
        return chances

    def _kept(self, cards: int, basics: int) -> Fraction:
        """The chance that a hand which is dealt from these cards has a Basic Pokémon."""
        return 1 - Fraction(comb(cards - basics, self._hand), comb(cards, self._hand))

    def _ways(self, size: int, needs: Sequence[Need]) -> dict[tuple[int, tuple[int, ...]], int]:
        """The ways to pick so many cards, by their Basic Pokémon and by how far they go towards each need."""
        alike: Counter[tuple[bool, tuple[bool, ...]]] = Counter()
        for name, copies in self.copies.items():
            serves = tuple(name in need.names for need in needs)
            alike[True, serves] += self.basics[name]
            alike[False, serves] += copies - self.basics[name]
        ways = Counter({(0, 0, (0,) * len(needs)): 1})
        left = self._size
        # The many cards that serve no need come last, where few counts of them can still fill the pick.
        for (is_basic, serves), copies in sorted(alike.items(), key=lambda each: (not any(each[0][1]), each[1])):
            before, ways, left = ways, Counter(), left - copies
            for (picked, basics, held), count in before.items():
                for more in range(max(size - picked - left, 0), min(copies, size - picked) + 1):
                    now = (
                        min(has + more * fits, need.copies) for has, fits, need in zip(held, serves, needs, strict=True)
                    )
                    ways[picked + more, basics + more * is_basic, tuple(now)] += count * comb(copies, more)
        return {(basics, held): count for (_, basics, held), count in ways.items()}


def _is_basic(listed: ListedCard, catalogue: Catalogue) -> bool | None:
    """Where the printing or its stage is not known, it goes by the other Pokémon of its name, if they agree."""
    if listed.facts.category in ("trainer", "energy"):
        return False
    kinds = {each.kind for card in listed.cards for each in card} - {None}
    kinds = kinds or {each.kind for each in printings_named(listed.facts.identity, catalogue)} - {None}
    answers = {kind == "basic" for kind in kinds}
    return answers.pop() if len(answers) == 1 else None
