"""Compares a few options by imagining the play that follows each, and asking the win chance how the table then stands.

Sensible players do the imagined playing, to the end of the opponent's next turn. The player's unseen cards are dealt at
random, alike for every option. The opponent's are unknown, so their reply is made with what they have in play.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from eventstore.values import CoinFace, Zone
from replay.chances.model import Counts, chance_of
from replay.engine import team
from replay.engine.cards import Card
from replay.engine.choices import Ask, Choice, Chooser, Stopped
from replay.engine.state import Side, State
from replay.engine.turns import play_step, take_action
from replay.play.bots.strategy import Sensible
from replay.play.chance import Stream
from replay.play.hiding import state_seen_by

_MARGIN = 0.02  # Of the win chance. One imagined line is too rough to tell options apart by less.


def best_option(ask: Ask, intended: Choice, others: Sequence[Choice]) -> Choice:
    """The `intended` action or promotion, unless one of the others leaves a clearly better chance to win."""
    if not others:
        return intended
    chances = {option: _chance_after(ask, option) for option in (intended, *others)}
    best = max(others, key=chances.__getitem__)
    return best if chances[best] > chances[intended] + _MARGIN else intended


def _chance_after(ask: Ask, option: Choice) -> float:
    state = _Imagination(ask).state
    last_turn = state.turn + (1 if state.seat == ask.seat else 2)
    try:
        _take(state, option)
        while not (state.outcome or (state.phase == "start" and state.turn >= last_turn)):
            play_step(state)
    except Stopped:  # The match has come to its limit on turns or actions.
        return 0.5
    if state.outcome:
        return 0.5 if state.outcome.winner is None else float(state.outcome.winner == ask.seat)
    mover = state.seat if state.extra_turn else 1 - state.seat
    chance = chance_of(_counts(state.sides[mover]), _counts(state.sides[1 - mover]))
    return chance if mover == ask.seat else 1 - chance


def _take(state: State, option: Choice) -> None:
    pokemon, to = (each and state.find(each.id) for each in (option.pokemon, option.to))
    if option.verb != "promote":
        take_action(state, replace(option, pokemon=pokemon, to=to))
        return
    assert pokemon
    team.switch(state, pokemon, "")
    # A promotion is the last of its step, which the copy cannot go back into.
    if state.phase != "turn":
        state.phase = "start"
    elif state.attacks:
        state.phase = "end"


class _Imagination(Chooser):
    """Answers every question on a copy of the table that holds only what the asked player knows."""

    def __init__(self, ask: Ask) -> None:
        self._chance, self._players = Stream(ask.state.turn, "imagined"), (Sensible(), Sensible())
        self.state = state_seen_by(ask.state, ask.seat)
        self.state.chooser, own = self, self.state.sides[ask.seat]
        unseen = self._chance.shuffled(own.deck + own.prizes[len(own.face_up) :])
        own.deck, own.prizes = unseen[: len(own.deck)], [*own.face_up, *unseen[len(own.deck) :]]
        for side in self.state.sides:
            side.ordered, side.top_known, side.bottom_known = True, 0, 0

    def choose(self, ask: Ask) -> Choice | None:
        return self._players[ask.seat].choose(ask)

    def coin(self, state: State, seat: int) -> CoinFace | None:
        return self._chance.coin()

    def card(self, state: State, seat: int, zone: Zone, cards: Sequence[Card]) -> Card:
        return cards[0]

    def shuffle(self, state: State, seat: int, cards: Sequence[Card]) -> list[Card]:
        return list(cards)  # They were dealt at random, and the same order keeps the options' luck alike.


def _counts(side: Side) -> Counts:
    """Hands are left out: the imagined opponent cannot play from theirs, so it only grows."""
    in_play = side.team()
    return Counts(
        prizes=len(side.prizes),
        pokemon=len(in_play),
        evolved=sum(bool(pokemon.under) for pokemon in in_play),
        energy=sum("energy" in card.tags for pokemon in in_play for card in pokemon.attached),
        damage=sum(pokemon.damage for pokemon in in_play),
        hand=0,
        deck=len(side.deck),
    )
