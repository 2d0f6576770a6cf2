"""A bot that builds its board, then makes its best attack. It looks one step ahead."""

from collections.abc import Callable, Sequence
from typing import Any

from eventstore import events as e
from replay.boards.board import Pokemon
from replay.play import effects as fx
from replay.play.bots.appraisal import DECK_RESERVE, Appraisal, hp_left
from replay.play.decisions import TRUSTED_BOTS, Decision, Option

RANK = 100  # The gap between two kinds of action. Within it, scores order the actions of one kind.
# A turn's actions are taken in this order, so that the hand is played out before it is redrawn.
ATTACK, RETREAT, TINKER, REDRAW, EQUIP, ATTACH, FETCH, BENCH, EVOLVE = range(RANK, 10 * RANK, RANK)
NEVER = -1.0  # Worse than doing nothing, which scores 0.

_BENCH_ENOUGH, _HAND_ENOUGH = 4, 8
# The least gain, in points of damage, for which it changes its own Active Pokémon or the opponent's.
_WORTH_SWITCHING, _WORTH_GUSTING = 10, 30
_WORTH_OF_ENERGY = 15
_DISCARD_ALL = fx.Discard("all")


class SensibleBot:
    def choose(self, decision: Decision) -> Option:
        options = decision.options
        if len(options) == 1:
            return options[0]
        if decision.question == "toss":
            return decision.chance.choice(options)
        view = Appraisal(decision)
        if decision.question == "action":
            return _best_action(view, options)
        return max(options, key=lambda option: _SCORES[type(option)](view, option) if option else 0)


TRUSTED_BOTS.add(SensibleBot)


def _best_action(view: Appraisal, options: Sequence[Option]) -> Option:
    best, best_score = options[-1], 0.0  # The last is to do nothing more.
    for option in options:
        ceiling, score_of = _ACTIONS[type(option)]
        if ceiling + RANK > best_score and (score := score_of(view, option)) > best_score:
            best, best_score = option, score
    return best


# A turn's actions


def _bench(view: Appraisal, played: e.PokemonPlayed) -> float:
    return BENCH + (played.hp or 0) / 100 if len(view.side.bench) < _BENCH_ENOUGH else NEVER


def _attach(view: Appraisal, attached: e.CardAttached) -> float:
    card, pokemon = view.cards[attached.card.name], view.find(attached.seat, attached.pokemon)
    if card.provides:
        return ATTACH + view.hunger(pokemon, card.provides)
    return EQUIP + 5 * (pokemon is view.side.active) + len(pokemon.attached)


def _play_stadium(view: Appraisal, played: e.StadiumPlayed) -> float:
    stadium = view.decision.board.stadium
    return NEVER if stadium and stadium.owner == view.seat else EQUIP


def _use_ability(view: Appraisal, used: e.AbilityUsed) -> float:
    return _timing(view, view.decision.card(view.find(used.seat, used.pokemon)).ability(used.name).effects)


def _timing(view: Appraisal, effects: Sequence[fx.Effect]) -> float:
    """When in the turn to use these effects, if at all. The last is what they are for."""
    when = _TIMINGS.get(type(effects[-1]))
    return when(view, effects[-1], effects) if when else TINKER


def _when_to_draw(view: Appraisal, draw: fx.Draw | fx.Redraw, effects: Sequence[fx.Effect]) -> float:
    new_hand = type(draw) is fx.Redraw or effects[0] == _DISCARD_ALL
    wasteful = view.side.hand.count > (draw.count - 2 if new_hand else _HAND_ENOUGH)
    return NEVER if wasteful or view.side.deck.count < draw.count + DECK_RESERVE else REDRAW + draw.count


def _when_to_search(view: Appraisal, search: fx.Search | fx.Bench, effects: Sequence[fx.Effect]) -> float:
    crowded = type(search) is fx.Bench and len(view.side.bench) >= _BENCH_ENOUGH - 1
    return NEVER if crowded or view.side.deck.count < DECK_RESERVE else FETCH


def _when_to_switch(view: Appraisal, switch: fx.Switch, effects: Sequence[fx.Effect]) -> float:
    if switch.to == "your_bench":  # It is free, so it beats any retreat.
        return RETREAT + RANK - 1 if max(map(view.gain_by_switching, view.side.bench)) > _WORTH_SWITCHING else NEVER
    best, active = max(_as_target(view, pokemon) for pokemon in view.other.bench), view.other.active
    return REDRAW + RANK / 2 if active and best > _as_target(view, active) + _WORTH_GUSTING else NEVER


def _when_to_heal(view: Appraisal, heal: fx.Heal, effects: Sequence[fx.Effect]) -> float:
    return TINKER if len(effects) > 1 or any(2 * each.damage >= heal.amount for each in view.side.in_play) else NEVER


def _can_attack(view: Appraisal) -> bool:
    return view.side.active is not None and view.threat(view.side.active) > 0


_TIMINGS: dict[type, Callable[[Appraisal, Any, Sequence[fx.Effect]], float]] = {
    fx.Draw: _when_to_draw,
    fx.Redraw: _when_to_draw,
    fx.Search: _when_to_search,
    fx.Bench: _when_to_search,
    fx.Switch: _when_to_switch,
    fx.Heal: _when_to_heal,
    fx.Flip: lambda view, flip, _: _timing(view, flip.heads or flip.tails),
    fx.SkipStage: lambda *_: EVOLVE + RANK / 2,
    fx.Recover: lambda *_: FETCH,
    fx.Attach: lambda *_: FETCH,
    fx.Boost: lambda view, *_: TINKER if _can_attack(view) else NEVER,
    fx.MoveEnergy: lambda view, *_: NEVER if _can_attack(view) else TINKER,
}


