"""What a text does for as long as it is at work: modifiers, triggers, and effects that outlast their use."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from replay.engine.cards import Card, Limit
from replay.engine.choices import Choice, ask
from replay.engine.damage import is_spared
from replay.engine.modifiers import Topic
from replay.engine.state import LastingEffect, Pokemon
from replay.engine.triggers import Moment
from replay.engine.use import Use
from replay.scripts.language.control import Action, announce, grouped
from replay.scripts.language.filters import Filter, described
from replay.scripts.language.selectors import SELF, THEIR_ACTIVE, Pokemons, Selector
from replay.scripts.language.values import Number, Value, Word, number, said

# What each topic means for the Pokémon that a modifier is `on`: {n} is its amount, {names} its names, and {other} the
# other party, which `against` narrows. One that is about a player holds while it reaches any of their Pokémon.
TOPICS: dict[Topic, str] = {
    "hp": "HP changes by {n}",
    "types": "the type is {names}",
    "retreat": "the Retreat Cost changes by {n}",
    "free_retreat": "there is no Retreat Cost",
    "no_retreat": "no retreating",
    "bench_size": "the owner's Bench holds {n}",
    "tool_slots": "up to {n} Tools may be attached",
    "no_attack": "no using {names or any attack}",
    "cost": "the Colorless cost of {names or each attack} changes by {n}",
    "any_cost": "each attack costs {n} less Energy, of any type",
    "cost_is": "the attack and its new cost are: {names or every attack, for nothing}",  # ("Trifrost", "colorless")
    "lent_attacks": "the attacks of {of} can be used too, for their cost",
    "attack_twice": "an attack of its own may be used twice in a turn",
    "attack_first_turn": "attacks may be used on turn 1",
    "deals": "the damage of {names or attacks} to an opposing Active {other} changes by {n}, before Weakness",
    "deals_to_any": "the damage of {names or attacks} to any opposing {other} changes by {n}, before Weakness",
    "dealt": "in the Active Spot, damage from an opposing {other} changes by {n}, before Weakness",
    "takes": "damage from the attacks of an opposing {other} changes by {n}, after Weakness",
    "prevent_damage": "damage from the attacks of an opposing {other} is prevented",  # With an amount: up to that.
    "ignores_effects": "its attacks' damage ignores effects on the opposing Active Pokémon",
    "no_weakness": "there is no Weakness",
    "weakness_is": "the Weakness is {names}",
    "prevent_effects": "the effects of any opposing {names or attack} of a {other} are prevented",  # Kinds of text.
    "prevent_counters": "damage counters from any opposing {names or attack} of a {other} are prevented",
    "counters_stay": "damage counters cannot be moved off",
    "no_healing": "no healing",
    "stays_out_of_hand": "neither it nor its cards can be put into the hand",
    "stays_in_discard": "the owner's Abilities and Trainer cards cannot take cards from the discard pile to the hand",
    "immune": "it recovers from, and cannot get, {names or any Special Condition}",
    "keeps_conditions": "it stays {names} when it evolves or devolves",
    "poison": "Poison puts {n} more damage counters",
    "burn": "a Burn puts {n} more damage counters",
    "lost_when_knocked_out": "its Pokémon cards go to the Lost Zone when it is Knocked Out",
    "returns_when_felled": "its Pokémon cards go to the hand when an opposing attack's damage Knocks it Out",
    "no_abilities": "no Abilities, except namesakes of this one",
    "no_self_knock_out": "no Abilities that Knock Out their own Pokémon",
    "no_tools": "attached Tools do nothing",
    "plain_energy": "each Special Energy provides 1 Colorless and does nothing else",
    "more_energy": "each attached {other} provides {n} of its Energy",
    "base_damage": "the printed damage of {names} is {n}",
    "weakness_times": "Weakness multiplies by {n}",
    "healing_times": "healing is multiplied by {n}",
    "reflip": "once a turn, the coins of an attack may all be flipped again",
    "keeps_deck": "no opposing {names} can discard from the owner's deck",
    "keeps_attached": "no opposing {names} can discard an attached {other}",
    "prevent_big_damage": "damage from the attacks of an opposing {other} is prevented, if it is at least {n}",
    "confusion": "its present Confusion puts {n} damage counters",
    "coins_are_tails": "each coin that the owner flips counts as tails",
    "no_play": "the owner cannot play any {other} from the hand",
    "no_energy": "no {other} can be attached from the hand",
    "evolves_at_once": "it may evolve into a {other} in the turn that it was played",
    "evolves_first_turn": "it may evolve into a {other} in the owner's first turn",
    "evolves_as": "it may evolve into any {other} from the hand that evolves from {names}",
}
_ABOUT_CARDS = ("more_energy", "keeps_attached", "no_play", "no_energy", "energy_attached", "playing")

# When each moment comes for the Pokémon that a trigger is `on`, which its action calls `IT`.
MOMENTS: dict[Moment, str] = {
    "played": "is played from the hand onto the Bench",
    "benched": "is put onto the Bench in its owner's turn",
    "benched_from_hand": "is put from the hand onto the Bench in its owner's turn",
    "evolved": "has just been evolved from the hand",
    "energy_attached": "gets an Energy {other} from the hand",
    "this_attached": "gets this card from the hand",
    "this_discarded": "has had this card discarded by its own attack",
    "became_active": "goes from the Bench to the Active Spot in its owner's turn",
    "left_active": "goes from the Active Spot to the Bench in its owner's turn",
    "attacking": "tries to attack",
    "would_be_damaged": "would be damaged by the attack of an opposing {other}",
    "damaged": "has been damaged by the attack of an opposing {other}",  # Even if it is Knocked Out.
    "would_be_knocked_out": "would be Knocked Out by the damage of an opposing {other}",
    "knocked_out": "is Knocked Out",
    "felled": "is Knocked Out by the damage of an opposing {other}",
    "end_of_turn": "is in play at the end of its owner's turn",
    "checkup": "is in play at a Checkup",
    "retreating": "tries to retreat",
    "playing": "is Active while its owner tries to play a Trainer {other}, which is discarded if that is prevented",
    "milled": "is discarded from the deck by the opponent's attack, Ability, Item or Supporter, in their turn",
    "taken_as_prize": "is taken as a face-down Prize card in its owner's turn",
}

THIS_ATTACK = "this attack"  # In `names`, it stands for the attack that makes the effect.


class Passive(Word, frozen=True, kw_only=True):
    """against: What the other party must be: the attacker, the target or the card.
    when: A further condition, in which `IT` is the Pokémon concerned.
    stacks: False where several of one name count once.
    own_too: The attacks of the Pokémon's own side count too.
    """

    against: Filter | None = None
    when: Value | None = None
    stacks: bool = True
    own_too: bool = False

    def whom(self) -> Pokemons:
        raise NotImplementedError

    def reaches(self, use: Use, pokemon: Pokemon, card: Card | None, other: Pokemon | None) -> bool:
        if not (self.whom().has(use, pokemon) if use.bound is None else pokemon is use.bound):
            return False
        if self.against and not (card and self.against.fits(use, card, other)):
            return False
        use.it = (pokemon,)
        return not self.when or bool(self.when.value(use))

    def _other(self, topic: str) -> str:
        return described(self.against, "card" if topic in _ABOUT_CARDS else "Pokémon")

    def _provisos(self) -> str:
        condition = f", if {self.when.claim()}" if self.when else ""
        return " (or one of its own side)" * self.own_too + condition + " (several count once)" * (not self.stacks)


class Modify(Passive, frozen=True):
    """Change the answer to one of the engine's questions. `TOPICS` says what each means.

    used_up: With `takes`, its card is discarded once it has changed some damage.
    """

    topic: Topic
    on: Pokemons = SELF
    amount: Number = 1
    names: tuple[str, ...] = ()
    of: Selector | None = None
    used_up: bool = False

    def whom(self) -> Pokemons:
        return self.on

    def size(self, use: Use) -> int:
        return number(self.amount, use)

    def lent(self, use: Use) -> Sequence[Card]:
        return self.of.cards(use) if self.of else ()

    def text(self) -> str:
        form = TOPICS[self.topic]
        if "{names or " in form:
            before, _, rest = form.partition("{names or ")
            default, _, after = rest.partition("}")
            form = f"{before}{'{names}' if self.names else default}{after}"
        if self.topic == "prevent_damage" and self.amount != 1:
            form += ", if it is at most {n}"
        of, names = self.of.text() if self.of else "", ", ".join(self.names)
        meaning = form.format(n=said(self.amount), names=names, other=self._other(self.topic), of=of)
        spent = ", and this card is then discarded" * self.used_up
        return f"for {self.on.each_text()}, {meaning}{self._provisos()}{spent}"


class When(Passive, frozen=True):
    """Do something at a moment. `MOMENTS` says when each comes. `ATTACKER` is the Pokémon that attacked."""

    topic: Moment
    on: Pokemons
    do: Action
    may: bool = False
    limit: Limit = "none"

    def whom(self) -> Pokemons:
        return self.on

    def possible(self, use: Use) -> bool:
        return self.do.possible(use)

    def run(self, use: Use) -> None:
        self.do.run(use)

    def text(self) -> str:
        whom = self.on.text() if self.on.is_particular else f"any of {self.on.text()}"
        moment = MOMENTS[self.topic].format(other=self._other(self.topic))
        doing = f"{'you may ' * self.may}{grouped(self.do)}{LIMITS[self.limit]}"
        return f"when {whom} {moment}{self._provisos()}: {doing}"


LIMITS: dict[Limit, str] = {
    "turn": " (once a turn)",
    "name": " (once a turn for all of this name)",
    "game": " (once a game)",
    "vstar": " (as your one VSTAR Power of the game)",
    "none": "",
}
Span = Literal["this_turn", "their_next_turn", "my_next_turn", "until_it_leaves", "game"]
_SPANS: dict[Span, str] = {
    "this_turn": "during this turn",
    "their_next_turn": "during the opponent's next turn",
    "my_next_turn": "during your next turn",
    "until_it_leaves": "until it leaves the Active Spot",
    "game": "for the rest of the game",
}


class During(Action, frozen=True):
    """Leave a passive behind.

    If it is `on` particular Pokémon (`SELF`, `IT`, an Active one, or `One(…)`), it is put on those that are meant now,
    can be prevented, and if it is an attack's, ends when they evolve or leave the Active Spot. Otherwise it is on the
    player, and reaches whichever Pokémon fit it later: write `THEIRS[ACTIVE]` for whoever is Active then.
    """

    span: Span
    passive: Modify | When
    while_active: bool = False  # It also ends when this Pokémon leaves the Active Spot.

    def run(self, use: Use) -> None:
        state, passive = use.state, self.passive
        if isinstance(passive, Modify) and THIS_ATTACK in passive.names and use.attack:
            passive = replace(passive, names=(use.attack.name,))
        waits_for = {"their_next_turn": 1 - use.seat, "my_next_turn": use.seat}.get(self.span)
        ends = self.span.endswith("turn")
        ids = [0]
        if passive.on.is_particular:
            targets = passive.on.targets(use, lambda each: Choice("pick", pokemon=each, action=self))
            ids = [pokemon.id for pokemon in targets if not is_spared(use, pokemon)]
        for each in ids:
            lasts_with = use.pokemon.id if self.while_active and use.pokemon else each
            effect = LastingEffect(passive, use.seat, use.card, use.cause, use.kind, each, waits_for, ends, lasts_with)
            state.effects += (effect,)
        state.index, state.unsettled, use.done = None, True, len(ids)

    def text(self) -> str:
        proviso = " and while this Pokémon stays Active" * self.while_active
        return f"{_SPANS[self.span]}{proviso}, {self.passive.text()}"


class BarAttack(Action, frozen=True):
    """Choose one attack of the opposing Active Pokémon, which it cannot use in the opponent's next turn."""

    def run(self, use: Use) -> None:
        use.done = 0
        if options := [Choice("name", move=attack) for card in THEIR_ACTIVE.cards(use) for attack in card.attacks]:
            attack = ask(use.state, use.seat, "effect", options, use).move
            assert attack
            announce(use, attack.name)
            During("their_next_turn", Modify("no_attack", THEIR_ACTIVE, names=(attack.name,))).run(use)

    def text(self) -> str:
        return "choose an attack of the opponent's Active Pokémon, which it cannot use in the opponent's next turn"


# Effects that many attacks have
REST = During("my_next_turn", Modify("no_attack"))
NO_REPEAT = During("my_next_turn", Modify("no_attack", names=(THIS_ATTACK,)))
TRAP = During("their_next_turn", Modify("no_retreat", THEIR_ACTIVE))
HIDE = During("their_next_turn", Modify("prevent_damage")) >> During("their_next_turn", Modify("prevent_effects"))
