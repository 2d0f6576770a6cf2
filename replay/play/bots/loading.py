"""Making a bot from its name, its class or a user's file."""

import importlib
import runpy
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from eventstore.errors import InputError
from replay.parallel import LocalFile
from replay.play.bots.random_bot import RandomBot
from replay.play.bots.sensible import SearchingBot, SensibleBot
from replay.play.decisions import Bot, Concession, Decision, Option
from replay.rules.validation import nearest

BotSource = str | Bot | Callable[[], Bot]


BUILT_IN_BOTS: dict[str, Callable[[], Bot]] = {"sensible": SensibleBot, "searching": SearchingBot, "random": RandomBot}


def make_bot(source: BotSource) -> Bot:
    """A bot for one match, from a built-in name, `module:Class`, `file.py:Class`, a class, or a bot."""
    maker: Any = source
    if isinstance(source, str):
        maker = BUILT_IN_BOTS.get(source) or _load(source)
    is_maker = isinstance(maker, type) or (callable(maker) and not hasattr(maker, "choose"))
    try:
        bot: Bot = maker() if is_maker else maker
    except Exception as error:
        raise _failure(f"The bot {bot_name(source)} cannot be made", error) from error
    if not callable(getattr(bot, "choose", None)):
        raise InputError(f"{bot_name(source)} is not a bot: it has no method `choose`.")
    return _Plugged(bot) if isinstance(source, str) and source not in BUILT_IN_BOTS else bot


class _Plugged:
    """A bot that a user named. Its code can raise anything, which is their error and not the engine's."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    def choose(self, decision: Decision) -> Option:
        try:
            return self._bot.choose(decision)
        except Concession:
            raise
        except Exception as error:
            raise _failure(f"The bot {type(self._bot).__name__} failed", error) from error


def _failure(what: str, error: Exception) -> InputError:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    theirs = frame.filename != __file__ and not frame.filename.startswith("<")
    return InputError(f"{what}: {type(error).__name__}: {error}" + f" ({frame.filename}, line {frame.lineno})" * theirs)


def bot_name(source: BotSource) -> str:
    """What a match records of a bot. It leaves out a file's folder, so that the match is the same on any machine."""
    if isinstance(source, str):
        return source.rpartition(":")[2]
    maker = source if hasattr(source, "__name__") else type(source)
    return next((name for name, built_in in BUILT_IN_BOTS.items() if built_in is maker), getattr(maker, "__name__", ""))


def portable(source: BotSource) -> BotSource:
    """The same bot, in a form that takes its source file along to a cluster's workers."""
    return _InFile(source) if isinstance(source, str) and source.rpartition(":")[0].endswith(".py") else source


class _InFile(str):
    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        place, _, name = self.rpartition(":")
        return _in_file, (LocalFile(Path(place).expanduser()), name)


def _in_file(file: LocalFile, name: str) -> str:
    return f"{file.path}:{name}"


@cache
def _load(source: str) -> object:
    place, _, name = source.rpartition(":")
    if not place:
        raise InputError(
            f"There is no bot named {source!r}.{nearest(source, BUILT_IN_BOTS)}"
            f" Give {', '.join(BUILT_IN_BOTS)}, or your own as FILE.py:CLASS or MODULE:CLASS."
        )
    try:
        if place.endswith(".py"):
            found = runpy.run_path(str(Path(place).expanduser()), run_name=Path(place).stem)
        else:
            found = vars(importlib.import_module(place))
    except Exception as error:
        raise _failure(f"The bot {source} cannot be loaded", error) from error
    if name not in found:
        raise InputError(f"{place} has no `{name}`.")
    return found[name]
