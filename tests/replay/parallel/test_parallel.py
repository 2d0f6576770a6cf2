import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from eventstore.errors import PrizelogError
from replay.parallel import map_chunks, mapping, workers


def test_with_no_executor_results_come_in_chunks():
    assert list(map_chunks(abs, range(0, -5, -1), chunk_size=2)) == [[0, 1], [2, 3], [4]]
    assert list(map_chunks(abs, [])) == []


def test_results_keep_their_order_when_later_chunks_finish_first():
    def slow_at_first(number):
        time.sleep(0.05 * (number == 0))
        return number

    with ThreadPoolExecutor(3) as threads:
        assert list(map_chunks(slow_at_first, range(5), threads, chunk_size=2)) == [[0, 1], [2, 3], [4]]


def test_only_so_many_chunks_are_taken_ahead_of_the_reader():
    endless = count()
    with ThreadPoolExecutor(2) as threads:
        assert next(map_chunks(abs, endless, threads, chunk_size=10, ahead=3)) == list(range(10))
    assert next(endless) <= 30


def test_a_long_jobs_chunks_grow_where_the_executor_asks_for_it():
    with ThreadPoolExecutor(1) as executor:
        executor.growth_max = 3
        chunks = list(map_chunks(abs, range(25), executor, chunk_size=2, ahead=2))
    assert [len(chunk) for chunk in chunks] == [2, 2, 4, 4, 6, 6, 1]
    assert [item for chunk in chunks for item in chunk] == list(range(25))


def test_a_workers_error_is_raised_and_its_death_is_explained():
    with workers(2) as pool:
        with pytest.raises(ValueError, match="invalid literal"):
            list(map_chunks(int, ["1", "two"], pool))
        with pytest.raises(PrizelogError, match="A worker process died"):
            list(map_chunks(os._exit, [1], pool))


def test_a_little_work_starts_no_process_and_more_does(monkeypatch):
    monkeypatch.setattr(mapping, "cores", lambda: 2)
    monkeypatch.setattr(mapping, "ALONE_SECONDS", 0.2)
    with workers() as pool:
        assert pool.submit(os.getpid).result() == os.getpid()
        with pytest.raises(ValueError, match="two"):
            list(map_chunks(int, ["1", "two"], pool))
        pool.submit(time.sleep, 0.3)
        assert pool.submit(os.getpid).result() != os.getpid()


def test_a_cluster_without_dask_says_what_to_install(monkeypatch):
    monkeypatch.setattr(mapping, "find_spec", lambda name: None)
    with pytest.raises(PrizelogError, match=r"\[cluster\]"), workers(cluster="127.0.0.1:0"):
        pass
