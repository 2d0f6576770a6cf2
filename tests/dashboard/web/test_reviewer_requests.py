"""A request from the browser is done once, however often it comes and whatever the server has forgotten."""

from dashboard.web.reviewer_requests import answer_all
from eventstore.errors import StoreError
from replay.importing import import_text, settle, unsettle
from replay.review import story
from tests.replay.test_importing import OPEN_ENDED


def note(match, request, text, name="n", step=5):
    return {"action": "write_note", "id": request, "match": match, "note": name, "place": {"step": step}, "text": text}


def test_requests_that_come_again_bring_back_no_deleted_note(library):
    (match,) = import_text(library, OPEN_ENDED).matches
    requests = [note(match, "a", "gone"), {"action": "delete_note", "id": "b", "match": match, "note": "n"}]
    answer_all(library, requests, {})
    position = library.store.position()
    assert list(answer_all(library, requests[:1], {})) == ["a"]
    assert (library.entry(match).notes, library.store.position()) == ({}, position)


def test_two_tabs_set_one_bookmark_on_a_step(library):
    (match,) = import_text(library, OPEN_ENDED).matches
    answer_all(library, [note(match, tab, "", name=tab) for tab in "ab"], {})
    assert list(library.entry(match).notes) == ["a"]


def test_a_request_that_the_store_cannot_take_now_waits_with_those_after_it(library, monkeypatch):
    def full(*_):
        raise StoreError("The disk is full.")

    (match,) = import_text(library, OPEN_ENDED).matches
    requests = [note(match, "a", "first"), note(match, "b", "second")]
    with monkeypatch.context() as patch:
        patch.setattr(library, "annotate", full)
        answers = answer_all(library, requests, {})
    assert [(each.later, each.problem) for each in answers.values()] == [(True, "The disk is full.")]
    answer_all(library, requests, answers)
    assert library.entry(match).notes["n"].text == "second"


def test_a_note_that_can_never_be_stored_is_handed_back(library):
    (answer,) = answer_all(library, [note("0" * 20, "a", "my thought")], {}).values()
    assert not answer.later and "my thought" in answer.problem


def test_notes_stay_on_their_steps_through_settling_and_unsettling(library):
    (match,) = import_text(library, OPEN_ENDED).matches
    settle(library, match, -1, library.load(match).board().side("Red").active.id)
    for step in story(library.load(match)):
        library.add_note(match, step.step, step.text)
    unsettle(library, match)
    loaded = library.load(match)
    noted = {loaded.step_of(each): each.text for each in library.entry(match).notes.values()}
    assert noted == {step.step: step.text for step in story(loaded)}
