"""A map over many items on several processes or a cluster: in order, in chunks, and in bounded memory."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from eventstore.errors import PrizelogError

__all__ = ["cores", "map_chunks", "workers"]

Item = TypeVar("Item")
Result = TypeVar("Result")

_PROCESSES_MAX = 61  # Windows cannot wait on more.


def cores() -> int:
    """The cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """A pool of so many processes, or None for one job, which needs no pool.

    They are spawned on every system, since a fork would copy the store's open connection and other threads' locks.
    So a script that asks for several jobs must do so under `if __name__ == "__main__":`.
    """
    if jobs <= 1:
        yield None
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(min(jobs, _PROCESSES_MAX), get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive one that is killed."""
    import threading
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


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
    ahead: The most chunks that are under way or waiting to be taken, which bounds memory. It should be a few for each
        worker, and is four for each core by default.
    """
    remaining = iter(items)
    chunks = iter(lambda: list(islice(remaining, chunk_size)), [])
    if executor is None:
        yield from (_work_chunk(work, chunk) for chunk in chunks)
        return
    most = ahead or 4 * cores()
    pending: deque[Future[list[Result]]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(_work_chunk, work, chunk))
            if len(pending) >= most:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise PrizelogError("A worker process died, perhaps for lack of memory. Run it again to finish.") from error
    finally:
        for future in pending:
            future.cancel()


def _work_chunk(work: Callable[[Item], Result], chunk: list[Item]) -> list[Result]:
    return [work(item) for item in chunk]
