import multiprocessing
import shutil
import sqlite3
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

import pytest
from filelock import FileLock
from hypothesis import given, settings
from hypothesis import strategies as st

from dashboard.stats import (
    Filters,
    Statistics,
    merge_decks,
    merges,
    name_deck,
    parts,
    project,
    projection,
    unmerge_deck,
)
from dashboard.stats.parts import Folder
from dashboard.stats.tables import TABLES
from eventstore import records as r
from eventstore.errors import StoreError
from replay import Library
from replay.home.filing import prepare
from tests.dashboard.stats.stories import a_concession, a_win, file_season


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(parts, "PART_MATCHES_MIN", 1)
    monkeypatch.setattr(parts, "PART_MATCHES_MAX", 4)
    monkeypatch.setattr(projection, "CHECKPOINT_APPENDS", 5)
    monkeypatch.setattr(projection, "CHUNK_MATCHES", 2)


def tables(library, **options):
    manifest = project(library, **options)
    folder = Folder(library.home)
    return {table: folder.scan(manifest.parts, table).collect().rows() if manifest.parts else [] for table in TABLES}


def counted(library):
    return Statistics(library).coverage().matches


ACTIONS = st.sampled_from(["file", "file", "project", "remove", "restore", "tag", "refile", "twin"])


@settings(max_examples=8)
@given(st.lists(st.tuples(ACTIONS, st.integers(0, 99)), min_size=8, max_size=25))
def test_any_history_projected_bit_by_bit_equals_a_rebuild(tmp_path_factory, small_parts, history):
    with Library(tmp_path_factory.mktemp("history")) as library:
        ids = [a_win().file(library)]
        for number, (action, pick) in enumerate(history):
            match = ids[pick % len(ids)]
            if action in ("file", "twin"):
                ids.append(a_win(occasion=str(number)).file(library))
            if action == "twin":
                library.annotate(ids[-1], r.GameLinked(match, later=True))
            elif action == "project":
                project(library)
            elif action in ("remove", "restore"):
                getattr(library, action)([match])
            elif action == "tag":
                library.annotate(match, r.TagsSet((str(number),)))
            elif action == "refile":
                filing = prepare(a_concession().events)
                filing.id = match
                library.refile(filing)
        incremental = tables(library)
        assert incremental == tables(library, rebuild=True)
        assert {row[1] for row in incremental["matches"]} == {entry.id for entry in library.entries()}


def test_a_new_match_is_the_only_one_replayed_and_leaves_full_parts_alone(library, small_parts, monkeypatch):
    for game in range(8):
        a_win(occasion=str(game)).file(library)
    before, replayed, rows_of = project(library).parts, [], projection.rows_of
    monkeypatch.setattr(projection, "rows_of", lambda entry, *rest: replayed.append(entry.id) or rows_of(entry, *rest))
    new = a_concession().file(library)
    assert project(library).parts[0] == before[0]
    assert replayed == [new]


def test_of_two_logs_of_a_game_the_first_in_view_counts(library):
    first, second = a_win().file(library), a_win(viewpoint=1).file(library)
    library.annotate(second, r.GameLinked(first, later=True))
    assert Statistics(library).behind("summary", {})["match"].to_list() == [first]
    assert Statistics(library).sql("SELECT counted FROM matches ORDER BY key").rows == [[True], [False]]
    library.remove([first])
    assert Statistics(library).behind("summary", {})["match"].to_list() == [second]


@pytest.mark.parametrize("action", ["remove", "purge"])
def test_a_removed_or_purged_match_leaves_the_files(library, action):
    match = file_season(library)["win"]
    project(library)
    getattr(library, action)([match])
    assert match not in {row[1] for rows in tables(library).values() for row in rows}
    assert counted(library) == 4
    assert len(list(Folder(library.home).path.glob("*.parquet"))) == len(TABLES)


def test_a_match_that_is_purged_and_stored_again_counts_once(library):
    match = a_win().file(library)
    project(library)
    library.purge([match])
    a_win().file(library)
    assert tables(library) == tables(library, rebuild=True)


