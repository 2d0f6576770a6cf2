"""A key for a state, which is equal for two states with the same future, whatever order of plays led to them."""

from collections.abc import Hashable, Iterable

from replay.engine.cards import Card
from replay.engine.state import Pokemon, Side, State


def key_of(state: State) -> Hashable:
    """Pokémon go by what they are and not by their ids, so that look-alikes are not searched twice."""
    about: dict[int, list[object]] = {}
    for pokemon, name in state.used:
        about.setdefault(pokemon, []).append(name)
    for effect in state.effects:
        about.setdefault(effect.pokemon, []).append((effect.passive, effect.seat, effect.waits_for))
    for memory in state.history:
        # Which of two look-alikes evolved is in `entered` already, and the order of plays is in nothing.
        if memory.turn == state.turn and memory.what in ("became_active", "healed", "played"):
            about.setdefault(memory.pokemon, []).append((memory.what, memory.card if memory.what == "played" else None))
    sides = tuple([_of_side(state, side, about) for side in state.sides])
    on_players = frozenset([(key, _bag(held)) for key, held in about.items() if key <= 0])
    counts = state.energy_played, state.supporters_played, state.stadiums_played, state.retreats, state.attacks
    return sides, on_players, counts, state.phase, state.stadium, state.stadium_used, state.retreat_failed


def _of_side(state: State, side: Side, about: dict[int, list[object]]) -> Hashable:
    def of(pokemon: Pokemon) -> object:
        more = about.get(pokemon.id)
        return (
            pokemon.card, pokemon.under, _cards(pokemon.attached), pokemon.damage, pokemon.conditions, pokemon.poison,
            pokemon.entered == state.turn, more and _bag(more),
        )  # fmt: skip

    deck, under = side.deck, len(side.deck) - side.bottom_known
    in_deck = tuple(deck[: side.top_known]), _cards(deck[side.top_known : under]), _cards(deck[under:])
    piles = _cards(side.hand), _cards(side.discard), _cards(side.prizes), len(side.lost_zone), in_deck
    return side.active and of(side.active), _bag(map(of, side.bench)), piles, side.face_up, side.spent


def _cards(cards: Iterable[Card]) -> tuple[int, ...]:
    return tuple(sorted(map(id, cards)))


def _bag(things: Iterable[object]) -> tuple[object, ...]:
    return tuple(sorted(things, key=hash))
