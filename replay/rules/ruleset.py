"""The rules of one era, as values. Each field's `Meta` is the source of its line in the reference."""

from functools import cache
from typing import Annotated, Any, Literal, NamedTuple, get_type_hints

import msgspec
from msgspec import Meta, Struct

from eventstore.values import CardFacts, Condition, Stage
from replay.rules.errata import RESISTANCE_PATTERN, WEAKNESS_PATTERN, Erratum, amend

Number = Annotated[int, Meta(ge=0, le=1000)]
Positive = Annotated[int, Meta(ge=1, le=1000)]
Limit = Number | Literal["any"]
Recovery = Literal["flip", "one_turn"]
CheckupStep = Literal["poisoned", "burned", "asleep", "paralyzed", "frozen"]
WeaknessAmount = Annotated[str, Meta(pattern=f"^({WEAKNESS_PATTERN})$")]
ResistanceAmount = Annotated[str, Meta(pattern=f"^{RESISTANCE_PATTERN}$")]


def _p(number: int, meaning: str) -> Meta:
    """A parameter's number in the reference, and what it means."""
    return Meta(title=f"P{number}", description=meaning)


class Ruleset(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Every parameter of the game.

    unconfirmed: Keys whose value no source confirms for the era. A finding that rests on one is only a warning.
        `damage_stops.attacker` marks a single stop.
    cards: Errata, by the card's name.
    """

    name: str
    description: str = ""

    opening_flip: Annotated[
        Literal["before", "after"], _p(1, "The opening flip comes `before` hands are drawn, or `after` set-up")
    ]
    flip_winner: Annotated[Literal["starts", "chooses"], _p(2, "The flip's winner `starts`, or `chooses` who does")]
    prize_placement: Annotated[
        Literal["top", "picked"], _p(3, "Prize cards come unseen from the `top` of the deck, or are `picked` first")
    ]
    mulligan_bonus: Annotated[Number, _p(4, "The most cards that a mulligan lets the opponent draw")]
    mulligan_bonus_drawn: Annotated[
        Literal["first", "each", "end"],
        _p(5, "The bonus is drawn after the `first` mulligan only, after `each`, or at the `end` of set-up"),
    ]
    first_turn_draw: Annotated[bool, _p(6, "The starting player draws on turn 1")]
    first_turn_attack: Annotated[bool, _p(7, "The starting player may attack on turn 1")]
    first_turn_supporter: Annotated[bool, _p(8, "The starting player may play a Supporter on turn 1")]
    first_turn_trainers: Annotated[bool, _p(9, "The starting player may play other Trainer cards on turn 1")]
    first_turn_retreat: Annotated[bool, _p(10, "The starting player may retreat on turn 1")]
    first_turn_evolution: Annotated[bool, _p(11, "Each player may evolve on their own first turn")]
    supporters_per_turn: Annotated[Limit, _p(12, "Supporters a turn, or `any`")]
    stadiums_per_turn: Annotated[Limit, _p(12, "Stadiums a turn, or `any`")]
    supporter_or_stadium: Annotated[bool, _p(12, "A turn may have a Supporter or a Stadium, but not both")]
    stadium_over_namesake: Annotated[bool, _p(13, "A Stadium may replace one of the same name")]
    tools_are_items: Annotated[
        bool | Literal["n/a"], _p(14, "An effect on Items also reaches Tools; `n/a` where there is no Item class")
    ]
    retreats_per_turn: Annotated[Limit, _p(15, "Retreats a turn, or `any`")]
    bench_size: Annotated[Number, _p(16, "The most Pokémon on a Bench")]
    weakness: Annotated[WeaknessAmount, _p(17, "What Weakness does, such as `x2` or `+20`")]
    resistance: Annotated[ResistanceAmount, _p(17, "What Resistance does, such as `-30`")]
    type_amounts: Annotated[
        Literal["default", "fixed"],
        _p(18, "`default`: a card's own Weakness and Resistance amounts count. `fixed`: the ruleset's always do"),
    ]
    damage_order: Annotated[tuple[Stage, ...], _p(19, "The order of the five damage stages, from `base`")]
    damage_stops: Annotated[tuple[Stage, ...], _p(20, "The stages after which a total of 0 or less is final")]
    poison_counters: Annotated[Number, _p(21, "Damage counters from Poison at each checkup")]
    burn: Annotated[
        Literal["flip", "cure"],
        _p(22, "`flip`: tails puts the counters, and nothing cures. `cure`: counters first, then heads cures"),
    ]
    burn_counters: Annotated[Number, _p(22, "Damage counters from a Burn")]
    sleep: Annotated[
        Recovery, _p(23, "Sleep ends on heads at a checkup (`flip`), or after its owner's next turn (`one_turn`)")
    ]
    confusion_penalty: Annotated[
        Literal["damage", "counters"],
        _p(24, "On tails a Confused attacker takes `damage`, with Weakness and Resistance, or plain `counters`"),
    ]
    confusion_damage: Annotated[Number, Meta(multiple_of=10), _p(24, "The damage from Confusion, at 10 a counter")]
    confused_retreat: Annotated[
        Literal["normal", "flip"], _p(25, "A Confused Pokémon retreats as `normal`, or pays and must `flip` heads")
    ]
    frozen: Annotated[bool, _p(26, "The Special Condition Frozen exists")]
    frozen_attack: Annotated[bool, _p(26, "A Frozen Pokémon may attack")]
    frozen_retreat: Annotated[bool, _p(26, "A Frozen Pokémon may retreat")]
    thaw: Annotated[Recovery, _p(26, "Frozen ends on heads (`flip`), or after its owner's next turn (`one_turn`)")]
    checkup_order: Annotated[tuple[CheckupStep, ...], _p(27, "The order of the Special Conditions at a checkup")]
    deck_out: Annotated[
        Literal["draw", "empty"], _p(28, "A player loses on missing their turn's `draw`, or once their deck is `empty`")
    ]
    double_knockout: Annotated[
        Literal["next", "either"], _p(29, "After a double Knock Out, Prizes go first to the `next` player, or `either`")
    ]
    tie: Annotated[
        Literal["sudden", "tiebreak", "draw"],
        _p(30, "A double win leads to `sudden` death, to a `tiebreak` game won by leading on Prizes, or to a `draw`"),
    ]
    after_knockout: Annotated[
        Literal["replace", "prize", "either"],
        _p(31, "After a Knock Out, first `replace` the Active Pokémon, take the `prize`, or `either`"),
    ]
    deck_size: Annotated[Positive, _p(32, "Cards in a deck")]
    opening_hand: Annotated[Positive, _p(33, "Cards in an opening hand")]
    prizes: Annotated[Positive, _p(34, "Prize cards for each player")]
    energy_per_turn: Annotated[Limit, _p(35, "Energy cards attached from the hand a turn, or `any`")]

    unconfirmed: tuple[str, ...] = ()
    cards: dict[str, Erratum] = {}

    def values(self) -> dict[str, Any]:
        """Everything as JSON-safe values, which is how a match stores its rules."""
        values: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return values

    def amend(self, facts: CardFacts) -> CardFacts:
        """A card's facts with this ruleset's erratum, if it has one."""
        return amend(facts, self.cards) if self.cards else facts

    def recovery(self, condition: Condition) -> Literal["flip", "one_turn", "never"]:
        """How a checkup ends a Special Condition."""
        if condition == "asleep":
            return self.sleep
        if condition == "frozen":
            return self.thaw
        if condition == "burned" and self.burn == "cure":
            return "flip"
        return "one_turn" if condition == "paralyzed" else "never"


class Parameter(NamedTuple):
    """One key of a ruleset. `label` is its number in the reference, such as `P16`, which a few keys share."""

    key: str
    label: str
    meaning: str
    type: Any


@cache
def parameters() -> dict[str, Parameter]:
    """Every parameter, by its key."""
    hints = get_type_hints(Ruleset, include_extras=True)
    metas = ((key, hint, hint.__metadata__[-1]) for key, hint in hints.items() if hasattr(hint, "__metadata__"))
    return {key: Parameter(key, meta.title, meta.description, hint) for key, hint, meta in metas}


class Difference(NamedTuple):
    """A value that two rulesets do not share. An erratum's key is like `cards.Gengar.hp`, and None means as printed."""

    key: str
    before: Any
    after: Any


def differences(before: Ruleset, after: Ruleset) -> list[Difference]:
    """Every parameter and erratum in which two rulesets differ."""
    old, new = _flat(before), _flat(after)
    return [Difference(key, old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)]


def _flat(ruleset: Ruleset) -> dict[str, Any]:
    values = ruleset.values()
    flat = {key: values[key] for key in parameters()}
    for card, erratum in values["cards"].items():
        for table in ("attacks", "abilities"):
            for move, facts in erratum.pop(table, {}).items():
                flat.update((f"cards.{card}.{table}.{move}.{fact}", value) for fact, value in facts.items())
        flat.update((f"cards.{card}.text.{key}", value) for key, value in erratum.pop("text", {}).items())
        flat.update((f"cards.{card}.{fact}", value) for fact, value in erratum.items())
    return flat
