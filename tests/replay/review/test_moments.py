import pytest

from eventstore import events as e
from eventstore.values import CardFacts, Face
from replay import Match
from replay.review import prize_map, prize_race, second_looks, turning_points
from replay.scoresheet import Knockout, Scoresheet
from tests.replay.review.scenes import race, table

SWAP = [e.CardsMoved(0, "prizes", "hand", 1), e.CardsMoved(0, "hand", "prizes", 1)]
CARDS = (CardFacts("Sage", kind="supporter"), CardFacts("Potion", kind="item"))
ENERGY, ATTACK = e.CardAttached(1, 2, Face("Basic Fire Energy")), e.AttackUsed(1, 2, "Bite")
SUPPORTER = e.TrainerPlayed(1, Face("Sage"))


def points(match, kind):
    return [(moment.turn, moment.seat) for moment in turning_points(match) if moment.kind == kind]


def looks_at_turn_two(*events):
    match = table(e.TurnStarted(1, 0), e.TurnStarted(2, 1), *events, e.TurnStarted(3, 0), cards=CARDS)
    return [moment.text for moment in second_looks(match) if moment.turn == 2]


def test_swapping_a_card_with_a_prize_is_no_move_in_the_race():
    assert [standing.left for standing in prize_race(table(e.TurnStarted(1, 0), *SWAP))] == [(6, 6)]


def test_prizes_go_to_the_knock_out_that_is_worth_them_whatever_their_order():
    knockouts = [e.KnockedOut(1, None, "Mossling"), e.KnockedOut(1, None, "Fernox ex")]
    for takes in ([e.PrizesTaken(0, 2), e.PrizesTaken(0, 1)], [e.PrizesTaken(0, 3)]):
        assert [each.prizes for each in prize_map(table(*knockouts, *takes))] == [1, 2]


def test_a_prize_with_no_knock_out_is_on_the_map_too():
    (taken,) = prize_map(table(e.PrizesTaken(0, 1, cause="Lantern")))
    assert (taken.pokemon, taken.cause, taken.prizes) == ("", "Lantern", 1)


def credited(*events, **header):
    return [(each.pokemon or each.cause, each.prizes) for each in prize_map(table(*events, **header))]


def test_a_prize_from_a_card_is_credited_to_no_knock_out_before_or_after_it():
    bargain = [e.TrainerPlayed(1, Face("Bargain")), e.PrizesTaken(1, 1)]
    knockout = [e.KnockedOut(0, None, "Mossling ex"), e.PrizesTaken(1, 2)]
    assert credited(*bargain, ATTACK, *knockout) == [("Bargain", 1), ("Mossling ex", 2)]
    assert credited(*knockout, *bargain) == [("Mossling ex", 2), ("Bargain", 1)]
    assert credited(knockout[0], *bargain) == [("Mossling ex", 0), ("Bargain", 1)]
    [big] = [m for m in turning_points(table(e.TurnStarted(1, 1), *bargain, ATTACK, *knockout)) if m.kind == "big_turn"]
    assert big.text == "Bo took 3 Prizes in one turn, for Bargain and Mossling ex."


def test_an_ability_between_a_knock_out_and_its_prizes_does_not_part_them():
    events = [e.KnockedOut(0, None, "Mossling"), e.AbilityUsed(1, 2, "Payback"), e.PrizesTaken(1, 1)]
    assert credited(*events) == [("Mossling", 1)]


@pytest.mark.parametrize(
    ("left", "taken", "shares"),
    [(6, 3, [1, 2]), (6, 4, [1, 3]), (6, 2, [1, 1]), (2, 2, [1, 1]), (1, 1, [1, 0])],
    ids=["their worth", "one more", "one fewer", "the last two", "the last one"],
)
def test_two_knock_outs_share_what_is_taken(left, taken, shares):
    knockouts = [e.KnockedOut(0, None, "Mossling", "counters"), e.KnockedOut(0, None, "Fernox ex", "attack")]
    events = [e.CardsMoved(1, "prizes", "hand", 6 - left), *knockouts, e.PrizesTaken(1, taken)]
    assert [prizes for _, prizes in credited(*events)] == shares


