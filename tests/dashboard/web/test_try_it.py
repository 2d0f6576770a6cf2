"""Playing on in the viewer, and the variations that are kept."""

import json
import re

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from dashboard.viewer import ANONYMOUS, export_html, match_data
from dashboard.viewer.one_view import only_view
from dashboard.web.playing import answer
from dashboard.web.reviewer_requests import answer_all
from eventstore.errors import InputError
from replay import Library
from replay.backups import back_up, restore_backup
from replay.importing import import_text, reimport
from replay.samples import FOLDER
from tests.replay.variations.test_playing_on import DRAGAPULT, PUZZLE

LOG = (FOLDER / "logs" / "4-brock.txt").read_text(encoding="utf-8")
STEP = 60


def ask(library, match, attempt, held=0):
    return answer(library, json.dumps({"match": match, "attempt": attempt, "held": held}).encode())


@pytest.fixture
def tried(library):
    """A match, and the request to keep a line of it in which Red has ended two turns against the bot."""
    (match,) = import_text(library, LOG).matches
    attempt = {"place": {"step": STEP}, "seat": library.entry(match).me}
    line = ask(library, match, attempt)
    for _ in range(2):
        attempt |= {"table": line["table"], "moves": [*line["moves"], len(line["question"]["options"]) - 1]}
        line = ask(library, match, attempt)
    return match, {
        "action": "keep_variation",
        "id": "a",
        "match": match,
        "note": "v",
        "text": "Red's",
        "attempt": attempt,
    }


def test_a_line_is_kept_once_and_travels_as_a_note_does(library, tried, tmp_path):
    match, keep = tried
    for request in (keep, keep, keep | {"id": "b", "note": "w"}):
        answer_all(library, [request], {})
    (kept,) = match_data(library, match)["variations"]
    assert kept["steps"] == ask(library, match, keep["attempt"])["steps"]
    list(reimport(library))
    back_up(library, tmp_path / "backup")
    with Library(tmp_path / "archived") as archived, Library(tmp_path / "merged") as merged:
        import_text(archived, library.export(match).decode())
        import_text(merged, LOG)
        restore_backup(merged, tmp_path / "backup")
        assert [match_data(each, match)["variations"] for each in (library, archived, merged)] == [[kept]] * 3


def test_only_the_boards_that_the_browser_lacks_are_sent(library, tried):
    match, keep = tried
    boards = {held: ask(library, match, keep["attempt"], held)["patches"]["boards"] for held in (0, 1, 5, 9999)}
    for held, rest in boards.items():
        assert rest == {view: patches[held:] or patches[-1:] for view, patches in boards[0].items()}


def test_a_kept_line_still_shows_when_it_can_no_longer_be_played_on(library, tried):
    match, keep = tried
    answer_all(library, [keep], {})
    before = match_data(library, match)["variations"]
    library.annotate(match, replace(DRAGAPULT, seat=library.entry(match).me))
    with pytest.raises(InputError, match="have changed since"):
        ask(library, match, keep["attempt"])
    assert match_data(library, match)["variations"] == before


def test_a_variation_that_cannot_be_replayed_stays_a_note(library, tried):
    match, keep = tried
    answer_all(library, [keep], {})
    note = library.entry(match).notes["v"]
    library.annotate(match, replace(note, variation=replace(note.variation, events=note.variation.events[1:])))
    data = match_data(library, match)
    assert (data["variations"], len(data["notes"])) == ([], 1)


def test_a_shared_variation_gives_away_no_name_and_no_hidden_card(library, tried):
    match, keep = tried
    answer_all(library, [keep], {})
    red, data = library.entry(match).me, match_data(library, match)
    (anonymous,) = match_data(library, match, ANONYMOUS)["variations"]
    assert not re.search(r"\b(Red|Brock)\b", json.dumps(anonymous))
    assert only_view(data, 1 - red)["variations"] == []
    own = only_view(data, red)
    (line,) = own["variations"]
    opponents = {card.name for card in library.entry(match).notes["v"].variation.events[0].cards} - set(own["cards"])
    opponents -= {entry.name for entry in DRAGAPULT.cards} | set(line["cards"])
    assert opponents and not [name for name in opponents if f'"{name}"' in json.dumps(line)]
    assert "cards" not in line["patches"]["boards"][str(red)][0]["sides"][str(1 - red)]["hand"]


@pytest.mark.parametrize(
    ("attempt", "problem"),
    [
        ({"place": {"step": 99_999}}, "no further turn"),
        ({"place": {"step": -1}}, "cannot be read"),
        ({"place": {"step": 1}, "position": "hello"}, "is not a position"),
        ({"place": {"step": 1}, "position": PUZZLE.replace("Budew", "Budwe")}, "Budwe"),
    ],
)
def test_what_cannot_be_played_is_explained(library, attempt, problem):
    (match,) = import_text(library, LOG).matches
    with pytest.raises(InputError, match=problem):
        ask(library, match, attempt)


