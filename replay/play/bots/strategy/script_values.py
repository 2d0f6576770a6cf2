"""What a script would be worth if it were carried out now, judged word by word, with coins at their average.

Like the words themselves, each estimate leaves in `use.done` what its action would come to, for the next to read.
"""

from collections.abc import Callable, Sequence
from typing import Any

from replay.engine.cards import Card, Move
from replay.engine.damage import Ignored, work_out
from replay.engine.modifiers import bench_room, is_shielded
from replay.engine.state import Pokemon
from replay.engine.use import Use
from replay.play.bots.strategy.board_values import WINNING, BoardValues, units_of
from replay.scripts import language as w

CARD_WORTH, ENERGY_WORTH, SOME_WORTH = 9, 18, 8
_HAND_ENOUGH = 10
_RUINOUS = -400  # Of drawing the deck's last cards.
_CONDITION_WORTH = {"paralyzed": 50, "frozen": 25, "asleep": 20, "confused": 20, "burned": 20, "poisoned": 20}


def worth_of_attack(values: BoardValues, use: Use, attack: Move) -> float:
    script, defender, total = attack.script, values.other.active, 0.0
    use.attack = attack
    if attack.damage and defender and not (script and script.hits):
        total = _strike(values, use, defender, attack.damage, ())
    return total + worth(values, use, script.do) if isinstance(script, w.Script) and script.do else total


def worth(values: BoardValues, use: Use, action: w.Action | None) -> float:
    estimate = _ESTIMATES.get(type(action))
    if estimate:
        return estimate(values, use, action)
    use.done = int(action is not None and action.possible(use))
    return SOME_WORTH * use.done


def _best(use: Use, among: w.Pokemons, value: Callable[[Pokemon], float]) -> float:
    """The sum over the Pokémon that an action reaches, or over the best ones if the player has the choice."""
    found = among.all(use)
    if among.choose is None:
        use.done = len(found)
        return sum(map(value, found))
    least, most = w.bounds(among.choose, use)
    ranked = sorted(((value(each), -each.id, each) for each in found), reverse=True)[:most]
    ranked = ranked[:least] + [each for each in ranked[least:] if each[0] > 0]
    use.it, use.done = [pokemon for _, _, pokemon in ranked], len(ranked)
    return sum(each[0] for each in ranked)


def _about(use: Use, pokemon: Pokemon, amount: w.Amount) -> int:
    if isinstance(amount, int):
        return amount
    about = use.copy()
    about.it = (pokemon,)
    return w.bounds(amount, about)[1]


def _sign(values: BoardValues, seat: int) -> int:
    return 1 if seat == values.seat else -1


# The order of actions


def _do(values: BoardValues, use: Use, do: w.Do) -> float:
    total = 0.0
    for action in do.actions:
        if type(action) is w.Cost and not action.possible(use):
            break
        total += worth(values, use, action)
    return total


def _if(values: BoardValues, use: Use, action: w.If) -> float:
    return worth(values, use, action.then if action.condition.value(use) else action.otherwise)


def _may(values: BoardValues, use: Use, may: w.May) -> float:
    if not may.do.possible(use):
        return worth(values, use, may.otherwise)
    found = worth(values, use, may.do)
    # In an attack, what costs something is there for the damage that it brings.
    return found if use.kind == "attack" and isinstance(may.do, w.Cost) else max(found, 0)


def _flip(values: BoardValues, use: Use, flip: w.Flip) -> float:
    tails = worth(values, use.copy(), flip.tails)
    use.heads = 1
    return (worth(values, use, flip.heads) + tails) / 2


def _flip_coins(values: BoardValues, use: Use, coins: w.FlipCoins) -> float:
    use.heads = use.done = 1 if coins.count is None else (w.number(coins.count, use) + 1) // 2
    return 0


def _with(values: BoardValues, use: Use, action: w.With) -> float:
    def value(pokemon: Pokemon) -> float:
        about = use.copy()
        about.it = (pokemon,)
        return worth(values, about, action.do) if action.do.possible(about) else 0

    return _best(use, action.pokemon, value)


