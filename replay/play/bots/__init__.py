"""The built-in bots, and a user's own. `random_bot` is the smallest example, and `loading` finds one by its name."""

from replay.play.bots.loading import BUILT_IN_BOTS, BotSource, bot_name, make_bot, portable
from replay.play.bots.random_bot import RandomBot
from replay.play.bots.sensible import SearchingBot, SensibleBot

__all__ = ["BUILT_IN_BOTS", "BotSource", "RandomBot", "SearchingBot", "SensibleBot", "bot_name", "make_bot", "portable"]
