import pytest
from filelock import FileLock

from dashboard.stats import Statistics, background
from dashboard.stats.background import BackgroundProjection
from dashboard.stats.parts import Folder
from dashboard.stats.projection import backlog
from eventstore.errors import StoreError
from replay.home.library import READ_ONLY_VARIABLE
from tests.dashboard.stats.stories import a_win, file_season


@pytest.fixture
def projection(monkeypatch):
    """One match is few, and the season is many."""
    monkeypatch.setattr(background, "APPENDS_AT_ONCE_MAX", 4)
    projection = BackgroundProjection()
    yield projection
    projection.stop()


def counted(library):
    return Statistics(library, update=False).coverage().matches


def test_a_few_new_matches_are_projected_at_once(library, projection):
    a_win().file(library)
    assert counted(library) == 0
    assert not projection.catch_up(library)
    assert counted(library) == 1


def test_many_go_to_one_worker_and_another_takes_over_if_it_is_killed(library, projection):
    file_season(library)
    Folder(library.home).path.mkdir()
    with FileLock(Folder(library.home).lock):  # so that the worker cannot finish yet
        assert projection.catch_up(library)
        first = projection._worker
        assert projection.catch_up(library) and projection._worker is first
        first.kill()
        first.wait()
    assert projection.catch_up(library)
    projection._worker.wait()
    assert (backlog(library), counted(library)) == (0, 5)
    assert not projection.catch_up(library)


def test_workers_that_keep_dying_are_reported_and_not_started_for_ever(library, projection):
    file_season(library)
    Folder(library.home).path.mkdir()
    with FileLock(Folder(library.home).lock):
        for _ in range(2):
            assert projection.catch_up(library)
            projection._worker.kill()
            projection._worker.wait()
        with pytest.raises(StoreError, match="ended with status"):
            projection.catch_up(library)


def test_the_worker_of_a_read_only_process_writes_nothing_to_the_home(library, projection, monkeypatch):
    file_season(library)
    monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
    assert projection.catch_up(library)
    projection._worker.wait()
    assert counted(library) == 5
    assert not (library.home / "stats").exists()


def test_a_worker_does_not_outlive_its_parent(library, projection):
    file_season(library)
    Folder(library.home).path.mkdir()
    with FileLock(Folder(library.home).lock):
        projection.catch_up(library)
        projection._worker.communicate(timeout=60)  # closes the pipe, as the parent's end does
    projection._worker = None
    assert counted(library) == 0


def test_a_worker_that_fails_says_why(library, projection):
    file_season(library)
    (library.home / "stats").write_bytes(b"")
    assert projection.catch_up(library)
    projection._worker.wait()
    with pytest.raises(StoreError, match="Cannot write the statistics"):
        projection.catch_up(library)
