"""What can happen to a Pokémon in play, short of damage: coming, evolving, getting cards, switching and leaving."""

from collections.abc import Sequence

from eventstore import events as e
from eventstore.values import Condition, Spot, Zone
from replay.engine import piles
from replay.engine.cards import Card, Trigger, faces
from replay.engine.choices import Choice, ask
from replay.engine.modifiers import at_work, bench_size, is_immune, max_hp, modifiers, works
from replay.engine.state import Pokemon, State
from replay.engine.triggers import fire, go_off
from replay.engine.use import Use

# These replace one another. Poisoned and Burned go with any.
_EXCLUSIVE: tuple[Condition, ...] = ("asleep", "confused", "frozen", "paralyzed")


def _changed(state: State, *cards: Card) -> None:
    """Note that cards came into play or left it."""
    state.unsettled = True
    for card in cards:
        if card.passives:
            state.index = None


def _tick(state: State) -> int:
    state.clock += 1
    return state.clock


def put_into_play(
    state: State, seat: int, card: Card, source: Zone = "hand", cause: str = "", spot: Spot = "bench"
) -> Pokemon:
    side = state.sides[seat]
    piles.take(side, source, card)
    card = card.in_play or card
    pokemon = Pokemon(state.next_id, seat, card, card.hp, entered=state.turn, since=_tick(state))
    state.next_id += 1
    if spot == "active":
        side.active = pokemon
    else:
        side.bench.append(pokemon)
    _changed(state, card)
    pokemon.hp = max_hp(state, pokemon)
    if state.record:
        state.record(e.PokemonPlayed(seat, pokemon.id, card.faces["both"], spot, source, pokemon.hp, cause=cause))
    if state.turn and spot == "bench" and seat == state.seat:
        if source == "hand" and not cause:
            fire(state, "played", pokemon)
        if source == "hand":
            fire(state, "benched_from_hand", pokemon)
        fire(state, "benched", pokemon)
    return pokemon


def may_evolve(state: State, pokemon: Pokemon, card: Card) -> bool:
    """Whether the time is right for a Pokémon to evolve into a card."""
    too_early = state.turn <= 2 and not state.rules.first_turn_evolution
    if too_early and not modifiers(state, "evolves_first_turn", pokemon, card=card):
        return False
    return pokemon.entered != state.turn or bool(modifiers(state, "evolves_at_once", pokemon, card=card))


def evolve(state: State, pokemon: Pokemon, card: Card, source: Zone = "hand", cause: str = "") -> None:
    piles.take(state.sides[pokemon.seat], source, card)
    pokemon.under += (pokemon.card,)
    cured = _change_card(state, pokemon, card)
    state.remember("evolved", pokemon)
    if state.record:
        state.record(e.Evolved(pokemon.seat, pokemon.id, card.faces["both"], source, pokemon.hp, cured, cause=cause))
    if source == "hand":
        fire(state, "evolved", pokemon)


def devolve(state: State, pokemon: Pokemon, target: Zone, cause: str) -> None:
    top, below = pokemon.card, pokemon.under[-1]
    pokemon.under = pokemon.under[:-1]
    cured = _change_card(state, pokemon, below)
    _put_away(state, pokemon.seat, target, (top,), cause)
    if state.record:
        state.record(e.Devolved(pokemon.seat, pokemon.id, target, pokemon.hp, cured, cause=cause))


def _change_card(state: State, pokemon: Pokemon, card: Card) -> tuple[Condition, ...]:
    """A Pokémon that evolves or devolves starts afresh. Returns the Special Conditions that this ends."""
    kept = [name for modifier, _ in modifiers(state, "keeps_conditions", pokemon) for name in modifier.names]
    _changed(state, pokemon.card, card)
    pokemon.card, pokemon.entered, pokemon.since = card, state.turn, _tick(state)
    state.used = tuple(each for each in state.used if each[0] != pokemon.id)
    cured = _start_afresh(state, pokemon, kept)
    pokemon.hp = max_hp(state, pokemon)
    return cured


def _start_afresh(state: State, pokemon: Pokemon, kept: Sequence[str] = ()) -> tuple[Condition, ...]:
    """End a Pokémon's Special Conditions and the effects of attacks on it."""
    if any(effect.lasts_with == pokemon.id for effect in state.effects):
        state.effects = tuple(each for each in state.effects if each.lasts_with != pokemon.id or each.kind != "attack")
        state.index = None
    cured = tuple(condition for condition in pokemon.conditions if condition not in kept)
    _end(pokemon, cured)
    return cured


