import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from eventstore.values import DeckEntry
from replay import Library
from replay.home.decks import save_deck
from replay.tournament import change_settings
from tests.dashboard.stats.cups import APRIL, LISTS, PULT, ZOROARK, cup, decklist, two_cups
from tests.dashboard.stats.stories import a_win
from tests.dashboard.web.conftest import MARKUP, at_rest
from tests.dashboard.web.controls import box, choose, click, download, every_way_back, tick, write


@pytest.fixture(scope="module")
def url(serve, tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with Library(home) as library:
        two_cups(library)
        marked = LISTS | {"misty": (MARKUP, ZOROARK), "ash": ("Pult", PULT | {MARKUP: 1})}
        cup(library, "May", "2026-05-02", APRIL, marked, format="STANDARD")
        change_settings(library, cup(library, "Made up", "2026-01-03", APRIL), sample=True)
        save_deck(library, "Mine", [DeckEntry(**line) for line in decklist(PULT | {"Budew": 2})])
        a_win(decks=("Mine", "Zoroark")).file(library)
    return serve(home)


def link(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def test_the_page_leads_from_the_field_to_one_deck_and_to_what_to_practise(page, url):
    page.goto(f"{url}/metagame")
    expect(page.get_by_text("3 events from 2026-03-07 to 2026-05-02, with 13 entries")).to_be_visible()
    at_rest(page)
    page.locator('[aria-label*="What: Pult"]').first.dispatch_event("click")
    expect(page.get_by_role("group", name="Share", exact=True)).to_contain_text("7 of 13 entries")
    at_rest(page)
    assert "Total Cards: 60" in download(page, "Download the list")
    expect(page.locator(".card-table").get_by_text("<img src=x")).to_be_visible()
    choose(page, "Against", "Zoroark")
    expect(page.get_by_role("group", name="In this matchup")).to_contain_text("2 of 7")
    choose(page, "Your deck", "Mine")
    expect(page.get_by_role("row", name="Budew")).to_have_text("Budew200%0%")
    choose(page, "Deck", "Zoroark")
    choose(page, "Format", "standard")
    expect(page.get_by_role("group", name="Share", exact=True)).to_contain_text("3 of 9 entries")

    click(page, "radio", "Practice")
    expect(page.get_by_text("Pult is 56% of the field, and there is no match against it.")).to_be_visible()
    choose(page, "Playing", "Pult")
    expect(page.get_by_text("there is only the field's record")).to_be_visible()
    choose(page, "In my matches it is called", "Mine")
    expect(page.get_by_role("heading", name="The record beside the field's")).to_be_visible()
    choose(page, "Whose record", "Brock")
    page.reload()
    expect(box(page, "Whose record")).to_have_value("Brock")
    at_rest(page)
    for topic, heading in (("Matchups", "Win rate of each deck against each other"), ("Trends", "Share by week")):
        click(page, "radio", topic)
        expect(page.get_by_role("heading", name=heading)).to_be_visible()
    page.go_back()
    expect(page.get_by_role("radio", name="Matchups")).to_be_checked()

    click(page, "radio", "Events")
    page.get_by_test_id("stBaseButton-tertiary").filter(has_text="Clear").click()
    at_rest(page)
    choose(page, "Source", "Samples")
    expect(page.get_by_text("These events are samples")).to_be_visible()
    choose(page, "Source", "My events")
    choose(page, "Organiser", "Kanto League")
    click(page, "button", "More filters")
    write(page, "Fewest players", "5", "spinbutton")
    write(page, "Most players", "9", "spinbutton")
    choose(page, "Event", "March")
    tick(page, "Leave out events with bans or rules of their own")
    for label, day in (("Since", "2026-03-01"), ("Until", "2026-03-31")):
        page.locator(f".st-key-metagame-{label.lower()}").get_by_role("spinbutton").first.click()
        page.keyboard.type(day.replace("-", ""))
        page.keyboard.press("Tab")
        page.keyboard.press("Tab")
        page.wait_for_url(f"**{label.lower()}={day}**")
        at_rest(page)
    page.keyboard.press("Escape")
    assert link(page).keys() >= {"since", "until", "organiser", "min_players", "max_players", "event", "usual_rules"}
    assert [line.split(",")[2] for line in download(page, re.compile("^CSV$")).splitlines()] == ["name", "March"]


@pytest.mark.soak
def test_the_choices_survive_every_way_back_and_a_mistyped_link_chooses_nothing(page, url, restart):
    page.goto(f"{url}/metagame?topic=Archetype&archetype=Zoroark&since=2026-04-01&min_players=-3&until=soon")
    expect(page.get_by_role("heading", name="The typical list")).to_be_visible()
    for _ in every_way_back(page, "SQL", restart):
        expect(page.get_by_role("group", name="Share", exact=True)).to_contain_text("3 of 8 entries")
        assert link(page) == {"topic": "Archetype", "archetype": "Zoroark", "since": "2026-04-01"}
