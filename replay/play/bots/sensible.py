"""The sensible player of `strategy`, for those who subclass it or ask it about a decision of their own bot's."""

from weakref import WeakKeyDictionary

from msgspec.structs import replace

from replay.engine.actions import PASS
from replay.play.bots.strategy import Sensible
from replay.play.chance import Stream
from replay.play.decisions import Decision, Option, choice_behind, question_behind
from replay.play.hand_made import question_for

# Each seat of each match has one stream, and one player, however many bots ask on its behalf.
_PLAYERS: WeakKeyDictionary[Stream, Sensible] = WeakKeyDictionary()


class SensibleBot:
    """Builds its board, then makes its best attack."""

    def choose(self, decision: Decision) -> Option:
        options, ask = decision.options, question_behind(decision)
        if ask:
            choices = [choice_behind(decision, option) for option in options]
        else:
            ask = question_for(decision)
            choices = list(ask.options)
        # The player expects to pass last, even where the asker has taken that option away.
        offered = (
            [*(each for each in choices if each and each is not PASS), PASS] if ask.question == "action" else choices
        )
        player = _PLAYERS.setdefault(decision.chance, Sensible()) if decision.chance else Sensible()
        chosen = player.choose(replace(ask, options=offered))
        return options[choices.index(chosen) if chosen in choices else -1]
