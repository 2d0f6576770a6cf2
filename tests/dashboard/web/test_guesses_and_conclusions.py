"""The guess at an opponent's list, and the conclusions that Statistics opens on."""

import re
import shutil

from playwright.sync_api import expect

from dashboard.viewer import export_html, match_data
from eventstore import events as e
from replay import Library
from replay.advice.kept_reviews import KeptReviews
from replay.advice.results import Advice, Review
from replay.cards.archetypes.seen import seen_by_opponent
from replay.home.library import REVIEWS_FOLDER
from replay.importing import import_text
from replay.samples import FOLDER
from tests.dashboard.stats.test_conclusions import a_lost_race, several
from tests.dashboard.web.controls import visit


def a_log(library):
    (match,) = import_text(library, (FOLDER / "logs" / "3-surge.txt").read_text(encoding="utf-8")).matches
    return match, 1 - library.entry(match).me


def test_what_was_seen_by_a_step_owes_nothing_to_later_ones(library):
    match, opponent = a_log(library)
    whole = library.load(match)
    step, first = next(
        (step, event)
        for step, event in enumerate(whole.events)
        if isinstance(event, e.TrainerPlayed) and event.seat == opponent
    )
    before, after = ({each.name for each in seen_by_opponent(whole, opponent, at)} for at in (step - 1, step))
    assert after - before == {first.card.name}
    assert seen_by_opponent(whole, opponent, 1) == []


def test_the_viewer_marks_the_rest_of_the_list_as_a_guess(page, library, tmp_path):
    match, opponent = a_log(library)
    data = match_data(library, match)
    (tmp_path / "replay.html").write_bytes(export_html(library, match))
    page.goto(f"{(tmp_path / 'replay.html').as_uri()}?tab=cards")
    page.locator(".segments").get_by_role("button", name=data["players"][opponent]).click()
    guess = page.get_by_role("region", name=re.compile("^A guess"))
    page.keyboard.press("Home")
    expect(guess).to_have_count(0)
    page.keyboard.press("End")
    expect(guess).to_contain_text("This looks like")
    assert b'"guesses":null' in export_html(library, match, view=1 - opponent)


def test_statistics_open_on_conclusions_that_lead_to_their_matches(page, season_site):
    url, home, ids = season_site
    with Library(home) as library:
        kept = KeptReviews(library)
        kept.keep_if_possible(kept.task(ids["concession"]), Review([Advice("missed_win", 12, 2, 1, "", 12)]))
    try:
        page.goto(f"{url}/statistics")
        losses = page.locator(".conclusions .losses")
        expect(losses.get_by_role("heading")).to_have_text("1 loss: 1 missed win.")
        losses.locator("summary").click()
        link = losses.get_by_role("link", name="Replay at step 12")
        expect(link).to_have_attribute("href", re.compile(ids["concession"]))
    finally:
        shutil.rmtree(home / REVIEWS_FOLDER)


def test_the_losses_that_are_not_reviewed_yet_can_be_reviewed_from_statistics(page, serve, tmp_path):
    with Library(tmp_path) as library:
        kept, (last, *others) = KeptReviews(library), several(library, a_lost_race, 5)
        for match in others:
            kept.keep_if_possible(kept.task(match), Review())
        page.goto(f"{serve(tmp_path)}/statistics")
        expect(page.get_by_text("1 of the losses is not reviewed yet")).to_be_visible()
        page.get_by_role("button", name="Look for missed wins in 1 loss").click()
        expect(page.get_by_text("not reviewed yet")).to_have_count(0)
        assert kept.kept(last) is not None


def test_reviewing_the_losses_can_be_stopped(page, serve, tmp_path):
    with Library(tmp_path) as library:
        kept, matches = KeptReviews(library), several(library, a_lost_race, 40)
        page.goto(f"{serve(tmp_path)}/statistics")
        page.get_by_role("button", name="Look for missed wins in 40 losses").click()
        page.get_by_role("main").get_by_role("button", name="Stop", exact=True).click()
        offer = page.get_by_role("button", name="Look for missed wins")
        expect(offer).to_be_visible()
        left = sum(kept.kept(match) is None for match in matches)
        expect(offer).to_contain_text(f"in {left} losses")
        page.reload()
        expect(offer).to_contain_text(f"in {left} losses")
        visit(page, "Decks")
        page.go_back()
        expect(offer).to_contain_text(f"in {left} losses")
