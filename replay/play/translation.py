"""Turning a card of a TOML file, as the practice cards are, into a card with scripts that the engine plays."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, reduce
from operator import and_
from typing import get_args

import msgspec
from msgspec.structs import replace

from eventstore.values import Condition
from replay.engine import cards as engine
from replay.engine.modifiers import Topic
from replay.engine.team import can_get
from replay.engine.use import Use
from replay.play import effects as fx
from replay.play.cards import Ability, Attack, Card, Passive, Per
from replay.play.effects.base import Target, Wanted
from replay.released.effects import OwnEffect
from replay.rules.errata import EnergyType
from replay.scripts import language as w

_EFFECTS = frozenset(get_args(fx.Effect))
_TARGETS: dict[Target, w.Pokemons] = {
    "self": w.SELF,
    "your_active": w.MY_ACTIVE,
    "your_bench": w.MY_BENCH,
    "your_pokemon": w.MINE,
    "opponent_active": w.THEIR_ACTIVE,
    "opponent_bench": w.THEIR_BENCH,
    "opponent_pokemon": w.THEIRS,
}
_COUNTED: dict[Per, w.Value] = {
    "heads": w.HEADS,
    "energy": w.Energy(w.SELF),
    "counter": w.Counters(w.SELF),
    "benched": w.MY_BENCH,
    "opponent_energy": w.Energy(w.THEIR_ACTIVE),
    "opponent_counter": w.Counters(w.THEIR_ACTIVE),
    "opponent_condition": w.Conditions(w.THEIR_ACTIVE),
}
_ITEM_LOCK = w.During("their_next_turn", w.Modify("no_play", w.THEIRS, against=w.ITEM))


def translate(card: Card, pool: Mapping[str, Card], *, wakes_thorns: bool = True) -> engine.Card:
    """The engine's card. Equal cards give one object.

    pool: Has the card that it evolves from.
    wakes_thorns: Damage that an attack deals through an effect sets off thorns. In the first engine it did not.
    """
    middle = pool.get(card.evolves_from) if card.kind == "stage2" else None
    first_stage = middle.evolves_from if middle else ""
    if any(type(effect) not in _EFFECTS for effect in effects_of(card)):
        return _card(card, first_stage, wakes_thorns)
    return _card_in(msgspec.json.encode(card), first_stage, wakes_thorns)


def effects_of(card: Card) -> Iterator[fx.Effect]:
    parts: tuple[Card | Attack | Ability, ...] = (card, *card.attacks, *card.abilities)
    return fx.flattened([effect for part in parts for effect in part.effects])


def strikes_thorns(cards: Sequence[Card]) -> bool:
    """Whether an effect of one of these cards can deal damage that the thorns of another would answer."""
    passives = (part.passive for card in cards for part in (card, *card.abilities))  # type: ignore[attr-defined]
    return any(passive and passive.thorns for passive in passives) and any(
        isinstance(effect, fx.Strike) and effect.to in ("opponent_active", "opponent_pokemon")
        for card in cards
        for effect in effects_of(card)
    )


@lru_cache(maxsize=4096)
def _card_in(encoded: bytes, first_stage: str, wakes_thorns: bool) -> engine.Card:
    """A card has no hash, but its JSON has."""
    return _card(msgspec.json.decode(encoded, type=Card), first_stage, wakes_thorns)


def _card(card: Card, first_stage: str, wakes_thorns: bool) -> engine.Card:
    facts, holder = card.facts, w.IN_PLAY if card.kind == "stadium" else w.SELF
    parts = [*_steps(card.effects, with_costs=True), *_passives(card.passive, holder)]
    return engine.Card(
        card.name,
        card.kind,
        tags=frozenset([card.category, card.kind, *["evolution"] * bool(card.evolves_from)]),
        types=card.types,
        hp=card.hp,
        evolves_from=card.evolves_from,
        first_stage=first_stage,
        prizes=facts.prizes or 0,
        retreat=card.retreat,
        weaknesses=facts.weaknesses or (),
        resistances=facts.resistances or (),
        attacks=tuple(_attack(attack, wakes_thorns) for attack in card.attacks),
        abilities=tuple(map(_ability, card.abilities)),
        script=w.card(card.name, "", *parts) if parts else None,
        units=card.provides,
    )


def _attack(attack: Attack, wakes_thorns: bool) -> engine.Move:
    steps: list[w.Action] = []
    if bonus := attack.bonus:
        steps += [w.FlipCoins(bonus.coins)] * (bonus.per == "heads")
        steps.append(w.Hit(plus=bonus.amount * _COUNTED[bonus.per]))
    effects = _steps(attack.effects, with_costs=False)
    steps += effects if wakes_thorns else map(_past_thorns, effects)
    steps += [_ITEM_LOCK] * attack.locks_items
    script = w.attack(attack.name, "", *steps) if steps else None
    return engine.Move(attack.name, script, attack.cost, attack.damage, attack.printed_damage)


def _ability(ability: Ability) -> engine.Move:
    needs = [w.Energy(w.SELF, None if each == "colorless" else each) >= n for each, n in Counter(ability.cost).items()]
    paid = reduce(and_, needs, w.Energy(w.SELF) >= len(ability.cost)) if needs else None
    own = ability.passive and replace(ability.passive, only=None)  # It is about its own Pokémon, whatever that is.
    parts = [*_steps(ability.effects, with_costs=True), *_passives(own, w.SELF)]
    return engine.Move(ability.name, w.ability(ability.name, "", *parts, when=paid))


def _passives(passive: Passive | None, on: w.Pokemons) -> Iterator[w.Modify | w.When]:
    if not passive:
        return
    if only := passive.only:
        on = on[w.Is(only) if only in ("basic", "stage1", "stage2") else w.OfType(only)]
    amounts = passive.hp, passive.retreat, passive.deals, passive.opponent_deals, passive.takes
    for topic, amount in zip(NUMBER_TOPICS, amounts, strict=True):
        if amount:
            yield w.Modify(topic, on, amount)
    if passive.thorns:
        yield w.When("damaged", on[w.ACTIVE], _Thorns(passive.thorns, w.ATTACKER), limit="turn")


# The engine's topics for the first five fields of a `Passive`.
NUMBER_TOPICS: tuple[Topic, ...] = ("hp", "retreat", "deals", "dealt", "takes")


def _steps(effects: Sequence[fx.Effect], *, with_costs: bool) -> list[w.Action]:
    """An attack has no costs: it does as much of each effect as it can."""
    steps = []
    for effect in effects:
        action = _action(effect, with_costs) if type(effect) in _EFFECTS else OwnEffect(effect, _action)
        steps.append(w.Cost(action) if with_costs and effect.is_cost else action)
    return steps


def _branch(effects: Sequence[fx.Effect], *, with_costs: bool) -> w.Action | None:
    return reduce(w.Action.__rshift__, _steps(effects, with_costs=with_costs)) if effects else None


def _action(effect: fx.Effect, with_costs: bool = False) -> w.Action:
    match effect:
        case fx.Draw(count):
            return w.Draw(count)
        case fx.Discard(count):
            return w.Discard(w.HAND, w.ALL if count == "all" else count)
        case fx.Redraw(count, both):
            put_back, draw = w.SHUFFLE_HAND_IN >> w.Shuffle(), w.Draw(count)
            return w.EachPlayer(put_back) >> w.EachPlayer(draw) if both else put_back >> draw
        case fx.Search(what, count, of_type):
            return w.Move(_among(w.DECK, what, of_type), w.UpTo(count, 0)) >> w.Shuffle()
        case fx.Bench(count, of_type):
            return w.Bench(_among(w.DECK, "basic", of_type), w.UpTo(count, 0)) >> w.Shuffle()
        case fx.Recover(what, count, of_type):
            return _FreeSpentCards() >> w.Move(_among(w.DISCARD, what, of_type), w.UpTo(count, 1))
        case fx.Mill(count):
            return w.Mill(count, theirs=True)
        case fx.Attach(source, to, count, of_type):
            attach = w.Attach(_among(w.Pile(source), "basic_energy", of_type), w.UpTo(count, 1), _TARGETS[to])
            return {"hand": attach, "deck": attach >> w.Shuffle(), "discard": _FreeSpentCards() >> attach}[source]
        case fx.DiscardEnergy(on, count):
            return w.Detach(_TARGETS[on], count, units=False)
        case fx.MoveEnergy():
            return w.MoveEnergy(w.MINE, w.MINE, only=w.BASIC_ENERGY)
        case fx.Switch(to):
            return w.Switch(_TARGETS[to])
        case fx.SkipStage():
            return w.Evolve(w.HAND[w.STAGE2], w.MINE, skip_stage=True, waits=True)
        case fx.Strike(amount, to, each):
            return w.Damage(amount, _whom(to, each))
        case fx.Counters(count, to, each):
            return w.PutCounters(count, _whom(to, each))
        case fx.MoveCounters(count, source, to):
            return w.MoveCounters(count, _TARGETS[source], _TARGETS[to])
        case fx.Heal(amount, on, each):
            return w.Heal(amount, _whom(on, each))
        case fx.Afflict(condition, on):
            afflict = w.Afflict(condition, _TARGETS[on])
            return afflict >> _EvenIfAfflicted(condition, _TARGETS[on]) if with_costs else afflict
        case fx.Cure():
            return w.Cure(w.MY_ACTIVE)
        case fx.Boost(amount):
            return w.During("this_turn", w.Modify("deals", w.MINE, amount))
        case fx.Flip(heads, tails):
            won, lost = _branch(heads, with_costs=with_costs), _branch(tails, with_costs=with_costs and not heads)
            return w.Flip(won, _Unhoped(lost) if with_costs and won and lost else lost)


def _whom(target: Target, each: bool) -> w.Pokemons:
    return _TARGETS[target] if each or _TARGETS[target].is_particular else w.One(_TARGETS[target])


def _among(pile: w.Pile, wanted: Wanted, of_type: EnergyType | None) -> w.Pile:
    pile = pile if wanted == "card" else pile[w.Is(wanted)]
    return pile[w.OfType(of_type)] if of_type else pile


# Where a card file's words mean something other than the language's


class _FreeSpentCards(w.Action, frozen=True):
    """An effect can take from the discard pile the card that is being played, and those that paid for it."""

    def possible(self, use: Use) -> bool:
        return False

    def run(self, use: Use) -> None:
        use.spent = ()

    def text(self) -> str:
        return "count the cards just discarded as part of the discard pile"


class _EvenIfAfflicted(w.Action, frozen=True):
    """A card may be used to give a Special Condition that the Pokémon has already."""

    condition: Condition
    on: w.Pokemons

    def possible(self, use: Use) -> bool:
        return any(can_get(use.state, pokemon, self.condition) for pokemon in self.on.all(use))

    def run(self, use: Use) -> None:
        pass

    def text(self) -> str:
        return "do so even if it is already"


class _Unhoped(w.Action, frozen=True):
    """A card is used for what it does on heads. What it does on tails is neither a reason to use it nor a cost."""

    do: w.Action

    def possible(self, use: Use) -> bool:
        return False

    def run(self, use: Use) -> None:
        self.do.run(use)

    def text(self) -> str:
        return self.do.text()


class _Thorns(w.PutCounters, frozen=True):
    """A Knock Out by thorns is credited to their own name, even where they are an Ability."""

    def run(self, use: Use) -> None:
        use.kind = "rule"
        super().run(use)


class _PastThorns(w.Action, frozen=True):
    do: w.Action

    def run(self, use: Use) -> None:
        answers = use.afterwards
        self.do.run(use)
        use.afterwards = answers

    def text(self) -> str:
        return self.do.text()


def _past_thorns(action: w.Action) -> w.Action:
    return _PastThorns(action) if any(isinstance(word, w.Damage) for word in action.walk()) else action