def _opponent(values: BoardValues, use: Use, action: w.Opponent | w.EachPlayer) -> float:
    use.seat ^= 1
    theirs = worth(values, use, action.do)
    use.seat ^= 1
    return theirs + worth(values, use, action.do) if isinstance(action, w.EachPlayer) else theirs


# Cards


def _cards_gained(values: BoardValues, use: Use, count: int, returned: int = 0) -> float:
    use.done = count = min(count, len(use.side.deck) + returned)
    if use.seat != values.seat:
        return -CARD_WORTH / 2 * count
    if count > returned and not values.can_spare(count - returned):
        return _RUINOUS
    return CARD_WORTH * count * (1 if returned or len(use.side.hand) < _HAND_ENOUGH or use.spent else 0.05)


def _draw(values: BoardValues, use: Use, draw: w.Draw) -> float:
    returned = len(use.those) if use.those_in == (use.seat, "deck") else 0
    return _cards_gained(values, use, w.number(draw.count, use), returned)


def _draw_until(values: BoardValues, use: Use, draw: w.DrawUntil) -> float:
    return _cards_gained(values, use, max(w.number(draw.size, use) - len(use.side.hand) + use.in_hand + draw.after, 0))


def _likely(values: BoardValues, use: Use, pile: w.Pile) -> Sequence[Card]:
    """The cards that a pile may hold. Of our own deck, that is whatever of the list has not been seen."""
    if not pile.is_hidden:
        return pile.cards(use)
    if pile.where(use)[0].seat != values.seat:
        return ()
    cards, only = values.unseen(), pile.only
    fitting = {card for card in set(cards) if not only or only.fits(use, card, None)}
    return [card for card in cards if card in fitting]


def _move(values: BoardValues, use: Use, move: w.Move) -> float:
    (side, zone), (least, most) = move.cards.where(use), w.bounds(move.amount, use)
    if side.seat != values.seat:
        use.done = min(most, len(move.cards.unfiltered(use)))
        return CARD_WORTH / 2 * use.done * (zone == "hand")
    cards = _likely(values, use, move.cards)
    use.done = count = min(most, len(cards))
    use.those, use.those_in = cards[:count], (side.seat, w.zone_and_place(move.to)[0])
    if zone == "hand":
        if move.amount == w.ALL:
            use.spent += (use.card,)  # The hand will be empty, whatever it holds now.
            return -CARD_WORTH * count * (1.1 if move.to == "discard" else 0.8)
        return -CARD_WORTH * 0.6 * (count if use.kind == "attack" else max(least, 1))
    if move.to == "deck":
        return count * (SOME_WORTH if count > 1 or not values.can_spare(6) else 0)
    if zone == "deck" and not values.can_spare(count):
        return _RUINOUS
    if move.to not in ("hand", "top"):
        return SOME_WORTH
    return sum(3 * (want - 2) for want in sorted(map(values.worth_in_hand, set(cards)), reverse=True)[:count])


def _look(values: BoardValues, use: Use, look: w.Look) -> float:
    if look.theirs or look.do is None:
        return 1
    lost = w.number(look.count, use) if look.rest in ("discard", "lost_zone") else 1
    use.done = 1
    return CARD_WORTH * 1.5 if values.can_spare(lost) else _RUINOUS


