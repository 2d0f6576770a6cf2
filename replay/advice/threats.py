"""What the board of the player to move can Knock Out: as it stands, with one more Energy, or with a gust."""

from collections.abc import Iterator
from typing import NamedTuple

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.advice.claims import checked, victims
from replay.advice.results import Advice, Help, Threat
from replay.advice.situations import Situation
from replay.advice.turns import Turn
from replay.engine.cards import Card
from replay.engine.state import State
from replay.follow.following import Following
from replay.positions.checking import cards_of
from replay.solver.solving import Solution, solve
from replay.words import cards_named, counted

_STEPS = 300
GUST = "Boss's Orders"  # It stands for any card that brings up a Benched Pokémon.


class Danger(NamedTuple):
    threat: Threat
    situation: Situation
    solution: Solution


def dangers(following: Following, step: int) -> Iterator[Danger]:
    """A card's threat is given only if it goes beyond what the board can do alone."""
    plain = Situation(following, step, hand=())
    alone = solve(plain.state, _STEPS)
    if alone.events:
        yield _danger("nothing", "With nothing from the hand", plain, alone)
    if alone.wins:
        return
    helps: dict[Help, list[Card]] = {"energy": _energies(following, plain.state), "gust": _cards(following, GUST)}
    for needs, cards in helps.items():
        best = None
        for card in cards:
            situation = Situation(following, step, hand=(card,))
            solution = solve(situation.state, _STEPS, beyond=best.solution.prizes if best else alone.prizes)
            if solution.events and not (best and best.solution.wins):
                how = f"With a gust such as {GUST}" if needs == "gust" else f"With a {card.name}"
                best = _danger(needs, how, situation, solution)
        yield from filter(None, [best])


def _cards(following: Following, name: str) -> list[Card]:
    try:
        return [following.known.find_card(DeckEntry(1, name))]
    except InputError:
        return []


def _energies(following: Following, state: State) -> list[Card]:
    """The kinds of Basic Energy that the player has shown, or with none, those that their attacks call for."""
    side = state.sides[state.seat]
    shown = [card for card in dict.fromkeys(cards_of(state, side)) if card.kind == "basic_energy"]
    needed = sorted({symbol for each in side.team() for attack in each.card.attacks for symbol in attack.cost})
    return shown or [card for symbol in needed for card in _cards(following, f"Basic {symbol.title()} Energy")]


def _danger(needs: Help, how: str, situation: Situation, solution: Solution) -> Danger:
    fallen, player = victims(solution.events, situation.seat), situation.board.player(situation.seat)
    gain = "and win" if solution.wins else f"for {counted(solution.prizes, 'Prize card')}"
    deed = f"Knock Out {cards_named(fallen)} {gain}" if fallen else "win" if solution.wins else f"take {gain[4:]}"
    threat = Threat(needs, fallen, solution.prizes, solution.wins, f"{how}, {player} can {deed}.")
    return Danger(threat, situation, solution)


def exposure(before: Turn, danger: Danger) -> Advice | None:
    """That the turn before left a win within reach, if the log leaves no doubt of it."""
    line = checked(danger.situation, danger.solution).line
    if not line:
        return None
    board, step = danger.situation.board, before.choices[-1] + 1 if before.choices else before.first
    left = (
        "the winning Prize cards"
        if danger.threat.prizes >= board.sides[1 - before.seat].prizes.count
        else "their last Pokémon"
    )
    text = f"{board.player(before.seat)} left {left} exposed. {danger.threat.text}{danger.situation.line_caveat()}"
    return Advice("exposed", step, before.number, before.seat, text, danger.situation.step, line)
