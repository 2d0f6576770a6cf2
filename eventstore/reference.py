"""The JSON Schema and the event reference, generated from the structs.

Run `python -m eventstore.reference docs` after changing an event.
"""

import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec import inspect as types

from eventstore import values
from eventstore.archive import ArchiveLine, ArchiveStarted
from eventstore.codec import FORMAT_VERSION, StoredEvent
from eventstore.events import Event, MatchEvent

_INTRODUCTION = f"""\
# Event reference

Generated from the structs by `python -m eventstore.reference docs`, for format version {FORMAT_VERSION}.

`prizelog export --as events` writes one JSON object a line, and [events.schema.json](events.schema.json) describes
such a line. `type` names the event. A field with a default is left out when it has that value.

`seat` is 0 or 1, in the order of `players` in `match_started`. Next to `pokemon` it is that Pokémon's owner.
Where an event has `count` and `cards`, `cards` holds the faces that are known, which may be fewer.
"""
_PLAIN_NAMES = {
    types.IntType: "integer",
    types.StrType: "text",
    types.BoolType: "boolean",
    types.NoneType: "null",
    types.DateTimeType: "date and time",
    types.DictType: "object",
}


def json_schema() -> dict[str, Any]:
    """The schema of one line of an archive."""
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A line of a prizelog archive, format version {FORMAT_VERSION}",
        **msgspec.json.schema(ArchiveLine),
    }


def markdown() -> str:
    events = get_args(MatchEvent)
    others = [ArchiveStarted, *(kind for kind in get_args(StoredEvent) if kind not in events)]
    parts = [_INTRODUCTION, "## Fields of every match event\n", *_table(Event)]
    sections = {"Match events": events, "Events beside a match": others, "Values": _values()}
    for title, kinds in sections.items():
        parts.append(f"## {title}\n")
        for kind in kinds:
            parts += [f"### `{kind.__struct_config__.tag or kind.__name__}`\n", f"{_docs(kind)[0]}\n", *_table(kind)]
    return "\n".join(parts)


def write(folder: Path) -> None:
    (folder / "events.md").write_bytes(markdown().encode())
    (folder / "events.schema.json").write_bytes(
        msgspec.json.format(msgspec.json.encode(json_schema()), indent=1) + b"\n"
    )


def _values() -> list[type[values.Value]]:
    return [kind for kind in values.Value.__subclasses__() if not kind.__struct_config__.tag]


def _docs(kind: type) -> tuple[str, dict[str, str]]:
    """A docstring's summary, and its `field: meaning` lines."""
    summary, _, rest = inspect.cleandoc(kind.__doc__ or "").partition("\n\n")
    return summary, dict(re.findall(r"^(\w+): (.+)$", rest, re.MULTILINE))


def _table(kind: type) -> Iterator[str]:
    info, meanings = types.type_info(kind), _docs(kind)[1]
    assert isinstance(info, types.StructType)
    inherited = Event.__struct_fields__ if kind is not Event and issubclass(kind, Event) else ()
    if fields := [field for field in info.fields if field.name not in inherited]:
        yield "| Field | Type | Default | Meaning |\n|---|---|---|---|"
        for field in fields:
            yield f"| `{field.name}` | {_name(field.type)} | {_default(field)} | {meanings.get(field.name, '')} |"
        yield ""


def _default(field: types.Field) -> str:
    if field.required:
        return ""
    value = field.default_factory() if field.default is msgspec.NODEFAULT else field.default
    return f"`{msgspec.json.encode(value).decode()}`"


def _name(kind: types.Type) -> str:
    match kind:
        case types.UnionType() if len(kind.types) == len(get_args(MatchEvent)):
            return "[match events](#match-events)"
        case types.UnionType():
            return " or ".join(map(_name, kind.types))
        case types.LiteralType():
            return ", ".join(f"`{value}`" for value in kind.values)
        case types.VarTupleType():
            return f"list of {_name(kind.item_type)}"
        case types.TupleType():
            return f"pair of {_name(kind.item_types[0])}"
        case types.StructType():
            return f"[{kind.cls.__name__}](#{kind.cls.__name__.lower()})"
    return _PLAIN_NAMES[type(kind)]


if __name__ == "__main__":
    write(Path(sys.argv[1]))
