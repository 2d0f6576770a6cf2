"""The keys of a position's file. `you` are the player to move, after the turn's draw."""

from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct

from eventstore.values import Condition
from replay.engine.cards import Card
from replay.engine.state import Happening
from replay.engine.turns import TURN_LIMIT

CARDS_MAX = 200  # In one pile. No deck is as large.

Amount = Annotated[int, Meta(ge=0, le=CARDS_MAX)]
Pile = Amount | list[str]
Owner = Literal["you", "opponent"]
Used = Literal["supporter", "energy", "retreat", "stadium", "stadium_effect", "attack"]
# The keys that take only certain words.
WORDS = {
    "used": get_args(Used),
    "owner": get_args(Owner),
    "conditions": get_args(Condition),
    "what": get_args(Happening),
}

# Stands for the Pokémon that `knocked_out_last_turn` does not name.
SOME_POKEMON = Card("", "basic", tags=frozenset({"pokemon"}))


class Table(Struct, omit_defaults=True, forbid_unknown_fields=True, kw_only=True):
    pass


class EffectTable(Table, kw_only=True):
    """What an attack, an Ability or a Trainer card has left behind.

    by: The attack or Ability, unless it is the card's own text.
    part: Which of the text's effects it is, counted from 1. By default, all of them.
    attack: The attack that it is about, where the text leaves that open.
    new: It was made in this turn, and so waits for the next.
    """

    card: str
    by: str = ""
    owner: Owner
    part: Amount = 0
    attack: str = ""
    new: bool = False


class HappenedTable(Table, kw_only=True):
    """Something of this turn or the two before it. `amount` is damage, or a number of Prize cards."""

    what: Happening
    turns_ago: Annotated[int, Meta(ge=0, le=2)] = 0
    card: str = ""
    attack: str = ""
    amount: Annotated[int, Meta(ge=0, le=100_000)] = 1


class PokemonTable(Table, kw_only=True):
    """used: Its Abilities that were used in this turn.
    poison: The damage counters that its Poison puts, if an attack has set that.
    """

    card: str
    under: list[str] = []
    attached: list[str] = []
    damage: Annotated[int, Meta(ge=0)] = 0
    conditions: list[Condition] = []
    poison: Amount = 0
    new: bool = False
    used: list[str] = []
    effects: list[EffectTable] = []
    happened: list[HappenedTable] = []


class SideTable(Table, kw_only=True):
    """prizes_taken: By default, those that are missing from a full set.
    used: The Abilities that were used in this turn, of those that work once for all Pokémon of a name.
    spent: What has been used of all that works once in a game.
    """

    prizes: Pile | None = None
    prizes_taken: Amount | None = None
    hand: Pile = 0
    deck: Pile = 20
    discard: Pile = 0
    lost_zone: Pile = 0
    knocked_out_last_turn: bool = False
    used: list[str] = []
    spent: list[str] = []
    active: PokemonTable
    bench: list[PokemonTable] = []
    happened: list[HappenedTable] = []


class StadiumTable(Table, kw_only=True):
    card: str
    owner: Owner


class PositionFile(Table, kw_only=True):
    """ruleset: A built-in one's id, or the values that differ from `standard`.
    effects: Those that are on a player and not on a Pokémon.
    answer: A puzzle's, which is passed over.
    """

    turn: Annotated[int, Meta(ge=1, lt=TURN_LIMIT)] = 6
    ruleset: str | dict[str, Any] = "standard"
    sudden_death: bool = False
    used: list[Used] = []
    stadium: StadiumTable | None = None
    effects: list[EffectTable] = []
    you: SideTable
    opponent: SideTable
    answer: dict[str, Any] = {}
