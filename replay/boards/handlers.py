"""What each event does to the board. `HANDLERS`, at the end, lists them all.

A handler changes the board in place, or raises `MisfitError`.
"""

from collections.abc import Callable, Sequence
from typing import Any

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Condition, Face
from replay.boards.board import ZONES, Board, Pokemon, Side, Stadium, fresh_sides
from replay.boards.piles import MisfitError, draw, learn_hand, move, put, put_in_order, remove_named, take, take_one


def _pokemon(side: Side, pokemon: int) -> Pokemon:
    found = side.active
    if (found is not None and found.id == pokemon) or (found := side.find(pokemon)):
        return found
    raise MisfitError(f"{side.player} has no Pokémon {pokemon} in play")


def _active(side: Side, pokemon: int) -> Pokemon:
    if side.active and side.active.id == pokemon:
        return side.active
    raise MisfitError(f"{side.player}'s Pokémon {pokemon} is not Active")


def _cure(pokemon: Pokemon, cured: tuple[Condition, ...]) -> None:
    if cured:
        pokemon.conditions = tuple(condition for condition in pokemon.conditions if condition not in cured)


# Set-up, turns and the end


def _started_again(board: Board, event: e.MatchStarted) -> None:
    raise MisfitError("the match has started already")


def _no_change(board: Board, event: MatchEvent) -> None:
    """The event is part of the story, and moves nothing on the table."""


def _mulligan(board: Board, event: e.MulliganTaken) -> None:
    side = board.sides[event.seat]
    move(side, "hand", "deck", side.hand.count, event.cards)


def _deal_prizes(board: Board, event: e.PrizesDealt) -> None:
    move(board.sides[event.seat], "deck", "prizes", event.count, event.cards)


def _start_turn(board: Board, event: e.TurnStarted) -> None:
    board.turn, board.turn_seat, board.phase = event.turn, event.seat, "turn"


def _start_checkup(board: Board, event: e.CheckupStarted) -> None:
    board.phase = "checkup"


def _take_prizes(board: Board, event: e.PrizesTaken) -> None:
    side = board.sides[event.seat]
    move(side, "prizes", "hand", event.count, event.cards)
    if event.in_hand:
        learn_hand(side, event.in_hand)


def _start_sudden_death(board: Board, event: e.SuddenDeathStarted) -> None:
    sizes = [
        sum(side.pile(zone).count for zone in ZONES) + sum(1 + len(each.under + each.attached) for each in side.in_play)
        for side in board.sides
    ]
    if board.stadium:
        sizes[board.stadium.owner] += len(board.stadium.cards)
    board.sides = fresh_sides([side.player for side in board.sides], sizes)
    board.stadium, board.turn_seat, board.phase, board.earlier_turns = None, None, "setup", board.turn


def _end(board: Board, event: e.MatchEnded) -> None:
    if board.finished:
        raise MisfitError("the match has ended already")
    board.finished, board.winner, board.reasons = True, event.winner, event.reasons


# Piles


def _shuffle(board: Board, event: e.Shuffled) -> None:
    if event.order:
        put_in_order(board.sides[event.seat].pile(event.zone), event.order)


def _draw(board: Board, event: e.CardsDrawn) -> None:
    side = board.sides[event.seat]
    draw(side, event.count, event.cards)
    if event.in_hand:
        learn_hand(side, event.in_hand)


def _move_cards(board: Board, event: e.CardsMoved) -> None:
    side = board.sides[event.seat]
    move(side, event.source, event.target, event.count, event.cards, on_top=event.place == "top")
    if event.in_hand:
        learn_hand(side, event.in_hand)


def _reveal(board: Board, event: e.CardsRevealed) -> None:
    if event.zone:
        move(board.sides[event.seat], event.zone, event.zone, len(event.cards), event.cards, on_top=True)


def _play_trainer(board: Board, event: e.TrainerPlayed) -> None:
    side = board.sides[event.seat]
    take_one(side, "hand", event.card)
    put(side, "discard", 1, (event.card,))


def _play_stadium(board: Board, event: e.StadiumPlayed) -> None:
    new = Stadium(event.card, event.seat, event.other_half)
    take(board.sides[event.seat], event.source, len(new.cards), new.cards)
    if old := board.stadium:
        put(board.sides[old.owner], "discard", len(old.cards), old.cards)
    board.stadium = new


def _remove_stadium(board: Board, event: e.StadiumRemoved) -> None:
    if not board.stadium:
        raise MisfitError("no Stadium is in play")
    put(board.sides[board.stadium.owner], event.target, len(board.stadium.cards), board.stadium.cards)
    board.stadium = None


# Pokémon and their cards


