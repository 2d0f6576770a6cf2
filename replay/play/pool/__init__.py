"""The built-in cards and decks, and users' files of more."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_args

import msgspec
from msgspec.structs import replace

from eventstore.errors import InputError
from replay.cards import Printing, parse_decklist
from replay.cards.names import fold
from replay.play.cards import Ability, Attack, Bonus, Card, Passive
from replay.play.decks import Deck
from replay.play.effects import Effect
from replay.rules.validation import nearest, parse_toml
from replay.text import decode

T = TypeVar("T", Card, Deck)

_FOLDER = Path(__file__).parent
_BYTES_MAX = 1_000_000


@cache
def built_in_cards() -> Mapping[str, Card]:
    files = (_FOLDER / name for name in ("pokemon.toml", "trainers.toml"))
    return {card.name: card for file in files for card in _cards(_toml(_read(file), file), file)}


@cache
def built_in_decks() -> Mapping[str, Deck]:
    file = _FOLDER / "decks.toml"
    return {deck.name: replace(deck, fit=True) for deck in _tables(_toml(_read(file), file), "decks", Deck, file)}


def printings() -> list[Printing]:
    """The built-in cards as a catalogue holds them, each with its effects in plain English."""
    return [card.printing(f"pool-{number}") for number, card in enumerate(built_in_cards().values(), 1)]


def load_cards(file: Path | str) -> list[Card]:
    """The cards of a TOML file. Raises `InputError`."""
    cards = _cards(_toml(_read(Path(file)), file), file)
    if not cards:
        raise InputError(f"{file} has no [[cards]].")
    return cards


def load_decks(source: Path | str | Deck, cards: Sequence[Card] = ()) -> list[Deck]:
    """A built-in deck by its name, the decks of a TOML file, or the deck of a decklist. Raises `InputError`.

    cards: More cards that they may use, which replace built-in ones of the same name.
    """
    if isinstance(source, Deck):
        return [_resolved(source, [*cards, *source.own_cards])]
    if deck := next((deck for deck in built_in_decks().values() if fold(deck.name) == fold(str(source))), None):
        return [_resolved(deck, cards) if cards else deck]
    file = Path(source).expanduser()
    if not file.suffix and not file.exists():
        known = built_in_decks()
        raise InputError(
            f"There is no deck or file named {str(source)!r}.{_nearest(str(source), known)}"
            f" The built-in decks are {', '.join(known)}."
        )
    text = _read(file)
    if file.suffix.lower() != ".toml" and "[[decks]]" not in text:
        return [_resolved(_decklist(text, file), cards)]
    values = _toml(text, file)
    own, decks = [*cards, *_cards(values, file)], _tables(values, "decks", Deck, file)
    if not decks:
        raise InputError(f"{file} has no [[decks]].")
    return [_resolved(deck, own) for deck in decks]


def pool_of(decks: Iterable[Deck]) -> Mapping[str, Card]:
    """The built-in cards, with those that these decks bring."""
    own: dict[str, Card] = {}
    for card in (card for deck in decks for card in deck.own_cards):
        _check(card, "A deck's own card")
        if own.setdefault(card.name, card) != card:
            raise InputError(f"Two decks bring different cards named {card.name}. Give one of them another name.")
    return {**built_in_cards(), **own} if own else built_in_cards()


def _resolved(deck: Deck, own: Sequence[Card]) -> Deck:
    """The deck with each card's name as the pool spells it, and the user's cards that bear on its matches."""
    built_in = {fold(name): card for name, card in built_in_cards().items()}
    mine = {(key := fold(card.name)): replace(card, name=built_in.get(key, card).name) for card in own}
    pool = built_in | mine
    counts: dict[str, int] = {}
    for name, count in deck.cards.items():
        if fold(name) not in pool:
            hint = _nearest(name, (card.name for card in pool.values()))
            raise InputError(f"The deck {deck.name} has {name}, which the engine has no card for.{hint}")
        spelled = pool[fold(name)].name
        counts[spelled] = counts.get(spelled, 0) + count
    needed = {fold(name) for held in counts for name in (held, pool[fold(held)].evolves_from)}
    brought = [card for key, card in mine.items() if key in needed or key in built_in]
    for index, card in enumerate(brought):
        if card.evolves_from:
            if fold(card.evolves_from) not in pool:
                raise InputError(f"{card.name} evolves from {card.evolves_from}, which the engine has no card for.")
            brought[index] = replace(card, evolves_from=pool[fold(card.evolves_from)].name)
    return replace(deck, cards=counts, own_cards=tuple(brought))


def _nearest(name: str, names: Iterable[str]) -> str:
    spellings = {each.lower(): each for each in names}
    return re.sub("`(.*)`", lambda found: spellings[found[1]], nearest(name, spellings))


def _decklist(text: str, file: Path) -> Deck:
    try:
        decklist = parse_decklist(text)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    counts: dict[str, int] = {}
    for entry in decklist.entries:
        name = entry.name or entry.printing
        counts[name] = counts.get(name, 0) + entry.count
    return Deck(file.stem, counts)


def _read(file: Path) -> str:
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


def _toml(text: str, file: Path | str) -> dict[str, Any]:
    values = parse_toml(text, file)
    for key, tables in values.items():
        if key not in ("cards", "decks") or not isinstance(tables, list):
            raise InputError(f"{file}: `{key}` has no place here. Each card begins [[cards]], and each deck [[decks]].")
    return values


def _cards(values: dict[str, Any], file: Path | str) -> list[Card]:
    cards = _tables(values, "cards", Card, file)
    for card in cards:
        _check(card, file)
    return cards


def _check(card: Card, origin: Path | str) -> None:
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
        if found.setdefault(fold(item.name), item) is not item:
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
