from random import Random

import pytest
from msgspec.structs import replace

from eventstore.errors import InputError
from replay.regress import measure_impact
from replay.regress.intervals import mean_interval, rate_interval
from replay.rules import load_ruleset, parse_ruleset

QUICK = replace(load_ruleset("standard"), prizes=2)


def test_a_ruleset_against_itself_shows_no_evidence_of_a_change():
    impact = measure_impact(QUICK, QUICK, 10, decks=["Dojo", "Wildfire"])
    assert (impact.changed, impact.new_winners, len(impact.estimates)) == (0, 0, 9)
    assert {(each.change, each.verdict) for each in impact.estimates} == {(0, "no evidence of a change")}
    by_name = {each.measure: each.before for each in impact.estimates}
    assert by_name["Deck: Dojo"] + by_name["Deck: Wildfire"] + by_name["Tied"] == pytest.approx(1)


def test_more_prizes_make_matches_longer_and_the_changed_matches_are_put_down_to_them():
    after = parse_ruleset('extends = "standard"\nthaw = "one_turn"\ncards.Nobody.hp = 10', "mine")
    impact = measure_impact(QUICK, after, 15, decks=["Dojo", "Wildfire"])
    turns = next(each for each in impact.estimates if each.measure == "Turns")
    assert turns.verdict == "higher" and 0 < turns.low < turns.after - turns.before < turns.high
    assert [share[:2] for share in impact.shares] == [("prizes", 15), ("thaw", 0), ("cards.Nobody", 0)]


def test_other_seeds_keep_the_decks_and_a_deck_with_few_matches_gets_no_interval():
    impact = measure_impact(QUICK, QUICK, 10, seed_after=1)
    assert impact.changed == 10
    assert {each.verdict for each in impact.estimates if each.measure.startswith("Deck")} == {"too few matches"}
    with pytest.raises(InputError, match="at least 10"):
        measure_impact(QUICK, QUICK, 9)


def test_students_interval_matches_the_table():
    assert mean_interval([-3, 3] + [0] * 8, 0.05)[1] == pytest.approx(2.262 * (2 / 10) ** 0.5, rel=0.003)


@pytest.mark.parametrize(("up", "down"), [(0.25, 0.25), (0.3, 0.1), (0.06, 0.02)])
def test_the_interval_of_a_rate_covers_the_truth_about_95_times_in_100(up, down):
    random = Random(1)
    samples = (random.choices((1, -1, 0), (up, down, 1 - up - down), k=200) for _ in range(1000))
    intervals = (rate_interval(sample, 0.05) for sample in samples)
    assert 930 <= sum(low <= up - down <= high for low, high in intervals) <= 975
