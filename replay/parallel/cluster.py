"""A Dask cluster as an executor. Its workers need prizelog, and none of this machine's files."""

import hashlib
import io
import logging
import pickle
import re
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import cloudpickle
import distributed
import zstandard

from eventstore.errors import InputError, PrizelogError
from replay.parallel.local_file import LocalFile

__all__ = ["connect"]

ANSWER_SECONDS_MAX = 10.0
GROWTH_MAX = 8  # A task of a second or two costs the scheduler under a hundredth of that.

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-fA-F:]+\]):(\d{1,5})")
_AGAIN = "What was stored is kept, and running it again finishes the job."


@contextmanager
def connect(address: str, jobs: int | None = None) -> Iterator[Executor]:
    """The cluster of the scheduler at this address. `jobs` is how many threads it has, if it is going to grow."""
    found = _ADDRESS.fullmatch(address)
    if not found or not 0 < int(found[1]) < 2**16:
        raise InputError(f"{address!r} is not the address of a Dask scheduler, which looks like tcp://HOST:8786.")
    with _quiet():
        try:
            client = distributed.Client(address, timeout=ANSWER_SECONDS_MAX, set_as_default=False)
        except (OSError, TypeError, RuntimeError) as error:
            cause = "" if isinstance(error, OSError) else f" ({error})"
            raise PrizelogError(f"No Dask scheduler answers at {address}{cause}.") from error
        try:
            _check(client, address)
            yield _Cluster(client, jobs or sum(client.nthreads().values()))
        except distributed.KilledWorker as error:
            raise PrizelogError(f"Several workers died on one task, perhaps for lack of memory. {_AGAIN}") from error
        except Exception as error:
            if isinstance(error, CancelledError) or (
                client.status != "running" and not isinstance(error, PrizelogError)
            ):
                raise PrizelogError(f"The scheduler at {address} has gone, or dropped the work. {_AGAIN}") from error
            raise
        finally:
            client.close()


@contextmanager
def _quiet() -> Iterator[None]:
    """Dask's client logs a traceback for each failure that is then raised, and explained, here."""
    levels = {log: log.level for log in map(logging.getLogger, ("distributed", "distributed.client"))}
    for log in levels:
        log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for log, level in levels.items():
            log.setLevel(level)


def _check(client: Any, address: str) -> None:
    """Another version could give other events, and so other ids."""
    try:
        client.wait_for_workers(1, timeout=ANSWER_SECONDS_MAX)
    except TimeoutError as error:
        raise PrizelogError(f"The cluster at {address} has no workers. `dask worker {address}` starts one.") from error
    ours = version("prizelog")
    for worker, theirs in client.run(version, "prizelog", on_error="return").items():
        if theirs != ours and not isinstance(theirs, OSError):  # One that has just left is no obstacle.
            has = f"prizelog {theirs}" if isinstance(theirs, str) else "no prizelog"
            raise PrizelogError(f"The worker {worker} has {has}. Install version {ours} throughout the cluster.")


class _Cluster(Executor):
    """Sends a map's function once, with the files that it needs, and then only each call's arguments."""

    def __init__(self, client: Any, size: int) -> None:
        self.size, self.growth_max = size, GROWTH_MAX
        self._client, self._executor = client, client.get_executor(pure=False)  # or equal calls would merge
        self._function: object = None
        self._sent: object = None

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        if function is not self._function:
            # As a task's result, unlike scattered data, it outlives the worker that holds it.
            self._function, self._sent = function, self._client.submit(bytes, _pickled(function), pure=False)
        future: Future[Any] = self._executor.submit(_call, self._sent, _pickled((arguments, keywords)))
        return future


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        if isinstance(value, LocalFile):
            return _land, (value.path.name, zstandard.compress(value.path.read_bytes()))
        return super().reducer_override(value)


def _pickled(value: object) -> bytes:
    with io.BytesIO() as stream:
        _Pickler(stream).dump(value)
        return stream.getvalue()


# On a worker


def _call(function: bytes, call: bytes) -> Any:
    arguments, keywords = pickle.loads(call)
    return _function(function)(*arguments, **keywords)


@lru_cache(maxsize=4)  # It keeps what it has looked up, such as cards, from one call to the next.
def _function(pickled: bytes) -> Any:
    return pickle.loads(pickled)


def _land(name: str, packed: bytes) -> LocalFile:
    """Write a file's copy in the worker's own folder, which Dask clears away."""
    path = Path(distributed.get_worker().local_directory, hashlib.sha256(packed).hexdigest(), name)
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:  # Another thread may do the same.
            draft.write(zstandard.decompress(packed))
        Path(draft.name).replace(path)
    return LocalFile(path)