def _play_pokemon(board: Board, event: e.PokemonPlayed) -> None:
    side = board.sides[event.seat]
    if event.pokemon < board.pokemon_ids and any(other.find(event.pokemon) for other in board.sides):
        raise MisfitError(f"a Pokémon in play has the id {event.pokemon} already")
    if event.spot == "active" and side.active:
        raise MisfitError(f"{side.player} has an Active Pokémon already")
    take_one(side, event.source, event.card)
    pokemon = Pokemon(event.pokemon, event.card, event.hp)
    if event.pokemon >= board.pokemon_ids:
        board.pokemon_ids = event.pokemon + 1
    if event.spot == "active":
        side.active = pokemon
    else:
        side.bench.append(pokemon)


def _evolve(board: Board, event: e.Evolved) -> None:
    side = board.sides[event.seat]
    pokemon = _pokemon(side, event.pokemon)
    take_one(side, event.source, event.card)
    pokemon.under.append(pokemon.card)
    pokemon.card, pokemon.hp = event.card, event.hp
    _cure(pokemon, event.cured)


def _devolve(board: Board, event: e.Devolved) -> None:
    side = board.sides[event.seat]
    pokemon = _pokemon(side, event.pokemon)
    if not pokemon.under:
        raise MisfitError(f"{side.player}'s {pokemon.name} has not evolved")
    put(side, event.target, 1, (pokemon.card,))
    pokemon.card, pokemon.hp = pokemon.under.pop(), event.hp
    _cure(pokemon, event.cured)


def _swap_pokemon(board: Board, event: e.PokemonSwapped) -> None:
    side = board.sides[event.seat]
    pokemon = _pokemon(side, event.pokemon)
    take_one(side, event.source, event.card)
    put(side, event.source, 1, (pokemon.card,))
    pokemon.card, pokemon.hp = event.card, event.hp


def _attach(board: Board, event: e.CardAttached) -> None:
    side = board.sides[event.seat]
    pokemon = _pokemon(side, event.pokemon)
    take_one(side, event.source, event.card)
    pokemon.attached.append(event.card)


def _take_off(side: Side, pokemon: Pokemon, cards: Sequence[Face]) -> None:
    attached, under = pokemon.attached.copy(), pokemon.under.copy()
    for card in cards:
        if not (remove_named(attached, card.name) or remove_named(under, card.name)):
            raise MisfitError(f"{side.player}'s {pokemon.name} holds no {card.name}")
    pokemon.attached, pokemon.under = attached, under


def _move_attachment(board: Board, event: e.AttachmentMoved) -> None:
    side = board.sides[event.seat]
    receiver = _pokemon(side, event.to_pokemon)
    _take_off(side, _pokemon(side, event.pokemon), (event.card,))
    receiver.attached.append(event.card)


def _detach(board: Board, event: e.CardsDetached) -> None:
    side = board.sides[event.seat]
    _take_off(side, _pokemon(side, event.pokemon), event.cards)
    put(side, event.target, len(event.cards), event.cards)


def _leave_play(board: Board, event: e.PokemonRemoved | e.KnockedOut) -> None:
    if event.pokemon is None:
        return
    side = board.sides[event.seat]
    pokemon = _pokemon(side, event.pokemon)
    if pokemon is side.active:
        side.active = None
    else:
        side.bench.remove(pokemon)
    put(side, event.target, 1 + len(pokemon.under), (pokemon.card, *pokemon.under))
    put(side, event.attached_to, len(pokemon.attached), pokemon.attached)


def _change_hp(board: Board, event: e.HpChanged) -> None:
    _pokemon(board.sides[event.seat], event.pokemon).hp = event.hp


def _change_doubts(board: Board, event: e.DoubtsChanged) -> None:
    doubts = {doubt.pokemon: doubt for doubt in event.doubts}
    for pokemon in board.sides[event.seat].in_play:
        pokemon.doubt = doubts.get(pokemon.id)


# The Active Spot


def _benched(side: Side, pokemon: int) -> int:
    for index, benched in enumerate(side.bench):
        if benched.id == pokemon:
            return index
    raise MisfitError(f"{side.player} has no Pokémon {pokemon} on the Bench")


def _swap(side: Side, index: int, cured: tuple[Condition, ...]) -> None:
    if not side.active:
        raise MisfitError(f"{side.player} has no Active Pokémon")
    _cure(side.active, cured)
    side.active, side.bench[index] = side.bench[index], side.active


def _pay_retreat(board: Board, event: e.Retreated | e.RetreatFailed) -> None:
    side = board.sides[event.seat]
    _take_off(side, _active(side, event.pokemon), event.paid)
    put(side, "discard", len(event.paid), event.paid)


