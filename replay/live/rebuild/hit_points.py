"""What a Pokémon's maximum HP may be. A set of HP values is an integer with one bit for each 10 HP."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Protocol

from replay.cards.names import SYMBOLS, basic_energy_type
from replay.cards.printing import Printing, Printings
from replay.live.rebuild.cast import Cast

_HP_MAX = 400
_DAMAGE_MAX = 10_000  # Keeps a set small, whatever a log claims.
_UNKNOWN_BONUS = (0, 100)  # what a Tool that the catalogue lacks might add
_NO_BONUS = (0,)
_BONUSES_MAX = 8  # Each doubtful one doubles the totals to try.
_ENERGY_MAX = 7  # The most that a bonus for each Energy is tried with.
_CHANGE = re.compile(r"([^.]*?) (?:gets?|has|have) ([+-]\d+) HP([^.,]*)")
_TOOLS_JAMMED = re.compile(r"Tools .*have no effect")
_FILLER = re.compile(r"\(.*?\)|\b(?:The|Each|All of|[Yy]our|Pok[eé]mon|this card is attached to|in play)\b")


def hp_set(values: Iterable[int]) -> int:
    return sum({1 << value // 10 for value in values})


ANY_HP = hp_set(range(10, _HP_MAX + 1, 10))


def above(hps: int, damage: int) -> int:
    """Those of the values that survive this damage."""
    return hps >> (damage // 10 + 1) << (damage // 10 + 1) if damage >= 0 else hps


def least_above(damage: int) -> int:
    """The set of just the lowest HP that survives this damage."""
    return hp_set([min(damage, _DAMAGE_MAX) + 10])


def highest(hps: int) -> int:
    return (hps.bit_length() - 1) * 10


class _Named(Protocol):
    @property
    def name(self) -> str: ...


class _Change(NamedTuple):
    """A sentence of a card that changes HP: "`subject` gets `amount` HP `scale`".

    sure: Every likely printing has it, and it is no Ability, which something may have switched off.
    """

    subject: str
    amount: int
    scale: str
    sure: bool


class HitPoints:
    """Printed HP, and what the cards in play add to it, going by their texts."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._printed = {name: _printed_hps(cast.lineup.likely(name)) for name in cast.pokemon}
        self._possible = {name: hp_set(printed) for name, printed in self._printed.items() if printed}
        self._bonuses: dict[tuple[object, ...], tuple[int, ...]] = {}
        cards = cast.pokemon | cast.stadiums | cast.attachments
        self._changes = {name: found for name in cards if (found := _changes_in(cast.lineup.likely(name)))}
        self._unknown = {name for name in cast.attachments if not cast.kind(name)}
        self._helpers = cast.pokemon & self._changes.keys()
        self.can_change = bool(self._changes or self._unknown)

    def printed(self, name: str) -> tuple[int, ...]:
        """The values that a name may print, the most likely first. Empty for a card that the catalogue lacks."""
        return self._printed.get(name) or _printed_hps(self._cast.lineup.likely(name))

    def ever_printed(self, name: str) -> tuple[int, ...]:
        return self.printed(name) + _printed_hps(self._cast.lineup.printings(name))

    def possible(self, name: str) -> int:
        return self._possible.get(name) or hp_set(self.printed(name)) or ANY_HP

    def is_doubtful(self, name: str) -> bool:
        """Whether the catalogue's HP proves nothing, since this may be a newer printing."""
        return bool(self.printed(name)) and self._cast.lineup.may_be_new(name)

    def endures(self, name: str) -> bool:
        """Whether a Pokémon's Ability, or a Tool in the match, can leave it on 10 HP in place of a Knock Out."""
        return any(_endures(self._cast.lineup.likely(card)) for card in (name, *self._cast.attachments))

    def matters(self, card: str) -> bool:
        """Whether a card's coming or going may change some Pokémon's HP."""
        return bool(self._helpers) or card in self._changes or card in self._unknown

    def helpers(self, team: Iterable[_Named]) -> tuple[str, ...]:
        """The names in a team whose Abilities change HP."""
        return tuple(sorted({pokemon.name for pokemon in team} & self._helpers)) if self._helpers else ()

    def bonuses(self, name: str, attached: tuple[str, ...], helpers: tuple[str, ...], stadium: str) -> tuple[int, ...]:
        """What the cards in play may add to a Pokémon's HP, the most likely first."""
        if not self.can_change:
            return _NO_BONUS
        key = name, attached, helpers, stadium
        if (bonuses := self._bonuses.get(key)) is None:
            if name in self._helpers:  # It may be about to evolve into one.
                helpers = tuple(sorted({name, *helpers}))
            each = self._each_bonus(name, attached, helpers, stadium)
            bonuses = self._bonuses[key] = tuple(dict.fromkeys(map(sum, product(*each))))
        return bonuses

    def _each_bonus(
        self, name: str, attached: Sequence[str], helpers: Sequence[str], stadium: str
    ) -> list[tuple[int, ...]]:
        working = [card for card in attached if card in self._changes or card in self._unknown]
        if working and (printing := self._cast.printing(stadium)) and _TOOLS_JAMMED.search(printing.text):
            working = [card for card in working if self._cast.kind(card) != "tool"]
        found: list[tuple[int, ...]] = [] if self._unknown.isdisjoint(working) else [_UNKNOWN_BONUS]
        for card in (*working, *helpers, stadium):
            for change in self._changes.get(card, ()):
                its_own = "this Pok" in change.subject.replace("This", "this")
                if "opponent's Pok" in change.subject or (its_own and card != name):
                    continue
                if (bonus := self._bonus(name, attached, change)) != _NO_BONUS:
                    found.append(bonus if change.sure and card not in self._helpers else (*bonus, 0))
        return found[:_BONUSES_MAX]

    def _bonus(self, name: str, attached: Sequence[str], change: _Change) -> tuple[int, ...]:
        subject, amount, scale, _ = change
        if "for each" in scale:
            return tuple(amount * times for times in (self._energy(attached, scale), *range(_ENERGY_MAX + 1)))
        if subject.lstrip().startswith("If this Pok") and "Energy" in subject:
            needed = int(found[0]) if (found := re.search(r"\d+", subject)) else 1
            return (amount, 0) if self._energy(attached, subject) >= needed else (0, amount)
        fits = _fits(self._cast.printing(name), subject)
        return (amount, 0) if fits is None else (amount if fits else 0,)

    def _energy(self, attached: Sequence[str], phrase: str) -> int:
        """How many attached cards surely are the Energy that a phrase names."""
        if "Special" in phrase:
            return sum(self._cast.kind(name) == "special_energy" for name in attached)
        wanted = _type_in(phrase)
        return sum(basic_energy_type(name) == wanted for name in attached) if wanted else 0


