"""The viewer on a real log, in the dashboard and in the exported file alike."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from dashboard.viewer import export_html
from eventstore import events as e
from eventstore.records import DeckNamed
from eventstore.values import DeckEntry
from replay import Library, cards, view
from replay.boards.doubts import boards_without_early_doubts, shown_board
from replay.cards.deck_check import check_deck
from replay.importing import import_text, reimport
from replay.review import draw_chance, prize_map, second_looks, story, turning_points, visible_cards
from replay.rules import judge
from replay.samples import FOLDER

NOTE, NOTE_STEP = "Why not evolve first?", 46


@pytest.fixture(scope="module")
def real(shared, tmp_path_factory):
    """A real log with a second Supporter edited in to make a finding, and a list of the cards that it shows."""
    home = tmp_path_factory.mktemp("home")
    cards.load(home, shared / "cards" / "cards.jsonl.gz")
    text = (shared / "live" / "logs" / "en-01.txt").read_text(encoding="utf-8")
    before, line, after = text.rpartition("Player002 played Iono.\n")
    with Library(home) as library:
        (match_id,) = import_text(library, f"{before}Player002 played Judge.\n{line}{after}").matches
        match, me = library.load(match_id), library.entry(match_id).me
        shown = [DeckEntry(card.seen, card.name) for card in check_deck(match, me, ()).strays]
        decklist = [*shown, DeckEntry(3, "Potion")]
        library.annotate(match_id, DeckNamed(me, "Dragapult", tuple(decklist)))
        library.add_note(match_id, NOTE_STEP, NOTE)
        (home / "replay.html").write_bytes(export_html(library, match_id))
    return SimpleNamespace(home=home, match=match, me=me, steps=story(match), players=match.header.players)


@pytest.fixture(scope="module")
def dashboard(serve, real):
    return f"{serve(real.home)}/replay?match={real.match.id}&"


@pytest.fixture(params=["exported", "dashboard"])
def viewer(request, page, exported):
    return exported if request.param == "exported" else Viewer(page, request.getfixturevalue("dashboard"))


@pytest.fixture
def exported(page, real):
    """For what cannot differ in the dashboard, since a file opens much sooner."""
    return Viewer(page, f"{(real.home / 'replay.html').as_uri()}?")


class Viewer:
    def __init__(self, page, address):
        self.page, self.address = page, address

    def open(self, query=""):
        self.page.goto(self.address + query)
        expect(self.page.locator(".board")).to_be_visible()
        return self.page

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self.step

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        return self.step

    @property
    def step(self):
        return int(self.page.locator(".viewer").get_attribute("data-step"))


def steps_of(real, kind, test=lambda event: True):
    return [step.step for step in real.steps if isinstance(step.event, kind) and test(step.event)]


def board_at(real, step):
    return shown_board(real.match, step)


def test_keys_and_buttons_move_by_step_action_and_turn(viewer, real):
    page, turns = viewer.open(), steps_of(real, e.TurnStarted)
    page.emulate_media(reduced_motion="no-preference")
    assert viewer.step == turns[0]
    assert viewer.press("ArrowRight") == viewer.click("Previous step") + 1 == turns[0] + 1
    assert [viewer.press("Shift+ArrowRight"), viewer.click("Next turn")] == turns[1:3]
    action_ends = [one.step for one, other in zip(real.steps, real.steps[1:], strict=False) if other.leads]
    assert [viewer.press("ArrowDown") for _ in range(4)] == [step for step in action_ends if step > turns[2]][:4]
    assert [viewer.press("End"), viewer.press("Home")] == [real.steps[-1].step, 0]


def test_a_jump_goes_to_the_next_step_of_its_kind(exported, real):
    page = exported.open()
    knockouts = steps_of(real, e.KnockedOut)
    assert [exported.press("k"), exported.click("Next Knock Out"), exported.press("Shift+K")] == [
        *knockouts[:2],
        knockouts[0],
    ]
    assert exported.press("Home", "p") == steps_of(real, e.PrizesTaken)[0]
    assert exported.press("Home", "o") == steps_of(real, e.TossWon)[0]
    assert exported.press("Home", "m") == NOTE_STEP
    expect(page.locator(".caption")).to_contain_text(NOTE)
    finding = judge(real.match).findings[0]
    assert exported.press("Home", "j") == finding.step
    expect(page.locator(".caption")).to_contain_text(finding.message)


def test_the_address_follows_the_slider_and_autoplay_without_adding_to_the_history(viewer, real):
    page = viewer.open()
    history = page.evaluate("history.length")
    page.get_by_role("slider", name="Step").fill("100")
    assert viewer.step == real.steps[100].step
    viewer.click("Play")
    expect(page.locator(".viewer")).not_to_have_attribute("data-step", str(real.steps[100].step))
    line = real.match.events[viewer.click("Pause")].line
    expect(page).to_have_url(re.compile(rf"step={viewer.step}&line={line}$"))
    assert page.evaluate("history.length") == history


def test_every_step_draws_the_folds_board_and_none_is_mere_bookkeeping(viewer, real):
    drawn = (
        viewer.open("step=0")
        .locator(".viewer")
        .evaluate("""viewer => {
        const boards = new Map();
        while (!boards.has(viewer.dataset.step)) {
            const tiles = [...viewer.querySelectorAll(".pokemon")].map(tile => [tile.dataset.id, [
                tile.querySelector(".pokemon-name").textContent,
                Number(tile.querySelector(".damage")?.textContent ?? 0),
                tile.querySelectorAll(".energy > *, .tool").length,
                !!tile.closest(".active"),
                !!tile.querySelector(".doubt"),
            ]]);
            boards.set(viewer.dataset.step, Object.fromEntries(tiles));
            document.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
        }
        return Object.fromEntries(boards);
    }""")
    )
    boards = list(boards_without_early_doubts(real.match))
    assert drawn == {
        str(step.step): {
            str(each.id): [each.name, each.damage, len(each.attached), each is side.active, not each.certain]
            for side in boards[step.through].sides
            for each in side.in_play
        }
        for step in real.steps
        if not isinstance(step.event, e.Shuffled | e.Remarked)
    }


def test_the_board_shows_what_changed_and_how_damage_came_about(exported, real):
    step = steps_of(real, e.DamageDealt, lambda event: len(event.stages) > 1)[0]
    page, hit = exported.open(f"step={step}"), real.match.events[step]
    expect(page.locator(".pokemon.changed")).to_have_attribute("data-id", str(hit.pokemon))
    expect(page.locator(".hurt")).to_have_text(f"−{hit.amount}")
    expect(page.locator(".fall b")).to_have_text(["10", "+10", "20"])
    expect(page.locator(".waterfall")).to_contain_text("Weakness")


def test_a_pile_opens_on_a_click_and_the_table_flips(exported, real):
    page = exported.open()
    side = board_at(real, exported.press("k", "k")).sides[real.me]
    page.locator(".near [data-zone=discard]").click()
    assert set(page.locator(".sheet .chip-name").all_inner_texts()) == {face.name for face in side.discard.known}
    exported.press("Escape", "f")
    expect(page.locator(".far .player-name")).to_have_text(side.player)


def test_an_uncertain_pokemon_shows_its_other_reading_on_hover(exported, real):
    page = exported.open(f"step={steps_of(real, e.KnockedOut)[1]}")
    doubted = next(each for side in board_at(real, exported.step).sides for each in side.in_play if each.doubt)
    page.locator(f".pokemon[data-id='{doubted.id}']").hover()
    expect(page.locator(".doubt:visible")).to_contain_text(f"The log also allows: {doubted.doubt.name}")


def test_a_search_of_the_log_leads_to_its_steps(viewer, real):
    page = viewer.open()
    page.get_by_label("Search the match").press_sequentially("cursed blast")
    uses = steps_of(real, e.AbilityUsed, lambda event: event.name == "Cursed Blast")
    expect(page.locator(".row:visible:not(.heading)")).to_have_count(len(uses))
    page.get_by_label("Original lines").check()
    expect(page.locator(".row:visible:not(.heading) code").first).to_contain_text("used Cursed Blast")
    page.locator(".row:visible").last.click()
    assert viewer.step == uses[-1]


def test_a_click_in_the_analysis_moves_the_board(exported, real):
    page = exported.open()
    exported.click("Analysis", "tab")
    knockout = next(each for each in prize_map(real.match) if each.taker == real.me)
    page.locator(".knockout", has_text=knockout.pokemon).first.click()
    assert exported.step == knockout.step
    page.locator(".race [data-side=theirs] .take").first.click()
    assert exported.step == steps_of(real, e.PrizesTaken, lambda event: event.seat != real.me)[0]
    close_calls = [moment for moment in second_looks(real.match) if moment.kind == "close_call"]
    for moment in (turning_points(real.match)[-1], *close_calls[:1]):
        page.locator(".moment", has_text=moment.text).first.click()
        assert exported.step == moment.step


def test_a_players_view_hides_the_other_hand_what_lies_ahead_and_the_result(viewer, real):
    step, them = steps_of(real, e.TurnStarted)[5], 1 - real.me
    page = viewer.open(f"step={step}")
    hand = page.locator(f".side[data-seat='{real.me}'] .hand .chip")
    assert hand.count() > 0
    expect(page.locator(".facts")).to_contain_text("won")
    page.get_by_label("View", exact=True).select_option(str(them))
    expect(hand).to_have_count(len({face.name for face in view(board_at(real, step), them).sides[real.me].hand.known}))
    expect(page.locator(".row:visible").last).to_have_attribute("data-step", str(step))
    told = page.locator(".viewer").inner_text()
    assert f"{real.players[real.me]} drew a card" in told and "Result hidden" in told and "concession" not in told
    expect(page.locator(".source, .knockout-mark")).to_have_count(0)
    viewer.click("Analysis", "tab")
    expect(page.locator(".knockout, .take")).to_have_count(0)
    page.get_by_label("Hide what's ahead").uncheck()
    expect(page.locator(".knockout")).to_have_count(len(prize_map(real.match)))


def test_practice_stops_before_each_turn_until_the_line_is_given(viewer, real):
    page, turns = viewer.open(), steps_of(real, e.TurnStarted, lambda event: event.seat == real.me)
    viewer.click("Practice", "tab")
    assert viewer.click(f"Practise as {real.players[real.me]}") == turns[0] + 1
    assert viewer.press("ArrowRight", "End", "k") == turns[0] + 1
    expect(page.locator(".facts")).to_contain_text("Result hidden")
    page.get_by_label("Your line").fill("Bench, then attack")
    viewer.click("Show what was played")
    expect(page.locator(".practice")).to_contain_text("Bench, then attack")
    expect(page.get_by_label("What was played")).to_contain_text("attacked with Itchy Pollen")
    assert viewer.press("End") == turns[1] + 1
    expect(page.get_by_label("Your line")).to_have_value("")
    viewer.click("Stop practising")
    assert viewer.press("End") == real.steps[-1].step


def test_draw_odds_are_those_of_what_the_player_knew(viewer, real):
    step = steps_of(real, e.TurnStarted)[7]
    page, board = viewer.open(f"step={step}"), view(board_at(real, step), real.me)
    viewer.click("Cards", "tab")
    page.get_by_label("Cards to draw").fill("5")
    page.locator(".odds", has_text="Potion").click()
    chance = draw_chance(3, 60 - visible_cards(board, real.me).total(), 5)
    expect(page.locator(".outs b")).to_have_text(f"{round(100 * chance, 1):g}%")
    page.locator(".segments").get_by_role("button", name=real.players[1 - real.me]).click()
    assert set(page.locator(".panel .chip-name").all_inner_texts()) >= set(visible_cards(board, 1 - real.me))


def test_a_short_list_gives_odds_with_a_warning(exported):
    page = exported.open()
    exported.click("Cards", "tab")
    expect(page.locator(".misfit")).to_contain_text("The odds may be off")
    expect(page.locator(".odds", has_text="Potion")).to_be_visible()


def test_another_decks_list_gives_the_reason_in_place_of_odds(page, library, tmp_path):
    (match,) = import_text(library, (FOLDER / "logs" / "3-surge.txt").read_text(encoding="utf-8")).matches
    library.annotate(match, DeckNamed(library.entry(match).me, "Other", (DeckEntry(60, "Potion"),)))
    (tmp_path / "replay.html").write_bytes(export_html(library, match))
    viewer = Viewer(page, f"{(tmp_path / 'replay.html').as_uri()}?")
    viewer.open()
    viewer.click("Cards", "tab")
    expect(page.locator(".misfit")).to_contain_text(re.compile("There are no odds: the decklist lacks.*Edit details"))
    expect(page.get_by_role("region", name="Not in the list")).to_be_visible()
    expect(page.locator(".odds")).to_have_count(0)


def test_a_link_follows_its_line_when_the_steps_have_been_renumbered(viewer, real):
    step = steps_of(real, e.AttackUsed)[3]
    viewer.open(f"step={step - 9}&line={real.match.events[step].line}")
    assert viewer.step == step


def test_what_a_reviewer_adds_is_stored_and_survives_a_reimport(page, dashboard, real):
    viewer = Viewer(page, dashboard)
    step, doubted = next(
        (each.step, pokemon)
        for each in real.steps
        if each.turn > 11
        for pokemon in board_at(real, each.step).sides[real.me].in_play
        if not pokemon.certain
    )
    viewer.open(f"step={step}")
    viewer.press("b", "n")
    page.keyboard.type("correct, or rash?")  # C and R are Streamlit's own keys
    viewer.click("Save note")
    expect(page.locator(".note")).to_have_count(3)
    page.locator(".note", has_text="rash").get_by_label("Edit note").click()
    page.get_by_label("A note on this step").fill("rash")
    viewer.click("Save changes")
    page.locator(".note", has_text=NOTE).get_by_label("Delete note").click()
    expect(page.locator(".note-text")).to_have_text(["rash"])

    page.locator(f".pokemon[data-id='{doubted.id}']").click()
    viewer.click("It is as shown")
    expect(page.locator(f".pokemon.uncertain[data-id='{doubted.id}']")).to_have_count(0)

    viewer.click("Edit details")
    page.get_by_label("Tags").fill("cup, Cup, close")
    viewer.click("Save")
    expect(page.locator(".facts .tag")).to_have_text(["cup", "close"])
    viewer.click("Export")
    with page.expect_download() as download:
        viewer.click("Download the page")
    assert '"rash"' in download.value.path().read_text(encoding="utf-8")

    with Library(real.home) as library:
        list(reimport(library))
        match, notes = library.load(real.match.id), library.entry(real.match.id).notes.values()
    line = real.match.events[step].line
    assert {(note.text, match.events[match.step_of(note)].line) for note in notes} == {("", line), ("rash", line)}
    settled = [board for board in match.boards() if board.line == line][-1].sides[real.me].find(doubted.id)
    assert settled.certain and settled.attached == doubted.attached
