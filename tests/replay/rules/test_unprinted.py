"""What a Live log may leave out after a card is used. No other kind of match is excused."""

import pytest

from eventstore import events as e
from tests.replay.rules.conftest import LIVE


def after_a_second_draw(game):
    return game.add(e.CardsDrawn(0, 1, reason="turn")).attach().trainer("Hop").attack()


def test_an_extra_turn_needs_no_header(play):
    game = play(header=LIVE).attach().trainer("Hop").attack("Time Warp")
    assert after_a_second_draw(game).turn().broken() == []


def test_an_extra_turn_with_no_header_has_the_limits_of_any_other(play):
    game = play(header=LIVE).attack("Time Warp").add(e.CardsDrawn(0, 1, reason="turn"))
    assert game.attach().attach().broken() == ["energy-per-turn"]


@pytest.mark.parametrize(("header", "attack"), [(LIVE, "Tap"), ({}, "Time Warp")])
def test_no_other_second_draw_begins_a_turn(header, attack, play):
    assert "energy-per-turn" in after_a_second_draw(play(header=header).attach().attack(attack)).broken()


def test_a_copied_supporter_may_be_printed_as_a_play(play):
    assert play(header=LIVE).trainer("Suggestion", "Hop").broken() == []


def test_a_supporter_that_an_attack_copies_does_not_come_after_the_turn(play):
    assert play(header=LIVE).trainer("Hop").use("Mimic").trainer("Hop").broken() == []


@pytest.mark.parametrize("cards", [("Suggestion", "Hop", "Hop"), ("Suggestion", "Potion", "Hop")])
def test_only_the_very_next_play_can_be_the_copy(cards, play):
    assert play(header=LIVE).trainer(*cards).broken() == ["supporter-per-turn"]


def test_a_card_with_no_printed_effect_may_have_made_room_on_the_bench(play):
    (finding,) = play(bench=5, header=LIVE).trainer("Potion").put("Gligar").findings()
    assert (finding.rule, finding.warning) == ("bench-size", True)


def test_a_card_whose_effect_is_printed_made_no_room(play):
    game = play(bench=5, header=LIVE).trainer("Potion").add(e.CardsDrawn(0, 1, cause="Potion"))
    (finding,) = game.put("Gligar").findings()
    assert (finding.rule, finding.warning) == ("bench-size", False)
