"""A card as the engine plays it, and what the engine asks of the script that stands for a card's text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol

from eventstore.values import CardKind, Face, Seen, TypeEffect

if TYPE_CHECKING:
    from replay.engine.state import Pokemon
    from replay.engine.use import Use

# What kind of text an effect comes from. A `rule` is printed on a Pokémon, but is no Ability.
TextKind = Literal["attack", "ability", "rule", "item", "supporter", "tool", "stadium", "energy"]
# Once in a turn for each Pokémon, once in a turn for all of one name, once in a game, as a VSTAR Power, or at will.
Limit = Literal["turn", "name", "game", "vstar", "none"]
# The rules of the game that a card's text can set aside.
Exemption = Literal[
    "first_turn",  # It may be used on turn 1.
    "from_bench",  # The attack may be used from the Bench.
    "from_hand",  # The Ability is used while its card is in the hand.
    "from_discard",  # The Ability is used while its card is in the discard pile.
    "starts_active",  # It may be the first Active Pokémon, though it is no Basic one.
    "starts_only",  # It comes into play in set-up or not at all.
    "by_effect_only",  # Only another card's effect puts it into play.
    "extra_stadium",  # It may be played after another Stadium in the same turn.
    "two_halves",  # The Stadium is two different cards of one name, which are played together.
    "stays_discarded",  # It cannot go from the discard pile to the hand or the deck.
    "knocks_itself_out",  # Using the Ability Knocks Out its Pokémon, which some cards forbid.
]


class Passive(Protocol):
    """A part of a text that is at work for as long as its card is in play: a `Modifier` or a `Trigger`."""

    @property
    def topic(self) -> str:
        """The question that it changes the answer to, or the moment that it waits for."""

    @property
    def stacks(self) -> bool:
        """Whether several of one name all count."""

    @property
    def own_too(self) -> bool:
        """Whether it also bears on the attacks of the Pokémon's own side."""

    def reaches(self, use: "Use", pokemon: "Pokemon", card: "Card | None", other: "Pokemon | None") -> bool:
        """Whether it bears on a Pokémon now. `card` and `other` are the other party, such as an attacker."""


class Modifier(Passive, Protocol):
    @property
    def names(self) -> tuple[str, ...]:
        """The attacks, types, Special Conditions or kinds of text that it is about."""

    @property
    def used_up(self) -> bool:
        """Whether its card is discarded once it has changed some damage."""

    def size(self, use: "Use") -> int: ...

    def lent(self, use: "Use") -> "Sequence[Card]":
        """The cards whose attacks it lends."""


class Trigger(Passive, Protocol):
    @property
    def may(self) -> bool: ...

    @property
    def limit(self) -> Limit: ...

    def possible(self, use: "Use") -> bool: ...

    def run(self, use: "Use") -> None: ...


class Script(Protocol):
    """One text: an attack's, an Ability's, or that of a Trainer or an Energy card."""

    @property
    def passives(self) -> tuple[Passive, ...]: ...

    @property
    def exempt(self) -> tuple[Exemption, ...]: ...

    @property
    def limit(self) -> Limit: ...

    @property
    def acts(self) -> bool:
        """Whether it has something to carry out, beside its passives."""

    @property
    def hits(self) -> bool:
        """Whether it says itself when and how the attack's printed damage is done."""

    def allowed(self, use: "Use") -> bool:
        """Whether its condition holds."""

    def usable(self, use: "Use") -> bool:
        """Whether it is allowed, its costs can be met, and it would do something."""

    def run(self, use: "Use") -> None: ...

    def provided(self, use: "Use") -> tuple[str, ...]:
        """The units of Energy that its card provides."""

    def text(self) -> str: ...


@dataclass(slots=True, eq=False)
class Move:
    """An attack or an Ability. One with no text has no script.

    printed: The damage as the card shows it, such as `30+`.
    fixed: An erratum has set its damage, which its text then leaves alone.
    """

    name: str
    script: Script | None = None
    cost: tuple[str, ...] = ()
    damage: int = 0
    printed: str = ""
    fixed: bool = False


