"""A bot that builds its board, then makes its best attack. It looks one step ahead."""

from collections.abc import Callable, Sequence
from typing import Any

from eventstore import events as e
from replay.board import Pokemon
from replay.play import effects as fx
from replay.play.bots.appraisal import Appraisal, hp_left
from replay.play.decisions import Decision, Option

# A turn's actions are taken in this order, so that the hand is played out before it is redrawn.
EVOLVE, BENCH, FETCH, ATTACH, EQUIP, REDRAW, TINKER, RETREAT, ATTACK = range(900, 0, -100)
NEVER = -1.0  # Worse than doing nothing, which scores 0.
_DECK_RESERVE = 10  # It draws no extra cards below this.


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


def _best_action(view: Appraisal, options: Sequence[Option]) -> Option:
    best, best_score = options[-1], 0.0
    for option in options:
        ceiling, score_of = _ACTIONS[type(option)]
        if ceiling + 100 > best_score and (score := score_of(view, option)) > best_score:
            best, best_score = option, score
    return best


# A turn's actions


def _bench(view: Appraisal, played: e.PokemonPlayed) -> float:
    return BENCH + (played.hp or 0) / 100 if len(view.side.bench) < 4 else NEVER


def _attach(view: Appraisal, attached: e.CardAttached) -> float:
    card, pokemon = view.cards[attached.card.name], view.find(attached.seat, attached.pokemon)
    if card.provides:
        return ATTACH + view.hunger(pokemon, card.provides)
    return EQUIP + 5 * (pokemon is view.side.active) + len(pokemon.attached)


def _play_stadium(view: Appraisal, played: e.StadiumPlayed) -> float:
    stadium = view.decision.board.stadium
    return NEVER if stadium and stadium.owner == view.seat else EQUIP


def _use_ability(view: Appraisal, used: e.AbilityUsed) -> float:
    abilities = view.decision.card(view.find(used.seat, used.pokemon)).abilities
    return _timing(view, next(ability.effects for ability in abilities if ability.name == used.name))


def _timing(view: Appraisal, effects: Sequence[fx.Effect]) -> float:
    """When in the turn to use these effects, if at all. The last is what they are for."""
    side, effect = view.side, effects[-1]
    match effect:
        case fx.Draw() | fx.Redraw():
            new_hand = isinstance(effect, fx.Redraw) or effects[0] == fx.Discard("all")
            wasteful = side.hand.count > (effect.count - 2 if new_hand else 8)
            return NEVER if wasteful or side.deck.count < effect.count + _DECK_RESERVE else REDRAW + effect.count
        case fx.Search() | fx.Bench():
            crowded = isinstance(effect, fx.Bench) and len(side.bench) >= 3
            return NEVER if crowded or side.deck.count < _DECK_RESERVE else FETCH
        case fx.Flip():
            return _timing(view, effect.heads or effect.tails)
        case fx.SkipStage():
            return EVOLVE + 50
        case fx.Recover() | fx.Attach():
            return FETCH
        case fx.Switch(to="your_bench"):
            return RETREAT + 99 if max(map(view.gain_by_switching, side.bench)) > 10 else NEVER
        case fx.Switch():
            best = max(_as_target(view, pokemon) for pokemon in view.other.bench)
            return REDRAW + 50 if view.other.active and best > _as_target(view, view.other.active) + 30 else NEVER
        case fx.Heal():
            return (
                TINKER if len(effects) > 1 or any(2 * each.damage >= effect.amount for each in side.in_play) else NEVER
            )
        case fx.Boost() | fx.MoveEnergy():
            armed = side.active and view.threat(side.active) > 0
            return TINKER if bool(armed) == isinstance(effect, fx.Boost) else NEVER
    return TINKER


def _as_target(view: Appraisal, target: Pokemon) -> float:
    """What our Active Pokémon's plain attacks would be worth against this one."""
    active, decision = view.side.active, view.decision
    if not active:
        return 0
    units = len(decision.energy(active))
    base = max((each.damage for each in decision.card(active).attacks if len(each.cost) <= units), default=0)
    return view.hurt(target, decision.damage(active, target, base).damage)


def _retreat(view: Appraisal, retreat: e.Retreated) -> float:
    gain = view.gain_by_switching(view.find(retreat.seat, retreat.to_pokemon)) - 15 * len(retreat.paid)
    return RETREAT + gain / 100 if gain > 10 else NEVER


def _attack(view: Appraisal, used: e.AttackUsed) -> float:
    attacker = view.find(used.seat, used.pokemon)
    attack = next(attack for attack in view.decision.card(attacker).attacks if attack.name == used.name)
    worth = view.attack(attacker, attack)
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
}


# Other choices


def _place(view: Appraisal, played: e.PokemonPlayed) -> float:
    card = view.cards[played.card.name]
    if played.spot == "active":
        return min(card.hp, 120) - 10 * card.retreat - 20 * (card.facts.prizes or 0)
    if len(view.side.bench) >= 4:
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