def _retreat(board: Board, event: e.Retreated) -> None:
    side = board.sides[event.seat]
    index = None if event.to_pokemon is None else _benched(side, event.to_pokemon)
    _pay_retreat(board, event)
    if index is None:
        side.bench.append(_active(side, event.pokemon))
        _cure(side.bench[-1], event.cured)
        side.active = None
    else:
        _swap(side, index, event.cured)


def _switch(board: Board, event: e.Switched) -> None:
    side = board.sides[event.seat]
    _swap(side, _benched(side, event.pokemon), event.cured)


def _promote(board: Board, event: e.Promoted) -> None:
    side = board.sides[event.seat]
    if side.active:
        raise MisfitError(f"{side.player} has an Active Pokémon already")
    side.active = side.bench.pop(_benched(side, event.pokemon))


def _use_move(board: Board, event: e.AttackUsed | e.AbilityUsed) -> None:
    if event.pokemon is not None:
        _pokemon(board.sides[event.seat], event.pokemon)


# Damage and Special Conditions


def _deal_damage(board: Board, event: e.DamageDealt) -> None:
    _pokemon(board.sides[event.seat], event.pokemon).damage += event.amount


def _place_counters(board: Board, event: e.CountersPlaced) -> None:
    _pokemon(board.sides[event.seat], event.pokemon).damage += 10 * event.count


def _lift(side: Side, pokemon: Pokemon, amount: int) -> None:
    if amount > pokemon.damage:
        raise MisfitError(f"it takes {amount} damage off {side.player}'s {pokemon.name}, which has {pokemon.damage}")
    pokemon.damage -= amount


def _move_counters(board: Board, event: e.CountersMoved) -> None:
    side, receiver = board.sides[event.seat], _pokemon(board.sides[event.to_seat], event.to_pokemon)
    _lift(side, _pokemon(side, event.pokemon), 10 * event.count)
    receiver.damage += 10 * event.count


def _heal(board: Board, event: e.Healed) -> None:
    side = board.sides[event.seat]
    _lift(side, _pokemon(side, event.pokemon), event.amount)


def _apply_condition(board: Board, event: e.ConditionApplied) -> None:
    pokemon = _pokemon(board.sides[event.seat], event.pokemon)
    _cure(pokemon, event.cured)
    pokemon.conditions = tuple(sorted({*pokemon.conditions, event.condition}))


def _end_conditions(board: Board, event: e.ConditionsEnded) -> None:
    _cure(_pokemon(board.sides[event.seat], event.pokemon), event.cured)


HANDLERS: dict[type, Callable[[Board, Any], None]] = {
    e.MatchStarted: _started_again,
    e.TossCalled: _no_change,
    e.TossWon: _no_change,
    e.TurnOrderSet: _no_change,
    e.MulliganTaken: _mulligan,
    e.PrizesDealt: _deal_prizes,
    e.TurnStarted: _start_turn,
    e.TurnEnded: _no_change,
    e.CheckupStarted: _start_checkup,
    e.CoinFlipped: _no_change,
    e.Shuffled: _shuffle,
    e.CardsDrawn: _draw,
    e.CardsMoved: _move_cards,
    e.CardsRevealed: _reveal,
    e.PokemonPlayed: _play_pokemon,
    e.Evolved: _evolve,
    e.Devolved: _devolve,
    e.PokemonSwapped: _swap_pokemon,
    e.CardAttached: _attach,
    e.AttachmentMoved: _move_attachment,
    e.CardsDetached: _detach,
    e.PokemonRemoved: _leave_play,
    e.Retreated: _retreat,
    e.RetreatFailed: _pay_retreat,
    e.Switched: _switch,
    e.Promoted: _promote,
    e.HpChanged: _change_hp,
    e.TrainerPlayed: _play_trainer,
    e.StadiumPlayed: _play_stadium,
    e.StadiumUsed: _no_change,
    e.StadiumRemoved: _remove_stadium,
    e.AbilityUsed: _use_move,
    e.AttackUsed: _use_move,
    e.CardActivated: _no_change,
    e.OptionChosen: _no_change,
    e.EffectPrevented: _no_change,
    e.PowerSpent: _no_change,
    e.DamageDealt: _deal_damage,
    e.CountersPlaced: _place_counters,
    e.CountersMoved: _move_counters,
    e.Healed: _heal,
    e.ConditionApplied: _apply_condition,
    e.ConditionsEnded: _end_conditions,
    e.KnockedOut: _leave_play,
    e.PrizesTaken: _take_prizes,
    e.SuddenDeathStarted: _start_sudden_death,
    e.MatchEnded: _end,
    e.DoubtsChanged: _change_doubts,
    e.Remarked: _no_change,
    e.LineUnread: _no_change,
    e.LineContradicted: _no_change,
}
