import pytest
from msgspec.structs import replace

from eventstore.errors import InputError
from replay.regress import measure_impact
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