class Killed(BaseException):
    pass


def test_a_kill_at_any_write_loses_nothing(library, small_parts, monkeypatch):
    ids = file_season(library)
    library.annotate(ids["win"], r.TagsSet(("late",)))
    whole, folder = tables(library), Folder(library.home)
    writes = {"left": 0}

    def dying(write):
        def wrapper(*arguments, **options):
            write(*arguments, **options)
            writes["left"] -= 1
            if writes["left"] == 0:
                raise Killed

        return wrapper

    monkeypatch.setattr("polars.DataFrame.write_parquet", dying(parts.pl.DataFrame.write_parquet))
    monkeypatch.setattr(parts, "move_into_place", dying(parts.move_into_place))
    monkeypatch.setattr("pathlib.Path.unlink", dying(parts.Path.unlink))
    for writes["left"] in range(1, 36, 2):
        shutil.rmtree(folder.path)
        with pytest.raises(Killed):
            project(library)
        assert tables(library) == whole


def _project_and_count(home):
    with Library(home) as library:
        return counted(library)


def test_workers_and_rival_processes_give_the_same_tables(library, small_parts):
    file_season(library)
    with ProcessPoolExecutor(2, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(_project_and_count, [library.home] * 4)) == [5] * 4
        assert tables(library) == tables(library, rebuild=True, executor=pool)


def test_a_reader_need_not_wait_for_a_writer(library):
    a_win().file(library)
    project(library)
    a_concession().file(library)
    with FileLock(Folder(library.home).lock):
        assert Statistics(library, wait=False).coverage().matches == 1


@pytest.mark.parametrize("stream", ["match", "about"])
def test_a_damaged_match_is_named_and_does_not_stop_the_others(library, stream):
    match = file_season(library)["win"]
    with closing(sqlite3.connect(library.store.path)) as db, db:
        db.execute("UPDATE batches SET data = x'00' WHERE stream = ?", (f"{stream}/{match}",))
    assert (counted(library), list(Statistics(library).damaged)) == (4, [match])


@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_bytes(b"spoiled")])
@pytest.mark.parametrize("pattern", ["sides-*", "manifest.json"])
@pytest.mark.parametrize("more", [0, 1])
def test_lost_or_damaged_tables_are_built_again(library, spoil, pattern, more):
    a_win().file(library)
    project(library)
    spoil(next(Folder(library.home).path.glob(pattern)))
    if more:
        a_concession().file(library)
    assert counted(library) == 1 + more


def test_tables_of_another_store_are_not_trusted(library, tmp_path):
    a_win().file(library)
    project(library)
    with Library(tmp_path / "other") as other:
        a_concession().file(other)
        shutil.copytree(library.home / "stats", other.home / "stats")
        assert Statistics(other).report("summary")["losses"].to_list() == [1]


def test_a_folder_that_cannot_be_written_is_explained(library):
    a_win().file(library)
    (library.home / "stats").write_bytes(b"")
    with pytest.raises(StoreError, match="Cannot write the statistics"):
        project(library)


def test_merged_decks_count_as_one_until_they_are_unmerged(library):
    file_season(library)
    merge_decks(library, ["Rock"], "Gym's")
    merge_decks(library, ["Gym's", "Water"], "Leaders")
    assert merges(library) == {"Rock": "Leaders", "Gym's": "Leaders", "Water": "Leaders"}
    assert Statistics(library).coverage(Filters(opponent_deck="Rock")).matches == 4
    unmerge_deck(library, "Water")
    opponents = Statistics(library).report("opponents").select("opponent_deck", "matches")
    assert opponents.rows() == [("Water", 3), ("Fire", 1), ("Leaders", 1)]


def test_a_deck_goes_by_its_main_pokemon_until_it_is_corrected(library):
    match = a_win(decks=("", "")).file(library)
    assert Statistics(library).report("matchups").row(0)[:2] == ("Vulpix", "Lapras")
    name_deck(library, match, "Misty", " Rain  Dance ")
    assert Statistics(library).report("matchups").row(0)[:2] == ("Vulpix", "Rain Dance")
