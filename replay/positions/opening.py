"""Starting a match from a position. Its first events lay the cards out, and the referee does not judge those."""

from collections.abc import Iterator, Sequence

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import POSITION, MatchEvent
from eventstore.values import Seen, Zone
from replay.engine.cards import faces
from replay.engine.state import Pokemon, Side, State
from replay.positions.writing import write_position
from replay.scripts.facts import facts_of

_SEEN: dict[Zone, Seen] = {"prizes": "nobody", "hand": "owner", "discard": "both", "lost_zone": "both"}


def opening_events(state: State, players: tuple[str, str] = ("You", "Opponent")) -> list[MatchEvent]:
    """The events up to a position, as `read_position` gives it. Give the state a chooser, have it `record` into the
    same list, and play on. Raises `InputError` if it holds a card that the engine cannot play in full.
    """
    cards = [card for side in state.sides for card in side.decklist]
    if unscripted := sorted({card.label for card in cards if card.unscripted}):
        raise InputError(f"No match can start from this position: the engine cannot play {', '.join(unscripted)}.")
    rules, (first, second) = state.rules, state.sides
    header = e.MatchStarted(
        players,
        "simulated",
        rules.deck_size,
        rules.name,
        rules.values(),
        facts_of([*cards, *(effect.card for effect in state.effects)]),
        position=write_position(state),
        deck_sizes=(len(first.decklist), len(second.decklist)),
    )
    return [header, *laid_out(state)]


def laid_out(state: State) -> Iterator[MatchEvent]:
    """The events that put a state's cards on an empty table. Its Pokémon keep their ids."""
    if state.games > 1:
        yield e.SuddenDeathStarted(cause=POSITION)
    for side in state.sides:
        yield from _of_side(side)
    if state.stadium:
        card, *half = faces([*filter(None, (state.stadium, state.stadium_half))])
        yield e.StadiumPlayed(state.stadium_owner, card, "deck", *half, cause=POSITION)
    yield e.TurnStarted(state.turn, state.seat, cause=POSITION)
    for name in dict.fromkeys(effect.card.name for effect in state.effects):
        yield e.CardActivated(name, cause=POSITION)


def _of_side(side: Side) -> Iterator[MatchEvent]:
    for pokemon in side.team():
        yield from _of_pokemon(pokemon, is_active=pokemon is side.active)
    for zone, seen in _SEEN.items():
        if cards := side.pile(zone):
            yield e.CardsMoved(side.seat, "deck", zone, len(cards), faces(cards, seen), cause=POSITION)


def _of_pokemon(pokemon: Pokemon, *, is_active: bool) -> Iterator[MatchEvent]:
    seat, id_ = pokemon.seat, pokemon.id
    stages = faces((*pokemon.under, pokemon.card))
    hps: Sequence[int] = (*(card.hp for card in pokemon.under), pokemon.hp)
    yield e.PokemonPlayed(seat, id_, stages[0], "active" if is_active else "bench", "deck", hps[0], cause=POSITION)
    for face, hp in zip(stages[1:], hps[1:], strict=True):
        yield e.Evolved(seat, id_, face, "deck", hp, cause=POSITION)
    for face in faces(pokemon.attached):
        yield e.CardAttached(seat, id_, face, "deck", cause=POSITION)
    if pokemon.damage:
        yield e.CountersPlaced(seat, id_, pokemon.damage // 10, cause=POSITION)
    for condition in pokemon.conditions:
        yield e.ConditionApplied(seat, id_, condition, cause=POSITION)
