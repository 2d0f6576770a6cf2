"""The sensible player: it builds its board, then makes its best attack. It names no card, and looks one step ahead.

plan        what a decklist says of each Pokémon's part
appraisal   what the Pokémon and the cards on one table are worth
worth       what a script would be worth now
timing      the order of a turn's plays
picks       the choices within an effect
"""

from collections import Counter

from replay.engine.actions import ability_use
from replay.engine.choices import Ask, Choice
from replay.engine.use import Use
from replay.play.bots.judgement import picks, timing
from replay.play.bots.judgement.appraisal import Appraisal
from replay.play.bots.judgement.worth import ENERGY_WORTH, of_attack, worth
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
        view = Appraisal(ask.state, ask.seat, of_attack)
        if ask.question == "action":
            return self._act(view, ask)
        return max(ask.options, key=lambda choice: picks.SCORES[choice.verb](view, ask, choice) if choice else 0)

    def _act(self, view: Appraisal, ask: Ask) -> Choice | None:
        """The best action of the earliest kind that has one worth taking."""
        if ask.state.turn != self._turn:
            self._turn = ask.state.turn
            self._uses.clear()
        ranked: dict[int, list[Choice]] = {}
        for option in ask.options[:-1]:  # The last is to pass.
            if option and not (option.move and self._uses[option.move.name] >= _REPEATS_MAX):
                ranked.setdefault(_rank(option), []).append(option)
        for rank in sorted(ranked, reverse=True):
            scores = [_score(view, ask, option) for option in ranked[rank]]
            if max(scores) > 0:
                best = ranked[rank][scores.index(max(scores))]
                self._uses.update([best.move.name] if best.move else ())
                return best
        return ask.options[-1]


_RANKS = {"bench": timing.BENCH, "evolve": timing.EVOLVE, "retreat": timing.RETREAT, "attack": timing.LAST}


def _rank(option: Choice) -> int:
    verb, card = option.verb, option.card
    if verb in _RANKS or card is None:
        return _RANKS[verb]
    if verb == "attach" or (verb == "play" and card.kind == "stadium"):
        return timing.ATTACH if "energy" in card.tags else timing.EQUIP
    script = option.move.script if option.move else card.script
    return timing.rank(script if isinstance(script, Script) else None, card.kind == "supporter")


def _score(view: Appraisal, ask: Ask, option: Choice) -> float:
    verb, card, state, seat = option.verb, option.card, ask.state, ask.seat
    if verb == "attack" and option.pokemon and option.move:
        return view.attack(option.pokemon, option.move)
    if verb == "retreat" and option.to:
        # Energy on a Pokémon that cannot attack with it is no great loss.
        loss = ENERGY_WORTH * len(option.paid) + _WORTH_RETREATING
        return view.gain_by_switching(option.to) - loss * (1 if view.threat_now() else 0.25)
    if verb in picks.SCORES or card is None:
        return picks.SCORES[verb](view, ask, option)
    if verb == "play" and card.kind == "stadium":
        return not state.stadium or state.stadium_owner != seat
    if option.move:
        script, use = option.move.script, ability_use(state, card, option.pokemon, option.move)
    else:
        script, use = card.script, Use(state, seat, seat, card, None, card.name, card.text_kind, verb == "play")
    return worth(view, use, script.do) if isinstance(script, Script) else 0