def _mill(values: BoardValues, use: Use, mill: w.Mill) -> float:
    count, ours = w.number(mill.count, use), use.seat ^ mill.theirs == values.seat
    use.done, use.those = (
        count,
        values.unseen()[:: max(len(values.unseen()) // max(count, 1), 1)][:count] if ours else (),
    )
    if ours:
        return 0 if values.can_spare(count) else _RUINOUS
    return count * (CARD_WORTH if len(values.other.deck) > 15 else 3 * CARD_WORTH)


def _bench(values: BoardValues, use: Use, bench: w.Bench) -> float:
    cards = set(_likely(values, use, bench.cards))
    use.done = count = min(w.bounds(bench.amount, use)[1], bench_room(values.state, values.seat), len(cards) * 2)
    if not count or (bench.cards.zone == "deck" and not values.can_spare(count)):
        return 0
    return 4 * count * max(map(values.worth_on_bench, cards))


def _attach(values: BoardValues, use: Use, attach: w.Attach) -> float:
    cards, takers = _likely(values, use, attach.cards), attach.to.all(use)
    use.done = count = min(w.bounds(attach.amount, use)[1], len(cards)) if takers else 0
    if not count:
        return 0
    need, _, taker = max(
        (values.energy_need(each, units_of(card)), -each.id, each) for each in takers for card in _some(cards)
    )
    use.it = (taker,)
    return min(count, 3) * min(need / 2, 2 * ENERGY_WORTH) + 1


def _some(cards: Sequence[Card]) -> list[Card]:
    """One card of each kind of Energy."""
    return list({card.units: card for card in cards}.values())


def _detach(values: BoardValues, use: Use, detach: w.Detach) -> float:
    holders = detach.on.all(use)
    held = sum(detach.only.fits(use, card, each) for each in holders for card in each.attached)
    use.done = count = min(w.bounds(detach.amount, use)[1], held)
    return -ENERGY_WORTH * count * _sign(values, holders[0].seat) * (0.5 if use.kind == "attack" else 1) if count else 0


def _move_energy(values: BoardValues, use: Use, move: w.MoveEnergy) -> float:
    active, use.done = values.side.active, 1
    if use.kind == "attack" or move.source.who.startswith(("their", "attacker")):
        return SOME_WORTH
    if not active or not move.to.has(use, active):
        return 0
    cards = {card for each in move.source.all(use) if each is not active for card in each.attached if card.units}
    return (
        max((values.best_attack_with(active, card) for card in cards), default=0)
        - values.best_attack(active)
        - ENERGY_WORTH
    )


# Pokémon


def _switch(values: BoardValues, use: Use, switch: w.Switch) -> float:
    benched = [each for each in switch.to.all(use) if each is not values.state.sides[each.seat].active]
    use.done = int(bool(benched))
    if not benched or use.kind == "attack" or use.seat != values.seat:
        return 0
    if benched[0].seat == values.seat:
        return max(map(values.gain_by_switching, benched)) - 25
    return max(map(values.worth_as_target, benched)) - values.best_attack_now() - 45


def _remove(values: BoardValues, use: Use, remove: w.Remove) -> float:
    def value(pokemon: Pokemon) -> float:
        if pokemon.seat != values.seat:
            return values.damage_worth(pokemon, pokemon.hp) / 3
        if not values.side.bench:
            return -WINNING
        return pokemon.damage * pokemon.card.prizes / 4 - ENERGY_WORTH * len(pokemon.attached) - 2 * SOME_WORTH

    return _best(use, remove.pokemon, value)


def _strike(values: BoardValues, use: Use, target: Pokemon, base: int, ignoring: Sequence[Ignored]) -> float:
    assert use.pokemon
    return values.damage_worth(target, work_out(values.state, use.pokemon, target, base, ignoring, use.cause).damage)


def _hit(values: BoardValues, use: Use, hit: w.Hit) -> float:
    return _strike(values, use, values.other.active, hit.amount(use), hit.ignoring) if values.other.active else 0


def _damage(values: BoardValues, use: Use, damage: w.Damage) -> float:
    return _best(
        use, damage.to, lambda each: _strike(values, use, each, _about(use, each, damage.amount), damage.ignoring)
    )


def worth_of_counters(values: BoardValues, use: Use, pokemon: Pokemon, count: int) -> float:
    spared = is_shielded(use, pokemon) or is_shielded(use, pokemon, "prevent_counters")
    return 0 if spared else values.damage_worth(pokemon, 10 * count)


def _put_counters(values: BoardValues, use: Use, put: w.PutCounters) -> float:
    return _best(use, put.on, lambda each: worth_of_counters(values, use, each, _about(use, each, put.count)))


def _spread(values: BoardValues, use: Use, spread: w.Spread) -> float:
    count = w.number(spread.count, use)
    return max((worth_of_counters(values, use, each, count) for each in spread.among.all(use)), default=0)


def _move_counters(values: BoardValues, use: Use, move: w.MoveCounters) -> float:
    givers = move.source.all(use)
    use.done = count = min(w.bounds(move.count, use)[1], max((each.damage for each in givers), default=0) // 10)
    if not count:
        return 0
    landed = max((worth_of_counters(values, use, each, count) for each in move.to.all(use)), default=0)
    return landed + 7 * count * _sign(values, givers[0].seat)


def _heal(values: BoardValues, use: Use, heal: w.Heal) -> float:
    most = w.bounds(heal.amount, use)[1]
    return _best(use, heal.on, lambda each: _sign(values, each.seat) * min(most, each.damage) / 2) - min(most, 60) / 6


def _afflict(values: BoardValues, use: Use, afflict: w.Afflict) -> float:
    def value(pokemon: Pokemon) -> float:
        fresh = afflict.condition not in pokemon.conditions
        return fresh * _CONDITION_WORTH[afflict.condition] * (-0.5 if pokemon.seat == values.seat else 1)

    return _best(use, afflict.on, value)


def _knock_out(values: BoardValues, use: Use, knock_out: w.KnockOut) -> float:
    def value(pokemon: Pokemon) -> float:
        if pokemon is not use.pokemon:
            return 0 if is_shielded(use, pokemon) else values.damage_worth(pokemon, pokemon.hp)
        loss = values.damage_worth(pokemon, pokemon.hp)
        return loss * 2 if loss == -WINNING else -PRIZE_LOSS * pokemon.card.prizes

    return _best(use, knock_out.pokemon, value)


PRIZE_LOSS = 100  # A Pokémon that Knocks itself Out was played to do so, and costs only its Prize cards.


def _copy(values: BoardValues, use: Use, copy: w.CopyAttack) -> float:
    if use.copied or (isinstance(copy.of, w.Pile) and (copy.of.is_hidden or copy.of.zone == "those")):
        return 0 if use.copied else 60
    attacks = {attack for card in copy.of.cards(use) for attack in card.attacks}
    return max((worth_of_copy(values, use, attack) for attack in attacks), default=0)


def worth_of_copy(values: BoardValues, use: Use, attack: Move) -> float:
    copying = use.copy()
    copying.copied += (attack,)
    return worth_of_attack(values, copying, attack)


def _during(values: BoardValues, use: Use, during: w.During) -> float:
    use.done = 1
    if use.kind == "attack":
        return -SOME_WORTH if during.span == "my_next_turn" and during.passive.topic == "no_attack" else 2 * SOME_WORTH
    return 2 * SOME_WORTH if during.span != "this_turn" or values.best_attack_now() > 0 else -1


def _remove_stadium(values: BoardValues, use: Use, action: w.RemoveStadium) -> float:
    use.done = int(values.state.stadium is not None)
    return -SOME_WORTH * use.done * _sign(values, values.state.stadium_owner)


_ESTIMATES: dict[type, Callable[[BoardValues, Use, Any], float]] = {
    w.Do: _do,
    w.If: _if,
    w.May: _may,
    w.Cost: lambda values, use, cost: worth(values, use, cost.do),
    w.OneOf: lambda values, use, one: max(worth(values, use.copy(), each) for each in one.actions),
    w.Repeat: lambda values, use, repeat: w.number(repeat.times, use) * worth(values, use, repeat.do),
    w.Flip: _flip,
    w.FlipCoins: _flip_coins,
    w.With: _with,
    w.Opponent: _opponent,
    w.EachPlayer: _opponent,
    w.EndTurn: lambda *_: 0,
    w.Shuffle: lambda *_: 0,
    w.Win: lambda *_: WINNING,
    w.Draw: _draw,
    w.DrawUntil: _draw_until,
    w.Move: _move,
    w.Look: _look,
    w.Mill: _mill,
    w.Bench: _bench,
    w.Evolve: lambda values, use, evolve: 4 * CARD_WORTH * evolve.possible(use),
    w.Attach: _attach,
    w.Detach: _detach,
    w.MoveEnergy: _move_energy,
    w.Switch: _switch,
    w.Remove: _remove,
    w.RemoveStadium: _remove_stadium,
    w.Hit: _hit,
    w.Damage: _damage,
    w.Barrage: lambda values, use, barrage: 0.8 * barrage.amount * w.number(barrage.times, use),
    w.PutCounters: _put_counters,
    w.Spread: _spread,
    w.MoveCounters: _move_counters,
    w.Heal: _heal,
    w.Afflict: _afflict,
    w.KnockOut: _knock_out,
    w.CopyAttack: _copy,
    w.During: _during,
}
