"""A map over many items on several processes or a cluster: in order, in chunks, and in bounded memory."""

import gc
import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from itertools import count, islice, repeat, takewhile
from typing import Any, TypeVar

from eventstore.errors import PrizelogError
from replay.parallel import pool_worker

Item = TypeVar("Item")
Result = TypeVar("Result")

ALONE_SECONDS = 1.0  # Less work than this does not repay starting processes.
_PROCESSES_MAX = 61  # Windows cannot wait on more.


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int | None = None, cluster: str | None = None) -> Iterator[Executor | None]:
    """Where to work: on a cluster, on a pool of processes, or with None, in this process.

    jobs: How many processes. By default this one works, and one for each core takes over if that goes on for long.
    cluster: The address of a Dask scheduler. Raises `PrizelogError` if it cannot be used.

    Processes are spawned on every system, since a fork would copy the store's open connection and other threads' locks.
    So a script that may use several must do so under `if __name__ == "__main__":`.
    """
    if cluster is not None:
        if not find_spec("distributed"):
            raise PrizelogError("A cluster needs Dask. In prizelog's checkout, run: pip install '.[cluster]'")
        from replay.parallel.cluster import connect

        with connect(cluster, jobs) as executor:
            yield executor
    elif (size := cores() if jobs is None else jobs) <= 1:
        yield None
    else:
        with _Pool(min(size, _PROCESSES_MAX), ALONE_SECONDS if jobs is None else 0) as pool:
            yield pool


class _Pool(Executor):
    """Processes that start only once this one has worked alone for so many seconds."""

    def __init__(self, size: int, alone: float) -> None:
        self.size, self._alone = size, alone
        self._processes: Executor | None = None

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        if self._alone > 0:
            began, future = time.monotonic(), Future[Any]()
            try:
                future.set_result(function(*arguments, **keywords))
            except Exception as error:
                future.set_exception(error)
            self._alone -= time.monotonic() - began
            return future
        if not self._processes:
            from concurrent.futures import ProcessPoolExecutor
            from multiprocessing import get_context

            self._processes = ProcessPoolExecutor(self.size, get_context("spawn"), pool_worker.start)
        with pool_worker.ctrl_c_held_back():  # It may start a process, which cannot yet meet Ctrl-C with grace.
            return self._processes.submit(pool_worker.run, function, *arguments, **keywords)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = True) -> None:
        if self._processes:
            with pool_worker.ctrl_c_ignored():  # A shutdown that is interrupted leaves the workers waiting for ever.
                self._processes.shutdown(wait, cancel_futures=cancel_futures)


def map_chunks(
    work: Callable[[Item], Result],
    items: Iterable[Item],
    executor: Executor | None = None,
    *,
    chunk_size: int = 16,
    ahead: int | None = None,
) -> Iterator[list[Result]]:
    """Yield `work(item)` for each item, in the items' order, a chunk at a time. With no executor, this process works.

    work: Must pickle, as a module's function or a `functools.partial` of one does. What it raises is raised here.
    chunk_size: The items in a chunk. On a cluster, where a task costs milliseconds, a long job's chunks grow from it.
    ahead: The most chunks that are under way or waiting to be taken, which bounds memory. By default it is four for
        each of the executor's workers, or for each core if it is not from `workers`.
    """
    if executor is None:
        yield from (_work_chunk(work, chunk) for chunk in _chunks(items, repeat(chunk_size)))
        return
    most, work_chunk = ahead or 4 * getattr(executor, "size", cores()), partial(_work_chunk, work)
    # Growing slowly keeps a short job spread over every worker.
    growth_max = getattr(executor, "growth_max", 1)
    chunks = _chunks(items, (chunk_size * min(1 + sent // most, growth_max) for sent in count()))
    pending: deque[Future[list[Result]]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(work_chunk, chunk))
            while len(pending) >= most or (pending and pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise PrizelogError("A worker process died, perhaps for lack of memory. Run it again to finish.") from error
    finally:
        for future in pending:
            future.cancel()


def _chunks(items: Iterable[Item], sizes: Iterable[int]) -> Iterator[list[Item]]:
    remaining = iter(items)
    return takewhile(bool, (list(islice(remaining, size)) for size in sizes))


def _work_chunk(work: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    """The work makes many small objects and few cycles, so the collector waits for the end of the chunk."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return [work(item) for item in chunk]
    finally:
        if collecting:
            gc.enable()
