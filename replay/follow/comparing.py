"""How the engine's table differs from a recorded one, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.boards import board as boards
from replay.boards.board import Board, names
from replay.boards.piles import ZONE_NAMES
from replay.engine.cards import Card
from replay.engine.state import Pokemon, State
from replay.follow.shown import Piles


def differences(state: State, board: Board, piles: Piles) -> Iterator[str]:
    """Each is a clause, and the telling ones come first. The order of a Bench or a pile does not count."""
    for side, recorded in zip(state.sides, board.sides, strict=True):
        team = {pokemon.id: pokemon for pokemon in side.team()}
        for shown in recorded.in_play:
            title = f"{recorded.player}'s {shown.name}"
            if pokemon := team.pop(shown.id, None):
                yield from _of_pokemon(title, pokemon, shown)
            else:
                yield f"{title} is in play in the log, and not for the engine"
        for pokemon in team.values():
            yield f"{recorded.player}'s {pokemon.card.name} is in play for the engine, and not in the log"
        if (side.active and side.active.id) != (recorded.active and recorded.active.id):
            ours, theirs = side.active and side.active.card.name, recorded.active and recorded.active.name
            ours = "another" if ours == theirs else ours
            yield _contrast(f"{recorded.player}'s Active Pokémon is", theirs or "none", ours or "none")
    stadium = board.stadium
    if (state.stadium and (state.stadium.name, state.stadium_owner)) != (
        stadium and (stadium.card.name, stadium.owner)
    ):
        ours = state.stadium.name if state.stadium else "none"
        yield _contrast("the Stadium is", stadium.card.name if stadium else "none", ours)
    yield from of_piles(state, board, piles)


def of_piles(state: State, board: Board, piles: Piles) -> Iterator[str]:
    for (seat, zone), cards in piles.items():
        held = state.sides[seat].pile(zone)
        if held != cards and (shown_names := _names(cards)) != (our_names := _names(held)):
            title = f"{board.sides[seat].player}'s {ZONE_NAMES[zone]}"
            if len(held) != len(cards) and zone in ("hand", "deck", "prizes"):
                yield _contrast(f"the number of cards in {title} is", len(cards), len(held))
            else:
                yield _of_cards(title, shown_names, our_names)


def _of_pokemon(title: str, pokemon: Pokemon, shown: boards.Pokemon) -> Iterator[str]:
    if pokemon.card.name != shown.name:
        yield f"{title} is {pokemon.card.name} for the engine"
    if pokemon.damage != shown.damage:
        yield _contrast(f"the damage on {title} is", shown.damage, pokemon.damage)
    if (held := _names(pokemon.under + pokemon.attached)) != (listed := sorted(names(shown.under + shown.attached))):
        yield _of_cards(title, listed, held)
    if set(pokemon.conditions) != set(shown.conditions):
        theirs, ours = (" and ".join(map(str.title, each.conditions)) or "well" for each in (shown, pokemon))
        yield _contrast(f"{title} is", theirs, ours)


def of_the_fallen(before: Board, recorded: Sequence[MatchEvent], made: Sequence[MatchEvent]) -> Iterator[str]:
    """The damage that Knocks Out a Pokémon is on no board afterwards, so it is compared here."""
    fallen = {event.pokemon: event for event in (*made, *recorded) if isinstance(event, e.KnockedOut)}
    for pokemon, event in fallen.items():
        if pokemon is not None:
            theirs, ours = _harm(recorded, pokemon), _harm(made, pokemon)
            if theirs != ours:
                yield _contrast(f"the damage done to {before.sides[event.seat].player}'s {event.name} is", theirs, ours)


def _harm(events: Sequence[MatchEvent], pokemon: int) -> int:
    harm = 0
    for event in events:
        if isinstance(event, e.DamageDealt) and event.pokemon == pokemon:
            harm += event.amount
        elif isinstance(event, e.CountersPlaced | e.CountersMoved):
            harm += 10 * event.count * (getattr(event, "to_pokemon", event.pokemon) == pokemon)
    return harm


def _contrast(subject: str, theirs: object, ours: object) -> str:
    return f"{subject} {theirs} in the log, and {ours} for the engine"


def _names(cards: Iterable[Card]) -> list[str]:
    return sorted([card.name for card in cards])


def _of_cards(title: str, theirs: Sequence[str], ours: Sequence[str]) -> str:
    only = ((Counter(theirs) - Counter(ours), "in the log"), (Counter(ours) - Counter(theirs), "for the engine"))
    return f"{title} holds " + ", and ".join(f"{listed(cards)} only {where}" for cards, where in only if cards)


def listed(cards: Counter[str]) -> str:
    words = (
        f"{count} {name or 'unknown'}" if count > 1 else name or "an unknown card" for name, count in cards.items()
    )
    return " and ".join(words)
