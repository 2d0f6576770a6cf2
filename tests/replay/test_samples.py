import json
import shlex
import subprocess
import sys

import pytest

from eventstore import events as e
from replay import Library
from replay.advice.kept_reviews import KeptReviews
from replay.boards.fold import walk
from replay.cards import problems
from replay.cards.deck_check import check_deck
from replay.importing import ImportOptions, import_text, reimport
from replay.rules import judge
from replay.samples import (
    FOLDER,
    MISSED_WIN_MATCH,
    MISSED_WIN_STEP,
    SAMPLES,
    add_samples,
    remove_samples,
    sample_catalogue,
)
from replay.scripts.pool import cards_named


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    with Library(tmp_path_factory.mktemp("samples")) as library:
        add_samples(library)
        yield library


@pytest.fixture(scope="module")
def matches(library):
    return [library.load(entry.id) for entry in library.entries()]


def test_red_wins_and_loses_going_first_and_second_in_several_ways(library):
    entries = library.entries()
    assert [entry.summary.players[entry.me] for entry in entries] == ["Red"] * len(SAMPLES)
    assert len({(entry.winner == "Red", entry.summary.first == entry.me) for entry in entries}) == 4
    assert {reason for entry in entries for reason in entry.summary.reasons} == {"prizes", "no_pokemon", "concession"}


def test_every_line_is_read_and_fits_and_the_games_show_the_range_of_the_game(matches):
    kinds = {type(event) for match in matches for event in match.events}
    assert not kinds & {e.LineUnread, e.LineContradicted}
    assert kinds >= {e.MulliganTaken, e.Evolved, e.CoinFlipped, e.StadiumPlayed, e.CheckupStarted, e.CountersMoved}


def test_boards_have_hp_and_types_without_a_catalogue(matches):
    for match in matches:
        types = {card.name: card.types for card in match.header.cards}
        seen = {(each.name, each.hp) for board in match.boards() for side in board.sides for each in side.in_play}
        assert [name for name, hp in seen if not (hp and types[name])] == []


def test_red_plays_a_legal_list_and_only_its_cards(library, matches):
    with sample_catalogue(library) as catalogue:
        for entry, match in zip(library.entries(), matches, strict=True):
            cards = entry.decks[entry.me].cards
            assert problems(cards, catalogue) == []
            assert check_deck(match, entry.me, cards).strays == ()


def test_the_referee_finds_nothing_not_even_a_warning(matches):
    assert [finding for match in matches for finding in judge(match).findings] == []


def test_every_attack_and_ability_in_the_logs_is_one_that_a_real_card_of_that_name_has(matches):
    used = {
        (board.sides[event.seat].find(event.pokemon).name, event.name)
        for match in matches
        for board, event in walk(match.events)
        if isinstance(event, e.AttackUsed | e.AbilityUsed)
    }
    real = {
        (name, move.name) for name, _ in used for card in cards_named(name) for move in card.attacks + card.abilities
    }
    assert len(used) > 20 and used <= real


def test_a_reimport_without_a_catalogue_takes_nothing_from_the_samples(library):
    assert {result.status for result in reimport(library)} == {"duplicate"}


def test_removing_the_samples_leaves_the_users_own_matches(tmp_path):
    with Library(tmp_path) as library:
        own, samples = library.record([e.MatchStarted(("Red", "Misty"))]), add_samples(library)
        assert remove_samples(library) == samples
        assert [entry.id for entry in library.entries()] == [own]


def test_the_boards_agree_with_all_that_the_logs_prove(shared):
    prizelog = shlex.join([sys.executable, "-m", "dashboard.cli"])
    scorer = [sys.executable, shared / "tools" / "score_live.py", "--json", "--verbose", "--prizelog", prizelog]
    totals = json.loads(subprocess.check_output([*scorer, *(FOLDER / "logs").iterdir()]))
    assert totals["whole_logs"] == [len(SAMPLES)] * 2


def test_the_last_sample_holds_a_missed_win(library):
    """Mega Starmie ex has 330 HP and 60 damage. Adrena-Brain's 30 went elsewhere, and Phantom Dive did 250."""
    match = add_samples(library)[-1]
    (missed,) = (each for each in KeptReviews(library).review(match).advice if each.kind == "missed_win")
    assert (match, missed.step) == (MISSED_WIN_MATCH, MISSED_WIN_STEP)
    assert missed.turn == 12 and "to Lorelei's Mega Starmie ex" in " ".join(missed.line.words)


def test_an_edited_sample_takes_the_place_and_the_notes_of_the_one_that_an_older_demo_stored(tmp_path, monkeypatch):
    last = SAMPLES[-1]
    text = (FOLDER / "logs" / last.log).read_text(encoding="utf-8").replace("drew Maximum Belt", "drew a card")
    with Library(tmp_path) as library:
        (older,) = import_text(library, text, last.log, ImportOptions(sample=True)).matches
        library.add_note(older, 20, "Mine")
        monkeypatch.setattr("replay.samples.SAMPLES", (last._replace(replaces=older),))
        for _ in range(2):
            add_samples(library)
            (entry,) = library.entries()
            assert (entry.id, [note.text for note in entry.notes.values()]) == (MISSED_WIN_MATCH, ["Mine"])
