"""A card as a TOML file gives it and a bot reads it: its numbers, and what it does in the vocabulary of `effects`."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from eventstore.values import CardFacts, CardKind, Category, MoveFacts, TypeEffect
from replay.cards import Move, Printing
from replay.cards.names import prize_value
from replay.play.effects import Effect, Strike, describe, flattened
from replay.play.effects.base import Change, Damage, more_or_less
from replay.rules import Ruleset
from replay.rules.errata import EnergyType, PrintedResistance, PrintedWeakness

NAME_MAX = 80

Name = Annotated[str, Meta(min_length=1, max_length=NAME_MAX)]
Few = Annotated[int, Meta(ge=0, le=20)]
Per = Literal["heads", "energy", "counter", "benched", "opponent_energy", "opponent_counter", "opponent_condition"]

_POKEMON = ("basic", "stage1", "stage2", "evolution")
_PER: dict[Per, str] = {
    "heads": "heads",
    "energy": "Energy on this Pokémon",
    "counter": "damage counter on this Pokémon",
    "benched": "Pokémon on your Bench",
    "opponent_energy": "Energy on your opponent's Active Pokémon",
    "opponent_counter": "damage counter on your opponent's Active Pokémon",
    "opponent_condition": "Special Condition of your opponent's Active Pokémon",
}


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A piece of a card file."""


class Passive(Part, frozen=True):
    """What a Tool, a Stadium or an Ability does to a Pokémon for as long as it is there.

    deals, opponent_deals: Change the damage between the two Active Pokémon, as effects on the attacker.
    takes: Changes the damage from an opponent's attack, as an effect on the defender.
    thorns: Damage counters for an attacker that damages it in the Active Spot.
    only: The kind or the type of the Pokémon that it reaches, if not all.
    """

    hp: Change = 0
    retreat: Annotated[int, Meta(ge=-20, le=20)] = 0
    deals: Change = 0
    opponent_deals: Change = 0
    takes: Change = 0
    thorns: Few = 0
    only: EnergyType | Literal["basic", "stage1", "stage2"] | None = None

    def reaches(self, card: "Card") -> bool:
        return self.only is None or self.only == card.kind or self.only in card.types

    def topics(self) -> list[str]:
        spoken = {"hp": self.hp, "retreat": self.retreat, "damage": self.deals or self.opponent_deals or self.takes}
        return [topic for topic, amount in spoken.items() if amount]

    def text(self, subject: str) -> str:
        clauses = (
            (self.hp, f"has {self.hp:+} HP"),
            (self.retreat, f"has a Retreat Cost of {more_or_less(self.retreat)}"),
            (self.deals, f"does {more_or_less(self.deals)} damage to your opponent's Active Pokémon"),
            (self.opponent_deals, f"makes its attacker do {more_or_less(self.opponent_deals)} damage, while Active"),
            (self.takes, f"takes {more_or_less(self.takes)} damage from opposing attacks"),
            (self.thorns, f"answers damage in the Active Spot with {self.thorns} damage counters on the attacker"),
        )
        only = f", if it is {self.only.title().replace('Stage', 'Stage ')}," if self.only else ""
        return f"{subject}{only} {' and '.join(clause for amount, clause in clauses if amount) or 'is unchanged'}"


class Bonus(Part, frozen=True):
    """What an attack's own text adds to its number."""

    amount: Change
    per: Per
    coins: Annotated[int, Meta(ge=1, le=20)] = 1

    def text(self) -> str:
        flip = f"flip {'a coin' if self.coins == 1 else f'{self.coins} coins'}: " * (self.per == "heads")
        return f"{flip}{more_or_less(self.amount)} damage for each {_PER[self.per]}"


