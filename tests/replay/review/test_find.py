from datetime import date, datetime

import pytest

from eventstore import events as e
from eventstore import records as r
from eventstore.errors import InputError
from eventstore.values import CardFacts, Face
from replay import Library
from replay.review import Query, find
from replay.review.positions import EXAMPLES, parse_position
from tests.replay.review.scenes import race, table


@pytest.fixture
def search(tmp_path):
    """`search(**query)` gives the step at which each of three matches is found. Ann is the user."""
    swap = [e.CardsMoved(0, "prizes", "hand", 1), e.CardsMoved(0, "hand", "prizes", 1)]
    cut_short = table(
        e.TurnStarted(1, 0), *swap, e.TrainerPlayed(0, Face("Trank")), cards=(CardFacts("Trank", "Potion"),)
    )
    matches = {"comeback": race((1, 3), (0, 3), (0, 3), winner=0), "loss": race((1, 3), winner=1), "cut": cut_short}
    with Library(tmp_path) as library:
        ids = {name: library.record(match.events) for name, match in matches.items()}
        for day, match in enumerate(ids.values(), 1):
            library.annotate(match, r.SeatClaimed(0), r.MatchDated(datetime(2026, 3, day, 23, 30).astimezone()))
        library.annotate(ids["loss"], r.DeckNamed(1, "Flabébé Box"), r.TagsSet(("League Cup",)))
        library.add_note(ids["cut"], 3, "kept a weak hand")
        names = {match: name for name, match in ids.items()}
        yield lambda **query: {
            names[found.entry.id]: found.step for found in find(library.entries(), Query(**query), library.load)
        }


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({}, ["comeback", "loss", "cut"]),
        ({"result": "won"}, ["comeback"]),
        ({"result": "won", "player": "bo"}, ["loss"]),
        ({"result": "unfinished"}, ["cut"]),
        ({"player": "Cy"}, []),
        ({"deck": "flabebe"}, ["loss"]),
        ({"tag": "league cup"}, ["loss"]),
        ({"tag": "league"}, []),
        ({"words": "ann WEAK"}, ["cut"]),
        ({"since": date(2026, 3, 2), "until": date(2026, 3, 2)}, ["loss"]),
    ],
)
def test_matches_are_found_by_what_is_known_of_them(search, query, names):
    assert list(search(**query)) == names


def test_a_card_is_found_by_its_printed_or_english_name_where_it_first_shows(search):
    assert search(card="trank") == search(card="Potion") == {"cut": 10}


def test_a_position_lands_on_the_first_step_where_it_holds(search):
    assert search(position="behind by 3 Prizes and won") == {"comeback": 9}
    assert search(position="Behind by 2, lost") == {"loss": 9}
    assert search(position="ahead by 3 and facing mossling", player="Bo") == {"comeback": 9, "loss": 9}
    assert search(position="level and turn 2") == {"comeback": 12}


def test_a_card_swapped_with_a_prize_puts_nobody_ahead(search):
    assert list(search(position="ahead")) == ["comeback"]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("6 Prizes left and opponent has 6 Prizes left", True),
        ("opponent has 1 Prize left", False),
        ("at most 6 cards in hand and at least 47 cards in deck", True),
        ("at most 5 cards in hand", False),
        ("empty Bench and Mossling Active and mossling in play", True),
        ("Fernox in play", False),
    ],
)
def test_each_clause_reads_the_board_from_one_side(condition, holds):
    assert parse_position(condition)(table().board(), 0, None) is holds


def test_an_unknown_clause_is_named_with_examples_that_all_read():
    with pytest.raises(InputError, match=r"'topdecked'.*behind by 3 Prizes"):
        parse_position("won and topdecked")
    assert not parse_position(" and ".join(EXAMPLES))(table().board(), 0, None)