def test_every_control_of_playing_on(page, serve, restart, library, tmp_path):
    def press(name):
        page.get_by_role("button", name=name, exact=True).click()
        expect(page.locator(".variation-bar[aria-busy=true]")).to_have_count(0)

    def paste_the_puzzle():
        page.get_by_label("A position as text").fill(PUZZLE)
        press("Open it")
        expect(page.locator(".active").first).to_contain_text("Kangaskhan")

    url = serve(library.home)
    prompt, rows, tray = page.locator(".prompt"), page.locator(".line-rows .row"), page.locator(".tray")
    hand, mine = page.locator(".near .hand"), page.locator(".active .pokemon").last
    page.goto(f"{url}/replay")
    page.get_by_label("Or paste a position").fill(PUZZLE)
    press("Open the position")
    press("Play both sides")
    expect(prompt).to_contain_text("Player: to play")

    # Taking over a real log, against the bot and then for both sides
    (match,) = import_text(library, LOG).matches
    page.goto(f"{url}/replay?match={match}&step={STEP}&tab=try")
    press("Copy this position")
    expect(page.get_by_label("A position as text")).to_have_value(re.compile(r"\[opponent\]"))
    press("Play as Red")
    expect(page.get_by_role("region", name="Hidden cards")).to_contain_text("a usual list of Dragapult")
    page.evaluate("void (Math.random = () => 0.25)")  # The same new deal in every run.
    press("Start with a new deal")
    press("End turn")
    expect(rows.filter(has_text="Brock").first).to_be_visible()
    press("Start again")
    press("Both sides")
    press("End turn")
    expect(prompt).to_contain_text("Brock: to play")
    press("Back to the match")
    expect(page.get_by_label("Step", exact=True)).to_be_visible()
    press("Take over")
    press("Go back to your last line")
    expect(prompt).to_contain_text("Brock: to play")

    # A search, by the hand and the tray, and taking it back
    paste_the_puzzle()
    hand.get_by_text("Switch").click(button="right")
    expect(page.locator(".sheet")).to_contain_text("Switch")
    press("Close")
    for name in ("Ultra Ball", "Switch", "Rare Candy"):
        hand.get_by_text(name).click()
    tray.get_by_text("Munkidori").click()
    expect(hand).to_contain_text("Munkidori")
    press("Undo")
    expect(tray).to_be_visible()
    press("Start")
    press("To the last move")
    expect(tray).to_be_visible()
    press("Start")
    press("Play from here")
    expect(hand).to_contain_text("Ultra Ball")

    # A card and its target, a hint, an attack's menu and its counters, through a reload
    hand.get_by_text("Basic Fire Energy").click()
    expect(page.locator("[data-move=target]")).to_have_count(2)
    mine.click()
    expect(rows).to_have_count(1)
    press("Hint")
    expect(prompt).to_contain_text("Phantom Dive")
    expect(prompt).to_contain_text("The solver finds a win")
    mine.click()
    press("Read the card")
    press("Close")
    mine.click()
    page.locator(".move-menu").get_by_text("Attack with Phantom Dive").click()
    budew = page.locator(".far .pokemon[data-move=target]", has_text="Budew")
    budew.first.click(click_count=3)
    expect(budew.first).to_have_attribute("data-given", "+3")
    expect(page).to_have_url(re.compile("variation=playing(?!.*&at=)"))
    page.reload()
    expect(budew.first).to_have_attribute("data-given", "+3")
    press("Hint")
    press("Play the hint")
    expect(budew.last).to_have_attribute("data-given", "+1")
    budew.last.click(click_count=2)
    expect(prompt).to_contain_text("won")

    # Keeping it after a restart, and then renaming, deleting and bringing it back
    page.get_by_label("A name for this line").fill("<b>Dive</b>")
    restart(url)
    press("Keep it")
    variations = page.get_by_role("region", name="Variations")
    expect(variations).to_contain_text("<b>Dive</b>")
    press("Try again")
    expect(rows).to_have_count(0)
    press("Rename variation")
    press("Cancel")
    press("Rename variation")
    page.get_by_label("The variation's new name").fill("The win")
    press("Rename")
    press("Delete variation")
    expect(page.locator(".notice")).to_contain_text("deleted")
    page.locator(".notice").get_by_role("button", name="Undo").click()
    variations.get_by_text("The win").click()
    press("Next move")
    expect(page).to_have_url(re.compile(r"variation=[0-9a-f]+&at=1"))
    page.goto("about:blank")
    page.go_back()
    expect(page.locator(".sentence")).to_contain_text("attached")
    press("Copy this position")
    expect(page.get_by_label("A position as text")).to_have_value(re.compile(r'used = \["energy"\]'))
    press("Play on")
    press("Play from here")
    expect(prompt).to_contain_text("Your move")
    (note,) = library.entry(match).notes.values()
    assert note.text == "The win"

    # The exported page shows it, and offers no play
    (tmp_path / "page.html").write_bytes(export_html(library, match))
    page.goto((tmp_path / "page.html").as_uri())
    page.locator(".log").get_by_role("button", name="The win").click()
    press("End")
    expect(page.locator(".sentence")).to_contain_text("won")
    expect(page.get_by_role("button", name=re.compile("Take over|Play on|Rename"))).to_have_count(0)
    page.keyboard.press("Escape")
    expect(prompt).to_be_hidden()
    foreign = page.request.post(f"{url}/play", data={"match": match}, headers={"Host": "elsewhere.invalid"})
    assert foreign.status == 403
