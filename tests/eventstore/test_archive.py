import json
from datetime import UTC, datetime
from pathlib import Path
from typing import get_args

import jsonschema
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect as types

from eventstore import FORMAT_VERSION, InputError, codec, reference
from eventstore import events as e
from eventstore import records as r
from eventstore.archive import Archive, is_archive, read_archives, write_archive

DOCS = Path(__file__).resolve().parents[2] / "docs"
START = e.MatchStarted(("Red", "Misty"))
SHORT = Archive([START, e.TossWon(1)])


def example(kind):
    """A value of a type, with every field set."""
    match kind:
        case types.StructType():
            return kind.cls(**{field.name: example(field.type) for field in kind.fields})
        case types.UnionType():
            return example(kind.types[0])
        case types.LiteralType():
            return kind.values[-1]
        case types.VarTupleType():
            return (example(kind.item_type),)
        case types.TupleType():
            return tuple(map(example, kind.item_types))
        case types.StrType():
            return "0123456789abcdef0123" if kind.pattern else 'Flabébé\u2028"\r\n'
    plain = {types.IntType: 1, types.BoolType: True, types.DictType: {"deck": {"size": 60}}}
    return datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC) if isinstance(kind, types.DateTimeType) else plain[type(kind)]


def examples(union):
    return [example(types.type_info(kind)) for kind in get_args(union)]


FULL = Archive(examples(e.MatchEvent), example(types.type_info(r.SourceKept)), examples(r.Annotation))


def text_of(archive):
    return write_archive("id", archive).decode()


def test_every_kind_of_event_comes_back_from_the_codec():
    events = examples(codec.StoredEvent)
    assert codec.unpack(codec.pack(codec.encode(events))) == events


def test_every_event_that_is_defined_can_be_stored():
    assert set(e.Event.__subclasses__()) == set(get_args(e.MatchEvent))


def test_equal_events_have_one_encoding():
    one, other = (e.MatchStarted(("a", "b"), rules=rules) for rules in ({"x": 1, "y": 2}, {"y": 2, "x": 1}))
    assert codec.encode([one]) == codec.encode([other])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_an_archive_comes_back_whole_whatever_its_line_ends(line_end):
    text = text_of(FULL).replace("\n", line_end)
    assert is_archive(text)
    assert list(read_archives(text)) == [FULL]


def test_archives_can_be_joined_and_need_no_header():
    bare = msgspec.json.Encoder().encode_lines(SHORT.events).decode()
    assert list(read_archives(text_of(FULL) + text_of(SHORT) + bare)) == [FULL, SHORT, SHORT]


def test_every_line_of_an_archive_fits_the_published_schema_and_bad_ones_do_not():
    schema = json.loads((DOCS / "events.schema.json").read_bytes())
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for line in write_archive("id", FULL).splitlines():
        validator.validate(json.loads(line))
    for bad in ({"type": "toss_won"}, {"type": "toss_won", "seat": 2}, {"type": "toss_won", "seat": 0, "x": 1}):
        assert not validator.is_valid(bad)


@pytest.mark.parametrize("name", ["events.md", "events.schema.json"])
def test_the_event_reference_is_current(name, tmp_path):
    reference.write(tmp_path)
    current = (DOCS / name).read_text(encoding="utf-8") == (tmp_path / name).read_text(encoding="utf-8")
    assert current, "run: python -m eventstore.reference docs"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"type": "danced"}', "'danced', is unknown"),
        ('{"type": "toss_won", "seat": 2}', r"\$.seat"),
        ('{"type": "toss_won", "seat": 0, "colour": 1}', "unknown field `colour`"),
        ('{"type": "toss_w', "truncated"),
        ("[1]", "Expected `object`"),
        ('{"rules": ' + "[" * 100_000, ""),
    ],
    ids=["type", "value", "field", "cut", "array", "deep"],
)
def test_a_bad_line_is_refused_with_its_number_and_the_cause(line, cause):
    with pytest.raises(InputError, match=f"Line 4 is not an event.*{cause}"):
        list(read_archives(text_of(SHORT) + line))


def test_an_archive_of_a_newer_format_asks_for_an_upgrade():
    with pytest.raises(InputError, match="Upgrade prizelog"):
        list(read_archives(json.dumps({"type": "archive_started", "format": FORMAT_VERSION + 1, "new": 1})))


def test_an_archive_with_no_events_is_refused():
    with pytest.raises(InputError, match="before any event"):
        list(read_archives(text_of(Archive([]))))


@given(st.integers(0, len(text_of(FULL))), st.integers(0, 30), st.text(max_size=5))
def test_a_mangled_archive_is_refused_or_gives_events_that_can_be_stored(place, length, inserted):
    text = text_of(FULL)
    try:
        archives = list(read_archives(text[:place] + inserted + text[place + length :]))
    except InputError:
        return
    assert all(codec.unpack(codec.pack(codec.encode(each.events))) == each.events for each in archives)
