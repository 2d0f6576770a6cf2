"""What a player could do now. The cards suggest each action, and the referee says whether it is legal."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Face
from replay.board import Pokemon
from replay.play.cards import Card
from replay.play.effects import Use, usable
from replay.play.game import Game, face
from replay.rules import demands


def legal_actions(game: Game, seat: int) -> list[MatchEvent]:
    side = game.board.sides[seat]
    team = side.in_play
    actions: list[MatchEvent] = []
    for name in {card.name: None for card in side.hand.known}:
        if name not in game.barred:
            actions += _plays(game, seat, game.cards[name], team)
    actions += filter(game.allows, _uses(game, seat, team))
    if side.active:
        actions += _retreats(game, seat, side.active, side.bench)
        actions += _attacks(game, seat, side.active)
    actions.append(e.TurnEnded(seat))
    return actions


def _plays(game: Game, seat: int, card: Card, team: list[Pokemon]) -> Sequence[MatchEvent]:
    """The ways to play one card from the hand."""
    shown = face(card.name)
    plays: Sequence[MatchEvent]
    if card.provides:  # Any Energy may go on any Pokémon, so one answer does for all.
        allowed = _still_allows(game, card, e.CardAttached(seat, team[0].id, shown))
        return [e.CardAttached(seat, pokemon.id, shown) for pokemon in team] if allowed else ()
    if card.kind == "basic":
        plays = [game.entering(seat, card)]
    elif card.category == "pokemon":
        plays = [game.evolving(seat, pokemon, card) for pokemon in team if pokemon.card.name == card.evolves_from]
    elif card.kind == "tool":
        plays = [e.CardAttached(seat, pokemon.id, shown) for pokemon in team]
    elif card.kind == "stadium":
        plays = [e.StadiumPlayed(seat, shown)]
    else:
        played, useful = e.TrainerPlayed(seat, shown), usable(card.effects, Use(game, seat, card.name, None, True))
        return (played,) if useful and _still_allows(game, card, played) else ()
    return [play for play in plays if game.allows(play)]


def _still_allows(game: Game, card: Card, play: MatchEvent) -> bool:
    """No effect lifts a turn's limits, so the referee need not refuse the same card twice."""
    if game.allows(play):
        return True
    game.barred.add(card.name)
    return False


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
        if card.effects and (0, card.name) not in game.used and usable(card.effects, Use(game, seat, card.name)):
            yield e.StadiumUsed(seat, card.name)


def _retreats(game: Game, seat: int, active: Pokemon, bench: list[Pokemon]) -> Iterator[e.Retreated]:
    if not bench or ((cost := game.retreat_cost(active)) and not active.attached):
        return
    held = sorted([(card.name, units) for card in active.attached if (units := len(game.cards[card.name].provides))])
    for paid in _payments(tuple(held), cost):
        if game.allows(e.Retreated(seat, active.id, bench[0].id, paid, active.conditions)):
            for pokemon in bench:
                yield e.Retreated(seat, active.id, pokemon.id, paid, active.conditions)


@lru_cache(maxsize=4096)
def _payments(energy: tuple[tuple[str, int], ...], cost: int) -> list[tuple[Face, ...]]:
    """Each way to discard these cards, of so many units each, one at a time until a cost is met."""
    if not cost:
        return [()]
    ways = dict.fromkeys(way for size in range(1, cost + 1) for way in combinations(energy, size))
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
