from contextlib import suppress

import msgspec
import pytest

from eventstore.errors import InputError
from replay.cards import Catalogue, load, sync
from replay.cards.tcgdex import SyncError
from replay.files.downloading import TRIES


def answers(body, status=200, headers=()):
    return lambda handler: handler.reply(body, status, headers)


def stall(handler):
    handler.server.closing.wait(5)


def trickle(handler):
    handler.send_response(200)
    handler.end_headers()
    with suppress(OSError):
        while not handler.server.closing.wait(0.01):
            handler.wfile.write(b" ")


def hang_up(handler):
    handler.close_connection = True


def test_sync_gives_the_facts_that_a_file_gives(service, catalogue, tmp_path):
    synced = sync(tmp_path)
    assert len(synced) == len(catalogue)
    for card_id in ("sv06-130", "sv05-010", "sv02-172", "me03-088", "sv10.5w-013"):
        ours, theirs = (msgspec.to_builtins(each.by_id(card_id)) | {"image": ""} for each in (synced, catalogue))
        assert ours == theirs


def test_pocket_cards_are_left_out(service, tmp_path):
    assert sync(tmp_path).printings("Pocketling") == ()


def test_an_attack_with_no_english_name_does_not_shift_the_other_translations(service, tmp_path):
    assert [move.names for move in sync(tmp_path).by_id("sv09-012").attacks] == [{"en": "Hop", "de": "Hüpfer"}]


def test_the_service_supplies_pictures_and_the_dates_of_new_sets(service, tmp_path):
    synced = sync(tmp_path)
    new = synced.by_live_id("me9-5_14")
    assert (new.released, new.image, synced.by_id("sve-002").image) == ("2027-05-01", "en/x/me09.5-014", "")


def test_progress_only_rises_and_ends_at_one(service, tmp_path):
    shares = []
    sync(tmp_path, progress=lambda done, message: shares.append(done))
    assert shares == sorted(shares) and len(shares) > 5 and shares[-1] == 1


@pytest.mark.parametrize(
    "fault", [answers(b"", 500), answers(b"<html>"), answers({"data": {"cards": None}}), stall, trickle, hang_up]
)
def test_a_passing_fault_is_retried(service, catalogue, tmp_path, fault):
    service.faults = {3: fault}
    messages = []
    synced = sync(tmp_path, progress=lambda done, message: messages.append(message), timeout=0.3, pause=0)
    assert len(synced) == len(catalogue)
    assert any(message.startswith("Trying again") for message in messages)


def test_waits_double_unless_the_service_asks_for_longer(service, tmp_path, monkeypatch):
    waits = []
    monkeypatch.setattr("replay.cards.tcgdex.time.sleep", waits.append)
    service.faults = dict.fromkeys((1, 2, 3), answers(b"", 503)) | {4: answers(b"", 429, [("Retry-After", "30")])}
    sync(tmp_path)
    assert [wait for wait in waits if wait] == [1, 2, 4, 30]


def test_there_is_a_pause_between_any_two_requests(service, tmp_path, monkeypatch):
    waits = []
    monkeypatch.setattr("replay.cards.tcgdex.time.sleep", waits.append)
    monkeypatch.setattr("replay.cards.tcgdex._GAP", 0.25)
    sync(tmp_path)
    assert waits == [0.25] * (service.requests + len(service.sets_asked) - 1)


def test_only_a_new_set_is_asked_for_its_code_which_outlives_a_later_load(service, card_lines, tmp_path):
    assert [card.id for card in sync(tmp_path).by_number("40F", "14")] == ["me09.5-014"]
    assert service.sets_asked == ["me09.5"]
    (tmp_path / "one").write_text(card_lines[0], encoding="utf-8")
    (kept,) = load(tmp_path, tmp_path / "one", add=True).by_number("40F", "14")
    assert (kept.set_code, kept.released) == ("40F", "2027-05-01")


def test_a_set_whose_code_cannot_be_fetched_keeps_its_cards(service, tmp_path):
    service.codes = {}
    assert sync(tmp_path).by_id("me09.5-014").set_code == ""


def test_an_evolved_pokemon_that_the_service_calls_basic_is_corrected(service, tmp_path):
    place = {"id": "me06-088", "set": "me06", "localId": "088"}
    service.cards.append(service.cards[2] | place | {"name": {"en": "Talonflame ex"}})
    card = sync(tmp_path).by_id("me06-088")
    assert (card.kind, card.evolves_from) == ("stage2", "Fletchinder")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (answers(b"", 500), "status 500"),
        (answers(b"", 404), "status 404"),
        (answers({"data": {"cards": None}, "errors": [{"message": "out of order"}]}), "out of order"),
        (answers({"data": {"cards": [None, None]}}), "no cards"),
        (answers({"data": {"cards": [{"title": "?"}]}}), "not in the form"),
        (answers({"data": {"cards": [{"id": "a-1", "name": "A", "set": {"id": "a"}}]}}), "repeats"),
    ],
)
def test_a_failed_sync_names_its_cause_and_leaves_the_old_catalogue(service, card_file, tmp_path, fault, cause):
    load(tmp_path, card_file)
    before = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    service.faults = dict.fromkeys(range(4, 4 + TRIES), fault)
    with pytest.raises(SyncError, match=cause):
        sync(tmp_path, pause=0)
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_service_with_no_cards_is_a_failure(service, tmp_path):
    service.cards = []
    with pytest.raises(SyncError, match="has no cards"):
        sync(tmp_path)
    assert not Catalogue.open(tmp_path)


def test_the_argument_outranks_the_environment(service, tmp_path, monkeypatch):
    monkeypatch.setenv("PRIZELOG_CARDS_URL", "nonsense")
    assert sync(tmp_path, service.url)
    with pytest.raises(InputError, match="not a web address"):
        sync(tmp_path)
