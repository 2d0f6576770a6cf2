"""Actions that do damage, afflict and Knock Out."""

from collections import Counter

from eventstore.values import Condition
from replay.engine import damage, team
from replay.engine.attacks import carry_out, is_allowed, printed_damage
from replay.engine.choices import Choice, ask
from replay.engine.damage import Ignored, is_spared
from replay.engine.modifiers import max_hp
from replay.engine.state import Harm, Pokemon
from replay.engine.triggers import PREVENTED
from replay.engine.use import Use
from replay.scripts.language.control import Action, announce
from replay.scripts.language.selectors import (
    SELF,
    THEIR_ACTIVE,
    Pokemons,
    Selector,
)
from replay.scripts.language.values import Number, Value, counted, more, number


def amount_for(use: Use, pokemon: Pokemon, amount: Number) -> int:
    """An amount that may depend on the Pokémon that gets it, which it calls `IT`."""
    if isinstance(amount, int):
        return amount
    about = use.copy()
    about.it = (pokemon,)
    return amount.value(about)


def _ignoring_text(ignoring: tuple[Ignored, ...]) -> str:
    words = {"weakness": "Weakness", "resistance": "Resistance", "effects": "effects on the Pokémon that takes it"}
    return f", ignoring {' and '.join(words[each] for each in ignoring)}" if ignoring else ""


class Hit(Action, frozen=True):
    """The attack's damage to the opposing Active Pokémon. A script with no `Hit` does the printed damage first.

    base: In place of the printed number, as for `30×`.
    plus: Added to it, as for `30+`, but only `when` a condition holds, if one is given.
    """

    base: Number | None = None
    plus: Number = 0
    when: Value | None = None
    ignoring: tuple[Ignored, ...] = ()

    def amount(self, use: Use) -> int:
        attack = use.attack
        assert attack
        if attack.fixed:
            return attack.damage
        base = printed_damage(use, attack) if self.base is None else number(self.base, use)
        return base + number(self.plus, use) if not self.when or self.when.value(use) else base

    def run(self, use: Use) -> None:
        defender = use.state.sides[1 - use.owner].active
        use.done = damage.hit(use, defender, self.amount(use), self.ignoring) if defender else 0

    def text(self) -> str:
        if self.base is None and self.plus != 0:
            words = f"do {more(self.plus, ' damage')}"
        else:
            words = "do this attack's damage" if self.base is None else f"do {counted(self.base, 'damage')}"
            words += f", and {more(self.plus)}" * (self.plus != 0)
        ignoring = _ignoring_text(self.ignoring)
        return (
            f"{words} if {self.when.claim()}{ignoring}{' either way' * bool(ignoring)}"
            if self.when
            else words + ignoring
        )


class Damage(Action, frozen=True):
    """More of an attack's damage. Weakness and Resistance count only on the opposing Active Pokémon."""

    amount: Number
    to: Pokemons
    ignoring: tuple[Ignored, ...] = ()

    def run(self, use: Use) -> None:
        def choice_for(pokemon: Pokemon) -> Choice:
            return Choice("damage", pokemon=pokemon, amount=amount_for(use, pokemon, self.amount), action=self)

        hits = [(each, amount_for(use, each, self.amount)) for each in self.to.targets(use, choice_for)]
        use.done = sum(damage.hit(use, pokemon, amount, self.ignoring) for pokemon, amount in hits)

    def text(self) -> str:
        return f"do {counted(self.amount, 'damage', f' to {self.to.each_text()}')}{_ignoring_text(self.ignoring)}"


def share_out(use: Use, count: int, among: list[Pokemon], verb: str, amount: int) -> Counter[Pokemon]:
    """Have the player name one of these Pokémon so many times."""
    shares: Counter[Pokemon] = Counter()
    for _ in range(count if among else 0):
        options = [Choice(verb, pokemon=each, amount=amount, given=shares[each]) for each in among]  # type: ignore[arg-type]
        index = options.index(ask(use.state, use.seat, "effect", options, use))
        shares[among[index]] += 1
        among = among[index:] if use.state.chooser.in_order else among
    return shares


class Barrage(Action, frozen=True):
    """Choose a Pokémon so many times, the same one too, and do this much damage for each time."""

    times: Number
    amount: int
    among: Pokemons
    ignoring: tuple[Ignored, ...] = ("weakness", "resistance")

    def run(self, use: Use) -> None:
        shares = share_out(use, number(self.times, use), self.among.all(use), "damage", self.amount)
        use.done = sum(damage.hit(use, each, times * self.amount, self.ignoring) for each, times in shares.items())

    def text(self) -> str:
        choosing = f"choose 1 of {self.among.text()} {counted(self.times, 'time')}"
        return f"{choosing}, and do {self.amount} damage to it each time{_ignoring_text(self.ignoring)}"


