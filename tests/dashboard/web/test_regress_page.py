import pytest
from playwright.sync_api import expect

from replay import Library
from replay.play import simulate


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with Library(home) as library:
        simulate(library, 4)
    return serve(home) + "/regress"


def write(page, text):
    page.get_by_role("textbox", name="With these changes").fill(text)
    page.keyboard.press("Control+Enter")


def test_a_change_is_judged_played_again_side_by_side_and_measured(page, url):
    page.goto(url)
    write(page, "prizes = 1")
    expect(page.get_by_text("prizes: 6 → 1")).to_be_visible()
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("4 of 4")
    page.get_by_role("tab", name="Play again").click()
    page.get_by_role("button", name="Play the last 4 again").click()
    expect(page.locator(".fork .board")).to_have_count(2)
    expect(page.locator(".fork .pile.changed[data-zone=prizes] .change")).to_have_text(["+5", "−5"])
    page.get_by_role("tab", name="Measure the impact").click()
    page.get_by_text("50 seeds").click()
    page.get_by_role("button", name="Measure").click()
    expect(page.get_by_text("50 of 50", exact=True)).to_be_visible()
    expect(page.get_by_text("Lower", exact=True).first).to_be_visible()


def test_a_wrong_change_and_one_with_no_effect_are_explained(page, url):
    page.goto(url)
    write(page, "bench_sise = 3")
    expect(page.get_by_text("Did you mean `bench_size`?")).to_be_visible()
    write(page, 'cards."**Nobody**".hp = 10')
    expect(page.get_by_text("no match has a card named **Nobody**")).to_be_visible()
