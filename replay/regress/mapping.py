"""A map over stored matches, in this process or on an executor's workers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from eventstore.errors import PrizelogError
from replay.boards.match import Match, PackedMatch
from replay.home.library import Library, Problem
from replay.parallel import map_chunks
from replay.parallel.runs import Progress as Progress
from replay.parallel.runs import Run
from replay.parallel.runs import quietly as quietly

Result = TypeVar("Result")

_SLOW_CHUNK = 4


def in_turn(chunks: Iterable[list[Result]], total: int, progress: Progress) -> Iterator[Result]:
    """Yield the results of `map_chunks` one by one, and tell `progress` of each."""
    for done, result in enumerate(chain.from_iterable(chunks), 1):
        yield result
        progress(done, total)


def map_matches(
    work: Callable[[Match], Result],
    library: Library,
    ids: Sequence[str],
    executor: Executor | None,
    progress: Progress,
) -> Iterator[Result | Problem]:
    """Yield `work(match)` in the order of the ids. A match that fails gives a `Problem`, and the others go on."""
    parcels = (_packed(library, match) for match in ids)
    return in_turn(map_chunks(partial(_work, work), parcels, executor), len(ids), progress)


def map_slowly(
    work: Callable[[Match], Result],
    library: Library,
    ids: Sequence[str],
    executor: Executor | None,
    progress: Progress,
    inputs: object,
    result_type: type[Result],
) -> list[Result | Problem]:
    """As `map_matches`, for work so slow that a stopped run should go on. The last two arguments are those of `Run`."""
    kept: Any = tuple[result_type | None, Problem | None]  # type: ignore[valid-type]
    run = Run(None if library.read_only else library.home, (inputs, ids, library.store.position()), kept)
    done = run.finish(partial(_told_apart, work), ids, executor, progress, _SLOW_CHUNK, partial(_packed, library))
    return [problem or result for result, problem in done]


def _told_apart(work: Callable[[Match], Result], packed: PackedMatch | Problem) -> tuple[Result | None, Problem | None]:
    """A result and a `Problem` may look alike once they are encoded, so each has its own place."""
    result = _work(work, packed)
    return (None, result) if isinstance(result, Problem) else (result, None)


def _packed(library: Library, match: str) -> PackedMatch | Problem:
    """A worker may be on a machine with no store, so it gets the match as the store keeps it."""
    try:
        return library.load_packed(match)
    except PrizelogError as error:
        return Problem(match, str(error))


def _work(work: Callable[[Match], Result], packed: PackedMatch | Problem) -> Result | Problem:
    if isinstance(packed, Problem):
        return packed
    try:
        return work(packed.unpack())
    except PrizelogError as error:
        return Problem(packed.id, str(error))