def swap(state: State, pokemon: Pokemon, card: Card, source: Zone, cause: str) -> None:
    """Exchange a Pokémon's top card for one in a pile. All else about it stays."""
    piles.take(state.sides[pokemon.seat], source, card)
    _put_away(state, pokemon.seat, source, (pokemon.card,), cause)
    _changed(state, pokemon.card, card)
    pokemon.card = card
    pokemon.hp = max_hp(state, pokemon)
    if state.record:
        state.record(e.PokemonSwapped(pokemon.seat, pokemon.id, card.faces["both"], source, pokemon.hp, cause=cause))


def attach(state: State, pokemon: Pokemon, card: Card, source: Zone = "hand", cause: str = "") -> None:
    seat = pokemon.seat
    piles.take(state.sides[seat], source, card)
    pokemon.attached += (card,)
    _changed(state, card)
    if state.record:
        state.record(e.CardAttached(seat, pokemon.id, card.faces["both"], source, cause=cause))
    if source == "hand" and "energy" in card.tags:
        for trigger, use in own_triggers(state, pokemon, card, "this_attached"):
            go_off(trigger, use)
        fire(state, "energy_attached", pokemon, card=card)


def own_triggers(state: State, pokemon: Pokemon, card: Card, moment: str) -> list[tuple[Trigger, Use]]:
    """What one attached card answers about itself. Its other copies keep quiet."""
    if not card.passives:
        return []
    seat = pokemon.seat
    use = Use(state, seat, seat, card, pokemon, card.name, card.text_kind, it=(pokemon,))
    found = (passive for passive, _, _ in card.passives if passive.topic == moment)
    return [(each, use) for each in found if each.reaches(use, pokemon, card, None) and works(use)]  # type: ignore[misc]


def take_off(state: State, pokemon: Pokemon, cards: Sequence[Card]) -> None:
    attached = list(pokemon.attached)
    for card in cards:
        attached.remove(card)
    pokemon.attached = tuple(attached)
    _changed(state, *cards)


def detach(
    state: State, pokemon: Pokemon, cards: Sequence[Card], target: Zone, cause: str, place: piles.Place = "within"
) -> None:
    take_off(state, pokemon, cards)
    side = state.sides[pokemon.seat]
    _put_away(state, pokemon.seat, target, cards, cause if place == "within" else "")
    if state.record:
        state.record(e.CardsDetached(pokemon.seat, pokemon.id, faces(cards), target, cause=cause))
    if place != "within":
        _place_last(state, side.seat, len(cards), place, cause)


def _place_last(state: State, seat: int, count: int, place: piles.Place, cause: str) -> None:
    """Move the cards that have just joined a deck to its top or its bottom."""
    side = state.sides[seat]
    cards = side.deck[-count:]
    del side.deck[-count:]
    piles.put(side, "deck", cards, place=place)
    if state.record:
        state.record(e.CardsMoved(seat, "deck", "deck", count, faces(cards), place, cause=cause))


def shift(state: State, giver: Pokemon, taker: Pokemon, card: Card, cause: str) -> None:
    """Move an attached card to another of its owner's Pokémon."""
    take_off(state, giver, (card,))
    taker.attached += (card,)
    if state.record:
        state.record(e.AttachmentMoved(giver.seat, giver.id, taker.id, card.faces["both"], cause=cause))


def _put_away(state: State, seat: int, zone: Zone, cards: Sequence[Card], cause: str) -> None:
    side = state.sides[seat]
    piles.put(side, zone, [card.in_piles or card for card in cards])
    if zone == "deck" and cards and cause:
        side.shuffle_due = cause


def leave_play(state: State, pokemon: Pokemon, target: Zone, attached_to: Zone, cause: str = "") -> None:
    """Take a Pokémon off the table. The caller records why."""
    side = state.sides[pokemon.seat]
    if pokemon is side.active:
        side.active = None
    else:
        side.bench.remove(pokemon)
    _put_away(state, pokemon.seat, target, (pokemon.card, *pokemon.under), cause)
    _put_away(state, pokemon.seat, attached_to, pokemon.attached, cause)
    state.effects = tuple(effect for effect in state.effects if effect.lasts_with != pokemon.id)
    state.unsettled, state.index = True, None


