"""A player's shortest way to their last Prize card, with the board as it stands."""

from itertools import combinations, product
from math import ceil, inf
from typing import NamedTuple

from eventstore.values import CoinFace
from replay.advice.results import Way
from replay.engine.attacks import attack_use, attacks_of, carry_out, is_allowed
from replay.engine.cards import Move
from replay.engine.choices import Ask, Choice, Chooser
from replay.engine.energy import energy_of, short_of
from replay.engine.settling import answer_knock_out
from replay.engine.state import Pokemon, State
from replay.solver.powers import NO_HARM
from replay.solver.reading import attack_power
from replay.words import cards_named, counted


class _KnockOut(NamedTuple):
    """What it takes to Knock Out one Pokémon with one kind of attack, and what that gives."""

    name: str
    attacks: float
    prizes: int


class _AllOut(Chooser):
    """Does all that an attack offers, to the opposing Active Pokémon, with no luck."""

    def choose(self, ask: Ask) -> Choice | None:
        target = ask.state.sides[1 - ask.state.seat].active
        options = [option for option in ask.options if option]
        return max(
            options, key=lambda each: (each.pokemon is target, each.move.damage if each.move else 0), default=None
        )

    def coin(self, state: State, seat: int) -> CoinFace:
        return "tails"


def shortest_way(state: State, seat: int, player: str) -> Way:
    """The fewest attacks, and then the fewest Knock Outs. Each attack counts for its damage in the Active Spot."""
    own, targets = state.sides[seat], state.sides[1 - seat].team()
    ready = {
        (each.card, each.attached, attack): (each, attack)
        for each in own.team()
        for attack in attacks_of(state, each)
        if short_of(state, each, attack, energy_of(state, each)) <= 1 and _may_harm(attack)
    }
    options = [_quickest([_knock_out(state, *pair, each) for pair in ready.values()], each) for each in targets]
    chosen = (some for size in range(1, len(targets) + 1) for some in combinations(options, size))
    ways = (way for some in chosen for way in product(*some))
    enough = [way for way in ways if sum(each.prizes for each in way) >= len(own.prizes)]
    way = min([*enough, *product(*options)], key=lambda way: (sum(each.attacks for each in way), len(way)))
    names, total = [each.name for each in way], sum(each.attacks for each in way)
    prizes = "Prize card" if len(own.prizes) == 1 else f"{len(own.prizes)} Prize cards"
    goal = f"for their last {prizes}" if way in enough else "to clear the board"
    text = f"{player} needs {counted(len(way), 'Knock Out')} {goal}: {cards_named(names)}"
    if total == inf:
        return Way(names, None, f"{text}. No attacker in play is ready to do it.")
    return Way(names, int(total), f"{text}, in {'one attack' if total == 1 else f'{int(total)} attacks'}.")


def _quickest(knock_outs: list[_KnockOut], target: Pokemon) -> list[_KnockOut]:
    """One for each number of Prize cards that the target can give."""
    slowest_first = sorted((each for each in knock_outs if each.attacks < inf), reverse=True)
    by_prizes = {each.prizes: each for each in slowest_first}
    return list(by_prizes.values()) or [_KnockOut(target.card.name, inf, target.card.prizes)]


def _may_harm(attack: Move) -> bool:
    power = attack_power(attack, False)
    return power.harm != NO_HARM or "copies" in power.means


def _knock_out(state: State, attacker: Pokemon, attack: Move, target: Pokemon) -> _KnockOut:
    """How often this attack must be used on a Pokémon, if both were Active and it did the same each time."""
    state = state.copy()
    state.chooser, state.seat = _AllOut(), attacker.seat
    for pokemon in (attacker, target):
        side = state.sides[pokemon.seat]
        side.active, *side.bench = sorted(side.team(), key=lambda each, id_=pokemon.id: each.id != id_)  # type: ignore[misc]
    user, victim = state.find(attacker.id), state.find(target.id)
    assert user and victim
    state.attacker = user
    if is_allowed(use := attack_use(state, user, attack), attack):
        carry_out(use, attack)
    damage = victim.damage - target.damage
    attacks = 1 if victim.doomed else ceil((target.hp - target.damage) / damage) if damage > 0 else inf
    felled = victim.harm is not None and victim.harm.how == "attack"  # It may take more attacks than this one.
    return _KnockOut(target.card.name, attacks, answer_knock_out(state, victim, felled=felled))