class Attack(Part, frozen=True):
    """Its damage comes first, then its effects in order."""

    name: Name
    cost: tuple[EnergyType, ...] = ()
    damage: Damage = 0
    bonus: Bonus | None = None
    effects: tuple[Effect, ...] = ()
    locks_items: bool = False

    @property
    def text(self) -> str:
        lock = "your opponent can't play Item cards in their next turn" * self.locks_items
        return describe(self.bonus.text() if self.bonus else "", *(effect.text() for effect in self.effects), lock)

    @property
    def printed_damage(self) -> str:
        if self.bonus:
            return f"{self.damage}{'+' if self.bonus.amount > 0 else '-'}" if self.damage else f"{self.bonus.amount}×"
        return str(self.damage or "")

    def facts(self) -> MoveFacts:
        damage = self.damage if self.damage and not self.bonus else None
        return MoveFacts(self.name, "", self.cost, damage, _topics(self.effects, None, "item_lock" * self.locks_items))


class Ability(Part, frozen=True):
    """Its effects can be used once a turn, if the Energy in `cost` is attached."""

    name: Name
    effects: tuple[Effect, ...] = ()
    cost: tuple[EnergyType, ...] = ()
    passive: Passive | None = None

    @property
    def text(self) -> str:
        needs = f"with {', '.join(self.cost).title()} Energy attached, " * bool(self.cost)
        return _text(self.effects, f"once in your turn, {needs}you may ", self.passive, "this Pokémon")


