"""Effects that hurt, heal and afflict."""

from typing import Literal

from eventstore.values import Condition
from replay.play.effects.base import BaseEffect, Change, Damage, Several, Target, more_or_less, some, whom


class Strike(BaseEffect, frozen=True, tag="damage"):
    amount: Damage
    to: Target
    each: bool = False
    topics = ("other_targets",)

    def text(self) -> str:
        return f"do {self.amount} damage to {whom(self.to, self.each)}"


class Counters(BaseEffect, frozen=True, tag="counters"):
    count: Several
    to: Target = "opponent_active"
    each: bool = False

    def text(self) -> str:
        return f"put {some(self.count, 'damage counter')} on {whom(self.to, self.each)}"


class MoveCounters(BaseEffect, frozen=True, tag="move_counters"):
    count: Several = 1
    source: Target = "opponent_pokemon"
    to: Target = "opponent_pokemon"

    def text(self) -> str:
        taker = "another" if self.source == self.to else whom(self.to)
        return f"move {some(self.count, 'damage counter')} from {whom(self.source)} to {taker}"


class Heal(BaseEffect, frozen=True, tag="heal"):
    amount: Damage
    on: Target = "self"
    each: bool = False

    def text(self) -> str:
        return f"heal {whom(self.on, self.each)} by {self.amount}"


class Afflict(BaseEffect, frozen=True, tag="condition"):
    condition: Condition
    on: Literal["opponent_active", "your_active"] = "opponent_active"

    def text(self) -> str:
        where = ", where the rules have that" if self.condition == "frozen" else ""
        return f"leave {whom(self.on)} {self.condition.title()}{where}"


class Cure(BaseEffect, frozen=True, tag="cure"):
    def text(self) -> str:
        return "end your Active Pokémon's Special Conditions"


class Boost(BaseEffect, frozen=True, tag="boost"):
    amount: Change
    topics = ("damage",)

    def text(self) -> str:
        return f"this turn, your attack does {more_or_less(self.amount)} damage to {whom('opponent_active')}"