def remove(
    state: State, pokemon: Pokemon, target: Zone, attached_to: Zone, cause: str, place: piles.Place = "within"
) -> None:
    """Take a Pokémon out of play without a Knock Out."""
    leave_play(state, pokemon, target, attached_to, cause if place == "within" else "")
    if state.record:
        state.record(e.PokemonRemoved(pokemon.seat, pokemon.id, target, attached_to, cause=cause))
    if place != "within":
        count = 1 + len(pokemon.under) + len(pokemon.attached) * (attached_to == "deck")
        _place_last(state, pokemon.seat, count, place, cause)


def shrink_benches(state: State, first: int, cause: str) -> None:
    """Have each player, starting with `first`, discard the Benched Pokémon that they no longer have room for."""
    for seat in (first, 1 - first):
        bench = state.sides[seat].bench
        while bench and len(bench) > bench_size(state, seat):
            chosen = ask(state, seat, "effect", [Choice("remove", pokemon=each, target="discard") for each in bench])
            assert chosen.pokemon
            remove(state, chosen.pokemon, "discard", "discard", cause or "a smaller Bench")


def is_in_play(state: State, pokemon: Pokemon) -> bool:
    side = state.sides[pokemon.seat]
    return pokemon is side.active or pokemon in side.bench


def make_active(state: State, pokemon: Pokemon) -> Pokemon | None:
    """Bring up a Benched Pokémon, and return the one that goes to the Bench for it. The caller records why."""
    side = state.sides[pokemon.seat]
    old, index = side.active, side.bench.index(pokemon)
    if old:
        side.bench[index] = old
        old.since = _tick(state)
        _start_afresh(state, old)
    else:
        del side.bench[index]
    side.active, pokemon.since, state.unsettled = pokemon, _tick(state), True
    state.remember("became_active", pokemon)
    return old


def answer_switch(state: State, pokemon: Pokemon, old: Pokemon | None) -> None:
    """The texts that answer a move to or from the Active Spot all do so in their owner's turn only."""
    if pokemon.seat == state.seat and state.phase == "turn":
        fire(state, "became_active", pokemon)
        if old:
            fire(state, "left_active", old)


def switch(state: State, pokemon: Pokemon, cause: str) -> None:
    active = state.sides[pokemon.seat].active
    if state.record:
        state.record(
            e.Switched(pokemon.seat, pokemon.id, active.conditions, cause=cause)
            if active
            else e.Promoted(pokemon.seat, pokemon.id, cause=cause)
        )
    answer_switch(state, pokemon, make_active(state, pokemon))


def can_get(state: State, pokemon: Pokemon, condition: Condition) -> bool:
    exists = condition != "frozen" or state.rules.frozen
    return exists and pokemon is state.sides[pokemon.seat].active and not is_immune(state, pokemon, condition)


def afflict(state: State, pokemon: Pokemon, condition: Condition, cause: str, poison: int = 0) -> None:
    cured: tuple[Condition, ...] = ()
    if condition in _EXCLUSIVE:
        cured = tuple(other for other in pokemon.conditions if other in _EXCLUSIVE and other != condition)
        pokemon.afflicted = state.turn
        _forget_confusion(state, pokemon)
    elif condition == "poisoned":
        pokemon.poison = poison
    pokemon.conditions = tuple(sorted({*pokemon.conditions, condition}.difference(cured)))
    state.unsettled = state.unsettled or "hp" in at_work(state)
    if state.record:
        state.record(e.ConditionApplied(pokemon.seat, pokemon.id, condition, cured, cause=cause))


def cure(state: State, pokemon: Pokemon, cured: tuple[Condition, ...], cause: str = "") -> None:
    _end(pokemon, cured)
    if "confused" in cured:
        _forget_confusion(state, pokemon)
    if state.record:
        state.record(e.ConditionsEnded(pokemon.seat, pokemon.id, cured, cause=cause))


def _forget_confusion(state: State, pokemon: Pokemon) -> None:
    """What an attack has said of one Confusion does not hold for the next."""
    if "confusion" in at_work(state):
        ended = (pokemon.id, "confusion")
        state.effects = tuple(each for each in state.effects if (each.pokemon, each.passive.topic) != ended)
        state.index = None


def _end(pokemon: Pokemon, cured: tuple[Condition, ...]) -> None:
    if cured:
        pokemon.conditions = tuple(condition for condition in pokemon.conditions if condition not in cured)


def remove_stadium(state: State, target: Zone, cause: str) -> None:
    _put_away(state, state.stadium_owner, target, [*filter(None, (state.stadium, state.stadium_half))], cause)
    state.stadium, state.stadium_half, state.unsettled, state.index = None, None, True, None
    if state.record:
        state.record(e.StadiumRemoved(target, cause=cause))
