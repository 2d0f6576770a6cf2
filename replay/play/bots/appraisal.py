"""How a sensible player sizes up the Pokémon and the cards in front of them."""

from collections.abc import Callable, Sequence
from typing import Any

from replay.boards.board import Pokemon, names
from replay.play import effects as fx
from replay.play.cards import Attack, Card
from replay.play.combat import times
from replay.play.decisions import Decision
from replay.rules.demands import energy_lacking

DECK_RESERVE = 10  # It draws no extra cards from a deck as small as this.
_SOME_WORTH = 10  # Of an effect that it cannot weigh.
_CARD_WORTH, _PRIZE_WORTH = 12, 60
_STUCK = frozenset({"asleep", "paralyzed", "frozen"})
_CONDITION_WORTH = {"paralyzed": 30, "frozen": 20, "asleep": 15, "confused": 15, "burned": 20, "poisoned": 20}


def hp_left(pokemon: Pokemon) -> int:
    return (pokemon.hp or 0) - pokemon.damage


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
        return left + _PRIZE_WORTH * (self.decision.card(pokemon).facts.prizes or 0) if left > 0 else 0

    def attack(self, attacker: Pokemon, attack: Attack) -> float:
        defender, base, worth = self.other.active, attack.damage, 10.0 * attack.locks_items
        if not defender:
            return base
        if bonus := attack.bonus:
            most = bonus.amount * times(self.decision, bonus, self.seat, attacker, bonus.coins)
            base += most // 2 if bonus.per == "heads" else most
        if base > 0:
            worth += self.hurt(defender, self.decision.damage(attacker, defender, base).damage)
        for effect in attack.effects:
            worth += self.side_effect(attacker, effect)
        return worth

    def side_effect(self, attacker: Pokemon, effect: fx.Effect) -> float:
        worth = _EFFECT_WORTH.get(type(effect))
        return worth(self, attacker, effect) if worth else _SOME_WORTH

    def threat(self, pokemon: Pokemon) -> float:
        """The worth of the best attack that one of our Pokémon has the Energy for."""
        worth = self._threats.get(pokemon.id) if pokemon.attached else 0
        if worth is None:
            worth, energy = 0.0, tuple(self.decision.energy(pokemon))
            for attack in self.cards[pokemon.card.name].attacks:
                if not energy_lacking(energy, attack.cost):
                    worth = max(worth, self.attack(pokemon, attack))
            self._threats[pokemon.id] = worth
        return worth

    def gain_by_switching(self, benched: Pokemon) -> float:
        active = self.side.active
        if not active or not (threat := self.threat(benched)):
            return 0
        now = self.threat(active) if _STUCK.isdisjoint(active.conditions) else 0
        return threat - now * (0.5 if "confused" in active.conditions else 1)

    def hunger(self, pokemon: Pokemon, units: Sequence[str]) -> float:
        """How much one of our Pokémon would gain by this Energy, from 0 to about 10."""
        card, energy, best = self.cards[pokemon.card.name], tuple(self.decision.energy(pokemon)), 0.0
        active = pokemon is self.side.active
        for attack in card.attacks:
            if (before := energy_lacking(energy, attack.cost)) and (
                after := energy_lacking((*energy, *units), attack.cost)
            ) < before:
                best = max(best, 2 + card.hp / 100 + (2 + 3 * active) / (1 + after))
        if not best:
            return 1 / (1 + len(energy)) + (active and len(energy) < card.retreat) / 2
        return best * (0.5 + 0.5 * hp_left(pokemon) / (pokemon.hp or 1))

    def want(self, name: str) -> float:
        """How much we would like a card in our hand, from 0 to about 10."""
        card, side = self.cards[name], self.side
        held = names((*side.hand.known, *self.decision.picked)).count(name)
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
    return any(type(effect) in (fx.Draw, fx.Redraw) for effect in card.effects)


# What an attack's effects are worth


def _flip(view: Appraisal, attacker: Pokemon, flip: fx.Flip) -> float:
    return sum([view.side_effect(attacker, each) for each in flip.heads + flip.tails]) / 2


def _afflict(view: Appraisal, attacker: Pokemon, afflict: fx.Afflict) -> float:
    if afflict.on == "your_active":
        return -_SOME_WORTH
    held = view.other.active and afflict.condition in view.other.active.conditions
    return 0 if held else _CONDITION_WORTH[afflict.condition]


def _spread(view: Appraisal, attacker: Pokemon, effect: fx.Strike | fx.Counters) -> float:
    amount = effect.amount if isinstance(effect, fx.Strike) else 10 * effect.count
    if effect.to == "self":
        return -0.6 * view.hurt(attacker, amount)
    side, sign = (view.other, 1) if effect.to.startswith("opponent") else (view.side, -1)
    reached = len(side.bench) + (not effect.to.endswith("bench"))
    return sign * amount * (reached if effect.each else min(reached, 1))


def _dig(view: Appraisal, attacker: Pokemon, effect: fx.Draw | fx.Search | fx.Bench) -> float:
    return _CARD_WORTH if view.side.deck.count > DECK_RESERVE else -20


_EFFECT_WORTH: dict[type, Callable[[Appraisal, Pokemon, Any], float]] = {
    fx.Flip: _flip,
    fx.Afflict: _afflict,
    fx.Strike: _spread,
    fx.Counters: _spread,
    fx.Draw: _dig,
    fx.Search: _dig,
    fx.Bench: _dig,
    fx.Heal: lambda view, attacker, heal: min(heal.amount, attacker.damage) / 2,
    fx.DiscardEnergy: lambda view, attacker, discard: -8 * discard.count if discard.is_cost else _CARD_WORTH,
    fx.Mill: lambda view, attacker, mill: _CARD_WORTH * mill.count,
}
