"""What the browser is sent. These need no browser."""

import json
import re

import msgspec
import pytest

from dashboard.viewer import ANONYMOUS, board_data, card_data, export_html, match_data
from eventstore import events as e
from eventstore import records as r
from eventstore.values import CardFacts, DeckEntry, Face
from replay import view
from replay.boards.doubts import boards_without_early_doubts
from replay.cards import Catalogue
from replay.importing import import_text
from replay.samples import FOLDER

LOG = (FOLDER / "logs" / "4-brock.txt").read_text(encoding="utf-8")


def merged(state, patch):
    """RFC 7386."""
    if not isinstance(patch, dict):
        return patch
    state = state if isinstance(state, dict) else {}
    return {key: value for key, value in state.items() if key not in patch} | {
        key: merged(state.get(key), value) for key, value in patch.items() if value is not None
    }


@pytest.mark.parametrize("seat", [None, 0, 1])
def test_the_patches_give_the_folds_boards_in_each_view(library, seat):
    (match,) = import_text(library, LOG).matches
    data, boards = (
        json.loads(msgspec.json.encode(match_data(library, match))),
        list(boards_without_early_doubts(library.load(match))),
    )
    streams, state = data["patches"]["boards"], None
    ends = [step["step"] - 1 for step in data["steps"][1:]] + [len(boards) - 1]
    for end, shared, own in zip(ends, streams["all"], streams["all" if seat is None else str(seat)], strict=True):
        state = merged(state, shared if own is None else own)
        assert state == board_data(boards[end] if seat is None else view(boards[end], seat))


def test_with_no_catalogue_a_cards_kind_comes_from_how_it_was_played(library):
    cards = card_data(library.load(import_text(library, LOG).matches[0]), Catalogue.empty())
    kinds = {name: cards[name].get("kind") for name in ("Dreepy", "Air Balloon", "Basic Fire Energy")}
    assert kinds == {"Dreepy": "pokemon", "Air Balloon": "tool", "Basic Fire Energy": "energy"}
    assert cards["Basic Fire Energy"]["type"] == "fire"


def test_a_page_without_names_has_them_nowhere(library):
    log = LOG.replace("Brock", "Pebbles_77").replace("Red", "Al")
    (match,) = import_text(library, log.replace("Al drew Hilda.\n", "Al drew Hilda.\nPebbles_77 waved.\n")).matches
    library.add_note(match, 20, "PEBBLES_77 bluffed, and al's Alakazam never came")
    library.annotate(match, r.TagsSet(("vs-pebbles_77",)), r.DeckNamed(0, "Pebbles_77's pile"))
    assert any(isinstance(event, e.LineUnread) for event in library.load(match).events)
    assert "pebbles" in export_html(library, match).decode().lower()
    page = export_html(library, match, names=ANONYMOUS).decode()
    assert "pebbles" not in page.lower() and not re.search(r"\bAl\b", page)
    assert "Player 1 bluffed, and Player 2's Alakazam never came" in page


def test_a_page_of_one_view_holds_no_card_that_the_player_never_saw(library):
    events = [
        e.MatchStarted(("Ann", "Bo"), cards=(CardFacts("Unplayed"),)),
        e.CardsDrawn(0, 2, (Face("Mossling", "owner"), Face("Moss", "owner"))),
        e.CardsDrawn(1, 1, (Face("Held by Bo", "owner"),)),
        e.PokemonPlayed(0, 1, Face("Mossling"), "active"),
        e.TurnStarted(1, 0),
    ]
    match = library.record(events)
    library.annotate(match, r.DeckNamed(0, "Secret Box", (DeckEntry(4, "Listed"), DeckEntry(4, "Mossling"))))
    words = {"Mossling", "Moss", "Held by Bo", "Unplayed", "Secret Box", "Listed"}
    pages = {seat: export_html(library, match, seat).decode() for seat in (None, 0, 1)}
    assert {seat: {word for word in words if re.search(rf"\b{word}\b", page)} for seat, page in pages.items()} == {
        None: words,
        0: {"Mossling", "Moss", "Secret Box", "Listed"},
        1: {"Mossling", "Held by Bo"},
    }


def test_the_opponents_view_of_a_log_quotes_none_of_it(library):
    log = LOG.replace("Red drew Hilda.\n", "Red drew Hilda.\nRed eyed Secret Box.\n", 1)
    (match,) = import_text(library, log).matches
    me = library.entry(match).me
    assert b"Secret Box" in export_html(library, match, me) and b"Red drew Hilda" in export_html(library, match, me)
    theirs = export_html(library, match, 1 - me)
    assert b"Secret Box" not in theirs and b"Red drew Hilda" not in theirs


def test_a_match_under_rules_that_are_unknown_here_still_replays(library):
    data = match_data(library, library.record([e.MatchStarted(("Ann", "Bo"), ruleset="house")]))
    assert data["findings"] == [] and "not refereed" in data["refereed"]
