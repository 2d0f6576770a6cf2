"""Turning a file's values into a ruleset, with errors that name the key and suggest the nearest."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from typing import Any, get_args, get_type_hints

import msgspec
from msgspec import inspect

from eventstore.errors import InputError
from eventstore.values import Stage
from replay.files.documents import read_toml
from replay.files.toml_mistakes import boolean_for
from replay.rules.errata import AttackErratum, Erratum, ScriptErratum
from replay.rules.ruleset import CheckupStep, Ruleset, parameters

_FENCE = re.compile(r"\A```\w*|(?<=[\r\n])```(?=\s*\Z)")
_TABLES: dict[str, type] = {"cards": Erratum, "attacks": AttackErratum, "abilities": ScriptErratum}


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.5) -> str:
    """A sentence that suggests the closest choice, or nothing."""
    close = get_close_matches(word.lower(), list(choices), n=1, cutoff=cutoff)
    return f" Did you mean `{close[0]}`?" if close else ""


def parse_toml(text: str, origin: object, expected: str = "a TOML file") -> dict[str, Any]:
    """A user's TOML, which may be pasted from a web page, with no-break spaces or its code fence."""
    try:
        return read_toml(_FENCE.sub("", text.replace("\N{NO-BREAK SPACE}", " ")))
    except (InputError, ValueError) as error:
        raise InputError(f"{origin} is not {expected}: {error}.") from error


def to_ruleset(values: dict[str, Any], origin: str) -> Ruleset:
    if type(values.get("resistance")) is int:  # `-30` needs no quotes.
        values = values | {"resistance": f"-{abs(values['resistance'])}"}
    try:
        ruleset = msgspec.convert(values, Ruleset)
    except msgspec.ValidationError as error:
        raise InputError(f"{origin}: {next(_faults(values, Ruleset, ''), error)}") from None
    if conflict := next(_conflicts(ruleset), None):
        raise InputError(f"{origin}: {conflict}")
    return ruleset


@cache
def _hints(struct: type) -> dict[str, Any]:
    return get_type_hints(struct, include_extras=True)


def _faults(values: dict[str, Any], struct: type, path: str) -> Iterator[str]:
    hints = _hints(struct)
    for key, value in values.items():
        if key not in hints:
            yield f"there is no key `{path}{key}`.{_nearest_key(key, value, struct)}"
        elif key in _TABLES:
            if not (isinstance(value, dict) and all(isinstance(entry, dict) for entry in value.values())):
                yield f'`{path}{key}` must hold a table for each name, such as [{path}{key}."Name"].'
                continue
            for name, entry in value.items():
                yield from _faults(entry, _TABLES[key], f"{path}{key}.{name}.")
        elif key == "text":
            if not isinstance(value, dict):
                yield f"`{path}text` must be a table, with a key such as `script`."
                continue
            yield from _faults(value, ScriptErratum, f"{path}text.")
        elif not _fits(value, hints[key]):
            kind = inspect.type_info(hints[key])
            given = msgspec.json.encode(value).decode()
            yield f"`{path}{key}` cannot be {given}: it must be {_wanted(kind)}.{_hint(value, hints[key])}"
    if struct is Ruleset and (missing := [key for key in parameters() if key not in values]):
        yield f'`{missing[0]}` has no value. To change only some values, begin with extends = "standard".'


def _nearest_key(key: str, value: Any, struct: type) -> str:
    keys = [*_hints(struct), *(["extends"] if struct is Ruleset else [])]
    numbered = [parameter.key for parameter in parameters().values() if parameter.label == key.upper()]
    if numbered:
        return nearest(numbered[0], keys)
    if isinstance(value, dict) and value and (hint := nearest(f"{key}_{next(iter(value))}", keys)):
        return nearest(key, _TABLES.keys() & keys) or f"{hint} Parameters go at the top, outside any table."
    if struct is not Ruleset and key[:1].isupper() and isinstance(value, dict) and key.lower() not in keys:
        return ' A name with a full stop needs quotes, as in [cards."Mr. Mime"].'
    if struct is not Ruleset and key in parameters() and key not in ("weakness", "resistance"):
        return " Parameters go at the top, before any table."
    return nearest(key, keys)


def _fits(value: Any, hint: Any) -> bool:
    try:
        msgspec.convert(value, hint)
    except msgspec.ValidationError:
        return False
    return True


def _wanted(kind: inspect.Type) -> str:
    match kind:
        case inspect.Metadata(type=inner):
            return _wanted(inner)
        case inspect.UnionType(types=types):
            return " or ".join(_wanted(each) for each in types if not isinstance(each, inspect.NoneType))
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=low, le=high, multiple_of=step):
            return f"{f'a multiple of {step}' if step else 'a whole number'} from {low} to {high}"
        case inspect.LiteralType(values=choices):
            return " or ".join(f'"{choice}"' for choice in choices)
        case inspect.VarTupleType(item_type=item):
            return f"a list of {_wanted(item)}"
        case inspect.DictType(value_type=value):
            return f"a table from a type in lower case to {_wanted(value)}"
        case inspect.StrType(pattern=str(pattern)):
            return 'an amount such as "x2" or "+20"' if "x" in pattern else 'an amount such as "-30"'
    return "text"


def _choices(kind: inspect.Type) -> list[str]:
    match kind:
        case inspect.Metadata(type=inner) | inspect.VarTupleType(item_type=inner) | inspect.DictType(key_type=inner):
            return _choices(inner)
        case inspect.UnionType(types=types):
            return [choice for each in types for choice in _choices(each)]
        case inspect.LiteralType(values=values):
            return [str(value) for value in values]
    return []


def _hint(value: Any, hint: Any) -> str:
    """The value that was probably meant: this one with or without quotes or brackets, or else the nearest choice."""
    meant: list[Any] = [[value]]
    if isinstance(value, str):
        if boolean := boolean_for(value):
            meant.append(boolean == "true")
        if re.fullmatch("[0-9]{1,5}", value):
            meant.append(int(value))
        meant.append(value.lower().translate(str.maketrans("×*−", "xx-", " ?")))
    elif type(value) is int and value >= 10:  # TOML reads a bare +20 as a number.
        meant.append(f"+{value}")
    if fitting := [each for each in meant if _fits(each, hint)]:
        return f" Did you mean `{msgspec.json.encode(fitting[0]).decode()}`?"
    choices = _choices(inspect.type_info(hint))
    words = value if isinstance(value, list | dict) else [value]
    return next((nearest(word, choices) for word in words if isinstance(word, str) and word not in choices), "")


def _conflicts(ruleset: Ruleset) -> Iterator[str]:
    stages = get_args(Stage)
    if sorted(ruleset.damage_order) != sorted(stages) or ruleset.damage_order[0] != "base":
        yield f"`damage_order` must begin with base and list each of these once: {', '.join(stages)}."
    steps = [step for step in get_args(CheckupStep) if step != "frozen" or step in ruleset.checkup_order]
    if sorted(ruleset.checkup_order) != sorted(steps):
        yield f"`checkup_order` must list each of these once: {', '.join(steps)}."
    if ruleset.opening_hand + ruleset.prizes >= ruleset.deck_size:
        yield (
            f"`deck_size` cannot be {ruleset.deck_size}: it must be more than `opening_hand` ({ruleset.opening_hand})"
            f" and `prizes` ({ruleset.prizes}) together."
        )
    marks = [*parameters(), *(f"damage_stops.{stage}" for stage in stages)]
    for key in ruleset.unconfirmed:
        if key not in marks:
            yield f"`unconfirmed` lists `{key}`, which is no key.{nearest(key, marks)}"
