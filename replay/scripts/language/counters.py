"""Actions that put and move damage counters, and heal."""

from replay.engine import damage
from replay.engine.choices import Choice, ask
from replay.engine.damage import is_spared
from replay.engine.modifiers import modifiers
from replay.engine.state import Pokemon
from replay.engine.use import Use
from replay.scripts.language.control import Action
from replay.scripts.language.harm import amount_for, share_out
from replay.scripts.language.measures import DONE
from replay.scripts.language.selectors import (
    SELF,
    THEIR_ACTIVE,
    Amount,
    Pokemons,
    amount_text,
    bounds,
    some,
)
from replay.scripts.language.values import Number, counted, number


class PutCounters(Action, frozen=True):
    count: Amount
    on: Pokemons = THEIR_ACTIVE

    def possible(self, use: Use) -> bool:
        return bool(self.on.all(use))

    def _count(self, use: Use, pokemon: Pokemon) -> int:
        return amount_for(use, pokemon, self.count) if isinstance(self.count, Number) else bounds(self.count, use)[1]

    def run(self, use: Use) -> None:
        def choice_for(pokemon: Pokemon) -> Choice:
            return Choice("counters", pokemon=pokemon, amount=self._count(use, pokemon))

        counts = [(each, self._count(use, each)) for each in self.on.targets(use, choice_for)]
        if not isinstance(self.count, Number):
            counts = [(each, how_many(use, bounds(self.count, use)[0], most, self)) for each, most in counts]
        use.done = sum(damage.put_counters(use, pokemon, count) for pokemon, count in counts)

    def text(self) -> str:
        return f"put {some(self.count, None, f' on {self.on.each_text()}', 'damage counter')}"


def how_many(use: Use, least: int, most: int, action: Action) -> int:
    options = [Choice("number", amount=count, action=action) for count in range(most, min(least, most) - 1, -1)]
    return ask(use.state, use.seat, "effect", options, use).amount


class Spread(Action, frozen=True):
    """Put damage counters in any way."""

    count: Number
    among: Pokemons

    def possible(self, use: Use) -> bool:
        return bool(self.among.all(use))

    def run(self, use: Use) -> None:
        shares = share_out(use, number(self.count, use), self.among.all(use), "counters", 1)
        use.done = sum(damage.put_counters(use, pokemon, count) for pokemon, count in shares.items())

    def text(self) -> str:
        return f"put {counted(self.count, 'damage counter', f' on {self.among.text()} in any way')}"


class MoveCounters(Action, frozen=True):
    """Move damage counters from one Pokémon to another, choosing both. For more givers or takers, use `Repeat`."""

    count: Amount
    source: Pokemons
    to: Pokemons

    def _options(self, use: Use) -> list[Choice]:
        most = bounds(self.count, use)[1]
        givers = [each for each in self.source.all(use) if each.damage]
        takers = self.to.all(use) if givers else ()
        return [
            Choice("move_counters", None, giver, taker, amount=min(most, giver.damage // 10))
            for giver in givers
            if not modifiers(use.state, "counters_stay", giver)
            for taker in takers
            if taker is not giver
        ]

    def possible(self, use: Use) -> bool:
        return bool(self._options(use))

    def run(self, use: Use) -> None:
        use.done = 0
        if options := self._options(use):
            chosen = ask(use.state, use.seat, "effect", options, use)
            assert chosen.pokemon and chosen.to
            if count := how_many(use, bounds(self.count, use)[0], chosen.amount, self):
                use.done = damage.move_counters(use, chosen.pokemon, chosen.to, count)

    def text(self) -> str:
        between = f" from {self.source.one_text()} to {self.to.one_text()}"
        return f"move {some(self.count, None, between, 'damage counter')}"


class GatherCounters(Action, frozen=True):
    """Move so many damage counters from each of some Pokémon, all to the same one."""

    count: int
    source: Pokemons
    to: Pokemons

    def _givers(self, use: Use) -> list[Pokemon]:
        return [
            each for each in self.source.all(use) if each.damage and not modifiers(use.state, "counters_stay", each)
        ]

    def possible(self, use: Use) -> bool:
        return bool(self._givers(use) and self.to.all(use))

    def run(self, use: Use) -> None:
        counts = {giver: min(self.count, giver.damage // 10) for giver in self._givers(use)}
        use.done, total = 0, sum(counts.values())
        for taker in self.to.targets(use, lambda each: Choice("counters", pokemon=each, amount=total)) if total else ():
            use.done += sum(damage.move_counters(use, giver, taker, count) for giver, count in counts.items())

    def text(self) -> str:
        return f"move {counted(self.count, 'damage counter')} from {self.source.each_text()} to {self.to.text()}"


class Heal(Action, frozen=True):
    """So much damage, or `ALL`. `DONE` is the damage healed."""

    amount: Amount
    on: Pokemons = SELF

    def possible(self, use: Use) -> bool:
        return any(each.damage and not modifiers(use.state, "no_healing", each) for each in self.on.all(use))

    def run(self, use: Use) -> None:
        most = bounds(self.amount, use)[1]
        hurt = self.on.targets(
            use, lambda each: Choice("heal", pokemon=each, amount=min(most, each.damage)), lambda each: each.damage
        )
        use.done = sum(damage.heal(use.state, each, most, use.cause) for each in hurt if not is_spared(use, each))

    def text(self) -> str:
        whom = f" from {self.on.each_text()}"
        if isinstance(self.amount, Number) and self.amount != DONE:
            return f"heal {counted(self.amount, 'damage', whom)}"
        return f"heal {'that much' if self.amount == DONE else amount_text(self.amount)} damage{whom}"
