"""What a card, or a Pokémon in play, must be. Filters take `&`, `|` and `~`."""

import re
from typing import Literal, NamedTuple

from eventstore.values import Condition
from replay.engine.cards import UNKNOWN, Card, Move
from replay.engine.damage import weakness_of
from replay.engine.energy import energy_of, provided
from replay.engine.modifiers import has_abilities, on_player, types_of
from replay.engine.state import Pokemon
from replay.engine.use import Use
from replay.rules.errata import EnergyType
from replay.scripts.language.english import with_article
from replay.scripts.language.values import Value, Word
from replay.words import listed


class Description(NamedTuple):
    """A filter's words: those that go before the noun, those that follow it, and the noun if it has its own."""

    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()
    noun: str = ""

    def of(self, noun: str) -> str:
        own = self.noun + "s" * (noun.endswith("cards") and self.noun.endswith("card"))
        own = own.removesuffix(" card") if noun == "Energy" else own
        before = sorted(dict.fromkeys(self.before), key=lambda word: _FIRST.index(word) if word in _FIRST else 99)
        return " ".join((*before, own or noun, *filter(None, [" and ".join(self.after)])))

    def __and__(self, other: "Description") -> "Description":
        nouns = sorted((self.noun, other.noun), key=lambda noun: (noun not in _GENERAL, len(noun)))
        return Description(self.before + other.before, self.after + other.after, nouns[1])


_FIRST = ("other", "damaged", "Active", "Benched", "evolved", "Basic", "Special", "Stage 1", "Stage 2", "Evolution")
_GENERAL = ("", "Pokémon", "Trainer card", "Energy card")


class Filter(Word, frozen=True):
    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        """`pokemon` is the Pokémon in play that the card is, or is attached to."""
        raise NotImplementedError

    def words(self) -> Description:
        raise NotImplementedError

    def kinds(self) -> list[Description]:
        """The words for each kind of card that fits."""
        return [self.words()]

    def predicate(self) -> str:
        """What it says of one Pokémon, such as "is on the Bench"."""
        (before, after, noun), *others = self.kinds()
        if not (others or noun):
            if not after and len(before) == 1 and before[0] in _STATES:
                return f"is {_STATES[before[0]]}"
            if not before and len(after) == 1 and after[0].startswith("with "):
                return f"has {after[0].removeprefix('with ')}"
        return f"is {with_article(described(self, 'Pokémon'))}"

    def text(self) -> str:
        return described(self, "card")

    def __and__(self, other: "Filter") -> "Filter":
        return Both(self, other)

    def __or__(self, other: "Filter") -> "Filter":
        return AnyOf(self, other)

    def __invert__(self) -> "Filter":
        return Not(self)


_STATES = {"Active": "in the Active Spot", "Benched": "on the Bench"} | {
    word: word for word in ("damaged", "evolved", "Asleep", "Burned", "Confused", "Paralyzed", "Poisoned")
}


def described(only: Filter | None, noun: str) -> str:
    return listed([kind.of(noun) for kind in only.kinds()], "or") if only else noun


class Both(Filter, frozen=True):
    first: Filter
    second: Filter

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return self.first.fits(use, card, pokemon) and self.second.fits(use, card, pokemon)

    def kinds(self) -> list[Description]:
        return [first & second for first in self.first.kinds() for second in self.second.kinds()]


class AnyOf(Filter, frozen=True):
    first: Filter
    second: Filter

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return self.first.fits(use, card, pokemon) or self.second.fits(use, card, pokemon)

    def kinds(self) -> list[Description]:
        return self.first.kinds() + self.second.kinds()


class Not(Filter, frozen=True):
    only: Filter

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return card is not UNKNOWN and not self.only.fits(use, card, pokemon)

    def words(self) -> Description:
        (before, after, noun), *others = self.only.kinds()
        if self.only == OTHER:
            return Description(after=("that is this Pokémon",))
        if not others and len(before) == 1 and not after and noun in ("", "Pokémon"):
            return Description((f"non-{before[0]}",))
        if not (others or before or noun) and len(after) == 1 and after[0].startswith("with "):
            return Description(after=(after[0].replace("with", "without", 1),))
        return Description(after=(f"other than any {described(self.only, 'one')}",))


