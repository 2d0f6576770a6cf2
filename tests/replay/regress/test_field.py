from collections import Counter

import pytest
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import format_decklist
from replay.play import built_in_decks
from replay.play.engine import pair_of, resolve_decks
from replay.play.pool import standard_decks
from replay.regress import impact_report, to_markdown
from replay.regress.field import field_of, metagame_field
from replay.regress.impact import Measurement
from replay.rules import load_ruleset

QUICK = replace(load_ruleset("standard"), prizes=1)
LUCARIO, ZOROARK, DRAGAPULT = (
    standard_decks()[name].entries for name in ("Mega Lucario", "N's Zoroark", "Dragapult Dusknoir")
)
METAGAME = [("Common", 0.6, LUCARIO), ("Other", 0.2, ()), ("Middling", 0.199, ZOROARK), ("Rare", 0.001, DRAGAPULT)]


def names(field, seeds):
    return [(field.decks[first].name, field.decks[second].name) for _, first, second in field.meetings(seeds)]


@pytest.mark.parametrize("count", range(4))
def test_practice_decks_meet_as_they_do_in_simulate(count):
    decks = resolve_decks(list(built_in_decks())[:count])
    assert names(field_of(decks), range(40)) == [tuple(d.name for d in pair_of(seed, decks)) for seed in range(40)]


def test_a_metagames_decks_are_drawn_in_their_shares_and_a_named_deck_meets_them():
    field = metagame_field(METAGAME)
    drawn = Counter(name for pair in names(field, range(2000)) for name in pair)
    assert drawn["Common"] / 4000 == pytest.approx(0.75, abs=0.02)
    assert "3 decks" in field.notes[0] and "80% of its entries" in field.notes[0]
    assert {first for first, _ in names(metagame_field(METAGAME, ["Archaludon"]), range(20))} == {"Archaludon"}
    with pytest.raises(InputError, match="Dojo is a practice deck"):
        metagame_field(METAGAME, ["Dojo"])


def test_a_deck_that_the_engine_cannot_play_is_named_and_left_out():
    invented = ("Invented", 0.1, (*LUCARIO[1:], DeckEntry(LUCARIO[0].count, "Nobody", "XYZ", "1")))
    field = metagame_field([invented, *METAGAME])
    assert len(field.decks) == 3 and "Invented (10.0%) is left out" in field.notes[1] and "Nobody" in field.notes[1]
    with pytest.raises(InputError, match=r"too few decks.*Nobody"):
        metagame_field([invented, METAGAME[0]])


def test_lists_are_named_after_their_files_and_namesakes_are_kept_apart(tmp_path):
    files = [tmp_path / "a" / "Mega Lucario.txt", tmp_path / "b" / "Mega Lucario.txt"]
    for file, entries in zip(files, (ZOROARK, DRAGAPULT), strict=True):
        file.parent.mkdir()
        file.write_text(format_decklist(entries), encoding="utf-8")
    assert names(field_of(files), [0]) == [("Mega Lucario", "Mega Lucario (2)")]
    assert [deck.name for deck in field_of(files[:1]).decks].count("Mega Lucario (2)") == 1


def test_every_real_deck_has_an_interval_with_no_win_rate_and_a_stopped_run_goes_on(tmp_path):
    measurement = Measurement(QUICK, replace(QUICK, bench_size=2), metagame_field(METAGAME), home=tmp_path)

    def stop(done, total):
        if done >= 5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        measurement.run(10, progress=stop)
    told = []
    impact = measurement.run(10, progress=lambda done, total: told.append(done))
    assert told[0] == 5 and measurement.run(10) == impact
    by_deck = {each.deck: each for each in impact.estimates if each.deck}
    assert by_deck.keys() == {"Common", "Middling", "Rare"}
    assert all(each.pairs == 10 and each.low < each.change < each.high for each in by_deck.values())
    assert {each.pairs for each in impact.estimates if not each.deck} == {10}
    report = impact_report(impact)
    assert "describes the bots" in to_markdown(report) and "| before |" not in to_markdown(report)
    assert {row["before"] for row in report.rows} == {None}
