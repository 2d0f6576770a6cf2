"""A season's TOML file: reading one, with errors that name the key, and writing one. `template.toml` shows the form."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import Any

from eventstore.errors import InputError
from eventstore.season import EventWeight, PlacePoints, SeasonDescribed
from replay.files.text import single_spaced
from replay.rules.validation import nearest

_TEXTS, _DAYS, _LISTS = ("organiser", "format"), ("since", "until"), ("events", "without")
_TOP = ("name", *_LISTS, *_DAYS, *_TEXTS, "best", "one_table", "points", "places", "weights")
_FOR_RECORD = ("attendance", "win", "tie")
_SPELLINGS = {"organizer": "organiser", "wins": "win", "ties": "tie", "draw": "tie"}
_NUMBER_MAX = 10_000
_PLACES = re.compile(r"(\d{1,5})(?:st|nd|rd|th)?(?:\s*[-–—]\s*(\d{1,5})(?:st|nd|rd|th)?)?")


def season_template() -> bytes:
    return Path(__file__).with_name("template.toml").read_bytes()


def in_points(hundredths: int) -> int | float:
    """Points are kept in hundredths, so that adding them is exact."""
    return hundredths / 100 if hundredths % 100 else hundredths // 100


def to_rules(values: Mapping[str, Any], id_of: Callable[[str], str]) -> SeasonDescribed:
    """A file's values as a season's rules. `id_of` gives the id of a tournament that it names. Raises `InputError`."""
    top = _with_keys(values, _TOP, "")
    points = _with_keys(_table(top, "points"), (*_FOR_RECORD, "cut"), "points.")
    weights = {id_of(name): _hundredths(each, f"weights.{name}") for name, each in _table(top, "weights").items()}
    events, without = (tuple(dict.fromkeys(map(id_of, _names(top, key)))) for key in _LISTS)
    attendance, win, tie = (_hundredths(points.get(key, 0), f"points.{key}") for key in _FOR_RECORD)
    rules = SeasonDescribed(
        _text(top.get("name", ""), "name"),
        events,
        since=_day(top.get("since"), "since"),
        until=_day(top.get("until"), "until"),
        organiser=_text(top.get("organiser", ""), "organiser"),
        format=_text(top.get("format", ""), "format").lower(),
        without=without,
        attendance=attendance,
        win=win,
        tie=tie,
        cut=_switch(points.get("cut", True), "points.cut"),
        places=_places(_table(top, "places")),
        weights=tuple(EventWeight(*each) for each in sorted(weights.items())),
        best=_whole(top.get("best", 0), "best"),
        one_table=_switch(top.get("one_table", False), "one_table"),
    )
    if conflict := next(_conflicts(rules), None):
        raise InputError(conflict)
    return rules


def takes_what_fits(rules: SeasonDescribed) -> bool:
    return any((rules.since, rules.until, rules.organiser, rules.format))


def _conflicts(rules: SeasonDescribed) -> Iterator[str]:
    if not any(map(str.isalnum, rules.name)):
        yield "A season needs a `name`."
    if not (rules.events or takes_what_fits(rules)):
        yield "Say which events count: list the `events`, or give `since`, `until`, `organiser` or `format`."
    if rules.until and rules.until < rules.since:
        yield f"`until` ({rules.until}) is before `since` ({rules.since})."
    if not (rules.attendance or rules.win or rules.tie or any(each.points for each in rules.places)):
        yield "Nothing earns a point. Give `points` for a record, or points for `places`."
    if both := set(rules.events) & set(rules.without):
        yield f"{min(both)} is among the `events`, and is left out by `without` too."
    for one, other in pairwise(rules.places):
        if other.first <= one.last:
            yield f"Place {other.first} is in `places` twice: in {span_of(one)} and in {span_of(other)}."


def _with_keys(values: Mapping[str, Any], known: Iterable[str], path: str) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in values.items():
        plain = re.sub("[ -]", "_", key.strip().lower())
        if (plain := _SPELLINGS.get(plain, plain)) not in known:
            raise InputError(f"There is no key `{path}{key}`.{_where(plain) or nearest(key, known)}")
        if plain in found:
            raise InputError(f"`{path}{plain}` is given twice.")
        found[plain] = value
    return found


def _where(key: str) -> str:
    """A hint for a key that is in the wrong part of the file."""
    if key in _TOP:
        return f" `{key}` goes at the top, before any table."
    return f" `{key}` goes under [points]." if key in (*_FOR_RECORD, "cut") else ""


def _wrong(value: object, key: str, wanted: str) -> InputError:
    hint = _where(key.rpartition(".")[2]) if key.startswith(("places.", "weights.")) else ""
    return InputError(f"`{key}` cannot be {_written(value)}: it must be {wanted}.{hint}")


def _table(top: Mapping[str, Any], key: str) -> dict[str, Any]:
    if not isinstance(value := top.get(key, {}), dict):
        raise _wrong(value, key, f"a table, which begins with the line [{key}]")
    return value


def _text(value: object, key: str) -> str:
    if type(value) not in (str, int):
        raise _wrong(value, key, "text in quotes")
    return single_spaced(str(value))


def _names(top: Mapping[str, Any], key: str) -> list[str]:
    value = top.get(key, [])
    return [_text(each, key) for each in (value if isinstance(value, list) else [value])]


def _day(value: object, key: str) -> str:
    try:
        return "" if value in (None, "") else str(date.fromisoformat(re.split("[T ]", str(value).strip())[0]))
    except ValueError:
        raise _wrong(value, key, "a day, as in 2026-03-14") from None


def _switch(value: object, key: str) -> bool:
    if not isinstance(value, bool):
        raise _wrong(value, key, "true or false")
    return value


def _hundredths(value: object, key: str) -> int:
    """A number may be in quotes."""
    if not re.fullmatch(r"\d{1,5}(\.\d{1,2})?", text := str(value).strip()) or float(text) > _NUMBER_MAX:
        raise _wrong(value, key, f"a number from 0 to {_NUMBER_MAX}, with at most two decimals")
    return round(float(text) * 100)


def _whole(value: object, key: str) -> int:
    if not re.fullmatch(r"\d{1,5}(\.0)?", text := str(value).strip()):
        raise _wrong(value, key, "a whole number")
    return int(float(text))


def _places(table: Mapping[str, Any]) -> tuple[PlacePoints, ...]:
    found = []
    for key, value in table.items():
        span = _PLACES.fullmatch(key.strip().lower())
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not 1 <= first <= last:
            raise InputError(f"`{key}` in `places` is not a place, like 1, or a run of them, like 5-8.{_where(key)}")
        given = _with_keys(value if isinstance(value, dict) else {"points": value}, ("points", "players"), f"{key}.")
        points = _hundredths(given.get("points", ""), f"places.{key}")
        found.append(PlacePoints(first, last, points, _whole(given.get("players", 0), f"places.{key}.players")))
    return tuple(sorted(found, key=lambda each: each.first))


def span_of(places: PlacePoints) -> str:
    return f"{places.first}-{places.last}" if places.last > places.first else str(places.first)


def to_values(rules: SeasonDescribed) -> dict[str, Any]:
    """What `to_rules` takes, less whatever has its default."""
    points = {key: in_points(getattr(rules, key)) for key in _FOR_RECORD if getattr(rules, key)}
    values = {
        "name": rules.name,
        **{key: list(getattr(rules, key)) for key in _LISTS},
        **{key: date.fromisoformat(day) for key in _DAYS if (day := getattr(rules, key))},
        **{key: getattr(rules, key) for key in (*_TEXTS, "best", "one_table")},
        "points": points if rules.cut else points | {"cut": False},
        "places": {
            span_of(each): {"points": in_points(each.points), "players": each.players}
            if each.players
            else in_points(each.points)
            for each in rules.places
        },
        "weights": {each.tournament: in_points(each.percent) for each in rules.weights},
    }
    return {key: value for key, value in values.items() if value}


def to_toml(rules: SeasonDescribed) -> str:
    lines = []
    for key, value in to_values(rules).items():
        lines += ["", f"[{key}]", *assignments(value)] if isinstance(value, dict) else assignments({key: value})
    return "\n".join(lines) + "\n"


def assignments(values: Mapping[str, object]) -> list[str]:
    """A line of TOML for each value."""
    keys = {key: key if re.fullmatch(r"[\w-]+", key, re.ASCII) else _written(key) for key in values}
    return [f"{keys[key]} = {_written(value)}" for key, value in values.items()]


def _written(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(assignments(value))} }}"
    if isinstance(value, date):
        return str(value)
    return json.dumps(value, ensure_ascii=False, default=str).replace("\x7f", "\\u007f")
