"""Each reader gets good files that have been mangled. It must refuse one, or give what the rest can work with.

`make soak` runs these at length, where a slow example fails too.
"""

import re
from contextlib import suppress
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scaling import SAMPLE
from eventstore import InputError, codec
from eventstore.archive import Archive, write_archive
from replay import Library, Match, view
from replay.cards import Catalogue, format_decklist, parse_decklist, problems
from replay.files import InputFile
from replay.importing.reading import ImportOptions, read_file
from replay.rules import BUILT_IN, judge, load_ruleset, parse_ruleset, to_toml
from replay.samples import FOLDER
from replay.tournament import Standings, import_tournament

FIXTURES = Path(__file__).parents[1] / "fixtures"
ODD = ["", "0", "-1", "61", "1e999", "nan", "9" * 19, "9" * 30, "9" * 5000, "²", "٣", "null", "true", "[]", "{}", '""']
ODD += ["\0", "\\ud800", "\u2028", "'", "(", "&#0;", "a" * 3000, " " * 3000, ". " * 500, "Red", "Surge"]


def texts(files):
    return [file.read_text(encoding="utf-8") for file in sorted(files)]


@st.composite
def mangled(draw, originals):
    """A text with some lines dropped, repeated, moved or borrowed, and some words replaced."""
    lines = draw(st.sampled_from(originals)).split("\n")
    others = draw(st.sampled_from(originals)).split("\n")
    chance = draw(st.randoms(use_true_random=True))  # Hypothesis's own choices crowd at a text's start.
    for edit in draw(st.lists(st.sampled_from(["drop", "repeat", "move", "borrow", "word", "number"]), max_size=8)):
        at = chance.randrange(len(lines))
        if edit == "drop":
            lines[at] = ""
        elif edit == "repeat":
            lines[at:at] = lines[at : at + chance.randint(1, 4)] * chance.choice([1, 2, 9])
        elif edit == "move":
            lines.insert(at, lines.pop(chance.randrange(len(lines))))
        elif edit == "borrow":
            lines.insert(at, chance.choice(others))
        elif found := list(re.finditer(r"\d+" if edit == "number" else r'\w+|"[^"]*"|\S', lines[at])):
            start, end = chance.choice(found).span()
            words = re.findall(r"\w+", chance.choice(others)) or [""]
            new = draw(
                st.sampled_from(ODD) | st.sampled_from(words) | st.integers(0, 70).map(str) | st.text(max_size=5)
            )
            lines[at] = lines[at][:start] + new + lines[at][end:]
    return "\n".join(lines)


def matches_in(text):
    try:
        reads = read_file(InputFile("fuzzed", text.encode(errors="replace")), ImportOptions(), None)
    except InputError as error:
        assert str(error)
        return []
    return [Match(codec.unpack(read.filing.data)) for read in reads]


def check_match(match):
    board = match.board()
    for seat in (0, 1):
        view(board, seat)
    with suppress(InputError):  # The rules that it carries may be nonsense.
        judge(match)


@given(mangled(texts((FOLDER / "logs").iterdir())))
def test_a_mangled_log_is_refused_or_replays_in_the_order_of_its_lines(text):
    for match in matches_in(text):
        check_match(match)
        lines = [event.line for event in match.events]
        assert lines == sorted(lines)


ARCHIVES = [
    write_archive("", Archive(list(matches_in(SAMPLE)[0].events))).decode(),
    *texts((FIXTURES / "baseline").glob("00[68]*.jsonl")),
]


@given(mangled(ARCHIVES))
def test_mangled_events_are_refused_or_replay_and_come_back_from_an_export(text):
    for match in matches_in(text):
        check_match(match)
        (again,) = matches_in(write_archive("", Archive(list(match.events))).decode())
        assert again.events == match.events


@given(mangled(texts((FOLDER / "decks").iterdir())))
def test_a_mangled_decklist_is_refused_or_can_be_stored_checked_and_written(text):
    with suppress(InputError):
        cards = parse_decklist(text).entries
        assert cards and all(card.count > 0 for card in cards)
        problems(cards, Catalogue.empty())
        assert format_decklist(cards, Catalogue.empty())


@given(mangled(texts((FIXTURES / "tournaments").iterdir())))
def test_a_mangled_tournament_file_is_refused_or_gives_standings(tmp_path_factory, text):
    with (
        Library(tmp_path_factory.getbasetemp() / "fuzzed") as library,
        suppress(UndoError),
        library.store.transaction(),
    ):
        updates, refused = import_tournament(library, [InputFile("fuzzed", text.encode(errors="replace"))])
        assert len(updates) + len(refused) == 1
        for update in updates:
            assert len(Standings(update.tournament).rows) <= len(update.tournament.players)
        raise UndoError


class UndoError(Exception):
    """Rolls an example back, so that the next finds an empty home."""


RULESETS = [to_toml(load_ruleset(name)) for name in BUILT_IN]
RULESETS += ['extends = "xy"\nbench_size = 3\n[cards."Dragapult ex"]\nhp = 280\n'] * 4


@given(mangled(RULESETS))
def test_a_mangled_ruleset_is_refused_or_comes_back_from_its_own_toml(text):
    try:
        ruleset = parse_ruleset(text, "fuzzed")
    except InputError as error:
        assert "fuzzed" in str(error)
    else:
        assert parse_ruleset(to_toml(ruleset), "fuzzed") == ruleset