class Card(Part, frozen=True, dict=True):
    """A card's numbers and effects, as a TOML file gives them and a bot reads them.

    `types` are a Pokémon's, or the units that an Energy card provides. An empty amount is the ruleset's.
    """

    name: Name
    kind: CardKind
    types: tuple[EnergyType, ...] = ()
    hp: Damage = 0
    evolves_from: str = ""
    prizes: Few | None = None
    retreat: Few = 0
    weaknesses: dict[EnergyType, PrintedWeakness] = {}
    resistances: dict[EnergyType, PrintedResistance] = {}
    attacks: tuple[Attack, ...] = ()
    abilities: tuple[Ability, ...] = ()
    effects: tuple[Effect, ...] = ()
    passive: Passive | None = None

    @cached_property
    def category(self) -> Category:
        return "pokemon" if self.kind in _POKEMON else "energy" if self.kind.endswith("energy") else "trainer"

    @cached_property
    def provides(self) -> tuple[str, ...]:
        return self.types if self.category == "energy" else ()

    @cached_property
    def passive_abilities(self) -> tuple[tuple[str, Passive], ...]:
        return tuple((each.name, each.passive) for each in self.abilities if each.passive)

    def attack(self, name: str) -> Attack:
        return self._attacks[name]

    def ability(self, name: str) -> Ability:
        return next(ability for ability in self.abilities if ability.name == name)

    @cached_property
    def _attacks(self) -> dict[str, Attack]:
        return {attack.name: attack for attack in self.attacks}

    @property
    def text(self) -> str:
        """What a Trainer or a Special Energy does, in plain English."""
        if self.kind == "special_energy":
            return describe(f"counts as {', '.join(self.types).title()} Energy")
        if self.kind == "stadium":
            return _text(self.effects, "once in their turn, each player may do this: ", self.passive, "every Pokémon")
        return _text(self.effects, "", self.passive, "its holder")

    @cached_property
    def facts(self) -> CardFacts:
        """What a match stores of it, and the referee goes by."""
        if self.category != "pokemon":
            topics = _topics(self.effects, self.passive)
            return CardFacts(self.name, "", self.category, self.kind, self.types or None, topics=topics)
        abilities = tuple(MoveFacts(each.name, topics=_topics(each.effects, each.passive)) for each in self.abilities)
        return CardFacts(
            self.name, "", self.category, self.kind, self.types, self.hp, self.evolves_from or None,
            prize_value(self.name) if self.prizes is None else self.prizes, self.retreat,
            weaknesses=tuple(TypeEffect(*each) for each in self.weaknesses.items()),
            resistances=tuple(TypeEffect(*each) for each in self.resistances.items()),
            attacks=tuple(attack.facts() for attack in self.attacks),
            abilities=abilities,
            topics=tuple(sorted({topic for ability in abilities for topic in ability.topics})),
        )  # fmt: skip

    def printing(self, card_id: str) -> Printing:
        """The card as a catalogue holds one."""
        facts = self.facts
        attacks = (Move({"en": a.name}, a.name, a.cost, a.printed_damage, a.text) for a in self.attacks)
        abilities = (Move({"en": each.name}, each.name, text=each.text) for each in self.abilities)
        return Printing(
            card_id, self.name, {"en": self.name}, self.category, self.kind, facts.hp,
            () if self.kind == "special_energy" else self.types, facts.evolves_from, facts.prizes, facts.retreat,
            facts.weaknesses, facts.resistances, tuple(attacks), tuple(abilities), self.text,
        )  # fmt: skip

    def amended(self, ruleset: Ruleset) -> "Card":
        """The card with a ruleset's erratum. An attack that it gives a number does just that much."""
        facts = ruleset.amend(self.facts)
        if facts == self.facts:
            return self
        attacks = tuple(
            replace(attack, cost=new.cost, **({} if new.damage is None else {"damage": new.damage, "bonus": None}))
            for attack, new in zip(self.attacks, facts.attacks, strict=True)
        )
        return replace(
            self, kind=facts.kind, types=facts.types or (), hp=facts.hp or 0, evolves_from=facts.evolves_from or "",
            prizes=facts.prizes, retreat=facts.retreat or 0, attacks=attacks,
            weaknesses={each.type: each.amount for each in facts.weaknesses or ()},
            resistances={each.type: each.amount for each in facts.resistances or ()},
        )  # fmt: skip

    def faults(self) -> Iterator[str]:
        """What keeps it from being played, beyond the types of its values."""
        needed, allowed = _FIELDS.get(self.kind) or _FIELDS[self.category]
        for field in self.__struct_fields__[2:]:
            if field in needed and not getattr(self, field):
                yield f"a card of the kind {self.kind} needs `{field}`"
            elif field not in needed + allowed and getattr(self, field):
                yield f"a card of the kind {self.kind} cannot have `{field}`"
        moves = [move.name for move in self.attacks] + [move.name for move in self.abilities]
        if len(set(moves)) < len(moves):
            yield "two of its attacks and Abilities have one name"
        others = (*self.effects, *(effect for ability in self.abilities for effect in ability.effects))
        if any(isinstance(effect, Strike) for effect in flattened(others)):
            yield "only an attack does `damage`; other effects put `counters`"
        for effect in flattened(self.effects):
            if "self" in (getattr(effect, field, "") for field in ("on", "to", "source")):
                yield f'a Trainer card has no "self": say which Pokémon `{effect.__struct_config__.tag}` reaches'


_OF_A_POKEMON = ("prizes", "retreat", "weaknesses", "resistances", "attacks", "abilities")
# The fields that each kind or category of card needs, and the others that it may have.
_FIELDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "basic": (("types", "hp"), _OF_A_POKEMON),
    "pokemon": (("types", "hp", "evolves_from"), _OF_A_POKEMON),
    "energy": (("types",), ()),
    "tool": (("passive",), ()),
    "stadium": ((), ("passive", "effects")),
    "trainer": (("effects",), ()),
}


def _topics(effects: Sequence[Effect], passive: Passive | None, *more: str) -> tuple[str, ...]:
    spoken = {topic for effect in flattened(effects) for topic in effect.topics}
    return tuple(sorted({*spoken, *(passive.topics() if passive else ()), *more} - {""}))


def _text(effects: Sequence[Effect], opening: str, passive: Passive | None, subject: str) -> str:
    used = opening + ", then ".join(effect.text() for effect in effects) if effects else ""
    return describe(passive.text(subject) if passive else "", used)
