"""Playing one step of a turn on a copy, with the answers that a search is trying."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from eventstore.events import MatchEnded, MatchEvent
from eventstore.values import Zone
from replay.engine.cards import UNKNOWN, Card
from replay.engine.choices import Ask, Choice
from replay.engine.game import Answers, Unanswered
from replay.engine.state import State
from replay.engine.turns import play_step, take_action


class Blind(Answers):
    """Makes each card that chance gives an unknown one, and forgets one copy of each card that it may have been.

    What is sure with such cards is sure with any, so this spares a search every hand that could be drawn.
    """

    has_hidden = False

    def card(self, state: State, seat: int, zone: Zone, cards: Sequence[Card]) -> Card:
        side, different = state.sides[seat], dict.fromkeys(cards)
        if zone == "hand" or len(different) == 1 or (zone == "prizes" and side.face_up):
            return super().card(state, seat, zone, cards)
        pile, self.has_hidden = side.pile(zone), True
        for card in different:
            pile[pile.index(card, side.top_known if zone == "deck" else 0)] = UNKNOWN
        return UNKNOWN


def is_over(state: State) -> bool:
    """Whether the turn and its Checkup are done, or the game is."""
    return state.outcome is not None or state.phase == "start"


def after(
    before: State, action: Choice | None, answers: Answers, record: Callable[[MatchEvent], object] | None = None
) -> State:
    """The state after an action, or with None, after the turn's end or the Checkup.

    Raises `Unanswered` at the first question that the answers do not reach.
    """
    state = before.copy()
    state.chooser, state.record = answers, record
    if action is None:
        play_step(state)
    elif action.pokemon is None:
        take_action(state, action)
    else:  # The action names the Pokémon of the state that was copied.
        take_action(
            state, replace(action, pokemon=state.find(action.pokemon.id), to=action.to and state.find(action.to.id))
        )
    return state


def question_in(before: State, action: Choice | None, answers: Answers) -> Ask | None:
    """The first question of a step that the answers do not reach."""
    try:
        after(before, action, answers)
    except Unanswered as stop:
        return stop.ask
    return None


def ending(state: State) -> list[MatchEvent]:
    """The event that ends the match, if a player has won it."""
    outcome = state.outcome
    return [MatchEnded(outcome.winner, outcome.reasons)] if outcome and outcome.winner is not None else []
