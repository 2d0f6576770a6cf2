"""What a Pokémon's Energy suggests: which copy could have paid for a move, and which a player would build up."""

from replay.cards.names import basic_energy_type
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.hindsight.prices import SECOND_BEST, UNUSUAL
from replay.live.rebuild.hindsight.readings import Copy

_USUAL_COST = 3
_UNITS_MAX = 4  # that one card provides


class Energy:
    def __init__(self, cast: Cast) -> None:
        self._cast = cast
        self._units: dict[tuple[str, ...], list[str]] = {}
        self._needed: dict[str, int] = {}

    def units(self, cards: tuple[str, ...]) -> list[str]:
        """The type of each unit of Energy that these cards may provide. Special Energy, "", may be of any."""
        if cards not in self._units:
            self._units[cards] = [unit for card in cards for unit in self._units_of(card)]
        return self._units[cards]

    def _units_of(self, card: str) -> list[str]:
        if not self._cast.is_energy(card):
            return []
        several = card.startswith(("Double ", "Twin ", "Triple ")) or self._cast.does(card, "several_units")
        return [basic_energy_type(card) or ""] * (2 if several else 1)

    def short_for_attack(self, copy: Copy, attack: str) -> int:
        """How much Energy a Pokémon seems to lack. An attack that is new to us is taken to cost one."""
        found = self._cast.lineup.move(copy.name, attack)
        return _shortfall(found[1].cost if found else ("colorless",), self.units(copy.attached))

    def cannot_pay(self, copy: Copy, attack: str) -> bool:
        """Whether a Pokémon surely lacks the Energy for an attack, whichever printing it is."""
        costs, units = self._cast.sure_costs(copy.name, attack), self.units(copy.attached)
        for card in copy.attached:
            if self._cast.does(card, "eases_own_cost"):
                return False
            if self._cast.does(card, "several_units"):
                units = units + [""] * _UNITS_MAX
        return bool(costs) and all(_shortfall(cost, units) for cost in costs)

    def lacks(self, copy: Copy, energy: str) -> bool:
        """Whether a Pokémon surely has no Energy of a type."""
        return {energy, ""}.isdisjoint(self.units(copy.attached)) and self._cast.energy_is_as_printed

    def short_for_retreat(self, copy: Copy, paid: tuple[str, ...]) -> int:
        """How much of its Retreat Cost a Pokémon left unpaid, with no card on it to explain that."""
        printing = self._cast.printing(copy.name)
        if not printing or not printing.retreat:
            return 0
        eased = any(self._cast.does(card, "eases_retreat") for card in copy.attached)
        return 0 if eased else max(printing.retreat - len(self.units(paid)), 0)

    def favoured(self, copies: list[Copy], card: str = "") -> list[tuple[Copy, int]]:
        """How little a player would like each copy to get a card: they build up one attacker until it has enough."""
        if len(copies) < 2:
            return [(copy, 0) for copy in copies]
        enough = self._needed_by(copies[0].name) if card and self._cast.is_energy(card) else None
        ranks = []
        for copy in copies:
            held = len(self.units(copy.attached))
            ranks.append((enough is not None and held >= enough, -held, copy.damage))
        best = min(ranks)
        dislikes = [UNUSUAL * (rank[:2] != best[:2]) + SECOND_BEST * (rank != best) for rank in ranks]
        return list(zip(copies, dislikes, strict=True))

    def _needed_by(self, pokemon: str) -> int:
        """The cost of the dearest attack that a Pokémon has, or evolves into in this log."""
        if pokemon not in self._needed:
            line = [pokemon, *(name for name, under in self._cast.lower_stages.items() if pokemon in under)]
            costs = (len(attack.cost) for card in map(self._cast.printing, line) if card for attack in card.attacks)
            self._needed[pokemon] = max(costs, default=_USUAL_COST)
        return self._needed[pokemon]


def _shortfall(cost: tuple[str, ...], units: list[str]) -> int:
    of_a_type = sum(max(cost.count(each) - units.count(each), 0) for each in set(cost) - {"colorless"})
    return max(len(cost) - len(units), of_a_type - units.count(""), 0)
