"""Reading files of cards and decks, with errors that name the card and suggest the nearest word."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec

from eventstore.errors import InputError
from replay.cards.decklist import Decklist, parse_decklist
from replay.cards.names import name_key
from replay.files.text import decode
from replay.play.cards import Ability, Attack, Bonus, Card, Passive
from replay.play.decks import Deck
from replay.play.effects import Effect
from replay.rules.validation import nearest, parse_toml

T = TypeVar("T", Card, Deck)

_BYTES_MAX = 1_000_000


def decklist_in(text: str, file: Path) -> Decklist:
    try:
        return parse_decklist(text)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(_BYTES_MAX + 1)
        if len(data) > _BYTES_MAX:
            raise InputError("this is too large to be a file of cards")
        return decode(data)
    except (OSError, ValueError) as error:
        raise InputError(f"{file} cannot be read: {getattr(error, 'strerror', error)}.") from error
    except InputError as error:
        raise InputError(f"{file}: {error}.") from None


def tables_in(text: str, file: Path | str) -> dict[str, Any]:
    values = parse_toml(text, file)
    for key, tables in values.items():
        if key not in ("cards", "decks") or not isinstance(tables, list):
            raise InputError(f"{file}: `{key}` has no place here. Each card begins [[cards]], and each deck [[decks]].")
    return values


def cards_in(values: dict[str, Any], file: Path | str) -> list[Card]:
    cards = _tables(values, "cards", Card, file)
    for card in cards:
        check_card(card, file)
    return cards


def decks_in(values: dict[str, Any], file: Path | str) -> list[Deck]:
    return _tables(values, "decks", Deck, file)


def check_card(card: Card, origin: Path | str) -> None:
    if fault := next(card.faults(), None):
        raise InputError(f"{origin}: {card.name}: {fault}.")


def _tables(values: dict[str, Any], key: str, kind: type[T], file: Path | str) -> list[T]:
    found: dict[str, T] = {}
    for number, table in enumerate(values.get(key, ()), 1):
        try:
            item = msgspec.convert(table, kind)
        except (msgspec.ValidationError, RecursionError) as error:
            name = table.get("name") if isinstance(table, dict) else None
            problem = str(error).replace("`$.", "`")
            raise InputError(f"{file}: {name or f'[[{key}]] number {number}'}: {problem}.{_hint(problem)}") from None
        if found.setdefault(name_key(item.name), item) is not item:
            raise InputError(f"{file} has two {key} named {item.name}.")
    return list(found.values())


def _hint(problem: str) -> str:
    stray = re.search(r"unknown field `([^`]*)`|Invalid (?:enum )?value '([^']*)'", problem)
    return nearest(stray[1] or stray[2] or "", set(_words())) if stray else ""


def _words() -> Iterator[str]:
    """Every key and value of the vocabulary."""
    structs: list[type[msgspec.Struct]] = [Card, Attack, Ability, Passive, Bonus, Deck, *get_args(Effect)]
    for struct in structs:
        yield str(struct.__struct_config__.tag or "name")
        for field in msgspec.structs.fields(struct):
            yield field.name
            yield from re.findall(r"'(\w+)'", str(field.type))
