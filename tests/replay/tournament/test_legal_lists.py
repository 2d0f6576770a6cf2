"""An event's format, its own bans and its special rules, as the audit applies them."""

import json

import pytest

from replay.files import Upload
from replay.tournament import audit, change_settings, hand_in, load_tournament, undo_change
from replay.tournament.legal_lists import format_settings


def card(count, name, set_code, number):
    return {"count": count, "name": name, "set": set_code, "number": number}


CARDS = [
    card(4, "Dreepy", "TWM", "128"),
    card(1, "Latias ex", "SSP", "76"),
    card(1, "Psyduck", "ASC", "39"),  # which is also a promo
    card(4, "Iono", "PAL", "185"),
    card(4, "Poké Pad", "ASC", "198"),
    card(4, "Ultra Ball", "ASC", "213"),
    card(42, "Fire Energy", "MEE", "2"),
]


@pytest.fixture
def event(imported):
    def store(cards=CARDS, **details):
        details = {"id": "1", "name": "Cup", "date": "2026-02-20T18:00:00Z", "format": "STANDARD"} | details
        standings = [{"player": "ash", "name": "Ash", "decklist": {"pokemon": cards}}]
        documents = {"details.json": {"isOnline": True, **details}, "standings.json": standings}
        return imported(*(Upload(name, json.dumps(each).encode()) for name, each in documents.items())).tournament.id

    return store


def told(library, event_id, kind="illegal-list"):
    return [each.message for each in audit(library, load_tournament(library, event_id)) if each.kind == kind]


@pytest.mark.parametrize(
    ("details", "named"),
    [
        ({}, []),
        ({"date": "2026-03-26T01:00:00Z"}, []),
        ({"date": "2026-03-27T18:00:00Z"}, ["Iono"]),
        ({"date": "2026-03-27T18:00:00Z", "isOnline": False}, []),
        ({"date": "2026-12-01T18:00:00Z", "format": "EXPANDED"}, []),
        ({"bannedCards": [{"name": "*", "set": "Ascended Heroes", "number": None}]}, ["Poké"]),
        ({"bannedCards": [{"name": "Dreeppy", "set": "ASC ", "number": "158"}]}, ["Dreepy"]),
        ({"bannedCards": [{"name": "Iono", "set": None, "number": None}]}, ["Iono"]),
        ({"specialRules": ["1PRIZE"]}, ["Latias"]),
        ({"specialRules": ["NO_RULEBOX"], "format": "CUSTOM"}, ["Latias"]),
    ],
)
def test_lists_are_judged_by_what_the_events_file_says(library, event, details, named):
    assert [message.split()[1] for message in told(library, event(**details))] == named


def test_what_cannot_be_read_of_a_format_is_reported(library, event):
    bans = [{"name": "*"}, {"name": "Nobody"}, {"name": "*", "set": "Nowhere"}, 7]
    doubts = " ".join(told(library, event(format="EX", specialRules=["ODD"], bannedCards=bans), "format"))
    assert [word for word in ("“ex”", "“ODD”", "“*”", "“Nobody”", "“Nowhere”", "“7”") if word not in doubts] == []


def test_a_newer_file_lifts_a_ban(library, event):
    event(bannedCards=[{"name": "Iono"}])
    assert told(library, event()) == []


def test_an_invented_card_is_named_but_not_called_illegal(library, event):
    event_id = event([card(4, "Fakemon", "TWM", "128"), *CARDS[1:]])
    assert told(library, event_id) == []
    assert told(library, event_id, "unknown-card")[0].startswith("Ash: Fakemon TWM 128 is not known")


def test_the_organisers_own_format_needs_no_file_and_can_be_undone(library, event, tmp_path):
    event_id, file = event(organizer={"id": 7, "name": "Pallet League"}), tmp_path / "League.toml"
    file.write_text('extends = "standard"\nbanned = ["Ultra Ball"]')
    changed = change_settings(library, event_id, **format_settings(str(file)))
    file.unlink()
    assert (changed.format, changed.organiser) == ("league", "Pallet League")
    assert told(library, event_id) == ["Ash: Ultra Ball ASC 213 is banned in league."]
    undo_change(library, event_id)
    assert (load_tournament(library, event_id).format, told(library, event_id)) == ("standard", [])


def test_an_event_that_names_no_format_is_checked_as_its_lists_suggest(library, imported):
    players = ["Ash", "Brock", "Misty", "Gary"]
    event_id = imported("Round,Player 1,Player 2,Winner\n1,Ash,Brock,Ash\n1,Misty,Gary,Gary\n").tournament.id
    change_settings(library, event_id, date="2026-12-01")
    lists = dict.fromkeys(players, "4 Dreepy TWM 128\n1 Iono\n55 Fire Energy")
    lists["Gary"] = lists["Gary"].replace("Iono", "Scoop Up Net RCL 165")
    hand_in(library, event_id, [Upload(f"{player}.txt", text.encode()) for player, text in lists.items()])
    assert told(library, event_id) == ["Gary: Scoop Up Net RCL 165 is banned in Expanded."]
    assert "checked as Expanded" in told(library, event_id, "format")[0]
