"""Every name that a script may use."""

import inspect
from collections.abc import Callable
from functools import cache

from replay.scripts import language
from replay.scripts.language import Word

# These only serve other words, or make a whole script.
_NOT_WORDS = {"Script", "Sum", "Untrue", "Both", "AnyOf", "Not", "Do"}
_STRINGS = ("EVERY_TYPE", "THIS_ATTACK")


@cache
def constants() -> dict[str, object]:
    """Such as `SELF`, `BASIC` and `ALL`."""
    return {
        name: value
        for name, value in vars(language).items()
        if name.isupper() and (isinstance(value, Word) or name in _STRINGS)
    }


@cache
def makers() -> dict[str, Callable[..., object]]:
    """The words that take arguments, such as `Draw` and `One`."""
    return {
        name: value
        for name, value in vars(language).items()
        if name[0].isupper() and name not in _NOT_WORDS and _makes_a_word(value)
    }


def _makes_a_word(value: object) -> bool:
    if inspect.isfunction(value):
        return value.__module__.startswith(language.__name__)
    return isinstance(value, type) and issubclass(value, Word) and value.text is not Word.text and _is_whole(value)


def _is_whole(kind: type) -> bool:
    """A class that other words build on, such as `Filter`, is no word. What builds on one elsewhere does not count."""
    subclasses: list[type] = kind.__subclasses__()
    return not any(each.__module__.startswith(language.__name__) for each in subclasses)
