"""Working Streamlit's controls as a user does. Each waits until the page has answered."""

from contextlib import suppress

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from dashboard.web.app import find_pages
from tests.dashboard.web.conftest import WAIT_SECONDS, at_rest

NOTE_NEXT_RUN = """() => {
  const app = document.querySelector("[data-testid=stApp]");
  window.hasRunAgain = false;
  const look = () => (window.hasRunAgain ||= app.dataset.testScriptState === "running");
  new MutationObserver(look).observe(app, { attributes: true });
}"""


def click(page, role, name):
    page.get_by_role(role, name=name).click()
    at_rest(page)


def tick(page, label):
    page.get_by_text(label, exact=True).click()
    at_rest(page)


def write(page, label, text, role="textbox"):
    field = page.get_by_role(role, name=label)
    field.fill(text)
    field.blur()
    at_rest(page)


def box(page, label):
    return page.get_by_role("combobox", name=label, exact=True)


def pick(field, option, typed=None):
    """Open a list and click an option. A page that is still scrolling closes the list, so it tries again."""
    for seconds in (3, 10, WAIT_SECONDS):
        field.hover()
        if field.get_attribute("aria-expanded") != "true":
            field.click()
        if typed:
            field.fill(typed)
        with suppress(PlaywrightTimeout):
            return option.click(timeout=seconds * 1000)
    raise AssertionError(f"The list has no {option}")


def choose(page, label, text):
    """Pick the first option that has this text, or add it where new ones are taken."""
    pick(box(page, label), page.get_by_role("option").filter(has_text=text).first, text)
    at_rest(page)


def navigate(page, title):
    """Click a page's tab, or its line in the menu of its group. It does not wait."""
    group = next(each.group for each in find_pages() if each.title == title)
    if group:
        page.get_by_test_id("stTopNav").get_by_role("button", name=group).click()
    page.get_by_test_id("stTopNavDropdownLink" if group else "stTopNavLink").filter(has_text=title).click()


def visit(page, title):
    navigate(page, title)
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    at_rest(page)


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_text(encoding="utf-8")


def restart_and_redraw(page, restart):
    """Restart the server, and wait until the new one has drawn the page, which a busy machine is slow to begin."""
    restart(page.evaluate("location.origin"), meanwhile=lambda: page.evaluate(NOTE_NEXT_RUN))
    page.wait_for_function("window.hasRunAgain", polling=50)
    at_rest(page)


def every_way_back(page, other_page, restart):
    """Yield after each of: a visit to another page and back, a reload, Back from a reloaded page, and a restart."""
    here = page.title().partition(" · ")[0]
    visit(page, other_page)
    visit(page, here)
    yield
    page.reload()
    at_rest(page)
    yield
    visit(page, other_page)
    page.reload()
    at_rest(page)
    page.go_back()
    expect(page.get_by_role("heading", name=here, exact=True)).to_be_visible()
    at_rest(page)
    yield
    restart_and_redraw(page, restart)
    yield