@dataclass(slots=True, eq=False, repr=False)
class Card:
    """A distinct card. All its copies and reprints are this one object, so equal picks are never told apart.

    label: Its name as in a decklist, with a set and a number where the name is not enough.
    tags: All that a text can call it, such as `pokemon`, `basic`, `fire` and `ex`.
    first_stage: The Basic Pokémon that a Stage 2 grows from.
    units: The Energy that it provides, unless its script decides. A unit lists every type that it can be.
    unscripted: The names of its texts that have no script, and so do nothing.
    in_play, in_piles: A Trainer card that is played as a Pokémon is two objects, each of which names the other.
    """

    name: str
    kind: CardKind | None
    label: str = ""
    printing: str = ""
    tags: frozenset[str] = frozenset()
    types: tuple[str, ...] = ()
    hp: int = 0
    evolves_from: str = ""
    first_stage: str = ""
    prizes: int = 1
    retreat: int = 0
    weaknesses: tuple[TypeEffect, ...] = ()
    resistances: tuple[TypeEffect, ...] = ()
    attacks: tuple[Move, ...] = ()
    abilities: tuple[Move, ...] = ()
    script: Script | None = None
    units: tuple[str, ...] = ()
    unscripted: tuple[str, ...] = ()
    in_play: "Card | None" = None
    in_piles: "Card | None" = None

    # Worked out once, since every turn asks.
    text_kind: TextKind = field(init=False)
    passives: tuple[tuple[Passive, str, TextKind], ...] = field(init=False)
    powers: tuple[Move, ...] = field(init=False)  # The Abilities that a player uses while it is in play.
    pile_powers: tuple[Move, ...] = field(init=False)  # Those that they use while it is not.
    exempt: frozenset[str] = field(init=False)
    faces: dict[Seen, Face] = field(init=False)

    def __post_init__(self) -> None:
        self.label = self.label or self.name
        self.text_kind = _TEXT_KINDS.get(self.kind, "rule")
        scripts = [(move, move.script) for move in self.abilities if move.script]
        granted: TextKind = "tool" if self.kind == "tool" else "ability"
        self.passives = (
            *((passive, move.name, granted) for move, script in scripts for passive in script.passives),
            *((passive, self.name, self.text_kind) for passive in (self.script.passives if self.script else ())),
            *((each, move.name, "rule") for move in self.attacks if move.script for each in move.script.passives),
        )
        acting = [(move, not {"from_hand", "from_discard"}.isdisjoint(s.exempt)) for move, s in scripts if s.acts]
        self.powers = tuple(move for move, from_pile in acting if not from_pile)
        self.pile_powers = tuple(move for move, from_pile in acting if from_pile)
        texts = (self.script, *(move.script for move in (*self.abilities, *self.attacks)))
        self.exempt = frozenset(exemption for script in texts if script for exemption in script.exempt)
        watchers: tuple[Seen, ...] = ("both", "owner", "nobody")
        self.faces = {seen: Face(self.name, seen, printing=self.printing) for seen in watchers}

    def __repr__(self) -> str:
        return f"<{self.label or 'unknown card'}>"


_TEXT_KINDS: dict[CardKind | None, TextKind] = {
    "item": "item", "secret_machine": "item", "supporter": "supporter", "tool": "tool", "stadium": "stadium",
    "basic_energy": "energy", "special_energy": "energy",
}  # fmt: skip

# A card whose face nobody has shown. It fits no description, and cannot be played.
UNKNOWN = Card("", None)


def faces(cards: Sequence[Card], seen: Seen = "both") -> tuple[Face, ...]:
    """The cards as an event names them."""
    return tuple([card.faces[seen] for card in cards if card is not UNKNOWN])
