"""The searching player: the sensible one, overruled by a win that the solver proves, or by the win chance."""

from replay.engine.choices import Ask, Choice
from replay.engine.state import State
from replay.play.bots.strategy import Sensible
from replay.play.bots.strategy.looking_ahead import best_option
from replay.play.bots.strategy.sure_lines import as_known, next_in_line
from replay.solver.search import ACTIONS_MAX
from replay.solver.solving import Solution, line_for

_WIN_STEPS = 60  # The solver's bound. That many cost about as much as a whole match between sensible players.
_PRIZES_A_TURN = 4  # With more left, the player looks for a win only if the opposing Bench is empty.
_TURN_ENDINGS = ("retreat", "attack", "pass")


class Searching(Sensible):
    """Plays one seat of one match, from what its player can see."""

    def __init__(self) -> None:
        super().__init__()
        self._win: Solution | None = None
        self._chosen: list[Choice | None] = []  # Within the winning line's present action.
        self._searched: object = None
        self._acted_in = self._overruled = 0

    def choose(self, ask: Ask) -> Choice | None:
        intended, state = super().choose(ask), ask.state
        if state.turn != self._acted_in:
            self._acted_in, self._overruled, self._win = state.turn, 0, None
        # Where retreats or an Ability have no limit, two searches could undo each other for ever.
        if len(ask.options) == 1 or self._overruled > ACTIONS_MAX:
            return intended
        if ask.question == "action" and intended:
            self._win, self._chosen = self._sure_win(state, intended), []
        if self._win and (place := next_in_line(self._win, ask, self._chosen)) is not None:
            chosen = ask.options[place]
            self._chosen.append(chosen)
        else:
            chosen = intended and best_option(ask, intended, _alternatives(ask, intended))
        self._overruled += ask.question == "action" and chosen is not intended
        return chosen

    def _sure_win(self, state: State, intended: Choice) -> Solution | None:
        """Searches before each action of a winning line, and before an action that could close one off."""
        side, other = state.sides[state.seat], state.sides[1 - state.seat]
        if not self._win:
            # Spending cards opens no new line, so the last search stands until cards have come from the deck or Prizes.
            table = state.games, state.turn, len(side.deck), len(side.prizes), state.supporters_played
            is_far = len(side.prizes) > _PRIZES_A_TURN and other.bench
            if is_far or table == self._searched or not _is_once_a_turn(intended):
                return None
            self._searched = table
        found = line_for(as_known(state), _WIN_STEPS)
        return found if found.wins else None


def _is_once_a_turn(action: Choice) -> bool:
    if action.card and action.verb in ("play", "attach"):
        return action.card.kind == "supporter" or "energy" in action.card.tags
    return action.verb in _TURN_ENDINGS


def _alternatives(ask: Ask, intended: Choice) -> list[Choice]:
    """The other Pokémon to promote, or the other ways to end the turn: each attack, and a retreat to each Pokémon."""
    options = [each for each in ask.options if each and each is not intended]
    if ask.question == "promotion":
        return options if ask.state.sides[1 - ask.seat].active else []
    if ask.question != "action" or intended.verb not in _TURN_ENDINGS:
        return []
    retreats = {each.to: each for each in options if each.verb == "retreat"}
    return [*(each for each in options if each.verb == "attack"), *retreats.values()]
