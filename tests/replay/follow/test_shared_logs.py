"""The floor on the share of real actions that the engine follows."""

import pytest

from benchmarks.mutations import is_caught, mutants, real_matches, scripts_used
from benchmarks.planted_errors import PLANTERS, findings_in, plantings
from eventstore.events import LineContradicted, LineUnread
from replay.cards import Catalogue
from replay.files.text import decode
from replay.follow.card_effects import judge_with_cards
from replay.follow.following import Following
from replay.positions.reading import read_position
from replay.positions.writing import write_position
from replay.rules import judge

FLOOR = 0.999


@pytest.fixture(scope="module")
def followings(shared):
    return [Following(match) for match in real_matches(shared)]


def test_the_engine_follows_nearly_every_real_action(followings):
    actions, followed = sum(each.actions for each in followings), sum(each.followed for each in followings)
    assert actions > 7_700
    assert followed >= FLOOR * actions, [miss for each in followings for miss in each.misses]
    assert not sum(each.unscripted for each in followings)


def test_with_the_whole_catalogue_no_real_log_has_a_warning_or_a_finding(followings):
    for match in (each.match for each in followings):
        assert judge(match).findings == []
        assert not [event for event in match.events if isinstance(event, LineUnread | LineContradicted)]
        assert [card.name for card in match.header.cards if card.newer or not card.category] == []


def test_real_positions_are_read_back_as_they_were_written(followings):
    for following in followings[::4]:
        for each in following.plays[::10]:
            if each.play.kind == "action":
                text = write_position(following.state_at(each.play.first - 1, known_only=True))
                assert write_position(read_position(text)) == text


def test_each_wrong_phantom_dive_is_noticed(followings):
    uses = [(script, each) for each in followings for script, weight in scripts_used(each).items() if weight > 2000]
    script, *_ = (script for script, _ in uses if script.name == "Phantom Dive")
    users = [each for used, each in uses if used is script][:3]
    assert [is_caught(script, wrong, users) for _, wrong in mutants(script)] == [True] * 3
    assert not is_caught(script, script, users[:1])


def test_no_card_of_a_real_log_is_blamed(followings):
    for following in followings:
        if following.misses:
            assert judge_with_cards(following.match).findings == []


@pytest.mark.parametrize("kind", list(PLANTERS)[:4])
def test_a_planted_error_is_found(shared, kind):
    text = decode((shared / "live" / "logs" / "en-01.txt").read_bytes())
    planted, lines = next(plantings(text, PLANTERS[kind]))
    assert any(finding.line in lines for finding in findings_in(planted, Catalogue.empty()))
