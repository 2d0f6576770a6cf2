"""Why a position cannot exist."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from replay.engine.actions import takes_energy, tool_room
from replay.engine.cards import UNKNOWN, Card
from replay.engine.modifiers import bench_size, is_immune
from replay.engine.state import Pokemon, Side, State
from replay.engine.triggers import VSTAR
from replay.positions.lasting import texts_of

COPIES_MAX = 4
_REPLACE_ONE_ANOTHER = ("asleep", "confused", "frozen", "paralyzed")


def cards_of(state: State, side: Side) -> list[Card]:
    """All of a player's cards, wherever they are."""
    in_play = [card for each in side.team() for card in (*each.under, each.card, *each.attached)]
    stadium = filter(None, (state.stadium, state.stadium_half)) if state.stadium_owner == side.seat else ()
    piles = (*side.hand, *side.deck, *side.prizes, *side.discard, *side.lost_zone)
    return [card.in_piles or card for card in (*in_play, *stadium, *piles)]


def impossibilities(state: State) -> Iterator[str]:
    """Each as a clause, for a position in which `you` are seat 0. A later one may rest on there being no earlier."""
    if state.stadium and state.stadium.kind != "stadium":
        yield f"{state.stadium.label} is not a Stadium"
    if state.stadium_used and not state.stadium:
        yield "`used` has `stadium_effect`, and no Stadium is in play"
    for side, whose in zip(state.sides, ("your", "the opponent's"), strict=True):
        yield from (f"{whose} {each.card.name} {fault}" for each in side.team() for fault in _of_cards(each))
    for side, whose in zip(state.sides, ("your", "the opponent's"), strict=True):
        yield from (f"{whose} {fault}" for fault in _of_side(state, side))
        yield from (f"{whose} {each.card.name} {fault}" for each in side.team() for fault in _of_pokemon(state, each))


def _of_side(state: State, side: Side) -> Iterator[str]:
    if not side.prizes:
        yield "Prize cards are all taken, so the match is over"
    cards = cards_of(state, side)
    # A few cards add Prize cards, and each of those is among the side's own or the opponent's.
    if len(side.prizes) > state.rules.prizes and not _adds_prizes(state):
        yield f"Prize cards number {len(side.prizes)}, and a game starts with {state.rules.prizes}"
    if len(side.bench) > (size := bench_size(state, side.seat)):
        yield f"Bench has {len(side.bench)} Pokémon, and holds {size}"
    copies = Counter(card.name for card in cards if card is not UNKNOWN and card.kind != "basic_energy")
    for name, count in copies.items():
        if count > COPIES_MAX:
            yield f"cards include {count} {name}, and a deck holds at most {COPIES_MAX}"
    if len(set(side.spent)) < len(side.spent):
        yield "`spent` names something twice"
    if misspelt := [name for name in side.spent if name != VSTAR and name.upper() == VSTAR]:
        yield f"`spent` must spell {misspelt[0]} as {VSTAR}"


def _adds_prizes(state: State) -> bool:
    scripts = (script for side in state.sides for card in side.decklist for _, _, script in texts_of(card))
    return any(getattr(word, "to", None) == "prizes" for script in scripts for word in script.walk())


def _of_cards(pokemon: Pokemon) -> Iterator[str]:
    if "pokemon" not in pokemon.card.tags:
        yield "is not a Pokémon"
    for card in pokemon.attached:
        if card.kind != "tool" and "energy" not in card.tags:
            yield f"has {card.label or 'an unknown card'} attached, which is neither an Energy card nor a Tool"
    for below, above in pairwise((*pokemon.under, pokemon.card)):
        other_lines = (passive.topic == "evolves_as" for passive, _, _ in below.passives)
        if below is UNKNOWN or not (below.name in (above.evolves_from, above.first_stage) or any(other_lines)):
            upper, lower = (card.name or "an unknown card" for card in (above, below))
            yield f"has {upper} on {lower}, which it does not evolve from"


def _of_pokemon(state: State, pokemon: Pokemon) -> Iterator[str]:
    if pokemon.damage % 10:
        yield f"has {pokemon.damage} damage, which comes in tens"
    if pokemon.damage >= pokemon.hp:
        yield f"has {pokemon.damage} damage and {pokemon.hp} HP, so it is Knocked Out"
    if tool_room(state, pokemon) < 0:
        yield "has more Tools than it may hold"
    for card in pokemon.attached:
        if "energy" in card.tags and not takes_energy(state, pokemon, card, from_hand=False):
            yield f"cannot have {card.name} attached"
    for condition in pokemon.conditions:
        if pokemon is not state.sides[pokemon.seat].active:
            yield f"is {condition.title()} on the Bench"
        if (condition == "frozen" and not state.rules.frozen) or is_immune(state, pokemon, condition):
            yield f"cannot be {condition.title()}"
    if len(both := [each.title() for each in pokemon.conditions if each in _REPLACE_ONE_ANOTHER]) > 1:
        yield f"is {' and '.join(both)}, which replace one another"
    if pokemon.poison and "poisoned" not in pokemon.conditions:
        yield "has `poison`, and is not Poisoned"
    known = {
        name for card in (pokemon.card, *pokemon.attached) for name in (card.name, *(a.name for a in card.abilities))
    }
    for name in (name for id_, name in state.used if id_ == pokemon.id and name not in known):
        yield f"has used {name}, which is not an Ability of its"
