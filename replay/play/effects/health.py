"""Effects that hurt, heal and afflict."""

from collections.abc import Iterator
from typing import Literal

from eventstore import events as e
from eventstore.values import Condition
from replay.boards.board import Pokemon
from replay.play.effects.base import BaseEffect, Change, Damage, Several, Target, Use, more_or_less, some, whom
from replay.play.game import Harm
from replay.rules import calculate, demands


def hit(use: Use, seat: int, target: Pokemon, base: int) -> e.DamageDealt:
    """An attack's damage to one Pokémon. Nothing changes what it does to its own side."""
    game, attacker = use.game, use.pokemon
    assert attacker
    if seat == use.seat:
        worked = calculate(game.ruleset, base)
    else:
        worked = game.damage(attacker, target, base, bench=target is not game.board.sides[seat].active)
    return e.DamageDealt(seat, target.id, worked.damage, attacker.id, worked.stages, cause=use.cause)


def land(use: Use, hits: list[e.DamageDealt], *, each: bool = False) -> None:
    for landed in use.settle(hits, each=each):
        if landed.amount:
            use.game.harms[landed.pokemon] = Harm("attack", use.by, use.cause)


class Strike(BaseEffect, frozen=True, tag="damage"):
    amount: Damage
    to: Target
    each: bool = False
    topics = ("other_targets",)

    def run(self, use: Use) -> None:
        hits = [hit(use, use.owner(self.to), pokemon, self.amount) for pokemon in use.reach(self.to)]
        land(use, hits, each=self.each)

    def text(self) -> str:
        return f"do {self.amount} damage to {whom(self.to, self.each)}"


class Counters(BaseEffect, frozen=True, tag="counters"):
    count: Several
    to: Target = "opponent_active"
    each: bool = False

    def possible(self, use: Use) -> bool:
        return bool(use.reach(self.to))

    def run(self, use: Use) -> None:
        seat = use.owner(self.to)
        options = [e.CountersPlaced(seat, pokemon.id, self.count, cause=use.cause) for pokemon in use.reach(self.to)]
        for placed in use.settle(options, each=self.each):
            use.game.harms[placed.pokemon] = Harm("counters", use.by, use.cause)

    def text(self) -> str:
        return f"put {some(self.count, 'damage counter')} on {whom(self.to, self.each)}"


class MoveCounters(BaseEffect, frozen=True, tag="move_counters"):
    count: Several = 1
    source: Target = "opponent_pokemon"
    to: Target = "opponent_pokemon"

    def _options(self, use: Use) -> Iterator[e.CountersMoved]:
        seat, to_seat = use.owner(self.source), use.owner(self.to)
        for giver in use.reach(self.source):
            if count := min(self.count, giver.damage // 10):
                for taker in use.reach(self.to):
                    if taker is not giver:
                        yield e.CountersMoved(seat, giver.id, to_seat, taker.id, count, cause=use.cause)

    def possible(self, use: Use) -> bool:
        return any(self._options(use))

    def run(self, use: Use) -> None:
        for moved in use.settle(list(self._options(use))):
            use.game.harms[moved.to_pokemon] = Harm("counters", use.by, use.cause)

    def text(self) -> str:
        taker = "another" if self.source == self.to else whom(self.to)
        return f"move {some(self.count, 'damage counter')} from {whom(self.source)} to {taker}"


class Heal(BaseEffect, frozen=True, tag="heal"):
    amount: Damage
    on: Target = "self"
    each: bool = False

    def possible(self, use: Use) -> bool:
        return any(pokemon.damage for pokemon in use.reach(self.on))

    def run(self, use: Use) -> None:
        seat, hurt = use.owner(self.on), [pokemon for pokemon in use.reach(self.on) if pokemon.damage]
        options = [e.Healed(seat, each.id, min(self.amount, each.damage), cause=use.cause) for each in hurt]
        use.settle(options, each=self.each)

    def text(self) -> str:
        return f"heal {whom(self.on, self.each)} by {self.amount}"


class Afflict(BaseEffect, frozen=True, tag="condition"):
    condition: Condition
    on: Literal["opponent_active", "your_active"] = "opponent_active"

    def _options(self, use: Use) -> list[e.ConditionApplied]:
        seat, new = use.owner(self.on), self.condition
        options = (
            e.ConditionApplied(seat, pokemon.id, new, demands.replaced_by(new, pokemon), cause=use.cause)
            for pokemon in use.reach(self.on)
        )
        return [option for option in options if use.game.allows(option)]

    def possible(self, use: Use) -> bool:
        return bool(self._options(use))

    def run(self, use: Use) -> None:
        use.settle(self._options(use))

    def text(self) -> str:
        where = ", where the rules have that" if self.condition == "frozen" else ""
        return f"leave {whom(self.on)} {self.condition.title()}{where}"


class Cure(BaseEffect, frozen=True, tag="cure"):
    def possible(self, use: Use) -> bool:
        return bool(use.side.active and use.side.active.conditions)

    def run(self, use: Use) -> None:
        if (active := use.side.active) and active.conditions:
            use.game.record(e.ConditionsEnded(use.seat, active.id, active.conditions, cause=use.cause))

    def text(self) -> str:
        return "end your Active Pokémon's Special Conditions"


class Boost(BaseEffect, frozen=True, tag="boost"):
    amount: Change
    topics = ("damage",)

    def run(self, use: Use) -> None:
        use.game.boosts += ((self.amount, use.cause),)

    def text(self) -> str:
        return f"this turn, your attack does {more_or_less(self.amount)} damage to {whom('opponent_active')}"
