"""Past a limit comes a refusal that names it. `benchmarks/scaling.py` tries them all, and times what is below them."""

import importlib
import re
from pathlib import Path

import pytest

from benchmarks import scaling
from benchmarks.scaling import ATTACH, BENCH, FIRST_TURN, HARM, HEADER
from eventstore import InputError, archive, codec
from eventstore.limits import NESTING_MAX
from replay import Match
from replay.cards import card_file
from replay.files import InputFile, documents
from replay.importing.reading import ImportOptions, read_file
from replay.live.rebuild import zones
from replay.live.rebuild.hindsight import search

NESTED = {
    documents.read_json: lambda depth: "[" * depth + "]" * depth,
    documents.read_toml: lambda depth: "a = " + "[" * (depth - 1) + "]" * (depth - 1),
    documents.read_xml: lambda depth: "<a>" * depth + "</a>" * depth,
}


@pytest.mark.parametrize("read", NESTED)
def test_a_document_may_be_nested_as_deep_as_the_limit_and_no_deeper(read):
    assert len(read(NESTED[read](NESTING_MAX))) == 1
    for depth in (NESTING_MAX + 1, 100_000):
        with pytest.raises(InputError, match=f"nested more than {NESTING_MAX} deep"):
            read(NESTED[read](depth))


@pytest.mark.parametrize(
    ("case", "words"),
    [
        ("a play's lines", "over 500 lines"),
        ("a Bench of thousands", "over 120 cards in play"),
        ("a log's names", "over 1,000 different cards"),
        ("nesting in events", "nested more than"),
        ("nesting in JSON", "nested more than"),
        ("entities in XML", "entities"),
        ("a ruleset's size", "too large"),
        ("a zip's unpacked size", "unpacks to over"),
    ],
)
def test_an_oversized_input_is_refused_with_its_limit(case, words):
    reader, make = scaling.OVERSIZED[case]
    assert words in scaling.cost(reader, make())[1]


def test_a_long_dotted_key_is_refused_before_it_is_parsed():
    with pytest.raises(InputError, match="100 dots"):
        documents.read_toml("a." * 500 + "a = not TOML")


def test_a_case_passes_under_its_caps_on_memory_and_time():
    passes, seen = scaling.try_capped("nesting in a TOML key")
    assert passes and "100 dots" in seen


def test_an_archive_is_refused_at_the_line_that_passes_the_limit_on_events(monkeypatch):
    monkeypatch.setattr(archive, "EVENTS_MAX", 3)
    with pytest.raises(InputError, match="By line 4, a match has over 3 events"):
        list(archive.read_archives(HEADER + '{"type":"toss_won","seat":0}\n' * 3 + "never read"))


def test_a_card_file_is_unpacked_no_further_than_the_limit(monkeypatch):
    monkeypatch.setattr(card_file, "CARD_FILE_BYTES_MAX", 2**20)
    assert "over 1 MB" in scaling.cost(scaling.card_file, scaling.gzip.compress(bytes(2**21)))[1]


def test_the_search_on_a_huge_bench_stays_bounded_and_admits_its_doubts(monkeypatch):
    tried, plain = [], search.Options.of
    monkeypatch.setattr(search.Options, "of", lambda *given: tried.extend(given[2]) or plain(*given))
    monkeypatch.setattr(search, "WORK_MAX", 20_000)
    text = FIRST_TURN + BENCH * 12 + ATTACH * 10 + HARM * 60
    (read,) = read_file(InputFile("log", text.encode()), ImportOptions(), None)
    board = Match(codec.unpack(read.filing.data)).board()
    dreepy = [each for side in board.sides for each in side.bench if each.name == "Dreepy"]
    assert len(tried) < 1000
    assert sum(each.damage for each in dreepy) == 600 and all(each.doubt for each in dreepy)


def test_a_very_long_log_is_read_through_fewer_times(monkeypatch):
    lengths, plain = [], zones.Ledger
    monkeypatch.setattr(
        zones, "Ledger", lambda acts, *rest, **more: lengths.append(len(acts)) or plain(acts, *rest, **more)
    )
    monkeypatch.setattr(zones, "ACTS_READ_MAX", 3000)
    scaling.matches(scaling.long_match(60).encode())
    assert 3 < len(lengths) < 30 and len(set(lengths)) == 1


def test_the_documented_limits_are_those_of_the_code():
    page = (Path(__file__).parents[1] / "docs" / "safety.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+)( MB)?[^|]*\| `([\w.]+)\.(\w+)` \|", page)
    assert len(rows) > 12
    for number, megabytes, module, name in rows:
        assert getattr(importlib.import_module(module), name) == int(number.replace(",", "")) * (
            2**20 if megabytes else 1
        )
