import pytest

from dashboard.stats import EVERYONE, Filters, Statistics
from dashboard.stats.inference import fisher_test
from eventstore import events as e
from eventstore import records as r
from replay import Library
from replay.advice.kept_reviews import KeptReviews
from replay.advice.results import Advice, Review
from tests.dashboard.stats.stories import a_concession, a_win


def several(library, story, count, day=1, **header):
    return [story(**header).add(e.Remarked(f"Game {at} of day {day}")).file(library, day=day) for at in range(count)]


def a_lost_race(**header):
    """Misty does damage in her first turn, and Ash takes the last Prize."""
    return a_win(viewpoint=1, **header)


def sizes(conclusion):
    return {label: len(cases) for label, cases in conclusion.groups if cases}


def test_losses_divide_among_slow_starts_races_and_missed_wins(cli, home):
    with Library(home) as library:
        several(library, a_concession, 2)
        races = several(library, a_lost_race, 2)
        assert Statistics(library).conclusions() == []
        races += several(library, a_lost_race, 2, day=2)
        [losses] = Statistics(library).conclusions()
        assert losses.headline == "6 losses: 2 slow starts and 4 lost Prize races."
        assert "No loss is reviewed yet" in losses.detail

        kept = KeptReviews(library)
        for match, seat in ((races[0], 1), (races[1], 0)):
            kept.keep_if_possible(kept.task(match), Review([Advice("missed_win", 21, 4, seat, "", 21)]))
        [losses] = Statistics(library).conclusions()
        assert sizes(losses) == {"Slow starts": 2, "Lost Prize races": 3, "Missed wins": 1}
        assert "4 of the losses are not reviewed yet" in losses.detail
        assert Statistics(library).conclusions(Filters(player=EVERYONE)) == []
    summary = cli("stats").out
    assert summary.startswith("6 losses: 2 slow starts, 3 lost Prize races and 1 missed win.")
    assert "`prizelog reviews --own` reviews them." in summary
    [row] = cli("stats", "conclusions", "--json").rows
    assert row["groups"][2] == {"label": "Missed wins", "matches": [{"match": races[0], "step": 21}]}


@pytest.mark.parametrize(("day", "losses", "changed"), [(2, 10, True), (2, 3, False), (1, 10, False)])
def test_a_change_is_told_only_if_it_is_large_and_lies_between_days(library, day, losses, changed):
    several(library, a_win, 10)
    several(library, a_lost_race, losses, day=day)
    several(library, a_win, 10 - losses, day=day)
    found = {each.headline: each.detail for each in Statistics(library).conclusions()}
    told = "10 of 10 matches since 2026-03-02 were losses, and 0 of 10 before." if changed else None
    assert found.get("The win rate has fallen lately.") == told
    assert ("Most losses are lost Prize races: 10 of 10." in found) == (losses == 10)


def test_fishers_test_gives_the_tea_tasters_figure():
    assert (fisher_test(4, 4, 0, 4), fisher_test(2, 4, 2, 4)) == (pytest.approx(2 / 70), 1)


def test_a_card_is_not_drawn_only_in_matches_with_the_deck_that_holds_it(library):
    a_win().file(library)
    loss = a_concession().file(library)
    a_concession().add(e.Remarked("Again")).file(library, r.DeckNamed(1, "Another deck"))
    statistics = Statistics(library)
    rows = {row["card"]: row for row in statistics.report("cards").to_dicts()}
    assert [(rows[card]["not_drawn_wins"], rows[card]["not_drawn_decided"]) for card in ("Net", "Coal")] == [
        (0, 1),
        (0, 0),
    ]
    assert statistics.behind("cards", {"card": "Net", "not_drawn": True})["match"].to_list() == [loss]
