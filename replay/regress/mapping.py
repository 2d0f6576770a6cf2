"""A map over stored matches, in this process or on an executor's workers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from typing import TypeVar, cast

import msgspec

from eventstore import codec
from eventstore.errors import PrizelogError
from eventstore.events import MatchEvent
from replay.library import Library, Problem
from replay.match import Match
from replay.parallel import map_chunks

Result = TypeVar("Result")
# Is told how much is done, and of how much.
Progress = Callable[[int, int], None]
_Parcel = Match | tuple[str, bytes] | Problem


def quietly(done: int, total: int) -> None:
    """Show no progress."""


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
    parcels = (_parcel(library, match, packed=executor is not None) for match in ids)
    return in_turn(map_chunks(partial(_work, work), parcels, executor), len(ids), progress)


def _parcel(library: Library, match: str, *, packed: bool) -> _Parcel:
    """A worker may be on a machine with no store, and events are several times slower to pickle than to pack."""
    try:
        loaded = library.load(match)
    except PrizelogError as error:
        return Problem(match, str(error))
    return (loaded.id, codec.pack(msgspec.msgpack.encode(loaded.events))) if packed else loaded


def _work(work: Callable[[Match], Result], parcel: _Parcel) -> Result | Problem:
    if isinstance(parcel, Problem):
        return parcel
    match = parcel if isinstance(parcel, Match) else Match(cast("list[MatchEvent]", codec.unpack(parcel[1])), parcel[0])
    try:
        return work(match)
    except PrizelogError as error:
        return Problem(match.id, str(error))
