"""Reading a format from TOML: one that ships, or a user's file, which may extend one."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from eventstore.errors import InputError
from replay.cards.names import name_key
from replay.cards.sets import sets_called
from replay.files import read_bytes
from replay.files.text import decode, single_spaced
from replay.legality.format import Ban, Format, Rotation
from replay.legality.identifying import entry_of
from replay.rules.validation import nearest, parse_toml

SHIPPED = ("standard", "expanded", "glc")
_FOLDER = Path(__file__).with_name("formats")
_LENGTH_MAX = 200_000  # Expanded, with all its bans, has 3,000 characters.
_BOUNDS = ("lowest_mark", "highest_mark", "first_set", "last_set", "sets")

_Positive = Annotated[int, Meta(ge=1, le=1000)]


class _File(Struct, forbid_unknown_fields=True):
    """The keys of a format's file. None leaves a value as the extended format has it."""

    name: str = ""
    extends: str = ""
    lowest_mark: str = ""
    highest_mark: str = ""
    first_set: str = ""
    last_set: str = ""
    sets: tuple[str, ...] = ()
    rotation: tuple[Rotation, ...] = ()
    banned: tuple[str, ...] = ()
    banned_sets: tuple[str, ...] = ()
    ban: tuple[Ban, ...] = ()
    unbanned: tuple[str, ...] = ()
    deck_size: _Positive | None = None
    copies: _Positive | None = None
    copies_of: dict[str, _Positive] = {}
    only_one_of: tuple[tuple[str, ...], ...] | None = None
    one_type: bool | None = None
    rule_box: bool | None = None
    ace_spec: bool | None = None
    most_prizes: _Positive | None = None


def load_format(source: Format | Path | str = "standard") -> Format:
    """A shipped format by its id, or a user's by the path of its TOML file. Raises `InputError`."""
    if isinstance(source, Format):
        return source
    if isinstance(source, str) and (found := shipped_format(source)):
        return found
    return parse_format(read_format_file(source), Path(source).name)


def shipped_format(name: str) -> Format | None:
    """The shipped format with this id or name, in any case."""
    return next((each for each in shipped_formats() if name_key(name) in (each.id, name_key(each.name))), None)


@cache
def shipped_formats() -> tuple[Format, ...]:
    texts = {key: (_FOLDER / f"{key}.toml").read_text(encoding="utf-8") for key in SHIPPED}
    return tuple(_built(_keys(text, key), key) for key, text in texts.items())


def read_format_file(path: Path | str) -> str:
    try:
        return decode(read_bytes(Path(path).expanduser()))
    except FileNotFoundError:
        raise InputError(f"There is no format or file named {str(path)!r}.{_choices(str(path))}") from None
    except (OSError, ValueError, RuntimeError, InputError) as error:
        raise InputError(f"The format {str(path)!r} cannot be read: {getattr(error, 'strerror', error)}.") from error


def parse_format(text: str, file_name: str) -> Format:
    """A user's format from its file's text. Its id is the file's name, and never that of a shipped format."""
    stem = single_spaced(file_name).lower().removesuffix(".toml")
    keys = _keys(text, file_name)
    try:
        return _built(keys, f"{stem}.toml" if not stem or shipped_format(stem) else stem)
    except InputError as error:
        raise InputError(f"{file_name}: {error}") from None


def _choices(name: str) -> str:
    return f"{nearest(name, SHIPPED)} The formats that ship are {', '.join(SHIPPED)}."


def _keys(text: str, origin: str) -> _File:
    if len(text) > _LENGTH_MAX:
        raise InputError(f"{origin} is too large to be a format.")
    if not (values := parse_toml(text, origin)):
        raise InputError(f'{origin} says nothing. A format may begin with extends = "standard".')
    try:
        return msgspec.convert(values, _File)
    except msgspec.ValidationError as error:
        plain = str(error).replace("$.", "").replace(" | null", "").replace("`array`", "a list in [brackets]")
        raise InputError(f"{origin}: {next(_misplaced_keys(values), f'{plain}.')}") from None


