"""What a text does for as long as it is at work: modifiers, triggers, and effects that outlast their use."""

import re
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
from replay.scripts.language.control import Action, announce
from replay.scripts.language.english import OPPONENTS
from replay.scripts.language.filters import Filter, described
from replay.scripts.language.meanings import MOMENTS, OTHER_CARDS, TEXT_KINDS, TOPICS
from replay.scripts.language.selectors import SELF, THEIR_ACTIVE, Pokemons, Selector
from replay.scripts.language.values import Number, Value, Word, more, number, rate, said
from replay.words import listed

THIS_ATTACK = "this attack"  # In `names`, it stands for the attack that makes the effect.
ALL_COLORLESS = -60  # As the amount of `cost`, it leaves no Colorless symbol.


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

    def _parties(self, topic: str) -> dict[str, str]:
        """The words for the other party, in each form that a meaning may ask for."""
        other = described(self.against, OTHER_CARDS.get(topic, "Pokémon"))
        if self.whom().owner_text() == OPPONENTS and not self.own_too:  # "Opposing" would read as the opponent's.
            return {"other": other, "attacks": f"the attacks of your {other}" if self.against else "your attacks"}
        side = "" if self.own_too else "opposing "
        return {"other": other, "attacks": f"the attacks of any {side}{other}" if self.against else f"{side}attacks"}

    def _subject(self, group: str) -> tuple[str, list[str]]:
        """The words for the Pokémon that it is on, and for each condition."""
        on, conditions = self.whom(), [self.when.claim()] if self.when else []
        if on.is_particular and on.only and on.choose is None:
            return replace(on, only=None).text(), [on.claim(), *conditions]
        return on.text() if on.is_particular else f"{group} of {on.text()}", conditions

    def _stacking(self) -> str:
        return " (several of these count as one)" * (not self.stacks)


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
        it, conditions = self._subject("each")
        form, (amount, each) = TOPICS[self.topic], rate(self.amount)
        form = re.sub(r"\{names\|(.*?)\}", "{names}" if self.names else r"\1", form)
        form += " if that would be {n} or less" * (self.topic == "prevent_damage" and self.amount != 1)
        meaning = form.format(
            it=it,
            player=self._player(),
            n=said(amount),
            more="no" if amount == ALL_COLORLESS and self.topic == "cost" else more(amount),
            of=self.of.text() if self.of else "",
            **self._named(),
            **self._parties(self.topic),
        )
        condition = f"as long as {' and '.join(conditions)}, " if conditions else ""
        return f"{condition}{meaning}{each}{', and this card is then discarded' * self.used_up}{self._stacking()}"

    def _player(self) -> str:
        player = {"your": "you", OPPONENTS: "your opponent"}.get(self.on.owner_text(), "a player")
        narrowed = self.on.only and not self.on.is_particular
        return f"{player} with any {described(self.on.only, 'Pokémon')} in play" if narrowed else player

    def _named(self) -> dict[str, str]:
        """The words for its names, in each form that a meaning may ask for."""
        names = [name if name == THIS_ATTACK or not name.islower() else name.title() for name in self.names]
        kinds = listed([TEXT_KINDS.get(name, name) for name in self.names or ("attack",)])
        source = f" of any {described(self.against, 'Pokémon')}" * bool(self.against and self.topic not in OTHER_CARDS)
        return {
            "names": listed(names[:1] if self.topic == "cost_is" else names),
            "cost": f"{listed(names[1:])} Energy" if names[1:] else "no Energy",
            "conditions": f"being {listed(names, 'or')}" if names else "any Special Condition",
            "texts": f"{'opposing ' * (self.names != ('stadium',))}{kinds}{source}",
        }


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
        it, conditions = self._subject("any")
        moment = MOMENTS[self.topic].format(it=it, **self._parties(self.topic))
        condition = f", if {' and '.join(conditions)}" if conditions else ""
        limit = f" ({LIMITS[self.limit]})" * (self.limit != "none")
        return f"when {moment}{condition}, {'you may ' * self.may}{self.do.text()}{limit}{self._stacking()}"


LIMITS: dict[Limit, str] = {
    "turn": "once a turn",
    "name": "once a turn, however many of these you have",
    "game": "once a game",
    "vstar": "as your one VSTAR Power of the game",
    "none": "as often as you like",
}
Span = Literal["this_turn", "their_next_turn", "my_next_turn", "until_it_leaves", "game"]
_SPANS: dict[Span, str] = {
    "this_turn": "during this turn",
    "their_next_turn": "during your opponent's next turn",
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
    """Choose one attack of the opposing Active Pokémon, which it cannot use in your opponent's next turn."""

    def run(self, use: Use) -> None:
        use.done = 0
        if options := [Choice("name", move=attack) for card in THEIR_ACTIVE.cards(use) for attack in card.attacks]:
            attack = ask(use.state, use.seat, "effect", options, use).move
            assert attack
            announce(use, attack.name)
            During("their_next_turn", Modify("no_attack", THEIR_ACTIVE, names=(attack.name,))).run(use)

    def text(self) -> str:
        return "choose an attack of your opponent's Active Pokémon, which it cannot use in your opponent's next turn"


# Effects that many attacks have
REST = During("my_next_turn", Modify("no_attack"))
NO_REPEAT = During("my_next_turn", Modify("no_attack", names=(THIS_ATTACK,)))
TRAP = During("their_next_turn", Modify("no_retreat", THEIR_ACTIVE))
HIDE = During("their_next_turn", Modify("prevent_damage")) >> During("their_next_turn", Modify("prevent_effects"))
