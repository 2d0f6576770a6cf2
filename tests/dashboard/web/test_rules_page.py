import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def url(season_site):
    return f"{season_site[0]}/rules"


def upload(page, text):
    page.get_by_role("button", name="Add your own ruleset").click()
    file = {"name": "mine.toml", "mimeType": "application/toml", "buffer": text.encode()}
    page.locator("input[type=file]").set_input_files(file)


def test_the_page_compares_two_rulesets_and_works_damage_under_both(page, url):
    page.goto(url)
    expect(page.get_by_text("first_turn_supporter", exact=True).first).to_be_visible()
    page.get_by_role("tab", name="Damage calculator").click()
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["120", "140"])
    page.get_by_text("On the Bench", exact=True).click()
    expect(page.get_by_test_id("stMetricValue")).to_have_text(["60", "60"])
    page.get_by_role("textbox", name="Effects on the attacker").fill("lots")
    page.keyboard.press("Enter")
    expect(page.get_by_text("is not an amount of damage")).to_be_visible()


def test_a_users_ruleset_is_compared_and_its_text_stays_text(page, url):
    page.goto(url)
    upload(page, 'extends = "wizards"\n[cards."**Gengar**"]\nhp = 90')
    expect(page.get_by_text("1 value differs")).to_be_visible()
    expect(page.get_by_text("**Gengar**.hp")).to_be_visible()


def test_a_wrong_ruleset_is_explained(page, url):
    page.goto(url)
    upload(page, 'extends = "xy"\nbench_sise = 3')
    expect(page.get_by_text("Did you mean `bench_size`?")).to_be_visible()