_TAG_WORDS = {
    "pokemon": Description(noun="Pokémon"),
    "basic_energy": Description(("Basic",), noun="Energy card"),
    "special_energy": Description(("Special",), noun="Energy card"),
    "rule_box": Description(after=("with a Rule Box",)),
    "ace_spec": Description(("ACE SPEC",)),
    "mega": Description(noun="Mega Evolution Pokémon ex"),
    "stage1": Description(("Stage 1",), noun="Pokémon"),
    "stage2": Description(("Stage 2",), noun="Pokémon"),
    **{tag.lower(): Description(noun=f"Pokémon {tag}") for tag in ("ex", "V", "VMAX", "VSTAR")},
    **{tag: Description((tag.title(),), noun="Pokémon") for tag in ("basic", "evolution", "tera", "radiant")},
    **{tag: Description(noun=f"{tag.title()} card") for tag in ("trainer", "energy", "item", "supporter", "stadium")},
    "tool": Description(noun="Tool card"),
}


class Is(Filter, frozen=True):
    """One of a card's tags."""

    tag: str

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return self.tag in card.tags

    def words(self) -> Description:
        return _TAG_WORDS.get(self.tag) or Description((self.tag.replace("_", " ").title(),))


class OfType(Filter, frozen=True):
    """A Pokémon's type, or a Basic Energy card's. An attached card has each type that it provides."""

    type: EnergyType

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        if pokemon is None:
            return self.type in card.types
        if "energy" in card.tags:
            return any(self.type in unit for unit in provided(use.state, pokemon, card))
        return card is pokemon.card and self.type in (card.types if use.by_print else types_of(use.state, pokemon))

    def words(self) -> Description:
        return Description((self.type.title(),))


class Named(Filter, frozen=True):
    name: str

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return card.name == self.name

    def words(self) -> Description:
        return Description(noun=self.name)


class NameHas(Filter, frozen=True):
    part: str

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return self.part in card.name

    def words(self) -> Description:
        return Description(after=(f'with "{self.part}" in the name',))


class OwnedBy(Filter, frozen=True):
    """A Trainer's Pokémon: `OwnedBy("N")` fits N's Zorua."""

    trainer: str

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return card.name.startswith(f"{self.trainer}'s ") and "pokemon" in card.tags

    def words(self) -> Description:
        return Description((f"{self.trainer}'s",), noun="Pokémon")


class HpAtMost(Filter, frozen=True):
    """By the printed HP, or in play by the maximum HP."""

    hp: int

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return "pokemon" in card.tags and (pokemon.hp if pokemon else card.hp) <= self.hp

    def words(self) -> Description:
        return Description(after=(f"with at most {self.hp} HP",))


class NoRetreatCost(Filter, frozen=True):
    """As printed."""

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return "pokemon" in card.tags and not card.retreat

    def words(self) -> Description:
        return Description(after=("with no Retreat Cost",))


def _keeps(use: Use, pokemon: Pokemon, ability: Move) -> bool:
    knocks_itself_out = ability.script is not None and "knocks_itself_out" in ability.script.exempt
    if knocks_itself_out and on_player(use.state, "no_self_knock_out", pokemon.seat):
        return False
    return has_abilities(use.state, pokemon, ability.name)


class HasAbility(Filter, frozen=True):
    """Any Ability, or the one of this name. In play, one that has been switched off does not count."""

    name: str = ""

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        found = [each for each in card.abilities if self.name in ("", each.name) and each.name != card.name]
        return "pokemon" in card.tags and any(not pokemon or _keeps(use, pokemon, each) for each in found)

    def words(self) -> Description:
        return Description(after=(f"with the Ability {self.name}" if self.name else "with an Ability",))


class HasAttack(Filter, frozen=True):
    name: str

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return any(attack.name == self.name for attack in card.attacks)

    def words(self) -> Description:
        return Description(after=(f"with the attack {self.name}",))


class EvolvedFrom(Filter, frozen=True):
    """A Pokémon in play that lies directly on a card of this name."""

    name: str

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return pokemon is not None and bool(pokemon.under) and pokemon.under[-1].name == self.name

    def words(self) -> Description:
        return Description(after=(f"that evolved from {self.name}",))


class Resists(Filter, frozen=True):
    type: EnergyType

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return any(resistance.type == self.type for resistance in card.resistances)

    def words(self) -> Description:
        return Description(after=(f"with {self.type.title()} Resistance",))


