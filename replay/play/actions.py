"""What a player could do now. The cards suggest each action, and the referee says whether it is legal."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import CardKind, Face
from replay.boards.board import Pokemon
from replay.play.cards import Card
from replay.play.effects import Use, usable
from replay.play.game import STADIUM, Game, face
from replay.rules import demands


def legal_actions(game: Game, seat: int) -> list[MatchEvent]:
    return legal_plays(game, seat) + legal_moves(game, seat)


def legal_plays(game: Game, seat: int) -> list[MatchEvent]:
    """The cards that can be played from the hand, then the Abilities and the Stadium that can be used."""
    side = game.board.sides[seat]
    team, weighed = side.in_play, set()
    plays: list[MatchEvent] = []
    for held in side.hand.known:
        card = game.cards[held.name]
        if card.kind not in game.barred and card.name not in weighed:
            weighed.add(card.name)
            plays += _WAYS_TO_PLAY.get(card.kind, _evolutions)(game, seat, card, team)
    plays += filter(game.allows, _uses(game, seat, team))
    return plays


def legal_moves(game: Game, seat: int) -> list[MatchEvent]:
    """The Active Pokémon's retreats and attacks, then ending the turn."""
    side = game.board.sides[seat]
    if not side.active:
        return [e.TurnEnded(seat)]
    return [*_retreats(game, seat, side.active, side.bench), *_attacks(game, seat, side.active), e.TurnEnded(seat)]


# The ways to play one card from the hand


def _benchings(game: Game, seat: int, card: Card, team: list[Pokemon]) -> Sequence[MatchEvent]:
    played = game.entering(seat, card)
    return (played,) if game.allows(played) else ()


def _evolutions(game: Game, seat: int, card: Card, team: list[Pokemon]) -> Sequence[MatchEvent]:
    evolutions = []
    for pokemon in team:
        if pokemon.card.name == card.evolves_from and game.allows(evolved := game.evolving(seat, pokemon, card)):
            evolutions.append(evolved)
    return evolutions


def _energy_attachments(game: Game, seat: int, card: Card, team: list[Pokemon]) -> Sequence[MatchEvent]:
    """Any Energy may go on any Pokémon, so one answer does for all."""
    shown = face(card.name)
    if not _still_allows(game, card, e.CardAttached(seat, team[0].id, shown)):
        return ()
    return [e.CardAttached(seat, pokemon.id, shown) for pokemon in team]


def _tool_attachments(game: Game, seat: int, card: Card, team: list[Pokemon]) -> Sequence[MatchEvent]:
    shown = face(card.name)
    return [attached for pokemon in team if game.allows(attached := e.CardAttached(seat, pokemon.id, shown))]


def _stadium_plays(game: Game, seat: int, card: Card, team: list[Pokemon]) -> Sequence[MatchEvent]:
    played = e.StadiumPlayed(seat, face(card.name))
    return (played,) if game.allows(played) else ()


def _trainer_plays(game: Game, seat: int, card: Card, team: list[Pokemon]) -> Sequence[MatchEvent]:
    if not usable(card.effects, Use(game, seat, card.name, in_hand=True)):
        return ()
    played = e.TrainerPlayed(seat, face(card.name))
    return (played,) if _still_allows(game, card, played) else ()


def _still_allows(game: Game, card: Card, play: MatchEvent) -> bool:
    """A turn's limits go by the kind of card and no effect lifts them, so the referee need refuse a kind only once."""
    if game.allows(play):
        return True
    game.barred.add(card.kind)
    return False


_WAYS_TO_PLAY: dict[CardKind, Callable[[Game, int, Card, list[Pokemon]], Sequence[MatchEvent]]] = {
    "basic": _benchings,
    "basic_energy": _energy_attachments,
    "special_energy": _energy_attachments,
    "tool": _tool_attachments,
    "stadium": _stadium_plays,
    "item": _trainer_plays,
    "supporter": _trainer_plays,
    "secret_machine": _trainer_plays,
}


# What is in play


def _uses(game: Game, seat: int, team: list[Pokemon]) -> Iterator[MatchEvent]:
    """The Abilities and the Stadium that are still to be used this turn."""
    for pokemon in team:
        for ability in game.cards[pokemon.card.name].abilities:
            ready = ability.effects and (pokemon.id, ability.name) not in game.used
            paid = ready and (not ability.cost or demands.pays(game.energy(pokemon), ability.cost))
            if paid and usable(ability.effects, Use(game, seat, ability.name, pokemon)):
                yield e.AbilityUsed(seat, pokemon.id, ability.name)
    if game.board.stadium:
        card = game.cards[game.board.stadium.card.name]
        if card.effects and (STADIUM, card.name) not in game.used and usable(card.effects, Use(game, seat, card.name)):
            yield e.StadiumUsed(seat, card.name)


def _retreats(game: Game, seat: int, active: Pokemon, bench: list[Pokemon]) -> Sequence[e.Retreated]:
    if not bench or ((cost := game.retreat_cost(active)) and not active.attached):
        return ()
    held = [(card.name, units) for card in active.attached if (units := len(game.cards[card.name].provides))]
    retreats = []
    for paid in _payments(tuple(held), cost):  # Any Benched Pokémon may come up, so one answer does for all.
        if game.allows(e.Retreated(seat, active.id, bench[0].id, paid, active.conditions)):
            retreats += [e.Retreated(seat, active.id, pokemon.id, paid, active.conditions) for pokemon in bench]
    return retreats


@lru_cache(maxsize=4096)
def _payments(energy: tuple[tuple[str, int], ...], cost: int) -> list[tuple[Face, ...]]:
    """Each way to discard these cards, of so many units each, one at a time until a cost is met."""
    if not cost:
        return [()]
    ways = dict.fromkeys(way for size in range(1, cost + 1) for way in combinations(sorted(energy), size))
    return [
        tuple(face(name) for name, _ in way)
        for way in ways
        if 0 <= sum(units for _, units in way) - cost < max(units for _, units in way)
    ]


def _attacks(game: Game, seat: int, active: Pokemon) -> Iterator[e.AttackUsed]:
    energy = game.energy(active)
    for attack in game.card(active).attacks:
        if demands.pays(energy, attack.cost) and game.allows(used := e.AttackUsed(seat, active.id, attack.name)):
            yield used
