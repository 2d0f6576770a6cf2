import sqlite3
from contextlib import closing
from itertools import islice

import pytest

from replay import Library, cards
from replay.importing import reimport
from replay.samples import remove_samples
from replay.tournament import Standings, audit, seat_logs, tournaments
from replay.tournament.auditing import TITLES
from replay.tournament.demo import SimulatedEvent, add_sample_tournament


@pytest.fixture(scope="module")
def event():
    return SimulatedEvent()


@pytest.fixture(scope="module")
def sample(event, tmp_path_factory):
    with Library(tmp_path_factory.mktemp("home")) as library, pytest.MonkeyPatch.context() as patch:
        patch.setattr("replay.tournament.demo.SimulatedEvent", lambda: event)  # It takes seconds to play.
        yield library, add_sample_tournament(library)


@pytest.fixture(scope="module")
def planted(event):
    return sorted(event.planted)


def found(library, tournament):
    return sorted(
        (each.kind, each.pairing.round, int(each.pairing.table)) if each.pairing else (each.kind, 0, 0)
        for each in audit(library, tournament)
    )


def test_the_audit_finds_each_planted_problem_and_nothing_else(sample, planted):
    assert found(*sample) == planted
    unplanted = {"unreadable", "wrong-advance", "doubtful-name", "unknown-card", "format"}
    assert {each.kind for each in planted} == TITLES.keys() - unplanted


@pytest.mark.soak
def test_the_audit_finds_the_same_once_the_real_catalogue_has_come(shared, sample, planted, tmp_path):
    library, tournament = sample
    with (
        closing(sqlite3.connect(library.store.path)) as source,
        closing(sqlite3.connect(tmp_path / "events.sqlite")) as copy,
    ):
        source.backup(copy)
    with Library(tmp_path) as other:
        cards.load(tmp_path, shared / "cards" / "cards.jsonl.gz")
        list(islice(reimport(other), 16))  # the first round
        assert found(other, tournament) == planted


def test_it_has_32_players_a_top_8_and_a_replay_for_all_tables_but_one(sample):
    library, tournament = sample
    tables = [pairing for pairing in tournament.tables() if pairing.players[1:]]
    assert (len(Standings(tournament).rows), sum(pairing.cut for pairing in tables)) == (32, 7)
    assert len(seat_logs(library, tournament).games) == len(tables) - 1


def test_it_is_a_sample_that_goes_with_the_others_and_is_never_doubled(sample):
    library, tournament = sample
    position = library.store.position()
    assert (add_sample_tournament(library), library.store.position()) == (tournament, position)
    assert {entry.origin for entry in library.entries()} == {"sample"}
    remove_samples(library)
    assert tournaments(library) == []
    assert [add_sample_tournament(library)] == tournaments(library)
