"""What a Pokémon's maximum HP may be. A set of HP values is an integer with one bit for each 10 HP."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import Protocol

from replay.cards.names import basic_energy_type
from replay.cards.printing import Printings
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.hp_changes import Change, changes_of, endures, is_unknown, jams_tools

_HP_MAX = 400
_DAMAGE_MAX = 10_000  # Keeps a set small, whatever a log claims.
_UNKNOWN_BONUS = (0, 100)  # what a Tool that we know nothing of might add
_NO_BONUS = (0,)
_BONUSES_MAX = 8  # Each doubtful one doubles the totals to try.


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


class HitPoints:
    """Printed HP, and what the cards in play add to it."""

    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._printed = {name: _printed_hps(cast.lineup.likely(name)) for name in cast.pokemon}
        self._possible = {name: hp_set(printed) for name, printed in self._printed.items() if printed}
        self._bonuses: dict[tuple[object, ...], tuple[int, ...]] = {}
        cards = cast.pokemon | cast.stadiums | cast.attachments
        self._changes = {name: found for name in cards if (found := _changes_in(cast.lineup.likely(name)))}
        unread = {name for name in cards if (printing := cast.printing(name)) and is_unknown(printing)}
        self._unknown = {name for name in cast.attachments if not cast.kind(name) or name in unread}
        self._in_doubt = cast.pokemon if unread & cast.stadiums else unread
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
        """Whether the catalogue's HP proves nothing, since the printing may be newer or a text unknown."""
        return bool(self.printed(name)) and (name in self._in_doubt or self._cast.lineup.may_be_new(name))

    def endures(self, name: str) -> bool:
        """Whether a Pokémon's Ability, or a Tool in the match, can leave it on 10 HP in place of a Knock Out."""
        return any(any(map(endures, self._cast.lineup.likely(card))) for card in (name, *self._cast.attachments))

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
        if working and (printing := self._cast.printing(stadium)) and jams_tools(printing):
            working = [card for card in working if self._cast.kind(card) != "tool"]
        found: list[tuple[int, ...]] = [] if self._unknown.isdisjoint(working) else [_UNKNOWN_BONUS]
        pokemon, kinds = (
            self._cast.printing(name),
            [basic_energy_type(card) or self._cast.kind(card) for card in attached],
        )
        for card in (*working, *helpers, stadium):
            changes, on_every_printing = self._changes.get(card, ((), True))
            for change in changes:
                if (card == name or not change.its_own) and (bonus := change.amounts(pokemon, kinds)) != _NO_BONUS:
                    # Something may have switched an Ability off.
                    found.append(bonus if on_every_printing and card not in self._helpers else (*bonus, 0))
        return found[:_BONUSES_MAX]


@lru_cache(maxsize=4096)
def _printed_hps(printings: Printings) -> tuple[int, ...]:
    return tuple({printing.hp: None for printing in printings if printing.hp})


@lru_cache(maxsize=4096)
def _changes_in(printings: Printings) -> tuple[tuple[Change, ...], bool] | None:
    """The changes to HP of the likeliest printing that makes any, and whether every printing makes some."""
    each = list(map(changes_of, printings))
    return (first, all(each)) if (first := next(filter(None, each), ())) else None
