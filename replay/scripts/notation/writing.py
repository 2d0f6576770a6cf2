"""A script's tree in notation, as short as the vocabulary allows."""

import json
from functools import cache

import msgspec
from msgspec.structs import replace

from replay.scripts import language as w
from replay.scripts.notation.vocabulary import constants

SIGNS = {
    "plus": "+", "minus": "-", "times": "*", "divided by": "//", "is exactly": "==", "is at least": ">=",
    "is more than": ">", "is at most": "<=", "is less than": "<", "and": "&", "or": "|",
}  # fmt: skip
_JOINED = w.Sum | w.Both | w.AnyOf | w.Do


@cache
def _names() -> dict[object, str]:
    return {value: name for name, value in constants().items()}


def written(value: object) -> str:
    if isinstance(value, w.Word | str) and value in _names():
        return _names()[value]
    match value:
        case str():
            return json.dumps(value, ensure_ascii=False)
        case tuple():
            return f"[{', '.join(map(written, value))}]"
        case w.Do(actions):
            return " >> ".join(map(written, actions))
        case w.Sum(left, "but at most", right):
            return f"{_operand(left)}.at_most({written(right)})"
        case w.Sum(left, operation, right):
            return f"{_operand(left)} {SIGNS[operation]} {_operand(right)}"
        case w.Both(first, second) | w.AnyOf(first, second):
            start = written(first) if type(first) is type(value) else _operand(first)
            return f"{start} {'&' if isinstance(value, w.Both) else '|'} {_operand(second)}"
        case w.Untrue(inner) | w.Not(inner):
            return f"~{_operand(inner)}"
        case w.Pokemons(choose=choose) if choose is not None:
            among = written(replace(value, choose=None))
            return f"One({among})" if choose == 1 else f"Some({written(choose)}, {among})"
        case w.Pokemons(only=only) | w.Pile(only=only) if only:
            return f"{written(replace(value, only=None))}[{written(only)}]"
        case w.Script():
            return _power(value)
        case w.Word():
            return f"{type(value).__name__}({', '.join(_arguments(value))})"
    return repr(value)


def _operand(value: object) -> str:
    return f"({written(value)})" if isinstance(value, _JOINED) and value not in _names() else written(value)


def _arguments(word: w.Word) -> list[str]:
    """The first few by their place, and the rest by name. Defaults are left out."""
    fields, placed = msgspec.structs.fields(word), len(type(word).__match_args__)
    given = [field.default is msgspec.NODEFAULT or getattr(word, field.name) != field.default for field in fields]
    arguments, by_name = [], False
    for place, field in enumerate(fields):
        value = getattr(word, field.name)
        by_name = (
            by_name or place >= min(placed, 3) or isinstance(value, bool) or not any(given[place : min(placed, 3)])
        )
        if given[place] or not by_name:
            arguments.append(f"{field.name}={written(value)}" if by_name else written(value))
    return arguments


def parts_of(script: w.Script) -> list[w.Word]:
    return [*script.others, *script.passives, *(script.do.steps() if script.do else ())]


def _power(script: w.Script) -> str:
    """What a Trainer card `Grants`."""
    settings = {"when": script.when, "limit": script.limit * (script.limit != "turn"), "exempt": script.exempt}
    more = [f"{key}={written(value)}" for key, value in settings.items() if value]
    return f"Power({', '.join([written(script.name), *map(written, parts_of(script)), *more])})"
