"""One whole text of a card, and the three functions that scripts are written with."""

from functools import cached_property, reduce
from operator import rshift
from typing import Literal

from replay.engine.cards import Exemption, Limit
from replay.engine.energy import EVERY_TYPE as EVERY_TYPE
from replay.engine.use import Use
from replay.scripts.language.control import Action, Do
from replay.scripts.language.english import sentence
from replay.scripts.language.harm import CopyAttack, Hit
from replay.scripts.language.passives import LIMITS, Modify, When
from replay.scripts.language.selectors import HAND
from replay.scripts.language.values import Value, Word
from replay.words import listed


class Provides(Word, frozen=True):
    """The Energy of a Special Energy card. Of several, the last whose condition holds counts.

    type: One type, `EVERY_TYPE`, or several with spaces between for a unit that can be any of them.
    """

    type: str
    units: int = 1
    when: Value | None = None

    def text(self) -> str:
        kind = f"{listed(self.type.title().split(), 'or')} Energy"
        energy = f"{self.units} {'Energy of any type' if self.type == EVERY_TYPE else kind}"
        return (
            f"if {self.when.claim()}, this card provides {energy} instead"
            if self.when
            else f"this card provides {energy}"
        )


class AsPokemon(Word, frozen=True):
    """A Trainer card that is played as a Basic Colorless Pokémon. Its player may discard it from play in their turn."""

    hp: int
    prizes: int = 1

    def text(self) -> str:
        worth = "" if self.prizes else ", worth no Prize card"
        return f"it is played as a Basic Colorless Pokémon of {self.hp} HP{worth}, which you may discard in your turn"


class Grants(Word, frozen=True):
    """A power that a Trainer card gives: to its holder, or with `from_discard`, to its player."""

    power: "Script"

    def text(self) -> str:
        return f"this card gives the power {self.power.name}: [{self.power.text()}]"


_EXEMPTIONS: dict[Exemption, str] = {
    "first_turn": "it may be used in the first turn of the game",
    "from_bench": "it may be used from the Bench",
    "from_hand": "it is used from the hand",
    "from_discard": "it is used from the discard pile",
    "starts_active": "it may be put in the Active Spot in set-up",
    "starts_only": "it comes into play only in set-up",
    "by_effect_only": "only another card's effect puts it into play",
    "extra_stadium": "it may be played after another Stadium in a turn",
    "two_halves": "it is played together with its other half",
    "knocks_itself_out": "it counts as Knocking Out its own Pokémon",
    "stays_discarded": "it cannot go from the discard pile to the hand or the deck",
}


class Script(Word, frozen=True, dict=True):
    """What one wording does, on whichever cards have it.

    name: One attack, Ability or card that has the wording.
    fingerprint: Of the wording that it was written from.
    when: What must hold for it to be used. For an Energy card, to be attached, and to stay so. For a Stadium with no
        action, to be played.
    """

    kind: Literal["attack", "ability", "card"]
    name: str
    fingerprint: str
    do: Action | None = None
    passives: tuple[Modify | When, ...] = ()
    others: tuple[Provides | AsPokemon | Grants, ...] = ()
    when: Value | None = None
    limit: Limit = "none"
    exempt: tuple[Exemption, ...] = ()

    @cached_property
    def acts(self) -> bool:
        return self.do is not None

    @cached_property
    def hits(self) -> bool:
        return any(isinstance(word, Hit | CopyAttack) for word in self.walk())

    def allowed(self, use: Use) -> bool:
        return not self.when or bool(self.when.value(use))

    def usable(self, use: Use) -> bool:
        return self.do is not None and (not self.when or bool(self.when.value(use))) and self.do.possible(use)

    def run(self, use: Use) -> None:
        if self.do:
            self.do.run(use)

    def provided(self, use: Use) -> tuple[str, ...]:
        for part in reversed(self.others):
            if isinstance(part, Provides) and (not part.when or part.when.value(use)):
                return (part.type,) * part.units
        return ()

    def text(self) -> str:
        return self.text_on(None)

    def text_on(self, card_kind: str | None) -> str:
        """Its description on a card of this kind, since a Stadium's action is for both players."""
        clauses = [_EXEMPTIONS[each] for each in self.exempt if each != "knocks_itself_out"]
        if self.when:
            besides = " (this card is not counted)" * (self.kind == "card" and HAND in self.when.walk())
            clauses += [f"use this only if {self.when.claim()}{besides}"]
        clauses += [part.text() for part in (*self.others, *self.passives)]
        if self.kind == "ability" and any(part.topic == "no_abilities" for part in self.passives):
            clauses += ["this stops no Ability of its own name"]
        if self.do:
            first, *rest = self.do.clauses() if isinstance(self.do, Do) else [self.do.text()]
            if card_kind == "stadium":
                first = f"each player may use this once in their turn: {first}"
            elif self.kind == "ability" or self.limit != "none":
                first = f"{LIMITS[self.limit]}: {first}"
            clauses += [first, *rest]
        if self.kind == "card" and not clauses:  # A Tool may have only an attack, which is among its facts.
            clauses = ["this Pokémon can use the attack on this card"]
        return " ".join(map(sentence, clauses))


Part = Action | Modify | When | Provides | AsPokemon | Grants


def script_of(
    kind: Literal["attack", "ability", "card"],
    name: str,
    fingerprint: str,
    parts: tuple[Part, ...],
    when: Value | None,
    limit: Limit,
    exempt: tuple[Exemption, ...],
) -> Script:
    actions = [part for part in parts if isinstance(part, Action)]
    passives = tuple(part for part in parts if isinstance(part, Modify | When))
    others = tuple(part for part in parts if isinstance(part, Provides | AsPokemon | Grants))
    do = reduce(rshift, actions) if actions else None
    return Script(kind, name, fingerprint, do, passives, others, when, limit, exempt)


def attack(
    name: str,
    fingerprint: str,
    *steps: Action | Modify,
    when: Value | None = None,
    limit: Limit = "none",
    exempt: tuple[Exemption, ...] = (),
) -> Script:
    """An attack's text. The printed damage comes before the steps, unless they have a `Hit`.

    A modifier among them, such as one on the attack's own cost, is at work while its Pokémon is in play.
    """
    return script_of("attack", name, fingerprint, steps, when, limit, exempt)


def ability(
    name: str,
    fingerprint: str,
    *parts: Action | Modify | When,
    when: Value | None = None,
    limit: Limit = "turn",
    exempt: tuple[Exemption, ...] = (),
) -> Script:
    """An Ability. `when` and `limit` are for its actions, which a player uses. Each passive has its own."""
    return script_of("ability", name, fingerprint, parts, when, limit, exempt)


def card(
    name: str, fingerprint: str, *parts: Part, when: Value | None = None, exempt: tuple[Exemption, ...] = ()
) -> Script:
    """A Trainer or a Special Energy card. A Stadium's actions are what each player may do once in their turn."""
    return script_of("card", name, fingerprint, parts, when, "none", exempt)
