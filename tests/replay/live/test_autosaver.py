import json
from datetime import UTC, datetime

import pytest

from eventstore.values import DeckEntry
from replay.files import InputFile
from replay.live.autosaver import SavedFacts, facts_by_footer, last_footer

STEM = "2026-03-04 21.05.09 - DEFEAT vs Brock"
LOCAL = datetime(2026, 3, 4, 21, 5, 9).astimezone()
ENDED = datetime(2026, 3, 4, 20, 5, 9, tzinfo=UTC)
DIGEST = "ab" * 32
DECK = {f"decks/{DIGEST}.deck": json.dumps({"name": "<i></i>", "size": 40, "cards": {"sv6_128": 4, "mee_2": 36}})}
HEADER = "\ufeffDate,Result,Opponent,Player,Deck,Duration (min),MatchId,File,Queue,Format\r\n"
WHOLE = SavedFacts(
    ENDED,
    "Fire, mk 2",
    (DeckEntry(4, "", printing="sv6_128"), DeckEntry(36, "", printing="mee_2")),
    40,
    "BuildAndBattle",
)


def footer(**changes):
    seal = {"startedUtc": "2026-03-04T19:55:00Z", "endedUtc": "2026-03-04T20:05:09Z", "deck": "Fire, mk 2"}
    seal |= {"deckSha256": DIGEST, "format": "BuildAndBattle", "publicKey": "secret"} | changes
    return f"-----BEGIN PTCGL-ABL SEAL v2-----\r\n{json.dumps(seal)}\r\nc2ln\r\n-----END PTCGL-ABL SEAL v2-----"


def facts(text="", beside=None, stem=STEM):
    neighbours = {name: content.encode() for name, content in (beside or {}).items()}
    file = InputFile(f"logs/{stem}.txt", neighbour=neighbours.get)
    return facts_by_footer(file, f"Setup\n\n{text}")[last_footer(text)]


def test_the_footer_and_the_deck_file_give_every_fact():
    assert facts(footer(), DECK) == WHOLE


def test_the_footer_can_be_in_a_file_of_its_own():
    assert facts("", DECK | {f"{STEM}.seal": footer()}) == WHOLE


def test_a_match_with_no_end_is_dated_by_its_start():
    assert facts(footer(endedUtc=None)).date == datetime(2026, 3, 4, 19, 55, tzinfo=UTC)


@pytest.mark.parametrize(
    ("index", "game_format"),
    [
        (f'{HEADER}2026-03-04 21:05:09,DEFEAT,Brock,Misty,"Fire, mk 2",9,id,{STEM}.txt,Ranked,Standard', "Standard"),
        (f'{HEADER}2026-03-04 21:05:09,DEFEAT,Brock,Misty,"Fire, mk 2",9,id,{STEM}.txt', ""),
        (
            f"sep=;\n{HEADER.replace(',', ';')[1:]}04.03.2026 21:05;DEFEAT;B;M;Fire, mk 2;9;id;{STEM}.txt;;Expanded",
            "Expanded",
        ),
    ],
    ids=["whole row", "short row", "saved by a spreadsheet"],
)
def test_the_index_stands_in_for_the_footer(index, game_format):
    assert facts("", {"index.csv": index}) == SavedFacts(LOCAL, "Fire, mk 2", format=game_format)


@pytest.mark.parametrize(
    ("cell", "date"),
    [
        ("3/24/2026 9:05 PM", datetime(2026, 3, 24, 21, 5).astimezone()),
        ("24/03/26 21:05", datetime(2026, 3, 24, 21, 5).astimezone()),
        ("3/4/2026 21:05", None),
    ],
)
def test_a_spreadsheets_date_is_read_unless_it_reads_two_ways(cell, date):
    assert facts("", {"index.csv": f"Date,File\n{cell},renamed.txt"}, stem="renamed").date == date


def test_the_files_name_gives_the_date_when_nothing_else_does():
    assert facts() == SavedFacts(LOCAL)


def test_any_other_file_has_no_facts():
    assert facts(stem="2026-13-45 21.05.09 - DEFEAT") == facts(stem="my match") == SavedFacts()


@pytest.mark.parametrize(
    "broken", ["", "{", "[]", "\0\1\2" * 9, "[" * 9999, '{"cards":{"a":-1,"b":2},"size":"x"}'], ids=len
)
def test_broken_side_files_are_passed_over(broken):
    beside = dict.fromkeys([*DECK, "index.csv", f"{STEM}.seal"], broken)
    assert facts(footer(endedUtc=5, startedUtc="soon", deck=[], format=None), beside) == SavedFacts(LOCAL)


def test_only_a_digest_can_name_a_deck_file():
    assert facts(footer(deckSha256="mine"), {"decks/mine.deck": next(iter(DECK.values()))}).decklist == ()