@lru_cache(maxsize=4096)
def _printed_hps(printings: Printings) -> tuple[int, ...]:
    return tuple({printing.hp: None for printing in printings if printing.hp})


@lru_cache(maxsize=4096)
def _endures(printings: Printings) -> bool:
    return any("HP becomes 10" in text for printing in printings for text in printing.texts())


@lru_cache(maxsize=4096)
def _changes_in(printings: Printings) -> tuple[_Change, ...]:
    """The changes to HP of the likeliest printing that makes any."""
    each = [
        [change for text in printing.texts() if " HP" in text for change in _CHANGE.findall(text)]
        for printing in printings
    ]
    first = next(filter(None, each), [])
    return tuple(_Change(subject, int(amount), scale, all(each)) for subject, amount, scale in first)


def _type_in(phrase: str) -> str | None:
    """The type that a phrase names, by its symbol or else by its word."""
    by_symbol = [energy for energy, symbol in SYMBOLS.items() if symbol in phrase]
    return next(iter(by_symbol or [energy for energy in SYMBOLS if energy.title() in phrase]), None)


@lru_cache(maxsize=4096)
def _fits(printing: Printing | None, subject: str) -> bool | None:
    """Whether a Pokémon is what a sentence speaks of. None if the catalogue cannot tell, as for Ancient Pokémon."""
    words = _FILLER.sub("", subject).strip()
    if not words:
        return True
    if not printing:
        return None
    if words in ("Basic", "Stage 1", "Stage 2"):
        return printing.kind == words.lower().replace(" ", "") if printing.kind else None
    if "doesn't have a Rule Box" in words:
        return printing.prizes == 1 and not printing.identity.startswith("Radiant")
    if words.endswith("'s") or words == printing.identity:
        return printing.identity.startswith(words)
    wanted = _type_in(words) if len(words.split()) == 1 else None
    return wanted in printing.types if wanted else None
