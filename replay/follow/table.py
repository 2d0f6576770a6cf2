"""Builds the engine's state from a recorded board, adding what the engine remembers and no board shows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.boards import board as boards
from replay.boards.board import Board
from replay.engine.cards import UNKNOWN
from replay.engine.modifiers import max_hp
from replay.engine.state import Happening, Memory, Pokemon, State
from replay.engine.triggers import VSTAR
from replay.follow.printings import Printings
from replay.follow.shown import Piles, halves


def with_board(memory: State, board: Board, piles: Piles, printings: Printings) -> State:
    """A new state that has this board and these piles, and all else from `memory`."""
    state = memory.copy()
    known = {pokemon.id: pokemon for pokemon in state.in_play()}
    for side, recorded in zip(state.sides, board.sides, strict=True):
        team = [_pokemon(state, side.seat, each, known.get(each.id), printings) for each in recorded.in_play]
        side.active, side.bench = (team[0], team[1:]) if recorded.active else (None, team)
        side.top_known = side.bottom_known = 0
        side.shuffle_due = ""
        side.face_up = tuple((Counter(side.face_up) & Counter(piles[side.seat, "prizes"])).elements())
    for (seat, zone), cards in piles.items():
        setattr(state.sides[seat], zone, cards.copy())
    state.stadium = state.stadium_half = None
    if stadium := board.stadium:
        state.stadium, state.stadium_owner = printings.card(stadium.owner, stadium.card), stadium.owner
        if stadium.other_half:
            state.stadium, state.stadium_half = halves(stadium.owner, stadium.card.name, printings)
    ids = {pokemon.id for pokemon in state.in_play()}
    state.effects = tuple(effect for effect in state.effects if not effect.pokemon or effect.pokemon in ids)
    state.next_id, state.unsettled, state.outcome = board.pokemon_ids, False, None
    for pokemon in state.in_play():
        pokemon.hp = max_hp(state, pokemon)
    return state


def keep_standing(state: State) -> None:
    """Give 10 HP to spare to each Pokémon that has outlived its HP, or every later play would Knock it Out again."""
    for pokemon in state.in_play():
        if (lacking := pokemon.damage + 10 - pokemon.hp) > 0:
            pokemon.card, pokemon.hp = replace(pokemon.card, hp=pokemon.card.hp + lacking), pokemon.hp + lacking
            state.index = None


def _pokemon(state: State, seat: int, shown: boards.Pokemon, known: Pokemon | None, printings: Printings) -> Pokemon:
    card = printings.card(seat, shown.card, shown.id)
    card = card.in_play or card
    pokemon = known or Pokemon(shown.id, seat, card, card.hp)
    if not known or len(known.under) != len(shown.under):
        state.clock += 1
        pokemon.entered, pokemon.since = state.turn, state.clock
    if set(shown.conditions) - {"poisoned", "burned", *pokemon.conditions}:
        pokemon.afflicted = state.turn
    pokemon.seat, pokemon.card, pokemon.damage, pokemon.conditions = seat, card, shown.damage, shown.conditions
    pokemon.under = tuple([printings.card(seat, face, shown.id) for face in shown.under])
    pokemon.attached = tuple([printings.card(seat, face) for face in shown.attached])
    pokemon.harm, pokemon.doomed, pokemon.felled = None, False, False
    return pokemon


def remember(before: State, tried: State, events: Sequence[MatchEvent], printings: Printings) -> State:
    """What to remember of a play that the engine could not follow. Its board is left to `with_board`.

    What has been used and what has happened come from the events. What lasts comes from the engine's closest try.
    """
    state = before.copy()
    state.effects, state.used, state.extra_turn = tried.effects, tried.used, tried.extra_turn
    for side, other in zip(state.sides, tried.sides, strict=True):
        side.spent = other.spent
    for event in events:
        _count(state, event, printings)
        state.history += tuple(_memories(state, event, printings))
        if ended := _starts_afresh(state, event):
            state.effects = tuple(each for each in state.effects if each.pokemon != ended or each.kind != "attack")
    return state


def _count(state: State, event: MatchEvent, printings: Printings) -> None:
    match event:
        case e.CardAttached() if not event.cause:
            state.energy_played += "energy" in printings.card(event.seat, event.card).tags
        case e.TrainerPlayed() if not event.cause:
            state.supporters_played += printings.card(event.seat, event.card).kind == "supporter"
        case e.StadiumPlayed():
            state.stadiums_played, state.stadium_used = state.stadiums_played + (not event.cause), False
        case e.StadiumUsed():
            state.stadium_used = True
        case e.Retreated() | e.RetreatFailed():
            state.retreats, state.retreat_failed = state.retreats + 1, isinstance(event, e.RetreatFailed)
        case e.AttackUsed():
            state.attacks += 1
        case e.PrizesTaken():
            state.sides[event.seat].prizes_taken += event.count
        case e.PowerSpent() if VSTAR in event.power and VSTAR not in state.sides[event.seat].spent:
            state.sides[event.seat].spent += (VSTAR,)


_HAPPENINGS: dict[type, Happening] = {
    e.Evolved: "evolved", e.AttackUsed: "attacked", e.Switched: "became_active", e.Promoted: "became_active",
    e.Retreated: "became_active", e.Healed: "healed", e.DamageDealt: "damaged", e.KnockedOut: "knocked_out",
}  # fmt: skip


def _memories(state: State, event: MatchEvent, printings: Printings) -> Iterator[Memory]:
    if isinstance(event, e.TrainerPlayed | e.StadiumPlayed):
        yield Memory(state.turn, event.seat, "played", printings.card(event.seat, event.card))
    elif isinstance(event, e.PrizesTaken):
        yield Memory(state.turn, event.seat, "took_prizes", UNKNOWN, amount=event.count)
    elif what := _HAPPENINGS.get(type(event)):
        pokemon = state.find(event.to_pokemon if isinstance(event, e.Retreated) else event.pokemon)  # type: ignore[union-attr]
        if pokemon:
            name = event.name if isinstance(event, e.AttackUsed) else ""
            amount = event.amount if isinstance(event, e.DamageDealt) else 1
            memory = Memory(state.turn, pokemon.seat, what, pokemon.card, pokemon.id, name, amount)
            yield memory
            if isinstance(event, e.KnockedOut) and event.how == "attack" and event.seat != state.seat:
                yield memory._replace(what="felled")


def _starts_afresh(state: State, event: MatchEvent) -> int | None:
    """The Pokémon, if any, on which an event ends the effects of attacks."""
    if isinstance(event, e.Evolved | e.Devolved | e.Retreated):
        return event.pokemon
    active = state.sides[event.seat].active if isinstance(event, e.Switched) else None
    return active.id if active else None
