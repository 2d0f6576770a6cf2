"""What a Pokémon's maximum HP may be. A set of HP values is an integer with one bit for each 10 HP."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Protocol

from replay.cards.names import basic_energy_type
from replay.cards.printing import Printing
from replay.live.rebuild.cast import Cast

ANY_HP = (1 << 41) - 2
_UNKNOWN_BONUS = (0, 100)  # what a Tool that the catalogue lacks might add
_NO_BONUS = (0,)
_SYMBOLS = {
    "G": "grass", "R": "fire", "W": "water", "L": "lightning", "P": "psychic",
    "F": "fighting", "D": "darkness", "M": "metal", "Y": "fairy", "C": "colorless",
}  # fmt: skip
_CHANGE = re.compile(r"([^.]*?) (?:gets?|has|have) ([+-]\d+) HP([^.,]*)")


class Named(Protocol):
    @property
    def name(self) -> str: ...


class Body(NamedTuple):
    """As much of a Pokémon in play as bears on its HP."""

    name: str
    attached: tuple[str, ...]


def hp_set(values: Iterable[int]) -> int:
    return sum({1 << value // 10 for value in values})


def above(hps: int, damage: int) -> int:
    """Those of the values that survive this damage."""
    return hps >> (damage // 10 + 1) << (damage // 10 + 1) if damage >= 0 else hps


class HitPoints:
    """Printed HP, and what the cards in play add to it, going by their texts."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._printed: dict[str, tuple[int, ...]] = {}
        self._bonuses: dict[tuple[object, ...], tuple[int, ...]] = {}
        cards = cast.pokemon | cast.stadiums | cast.attachments
        self._changes = {name: found for name in cards if (found := self._changes_of(name))}
        self._unknown = {name for name in cast.attachments if not cast.kind(name)}
        self._helpers = cast.pokemon & self._changes.keys()
        self.any_known = any(map(self.printed, cast.pokemon))
        self.can_change = bool(self._changes or self._unknown)

    def printed(self, name: str) -> tuple[int, ...]:
        """The values that a name may print, the most likely first. Empty for a card that the catalogue lacks."""
        if name not in self._printed:
            self._printed[name] = tuple(dict.fromkeys(each.hp for each in self._cast.lineup.likely(name) if each.hp))
        return self._printed[name]

    def ever_printed(self, name: str) -> tuple[int, ...]:
        return (*self.printed(name), *(each.hp for each in self._cast.lineup.printings(name) if each.hp))

    def possible(self, name: str) -> int:
        return hp_set(self.printed(name)) or ANY_HP

    def is_doubtful(self, name: str) -> bool:
        """Whether the catalogue's HP proves nothing, since this may be a newer printing."""
        return bool(self.printed(name)) and self._cast.lineup.may_be_new(name)

    def endures(self, name: str) -> bool:
        """Whether a Pokémon's Ability, or a Tool in the match, can leave it on 10 HP in place of a Knock Out."""
        cards = (printing for card in (name, *self._cast.attachments) for printing in self._cast.lineup.likely(card))
        return any("HP becomes 10" in text for printing in cards for text in _texts(printing))

    def bonuses(self, name: str, attached: tuple[str, ...], team: Iterable[Named], stadium: str) -> tuple[int, ...]:
        """What the cards in play may add to a Pokémon's HP, the most likely first."""
        if not self.can_change:
            return _NO_BONUS
        helpers = tuple(sorted({name, *(other.name for other in team)} & self._helpers)) if self._helpers else ()
        key = name, attached, helpers, stadium
        if (bonuses := self._bonuses.get(key)) is None:
            each = self._each_bonus(Body(name, attached), helpers, stadium)
            bonuses = self._bonuses[key] = tuple(dict.fromkeys(map(sum, product(*each))))
        return bonuses

    def matters(self, card: str) -> bool:
        """Whether a card's coming or going may change some Pokémon's HP."""
        return bool(self._helpers) or card in self._changes or card in self._unknown

    def _each_bonus(self, body: Body, team: Sequence[str], stadium: str) -> list[tuple[int, ...]]:
        stadium_card = self._cast.printing(stadium) if stadium else None
        jammed = bool(stadium_card and re.search(r"Tools .*have no effect", stadium_card.text))
        attached = [name for name in body.attached if not (jammed and self._cast.kind(name) == "tool")]
        found: list[tuple[int, ...]] = [_UNKNOWN_BONUS] if not self._unknown.isdisjoint(attached) else []
        for name in (*attached, *team, stadium):
            for subject, amount, scale, always in self._changes.get(name, ()):
                if "opponent's Pok" not in subject and (
                    "this Pok" not in subject.replace("This", "this") or name == body.name
                ):
                    bonus = self._bonus(body, subject, amount, scale)
                    found.append(bonus if always or bonus == _NO_BONUS else (*bonus, 0))
        return [bonus for bonus in found if bonus != _NO_BONUS][:8]

    def _bonus(self, body: Body, subject: str, amount: int, scale: str) -> tuple[int, ...]:
        if "for each" in scale:
            likely = self._energy(body, scale)
            return tuple(amount * times for times in (likely, *range(8)))
        if subject.lstrip().startswith("If this Pok") and "Energy" in subject:
            needed = int(found[0]) if (found := re.search(r"\d+", subject)) else 1
            return (amount, 0) if self._energy(body, subject) >= needed else (0, amount)
        fits = _fits(self._cast.printing(body.name), subject)
        return (amount, 0) if fits is None else (amount if fits else 0,)

    def _energy(self, body: Body, phrase: str) -> int:
        """How many attached cards surely are the Energy that a phrase names."""
        if "Special" in phrase:
            return sum(self._cast.kind(name) == "special_energy" for name in body.attached)
        wanted = _type_in(phrase)
        return sum(basic_energy_type(name) == wanted for name in body.attached) if wanted else 0

    def _changes_of(self, name: str) -> tuple[tuple[str, int, str, bool], ...]:
        """Each change to HP that a card makes, and whether all its likely printings make it."""
        each = [_changes_in(printing) for printing in self._cast.lineup.likely(name)]
        first = next((changes for changes in each if changes), ())
        return tuple((*change, all(each) and name not in self._cast.pokemon) for change in first)


def _texts(printing: Printing) -> tuple[str, ...]:
    return printing.text, *(ability.text for ability in printing.abilities)


@lru_cache(maxsize=4096)
def _changes_in(printing: Printing) -> tuple[tuple[str, int, str], ...]:
    texts = _texts(printing)
    found = (change for text in texts if " HP" in text for change in _CHANGE.finditer(text.replace("’", "'")))
    return tuple((change[1], int(change[2]), change[3]) for change in found)


def _type_in(phrase: str) -> str | None:
    symbol = re.search(r"\{(\w)\}", phrase)
    return (
        _SYMBOLS.get(symbol[1])
        if symbol
        else next((name for name in _SYMBOLS.values() if name.title() in phrase), None)
    )


def _fits(printing: Printing | None, subject: str) -> bool | None:
    """Whether a Pokémon is what a sentence speaks of. None if the catalogue cannot tell, as for Ancient Pokémon."""
    words = re.sub(
        r"\(.*?\)|\b(?:The|Each|All of|[Yy]our|Pok[eé]mon|this card is attached to|in play)\b", "", subject
    ).strip()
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
