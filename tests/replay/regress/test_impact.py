import pytest
from msgspec.structs import replace

from eventstore.errors import InputError
from replay.play import built_in_decks, match_seeds, play_match
from replay.regress import impact_report, measure_impact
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
    assert "cards.Nobody.hp was not tested. No bot's deck holds Nobody." in impact_report(impact).summary


def quick(lines):
    return parse_ruleset(f'extends = "standard"\nprizes = 2\n{lines}', "mine")


@pytest.mark.parametrize(
    ("erratum", "reason"),
    [
        ('cards."Dragapult ex".hp = 280', "No bot's deck holds Dragapult ex. It is in Dragapult Dusknoir"),
        ("cards.Charizard.hp = 10", "No bot's deck holds Charizard. It is in Wildfire"),
        ("cards.Machampp.hp = 10", "Did you mean `Machamp`"),
        ("cards.Machamp.attacks.Nap.damage = 10", "Machamp has no attack named Nap in any bot's deck. It has "),
    ],
)
def test_an_erratum_that_no_match_can_come_to_is_refused(erratum, reason):
    with pytest.raises(InputError, match=reason):
        measure_impact(QUICK, quick(erratum), 10, decks=["Dojo", "Glacier"])
    with pytest.raises(InputError, match=reason):
        measure_impact(quick(erratum), QUICK, 10, decks=["Dojo", "Glacier"])


def test_an_erratum_that_few_seeds_hold_is_measured_and_says_how_few():
    impact = measure_impact(QUICK, quick("cards.CHARIZARD.hp = 10"), 20)
    holding = sum("Wildfire" in play_match(seed, QUICK)[0].decks for seed in match_seeds(0, 20))
    assert 0 < holding < 20 and impact.held_in == {"cards.CHARIZARD.hp": holding}
    assert f"bears on only {holding} of 20 seeds" in " ".join(impact_report(impact).summary)


def test_a_change_that_no_match_comes_to_gives_no_comfort_and_a_deck_that_never_played_is_named():
    impact = measure_impact(QUICK, quick('thaw = "one_turn"'), 10, decks=["Dojo", "Dojo"])
    summary = " ".join(impact_report(impact).summary)
    assert "cannot tell what it does" in summary and "against another deck: Dojo." in summary


def test_other_seeds_keep_the_decks_and_a_deck_with_few_matches_gets_no_interval():
    impact = measure_impact(QUICK, QUICK, 10, seed_after=1)
    assert impact.changed == 10
    assert {each.verdict for each in impact.estimates if each.measure.startswith("Deck")} == {"too few matches"}
    summary = " ".join(impact_report(impact).summary)
    assert all(f"{each.deck} ({each.pairs})" in summary for each in impact.estimates if each.deck)
    assert {each.deck for each in impact.estimates if each.deck} ^ set(impact.unplayed) == set(built_in_decks())
    with pytest.raises(InputError, match="at least 10"):
        measure_impact(QUICK, QUICK, 9)
