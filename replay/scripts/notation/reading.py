"""Notation to a script's tree. A mistake is refused with the piece that it is in, and its cause."""

import ast
import inspect
import operator
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from eventstore.errors import InputError
from replay.engine.cards import Exemption, Limit
from replay.rules.validation import nearest
from replay.scripts import language as w
from replay.scripts.notation.vocabulary import constants, makers

LENGTH_MAX = 2000
NUMBER_MAX = 1000

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.FloorDiv: operator.floordiv,
    ast.BitAnd: operator.and_, ast.BitOr: operator.or_, ast.RShift: operator.rshift,
}  # fmt: skip
_COMPARISONS: dict[type, w.Operation] = {
    ast.Eq: "is exactly", ast.GtE: "is at least", ast.Gt: "is more than", ast.LtE: "is at most", ast.Lt: "is less than",
}  # fmt: skip
_NOUNS: dict[object, str] = {
    w.Action: "an action", w.Filter: "a filter", w.Pokemons: "Pokémon in play", w.Pile: "a pile",
    w.Selector: "cards or Pokémon", w.UpTo: "`UpTo(…)`", w.Value: "a count or a condition", w.Script: "`Power(…)`",
    bool: "True or False", int: "a number", str: "text in quotes", NoneType: "None", tuple: "a list",
}  # fmt: skip


class MistakeError(InputError):
    """What is wrong with a piece of notation."""


def read(text: str, wanted: object) -> Any:
    """The word that a text stands for, which must be of this type."""
    if len(text) > LENGTH_MAX:
        raise MistakeError(f"it is longer than {LENGTH_MAX:,} characters")
    try:
        tree = ast.parse(f"({text.strip()}\n)", mode="eval").body
        return checked(_value(tree), wanted, f"`{text.strip()}`")
    except SyntaxError as error:
        raise MistakeError(f"`{text.strip()}` cannot be read: {error.msg}") from None
    except (RecursionError, MemoryError, ValueError):
        raise MistakeError(f"`{text.strip()[:60]}` cannot be read") from None


def Power(
    name: str,
    *parts: w.Action | w.Modify | w.When,
    when: w.Value | None = None,
    limit: Limit = "turn",
    exempt: tuple[Exemption, ...] = (),
) -> w.Script:
    return w.ability(name, "", *parts, when=when, limit=limit, exempt=exempt)


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() as number) if abs(number) > NUMBER_MAX:
            raise MistakeError(f"{number} is more than {NUMBER_MAX}, the largest number that a script may have")
        case ast.Constant(value=int() | str() | None as plain):
            return plain
        case ast.Name(name):
            if name in constants():
                return constants()[name]
            hint = f" Write `{name}(…)`." if name in makers() else _hint(name)
            raise MistakeError(
                f"there is no `{name}` by itself.{hint}" if name in makers() else f"there is no `{name}`.{hint}"
            )
        case ast.Tuple(items) | ast.List(items):
            return tuple(map(_value, items))
        case ast.UnaryOp(ast.USub(), operand):
            negated = checked(_value(operand), w.Number, _quoted(operand))
            return -negated if isinstance(negated, int) else 0 - negated
        case ast.UnaryOp(ast.Invert(), operand):
            return ~checked(_value(operand), w.Value | w.Filter, _quoted(operand))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _joined(node, left, sign, right)
        case ast.Compare(left, [sign], [right]) if type(sign) in _COMPARISONS:
            first, second = (checked(_value(each), w.Number, _quoted(each)) for each in (left, right))
            return w.Sum(first, _COMPARISONS[type(sign)], second)
        case ast.Subscript(among, only):
            selector = checked(_value(among), w.Pokemons | w.Pile, _quoted(among))
            return selector[checked(_value(only), w.Filter, _quoted(only))]
        case ast.Call(ast.Attribute(subject, "equals" | "at_most" as method), [other], []):
            value = checked(_value(subject), w.Value, _quoted(subject))
            return getattr(value, method)(checked(_value(other), w.Number, _quoted(other)))
        case ast.Call(ast.Name(name)):
            return _made(node, name)
        case ast.BoolOp() | ast.UnaryOp(ast.Not()):
            raise MistakeError(f"in {_quoted(node)}, write `&`, `|` and `~` for and, or and not")
    raise MistakeError(f"{_quoted(node)} is no part of the card language")


def _quoted(node: ast.expr) -> str:
    return f"`{ast.unparse(node)}`"


