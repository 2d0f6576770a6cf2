"""The sensible player: it builds its board, then makes its best attack. It names no card, and looks one step ahead.

deck_roles      which Pokémon of a decklist are its attackers, and what Energy they need
board_values    what the Pokémon and the cards on one table are worth
script_values   what a script would be worth now
play_order      the order of a turn's plays
option_scores   the choices within an effect

The searching player is built on it.

searching       where it overrules the sensible player
looking_ahead   comparing options by the win chance a turn later
sure_lines      following a line that the solver has proved
"""

from collections import Counter

from replay.engine.actions import ability_use
from replay.engine.choices import Ask, Choice
from replay.engine.use import Use
from replay.play.bots.strategy import option_scores, play_order
from replay.play.bots.strategy.board_values import BoardValues
from replay.play.bots.strategy.script_values import ENERGY_WORTH, worth, worth_of_attack
from replay.scripts.language import Script

_REPEATS_MAX = 8  # Of one Ability in a turn, since two uses can undo each other for ever.
_WORTH_RETREATING = 20


class Sensible:
    """Plays one seat of one match."""

    def __init__(self) -> None:
        self._turn = 0
        self._uses: Counter[str] = Counter()

    def choose(self, ask: Ask) -> Choice | None:
        if len(ask.options) == 1:
            return ask.options[0]
        values = BoardValues(ask.state, ask.seat, worth_of_attack)
        if ask.question == "action":
            return self._act(values, ask)
        return max(
            ask.options, key=lambda choice: option_scores.SCORES[choice.verb](values, ask, choice) if choice else 0
        )

    def _act(self, values: BoardValues, ask: Ask) -> Choice | None:
        """The best action of the earliest kind that has one worth taking."""
        if ask.state.turn != self._turn:
            self._turn = ask.state.turn
            self._uses.clear()
        ranked: dict[int, list[Choice]] = {}
        for option in ask.options[:-1]:  # The last is to pass.
            if option and not (option.move and self._uses[option.move.name] >= _REPEATS_MAX):
                ranked.setdefault(_rank(option), []).append(option)
        for rank in sorted(ranked, reverse=True):
            scores = [_score(values, ask, option) for option in ranked[rank]]
            if max(scores) > 0:
                best = ranked[rank][scores.index(max(scores))]
                if best.move:
                    self._uses[best.move.name] += 1
                return best
        return ask.options[-1]


_RANKS = {
    "bench": play_order.BENCH,
    "evolve": play_order.EVOLVE,
    "retreat": play_order.RETREAT,
    "attack": play_order.LAST,
}


def _rank(option: Choice) -> int:
    verb, card = option.verb, option.card
    if verb in _RANKS or card is None:
        return _RANKS[verb]
    if verb == "attach" or (verb == "play" and card.kind == "stadium"):
        return play_order.ATTACH if "energy" in card.tags else play_order.EQUIP
    script = option.move.script if option.move else card.script
    return play_order.rank(script if isinstance(script, Script) else None, card.kind == "supporter")


def _score(values: BoardValues, ask: Ask, option: Choice) -> float:
    verb, card, state, seat = option.verb, option.card, ask.state, ask.seat
    if verb == "attack" and option.pokemon and option.move:
        return values.attack_worth(option.pokemon, option.move)
    if verb == "retreat" and option.to:
        # Energy on a Pokémon that cannot attack with it is no great loss.
        loss = ENERGY_WORTH * len(option.paid) + _WORTH_RETREATING
        return values.gain_by_switching(option.to) - loss * (1 if values.best_attack_now() else 0.25)
    if verb in option_scores.SCORES or card is None:
        return option_scores.SCORES[verb](values, ask, option)
    if verb == "play" and card.kind == "stadium":
        return not state.stadium or state.stadium_owner != seat
    if option.move:
        script, use = option.move.script, ability_use(state, card, option.pokemon, option.move)
    else:
        script, use = card.script, Use(state, seat, seat, card, None, card.name, card.text_kind, verb == "play")
    return worth(values, use, script.do) if isinstance(script, Script) else 0