def test_a_scoresheet_without_turns_has_its_own_prizes_and_leads_and_no_big_turn():
    falls = (Knockout(0, "Mossling"), Knockout(1, "Fernox", prizes=0), Knockout(1, "Fernox ex"), Knockout(1, "Ashling"))
    match = Match(Scoresheet(players=("Ann", "Bo"), winner=0, knockouts=falls).events())
    assert [each.prizes for each in prize_map(match)] == [1, 0, 2, 1]
    assert [(moment.kind, moment.seat) for moment in turning_points(match)] == [("lead", 1), ("lead", 0)]


def test_the_map_accounts_for_every_prize(samples):
    for entry, match in samples:
        paid = tuple(sum(each.prizes for each in prize_map(match) if each.taker == seat) for seat in (0, 1))
        assert paid == entry.summary.prizes_taken


def test_drawing_level_and_pulling_ahead_again_is_no_change_of_lead():
    assert points(race((0, 1), (1, 1), (0, 1), (1, 2)), "lead") == [(1, 0), (4, 1)]


def test_a_big_turn_has_three_prizes_or_several_knock_outs():
    assert points(race((0, 2), (1, 3)), "big_turn") == [(2, 1)]
    double = table(e.TurnStarted(1, 0), *[e.KnockedOut(1, None, "Mossling"), e.PrizesTaken(0, 1)] * 2)
    assert turning_points(double)[-1].text == "Ann took 2 Prizes in one turn, for 2 Mossling."


def test_a_comeback_begins_at_the_first_prize_after_the_lowest_point_and_is_known_only_later():
    match = race((0, 2), (1, 1), (0, 2), (1, 1), (1, 2), (1, 2), winner=1)
    (comeback,) = [moment for moment in turning_points(match) if moment.kind == "comeback"]
    assert (comeback.turn, comeback.known_from) == (4, len(match) - 1)
    assert comeback.text == "Bo began a comeback from 3 Prizes behind, and went on to win."


def test_an_even_trade_is_no_comeback():
    assert points(race((0, 2), (1, 2), (0, 2), (1, 2), (0, 2), winner=0), "comeback") == []


def test_a_turn_is_noted_for_what_it_left_out():
    assert looks_at_turn_two(ENERGY, SUPPORTER, ATTACK) == []
    assert looks_at_turn_two(ENERGY, SUPPORTER) == ["Bo did not attack."]
    tool, item = e.CardAttached(1, 2, Face("Cape")), e.TrainerPlayed(1, Face("Potion"))
    assert looks_at_turn_two(tool, item, ATTACK) == ["Bo attached no Energy and played no Supporter."]


def test_a_trainer_of_unknown_kind_may_have_been_the_supporter():
    assert looks_at_turn_two(ENERGY, e.TrainerPlayed(1, Face("Brand New")), ATTACK) == []


def test_what_the_first_turn_forbids_and_what_the_last_had_no_time_for_is_not_missed():
    turns = [e.TurnStarted(1, 0), e.TurnStarted(2, 1), e.MatchEnded(0, ("concession",))]
    assert [moment.text for moment in second_looks(table(*turns))] == ["Ann attached no Energy."]
    (earlier_era,) = second_looks(table(*turns, ruleset="wizards"))
    assert "did not attack" in earlier_era.text


def test_a_close_call_is_living_through_the_turn_on_10_or_20_hp():
    played = (ENERGY, SUPPORTER, ATTACK)
    assert looks_at_turn_two(*played, e.DamageDealt(0, 1, 80)) == ["Ann's Mossling survived on 20 HP."]
    assert looks_at_turn_two(*played, e.DamageDealt(0, 1, 70)) == []
    finished_off = (e.DamageDealt(0, 1, 90), e.CountersPlaced(0, 1, 1), e.KnockedOut(0, 1, "Mossling"))
    assert looks_at_turn_two(*played, *finished_off) == []
