"""The win chance, the review and the puzzles, in the browser."""

import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from dashboard.viewer import ANONYMOUS, export_html
from dashboard.viewer.review import review_data
from replay import Library
from replay.advice.kept_reviews import KeptReviews
from replay.advice.results import Review
from replay.chances import largest_swings, turn_chances
from tests.replay.advice.missed import file_missed_win
from tests.replay.review.scenes import race


def click(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def win_the_turn(page):
    page.locator(".hand .chip[data-move]").click()
    page.locator(".pokemon[data-move]").first.click()
    click(page, "Petty Grudge")


def test_the_chance_is_drawn_as_far_as_the_match_is_known(page, library, tmp_path):
    match = race((0, 0), (1, 0), (0, 5), (1, 0), (0, 1), winner=0)
    chances = turn_chances(match)
    (swing,) = largest_swings(chances, match.header.players)
    (tmp_path / "replay.html").write_bytes(export_html(library, library.record(match.events)))
    page.goto(f"{(tmp_path / 'replay.html').as_uri()}?tab=analysis&step={chances[3].step}")
    expect(page.locator(".chance-now")).to_have_text(f"{1 - chances[3].chance:.0%}")
    expect(page.locator(".swing")).to_contain_text("▲")
    click(page, swing.text)
    expect(page.locator(".viewer")).to_have_attribute("data-step", str(swing.step))
    page.get_by_label("View", exact=True).select_option("0")
    expect(page.locator(".swing")).to_have_count(0)


def test_an_exported_page_has_the_review_and_no_more_than_its_view(page, library, tmp_path):
    match, _ = file_missed_win(library, "Bobbington")
    assert b"held a Secret Box" in export_html(library, match)
    assert b"Secret Box" not in export_html(library, match, 0)
    assert b"had a sure win" not in export_html(library, match, 1)
    (tmp_path / "replay.html").write_bytes(anonymous := export_html(library, match, 0, ANONYMOUS))
    assert b"Bobbington" not in anonymous
    page.goto(f"{(tmp_path / 'replay.html').as_uri()}?tab=analysis&ahead=shown")
    expect(page.locator(".advice")).to_contain_text("Player 1 had a sure win.")
    expect(page.get_by_role("button", name="Find it yourself")).to_have_count(0)
    click(page, "Show it on the board")
    page.keyboard.press("End")
    expect(page.locator(".stage")).to_contain_text("won")


def test_a_missed_win_is_listed_before_earlier_missed_prizes(page, library, tmp_path):
    match, _ = file_missed_win(library)
    kept = KeptReviews(library)
    win = kept.kept(match).advice[0]
    kept.keep_if_possible(kept.task(match), Review([replace(win, kind="missed_prizes", step=win.step - 1), win]))
    (tmp_path / "replay.html").write_bytes(export_html(library, match))
    page.goto(f"{(tmp_path / 'replay.html').as_uri()}?tab=analysis")
    expect(page.locator(".advice b")).to_have_text(["Missed win", "Prizes left on the table"])


def test_a_missed_win_is_reviewed_shown_solved_and_unsolved(page, serve, tmp_path):
    with Library(tmp_path / "home") as library:
        match, turn = file_missed_win(library)
        other, _ = file_missed_win(library, "Cy")
        opened, waiting = (file_missed_win(library, name, reviewed=False)[0] for name in ("Di", "Ed"))
        url = serve(library.home, PRIZELOG_REVIEW_ON_REQUEST="")
        page.goto(f"{url}/replay?match={match}&tab=analysis")
        click(page, "Ann had a sure win.")
        expect(page.locator(".advice-mark")).to_have_count(1)
        expect(page.locator(".outlook.wins")).to_contain_text("With an Energy")
        for summary, text in (("The line", "attached Basic"), ("Did not have it", "no Supp"), ("What could", "no scr")):
            page.locator("summary", has_text=summary).click()
            expect(page.locator("details[open]", has_text=text)).to_be_visible()
        click(page, "Show it on the board")
        page.wait_for_url("**variation=missed_win*")

        click(page, "Find it yourself")
        click(page, "End turn")
        expect(page.locator(".verdict")).to_have_text("That line falls short.")
        click(page, "Show the line")
        expect(page.locator(".practice .line-words")).to_contain_text("attached Basic Psychic")
        click(page, "Play it")
        win_the_turn(page)
        expect(page.locator(".verdict")).to_have_text("Solved!")
        expect(page.get_by_text("It is marked as solved.")).to_be_visible()
        assert library.entry(match).solved_turns == {turn}

        click(page, "Next puzzle", "link")
        page.wait_for_url(f"**match={other}**variation=playing*")
        expect(page.get_by_text("Play Ann's turn")).to_be_visible()
        click(page, "All puzzles")
        expect(page.get_by_text("1 of 2 solved")).to_be_visible()
        click(page, "Mark unsolved")
        expect(page.get_by_text("0 of 2 solved")).to_be_visible()
        assert not library.entry(match).solved_turns

        page.goto(f"{url}/replay?match={opened}&tab=analysis")
        expect(page.get_by_label("Review", exact=True)).to_be_visible()
        top = page.locator(".viewer").bounding_box()["y"]
        expect(page.get_by_text("Looking for missed wins")).to_have_count(0)
        assert KeptReviews(library).kept(opened) is not None
        assert page.locator(".viewer").bounding_box()["y"] == top
        click(page, "Practice", "tab")
        click(page, "Look in 1 more match")
        expect(page.get_by_role("button", name="Look in")).to_have_count(0)
        expect(page.get_by_text("to go")).to_have_count(0)
        assert KeptReviews(library).kept(waiting) is not None


@pytest.mark.soak
def test_a_read_only_dashboard_reviews_on_request_and_writes_nothing(page, serve, tmp_path):
    with Library(tmp_path / "home") as library:
        match, _ = file_missed_win(library)
        other, _ = file_missed_win(library, "Cy", reviewed=False)
        url, position = serve(library.home, read_only=True), library.store.position()
        page.goto(f"{url}/replay?match={other}&tab=analysis")
        click(page, "Review this match")
        expect(page.get_by_label("Review", exact=True)).to_contain_text(re.compile("[Mm]issed win(?!s)"))
        page.goto(f"{url}/replay?match={match}&tab=practice")
        click(page, "Find the win", "link")
        win_the_turn(page)
        expect(page.get_by_text("so that is not kept")).to_be_visible()
        click(page, "All puzzles")
        expect(page.get_by_role("button", name="Look in")).to_have_count(0)
        assert (library.store.position(), KeptReviews(library).matches()) == (position, {match})


@pytest.mark.soak
def test_reviewing_many_matches_can_be_stopped(page, serve, tmp_path):
    with Library(tmp_path / "home") as library:
        matches = [file_missed_win(library, f"Rival {number}", reviewed=False)[0] for number in range(30)]
        page.goto(f"{serve(library.home)}/replay?match={matches[0]}&tab=practice")
        click(page, "Look in 30 more matches")
        click(page, "Stop")
        expect(page.get_by_role("button", name="Look in")).to_be_visible()
        assert 0 < len(KeptReviews(library).matches()) < 30


def test_the_line_of_an_exposure_is_the_other_players(library):
    match, _ = file_missed_win(library)
    missed = KeptReviews(library).kept(match).advice[0]
    review = Review([missed, replace(missed, kind="exposed", seat=1, step=2, known_from=missed.step)])
    lines = review_data(library.home, library.load(match), review)["variations"]
    assert [(line["players"], line["step"]) for line in lines] == [(("Ann", "Bo"), missed.step)] * 2