def _misplaced_keys(values: dict[str, Any]) -> Iterator[str]:
    top = [each.name for each in fields(_File)]
    yield from (f"there is no key `{key}`.{nearest(key, top)}" for key in values if key not in top)
    for name, struct in (("rotation", Rotation), ("ban", Ban)):
        known, tables = [each.encode_name for each in fields(struct)], values.get(name, [])
        if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
            yield f"each {name} is a table that begins with the line [[{name}]]."
            continue
        for key in (key for table in tables for key in table if key not in known):
            hint = " It goes at the top, before any table." if key in top else nearest(key, known)
            yield f"a [[{name}]] has no key `{key}`.{hint}"


def _built(file: _File, format_id: str) -> Format:
    base = shipped_format(file.extends) if file.extends else Format(id="", name="")
    if base is None:
        raise InputError(f"it extends {file.extends!r}, which is no format.{_choices(file.extends)}")
    bounds = {key: getattr(file, key) for key in _BOUNDS if getattr(file, key)}
    rotations = (*((Rotation(**bounds),) if bounds else base.rotations), *file.rotation)
    bans = (*map(_ban_of, file.banned), *(Ban(set=each) for each in file.banned_sets), *file.ban)
    limits = {"size": file.deck_size, "copies": file.copies, "only_one_of": file.only_one_of}
    rules = {key: getattr(file, key) for key in ("one_type", "rule_box", "ace_spec", "most_prizes")}
    return replace(
        base,
        id=format_id,
        name=single_spaced(file.name) or format_id,
        rotations=tuple(map(_checked_rotation, rotations)),
        bans=(*_without(base.bans, file.unbanned), *map(_checked_ban, bans)),
        limits=replace(base.limits, copies_of=base.limits.copies_of | file.copies_of, **_given(limits)),
        **_given(rules),
    )


def _given(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _ban_of(line: str) -> Ban:
    """A ban from a card as a decklist writes it: `Iono`, `Alakazam MEG`, or `Dipplin TWM 18`."""
    if not (entry := entry_of(line)):
        raise InputError(f'`banned` has {line!r}, which is not a card such as "Iono" or "Dipplin TWM 18".')
    if entry.number and entry.set_code:
        return Ban(card=entry.name, prints=(f"{entry.set_code} {entry.number}",))
    return Ban(card=entry.name, set=entry.set_code) if entry.set_code else Ban(card=single_spaced(line))


def _without(bans: tuple[Ban, ...], lifted: tuple[str, ...]) -> Iterator[Ban]:
    banned = {name_key(ban.card or ban.set) for ban in bans}
    if stray := [name for name in lifted if name_key(name) not in banned]:
        raise InputError(f"`unbanned` has {stray[0]!r}, which the format that it extends does not ban.")
    return (ban for ban in bans if name_key(ban.card or ban.set) not in map(name_key, lifted))


def _checked_rotation(rotation: Rotation) -> Rotation:
    marks = {key: getattr(rotation, key).strip().upper() for key in ("lowest_mark", "highest_mark")}
    for key, mark in marks.items():
        if not re.fullmatch("[A-Z]?", mark):
            raise InputError(f'`{key}` cannot be {mark!r}: a regulation mark is one letter, such as "H".')
    for name in filter(None, (rotation.first_set, rotation.last_set)):
        if not sets_called(name):
            raise InputError(f'no set is known as {name!r}. Give its code, such as "TWM", or its English name.')
    return replace(rotation, **marks)


def _checked_ban(ban: Ban) -> Ban:
    if not (ban.card.strip() or ban.set.strip() or ban.prints):
        raise InputError("a ban needs a `card`, a `set` or `prints`.")
    for each in ban.prints:
        if len(each.split()) != 2:
            raise InputError(f'`prints` has {each!r}, which is not a set\'s code and a number, such as "TWM 18".')
    return ban