def _as_target(view: Appraisal, target: Pokemon) -> float:
    """What our Active Pokémon's plain attacks would be worth against this one."""
    active, decision = view.side.active, view.decision
    if not active:
        return 0
    units = len(decision.energy(active))
    base = max((each.damage for each in decision.card(active).attacks if len(each.cost) <= units), default=0)
    return view.hurt(target, decision.damage(active, target, base).damage)


def _retreat(view: Appraisal, retreat: e.Retreated) -> float:
    gain = view.gain_by_switching(view.find(retreat.seat, retreat.to_pokemon)) - _WORTH_OF_ENERGY * len(retreat.paid)
    return RETREAT + gain / 100 if gain > _WORTH_SWITCHING else NEVER


def _attack(view: Appraisal, used: e.AttackUsed) -> float:
    attacker = view.find(used.seat, used.pokemon)
    worth = view.attack(attacker, view.decision.card(attacker).attack(used.name))
    return ATTACK + worth / 100 if worth > 0 else NEVER


# The highest rank that each kind of action can have, which spares scoring most of them, and its score.
_ACTIONS: dict[type, tuple[int, Callable[[Appraisal, Any], float]]] = {
    e.Evolved: (EVOLVE, lambda view, event: EVOLVE + len(view.find(event.seat, event.pokemon).attached)),
    e.PokemonPlayed: (BENCH, _bench),
    e.CardAttached: (ATTACH, _attach),
    e.TrainerPlayed: (EVOLVE, lambda view, event: _timing(view, view.cards[event.card.name].effects)),
    e.StadiumPlayed: (EQUIP, _play_stadium),
    e.StadiumUsed: (EVOLVE, lambda view, event: _timing(view, view.cards[event.name].effects)),
    e.AbilityUsed: (EVOLVE, _use_ability),
    e.Retreated: (RETREAT, _retreat),
    e.AttackUsed: (ATTACK, _attack),
    e.TurnEnded: (0, lambda view, event: 0),
    type(None): (0, lambda view, event: 0),
}


# Other choices


def _place(view: Appraisal, played: e.PokemonPlayed) -> float:
    card = view.cards[played.card.name]
    if played.spot == "active":
        return min(card.hp, 120) - 10 * card.retreat - 20 * (card.facts.prizes or 0)
    if len(view.side.bench) >= _BENCH_ENOUGH:
        return NEVER
    evolves = any(view.cards[held.name].evolves_from == card.name for held in view.side.hand.known)
    copies = sum(pokemon.card.name == card.name for pokemon in view.side.in_play)
    return (1 + evolves + min(card.hp, 120) / 200) / (1 + copies)


def _set_aside(view: Appraisal, dealt: e.PrizesDealt) -> float:
    """Prize cards come back one by one, so it picks different cards that no opening hand needs."""
    (card,) = dealt.cards
    return 2 * (view.cards[card.name].category == "trainer") - 2 * view.decision.picked.count(card)


def _move_cards(view: Appraisal, moved: e.CardsMoved) -> float:
    want = view.want(moved.cards[0].name)
    return want if moved.target == "hand" else -want


def _bring_up(view: Appraisal, event: e.Promoted | e.Switched) -> float:
    pokemon = view.find(event.seat, event.pokemon)
    if event.seat != view.seat:
        return _as_target(view, pokemon)
    return view.threat(pokemon) + 10 * len(pokemon.attached) + hp_left(pokemon) / 10


def _harm(view: Appraisal, seat: int, pokemon: int, damage: int) -> float:
    return view.hurt(view.find(seat, pokemon), damage) * (-1 if seat == view.seat else 1)


def _move_counters(view: Appraisal, moved: e.CountersMoved) -> float:
    relief = hp_left(view.find(moved.seat, moved.pokemon)) / 100
    return _harm(view, moved.to_seat, moved.to_pokemon, 10 * moved.count) + relief


def _detach(view: Appraisal, detached: e.CardsDetached) -> float:
    active = view.decision.board.sides[detached.seat].active
    loss = len(view.cards[detached.cards[0].name].provides) + 2 * bool(active and active.id == detached.pokemon)
    return -loss if detached.seat == view.seat else loss


def _move_energy(view: Appraisal, moved: e.AttachmentMoved) -> float:
    giver, taker = view.find(moved.seat, moved.pokemon), view.find(moved.seat, moved.to_pokemon)
    return view.hunger(taker, view.cards[moved.card.name].provides) - 5 * (giver is view.side.active)


_SCORES: dict[type, Callable[[Appraisal, Any], float]] = {
    e.TurnOrderSet: lambda view, event: event.first == view.seat,
    e.PrizesDealt: _set_aside,
    e.PokemonPlayed: _place,
    e.CardsDrawn: lambda view, event: view.want(event.cards[0].name) if event.cards else event.count,
    e.CardsMoved: _move_cards,
    e.CardAttached: _attach,
    e.CardsDetached: _detach,
    e.AttachmentMoved: _move_energy,
    e.Evolved: _ACTIONS[e.Evolved][1],
    e.Promoted: _bring_up,
    e.Switched: _bring_up,
    e.DamageDealt: lambda view, event: _harm(view, event.seat, event.pokemon, event.amount),
    e.CountersPlaced: lambda view, event: _harm(view, event.seat, event.pokemon, 10 * event.count),
    e.CountersMoved: _move_counters,
    e.Healed: lambda view, event: event.amount + len(view.find(event.seat, event.pokemon).attached),
}