class Afflict(Action, frozen=True):
    """poison: The damage counters that this Poison puts at each Checkup, if not the usual number."""

    condition: Condition
    on: Pokemons = THEIR_ACTIVE
    poison: int = 0

    def possible(self, use: Use) -> bool:
        return any(team.can_get(use.state, pokemon, self.condition) for pokemon in self.on.all(use))

    def run(self, use: Use) -> None:
        use.done = 0
        for pokemon in self.on.all(use):
            if team.can_get(use.state, pokemon, self.condition) and not is_spared(use, pokemon):
                team.afflict(use.state, pokemon, self.condition, use.cause, self.poison)
                use.done += 1

    def text(self) -> str:
        strength = f", with {self.poison} damage counters at each Checkup" if self.poison else ""
        return f"make {self.on.each_text()} {self.condition.title()}{strength}"


class Cure(Action, frozen=True):
    """End all Special Conditions, or those that are named."""

    on: Pokemons = SELF
    conditions: tuple[Condition, ...] = ()

    def _ended(self, pokemon: Pokemon) -> tuple[Condition, ...]:
        return tuple(each for each in pokemon.conditions if not self.conditions or each in self.conditions)

    def possible(self, use: Use) -> bool:
        return any(map(self._ended, self.on.all(use)))

    def run(self, use: Use) -> None:
        afflicted = list(filter(self._ended, self.on.all(use)))
        for pokemon in afflicted:
            team.cure(use.state, pokemon, self._ended(pokemon), use.cause)
        use.done = len(afflicted)

    def text(self) -> str:
        what = " and ".join(self.conditions).title() or "all Special Conditions"
        return f"cure {self.on.each_text()} of {what}"


class KnockOut(Action, frozen=True):
    pokemon: Pokemons = THEIR_ACTIVE

    def possible(self, use: Use) -> bool:
        return self.pokemon != SELF and bool(self.pokemon.all(use))  # Nothing is used only to be Knocked Out.

    def run(self, use: Use) -> None:
        use.done = 0
        for pokemon in self.pokemon.targets(use, lambda each: Choice("knock_out", pokemon=each)):
            if not is_spared(use, pokemon):
                pokemon.doomed, pokemon.harm, use.state.unsettled = True, Harm("effect", use.by, use.cause), True
                use.done += 1

    def text(self) -> str:
        return f"Knock Out {self.pokemon.each_text()}"


class CopyAttack(Action, frozen=True):
    """Choose an attack of one of these Pokémon or cards, and use it as this attack, without its cost."""

    of: Selector
    opponent_chooses: bool = False

    def run(self, use: Use) -> None:
        assert use.attack
        use.copied += (use.attack,)
        attacks = {attack: card for card in self.of.cards(use) if "pokemon" in card.tags for attack in card.attacks}
        # An attack that is being copied already could copy itself for ever.
        options = [Choice("copy", card, move=attack) for attack, card in attacks.items() if attack not in use.copied]
        use.done = 0
        if options:
            attack = ask(use.state, use.seat ^ self.opponent_chooses, "effect", options, use).move
            assert attack
            announce(use, attack.name)
            if is_allowed(use, attack):
                carry_out(use, attack)

    def text(self) -> str:
        chooser = "your opponent" if self.opponent_chooses else "you"
        return f"use as this attack an attack of {self.of.text()}, chosen by {chooser}"


# For triggers


class Prevent(Action, frozen=True):
    """Stop what is about to happen, at `would_be_damaged`, `attacking`, `retreating` or `playing`."""

    def run(self, use: Use) -> None:
        use.done = PREVENTED

    def text(self) -> str:
        return "prevent that"


class Endure(Action, frozen=True):
    """At `would_be_knocked_out`, leave the Pokémon with 10 HP. With `from_full`, only if it had no damage before."""

    from_full: bool = False

    def possible(self, use: Use) -> bool:
        return any(each.damage >= each.hp and (not self.from_full or each.damage == use.done) for each in use.it)

    def run(self, use: Use) -> None:
        use.done = int(self.possible(use))
        for pokemon in use.it if use.done else ():
            damage.lift_damage(use.state, pokemon, pokemon.damage - max_hp(use.state, pokemon) + 10, use.cause)

    def text(self) -> str:
        return "if it had full HP, leave it with 10 HP" if self.from_full else "leave it with 10 HP"


class MorePrizes(Action, frozen=True):
    """At `knocked_out` or `felled`, change the Prize cards taken for it. `NO_PRIZES` makes them none."""

    change: int

    def run(self, use: Use) -> None:
        use.more_prizes += self.change

    def text(self) -> str:
        if self == NO_PRIZES:
            return "no Prize cards are taken for it"
        cards = "card is" if abs(self.change) == 1 else "cards are"
        return f"{abs(self.change)} {'more' if self.change > 0 else 'fewer'} Prize {cards} taken for it"


NO_PRIZES = MorePrizes(-60)
