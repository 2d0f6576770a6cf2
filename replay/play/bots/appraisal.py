"""How a sensible player sizes up the Pokémon and the cards in front of them."""

from collections.abc import Sequence
from functools import lru_cache

from replay.board import Pokemon
from replay.play import effects as fx
from replay.play.cards import Attack, Card
from replay.play.combat import times
from replay.play.decisions import Decision

_STUCK = ("asleep", "paralyzed", "frozen")
_CONDITION_WORTH = {"paralyzed": 30, "frozen": 20, "asleep": 15, "confused": 15, "burned": 20, "poisoned": 20}


def hp_left(pokemon: Pokemon) -> int:
    return (pokemon.hp or 0) - pokemon.damage


@lru_cache(maxsize=4096)
def missing(energy: tuple[str, ...], cost: tuple[str, ...]) -> int:
    """The units of Energy that a cost still lacks."""
    typed = 0
    for symbol in set(cost):
        if symbol != "colorless":
            typed += max(cost.count(symbol) - energy.count(symbol), 0)
    return max(typed, len(cost) - len(energy))


class Appraisal:
    """One decision's view of the table. Worth is counted in points of damage."""

    def __init__(self, decision: Decision) -> None:
        self.decision, self.cards, self.seat = decision, decision.cards, decision.seat
        self.side, self.other = decision.board.sides[self.seat], decision.board.sides[1 - self.seat]
        self._threats: dict[int, float] = {}

    def find(self, seat: int, pokemon: int | None) -> Pokemon:
        found = self.decision.board.sides[seat].find(pokemon)
        assert found
        return found

    def hurt(self, pokemon: Pokemon, damage: float) -> float:
        """What it is worth to do this much to a Pokémon."""
        left = hp_left(pokemon)
        if damage < left:
            return damage * (1 + damage / (4 * left))
        return left + 60 * (self.decision.card(pokemon).facts.prizes or 0) if left > 0 else 0

    def attack(self, attacker: Pokemon, attack: Attack) -> float:
        defender, base, worth = self.other.active, attack.damage, 10.0 * attack.locks_items
        if not defender:
            return base
        if bonus := attack.bonus:
            base += (
                bonus.amount
                * times(self.decision, bonus, self.seat, attacker, bonus.coins)
                // (2 if bonus.per == "heads" else 1)
            )
        if base > 0:
            worth += self.hurt(defender, self.decision.damage(attacker, defender, base).damage)
        for effect in attack.effects:
            worth += self._side_effect(attacker, effect)
        return worth

    def _side_effect(self, attacker: Pokemon, effect: fx.Effect) -> float:
        match effect:
            case fx.Flip():
                return sum(self._side_effect(attacker, each) for each in effect.heads + effect.tails) / 2
            case fx.Afflict():
                held = self.other.active and effect.condition in self.other.active.conditions
                return -10 if effect.on == "your_active" else 0 if held else _CONDITION_WORTH[effect.condition]
            case fx.Strike() | fx.Counters():
                amount = effect.amount if isinstance(effect, fx.Strike) else 10 * effect.count
                if effect.to == "self":
                    return -0.6 * self.hurt(attacker, amount)
                side, sign = (self.other, 1) if effect.to.startswith("opponent") else (self.side, -1)
                reached = len(side.bench) + (not effect.to.endswith("bench"))
                return sign * amount * (reached if effect.each else min(reached, 1))
            case fx.Heal():
                return min(effect.amount, attacker.damage) / 2
            case fx.DiscardEnergy():
                return -8 * effect.count if effect.is_cost else 12
            case fx.Draw() | fx.Search() | fx.Bench():
                return 12 if self.side.deck.count > 10 else -20
            case fx.Mill():
                return 12 * effect.count
        return 10

    def threat(self, pokemon: Pokemon) -> float:
        """The worth of the best attack that one of our Pokémon has the Energy for."""
        worth = self._threats.get(pokemon.id) if pokemon.attached else 0
        if worth is None:
            worth, energy = 0.0, tuple(self.decision.energy(pokemon))
            for attack in self.cards[pokemon.card.name].attacks:
                if not missing(energy, attack.cost):
                    worth = max(worth, self.attack(pokemon, attack))
            self._threats[pokemon.id] = worth
        return worth

    def gain_by_switching(self, benched: Pokemon) -> float:
        active = self.side.active
        if not active or not self.threat(benched):
            return 0
        now = 0 if any(condition in _STUCK for condition in active.conditions) else self.threat(active)
        return self.threat(benched) - now * (0.5 if "confused" in active.conditions else 1)

    def hunger(self, pokemon: Pokemon, units: Sequence[str]) -> float:
        """How much one of our Pokémon would gain by this Energy, from 0 to about 10."""
        card, energy, best = self.cards[pokemon.card.name], tuple(self.decision.energy(pokemon)), 0.0
        active = pokemon is self.side.active
        for attack in card.attacks:
            if (before := missing(energy, attack.cost)) and (after := missing((*energy, *units), attack.cost)) < before:
                best = max(best, 2 + card.hp / 100 + (2 + 3 * active) / (1 + after))
        if not best:
            return 1 / (1 + len(energy)) + (active and len(energy) < card.retreat) / 2
        return best * (0.5 + 0.5 * hp_left(pokemon) / (pokemon.hp or 1))

    def want(self, name: str) -> float:
        """How much we would like a card in our hand, from 0 to about 10."""
        card, side = self.cards[name], self.side
        held = sum(each.name == name for each in (*side.hand.known, *self.decision.picked))
        if card.kind == "basic":
            worth = 7.5 - 1.5 * len(side.bench) + card.hp / 200
        elif card.category == "pokemon":
            worth = 8 if any(pokemon.card.name == card.evolves_from for pokemon in side.in_play) else 2.5
        elif card.provides:
            worth = 6
        else:
            worth = 5 if draws(card) else 3
        return max(worth, 1) / (1 + held / 2)


def draws(card: Card) -> bool:
    return any(isinstance(effect, fx.Draw | fx.Redraw) for effect in card.effects)