class WeakToOpponent(Filter, frozen=True):
    """A Pokémon in play with Weakness to the opposing Active Pokémon."""

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        other = use.state.sides[1 - pokemon.seat].active if pokemon else None
        return bool(pokemon and other and weakness_of(use.state, pokemon, types_of(use.state, other)) is not None)

    def words(self) -> Description:
        return Description(after=("with Weakness to the opposing Active Pokémon",))


class ThisCard(Filter, frozen=True):
    """The card whose text this is, or a copy of it."""

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return card is use.card and use.kind != "attack"  # An attack that copies a Supporter is not that card.

    def words(self) -> Description:
        return Description(after=("that is this card",))


class Standing(Filter, frozen=True):
    """How a Pokémon in play stands."""

    how: Literal["Active", "Benched", "damaged", "evolved", "other"]

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        if pokemon is None:
            return False
        if self.how == "Active" or self.how == "Benched":
            return (pokemon is use.state.sides[pokemon.seat].active) == (self.how == "Active")
        if self.how == "other":
            return pokemon is not use.pokemon
        return bool(pokemon.damage if self.how == "damaged" else pokemon.under)

    def words(self) -> Description:
        return Description((self.how,))


class Affected(Filter, frozen=True):
    """By this Special Condition, or by any."""

    condition: Condition | None = None

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return pokemon is not None and bool(pokemon.conditions) and self.condition in (None, *pokemon.conditions)

    def words(self) -> Description:
        return Description((self.condition.title(),)) if self.condition else Description((), (_AFFECTED,))


_AFFECTED = "with a Special Condition"


class Holding(Filter, frozen=True):
    """A Pokémon with such a card attached. For Energy of a type, `Holding(FIRE)` will do."""

    only: Filter

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return pokemon is not None and any(self.only.fits(use, held, pokemon) for held in pokemon.attached)

    def words(self) -> Description:
        noun = "Energy" if any(isinstance(word, OfType) for word in self.only.walk()) else "card"
        return Description(after=(f"with any {described(self.only, noun)} attached",))


class EnergyAtMost(Filter, frozen=True):
    units: int

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        return pokemon is not None and len(energy_of(use.state, pokemon)) <= self.units

    def words(self) -> Description:
        return Description(after=(f"with at most {self.units} Energy attached",))


class Where(Filter, frozen=True):
    """Any condition on a Pokémon in play, which it calls `IT`: `THEIRS[Where(HpLeft(IT) <= 50)]`."""

    condition: Value

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        if pokemon is None:
            return False
        about = use.copy()
        about.it = (pokemon,)
        return bool(self.condition.value(about))

    def words(self) -> Description:
        claim = self.condition.claim()
        hp = re.fullmatch(r"the remaining HP of that Pokémon is ([a-z ]+\d+)", claim)
        return Description(after=(f"with {hp[1]} HP left" if hp else f"for which {claim}",))


POKEMON, TRAINER, ENERGY = Is("pokemon"), Is("trainer"), Is("energy")
BASIC, EVOLUTION, STAGE1, STAGE2 = Is("basic"), Is("evolution"), Is("stage1"), Is("stage2")  # Of Pokémon only.
ITEM, SUPPORTER, STADIUM, TOOL = Is("item"), Is("supporter"), Is("stadium"), Is("tool")
BASIC_ENERGY, SPECIAL_ENERGY = Is("basic_energy"), Is("special_energy")
# `V` also fits a VMAX and a VSTAR, and `EX` a Mega Evolution ex.
EX, MEGA, V, VMAX, VSTAR, RADIANT = Is("ex"), Is("mega"), Is("v"), Is("vmax"), Is("vstar"), Is("radiant")
RULE_BOX, ACE_SPEC, TERA, ANCIENT, FUTURE = Is("rule_box"), Is("ace_spec"), Is("tera"), Is("ancient"), Is("future")
GRASS, FIRE, WATER, LIGHTNING = OfType("grass"), OfType("fire"), OfType("water"), OfType("lightning")
PSYCHIC, FIGHTING, DARKNESS, METAL = OfType("psychic"), OfType("fighting"), OfType("darkness"), OfType("metal")
DRAGON, COLORLESS = OfType("dragon"), OfType("colorless")
ACTIVE, BENCHED, DAMAGED, EVOLVED = Standing("Active"), Standing("Benched"), Standing("damaged"), Standing("evolved")
OTHER, THIS = Standing("other"), ThisCard()  # `OTHER` is any Pokémon but the one whose text this is.