def _hint(name: str) -> str:
    spellings = {each.lower(): each for each in (*constants(), *makers())}
    found = nearest(name.lower(), spellings)
    return next(
        (found.replace(f"`{low}`", f"`{spelled}`") for low, spelled in spellings.items() if f"`{low}`" in found), ""
    )


def _joined(node: ast.expr, left: ast.expr, sign: ast.operator, right: ast.expr) -> Any:
    first = _value(left)
    if isinstance(sign, ast.RShift):
        wanted: object = w.Action
    elif isinstance(sign, ast.BitAnd | ast.BitOr):
        wanted = w.Filter if isinstance(first, w.Filter) else w.Value
    else:
        wanted = w.Number
    second = checked(_value(right), wanted, f"in {_quoted(node)}, {_quoted(right)}")
    checked(first, wanted, f"in {_quoted(node)}, {_quoted(left)}")
    if isinstance(sign, ast.FloorDiv) and not (isinstance(first, w.Value) and isinstance(second, int) and second > 0):
        raise MistakeError(f"in {_quoted(node)}, only a count can be divided, and only by a plain number above 0")
    joined = _OPERATORS[type(sign)](first, second)
    return _value(ast.Constant(joined)) if isinstance(joined, int) else joined


def _made(node: ast.Call, name: str) -> object:
    maker = Power if name == "Power" else makers().get(name)
    if maker is None:
        raise MistakeError(
            f"`{name}` takes no brackets" if name in constants() else f"there is no `{name}`.{_hint(name)}"
        )
    signature, hints = _signature(maker)
    try:
        call = signature.bind(
            *map(_value, node.args), **{each.arg or "**": _value(each.value) for each in node.keywords}
        )
    except TypeError as error:
        raise MistakeError(f"in {_quoted(node)}: {error}. `{name}` takes {', '.join(signature.parameters)}") from None
    for key, value in call.arguments.items():
        many = signature.parameters[key].kind is inspect.Parameter.VAR_POSITIONAL
        for each in value if many else (value,):
            checked(each, hints[key], f"in {_quoted(node)}, `{key}`")
    return maker(*call.args, **call.kwargs)


@cache
def _signature(maker: Callable[..., object]) -> tuple[inspect.Signature, dict[str, Any]]:
    return inspect.signature(maker), get_type_hints(maker)


def checked(value: Any, wanted: object, subject: str) -> Any:
    if _fits(value, wanted):
        return value
    options = list(_words_allowed(wanted))
    strays = [each for each in (value if isinstance(value, tuple) else (value,)) if isinstance(each, str)]
    if options and (stray := next((each for each in strays if each not in options), None)) is not None:
        hint = nearest(stray, options) or f" It is one of {', '.join(options)}."
        raise MistakeError(f"{subject} cannot be {stray!r}.{hint}")
    found = next((noun for kind, noun in _NOUNS.items() if isinstance(kind, type) and isinstance(value, kind)), "")
    raise MistakeError(f"{subject} must be {_noun(wanted)}, and is {found or f'`{type(value).__name__}(…)`'}")


def _alternatives(wanted: object) -> tuple[Any, ...]:
    return get_args(wanted) if get_origin(wanted) in (Union, UnionType) else (wanted,)


def _fits(value: object, wanted: object) -> bool:
    for kind in _alternatives(wanted):
        if get_origin(kind) is Literal:
            fits = isinstance(value, str) and value in get_args(kind)
        elif get_origin(kind) is tuple:
            fits = isinstance(value, tuple) and all(_fits(each, get_args(kind)[0]) for each in value)
        else:
            fits = isinstance(value, kind) and not (kind is int and isinstance(value, bool))
        if fits:
            return True
    return False


def _words_allowed(wanted: object) -> list[str]:
    kinds = [get_args(kind)[0] if get_origin(kind) is tuple else kind for kind in _alternatives(wanted)]
    return [word for kind in kinds if get_origin(kind) is Literal for word in get_args(kind)]


def _noun(wanted: object) -> str:
    def noun(kind: Any) -> str:
        if get_origin(kind) is Literal:
            return f"one of {', '.join(map(repr, get_args(kind)))}"
        if get_origin(kind) is tuple:
            return f"a list in square brackets, of {_noun(get_args(kind)[0])}"
        return _NOUNS.get(kind) or f"`{kind.__name__}(…)`"

    return " or ".join(noun(kind) for kind in _alternatives(wanted) if kind is not NoneType)
