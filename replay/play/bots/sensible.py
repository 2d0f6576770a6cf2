"""The players of `strategy` as bots, for those who subclass one or ask it about a decision of their own bot's."""

from weakref import WeakKeyDictionary

from msgspec.structs import replace

from replay.engine.actions import PASS
from replay.play.bots.strategy import Sensible
from replay.play.chance import Stream
from replay.play.decisions import Decision, Option, choice_behind, question_behind
from replay.play.hand_made import question_for

# Each seat of each match has one stream, and one player of each kind, however many bots ask on its behalf.
_PLAYERS: WeakKeyDictionary[Stream, dict[type, Sensible]] = WeakKeyDictionary()


class SensibleBot:
    """Builds its board, then makes its best attack."""

    @staticmethod
    def _new_player() -> Sensible:
        return Sensible()

    def choose(self, decision: Decision) -> Option:
        options, ask, player = decision.options, question_behind(decision), self._new_player()
        if ask:
            choices = [choice_behind(decision, option) for option in options]
        else:  # A table that was laid out by hand lacks what a search needs, such as what the turn has used.
            ask, player = question_for(decision), Sensible()
            choices = list(ask.options)
        # The player expects to pass last, even where the asker has taken that option away.
        offered = (
            [*(each for each in choices if each and each is not PASS), PASS] if ask.question == "action" else choices
        )
        if decision.chance:
            player = _PLAYERS.setdefault(decision.chance, {}).setdefault(type(player), player)
        chosen = player.choose(replace(ask, options=offered))
        return options[choices.index(chosen) if chosen in choices else -1]


class SearchingBot(SensibleBot):
    """Plays as the sensible bot does, but takes a win that the solver proves, and looks a turn ahead. It is slower."""

    @staticmethod
    def _new_player() -> Sensible:
        from replay.play.bots.strategy.searching import Searching

        return Searching()


def player_of(bot: object) -> Sensible | None:
    """A new player that answers the engine as this bot would, if it is one of these two and is unchanged."""
    if isinstance(bot, SensibleBot) and type(bot) in (SensibleBot, SearchingBot) and not vars(bot):
        return bot._new_player()
    return None
