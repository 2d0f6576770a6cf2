"""Reviews kept in the home, since one takes seconds to make.

Each is one file of derived data, renamed into place when whole. Its key stands for all that it was made from, so a
file that is stale, damaged or missing only means that the match is reviewed again.
"""

import hashlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import cache, partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import msgspec
import zstandard
from msgspec import Struct

from eventstore.errors import PrizelogError, StoreError
from eventstore.values import DeckEntry
from replay.advice.results import VERSION, Kind, Review
from replay.advice.reviewing import review_match
from replay.boards.match import PackedMatch
from replay.files.replacing import drafting
from replay.home.library import REVIEWS_FOLDER, Library
from replay.parallel import map_chunks
from replay.scripts.home_cards import HomeCards

T = TypeVar("T")

# The folders of `replay` whose code or tables can change what a review says.
_REVIEWER = ("advice", "solver", "follow", "positions", "scripts", "engine", "rules", "review")


class Task(NamedTuple):
    """What a review is made from, besides the home's cards. It is cheap to send to a worker."""

    match: PackedMatch
    decks: dict[int, tuple[DeckEntry, ...]]
    key: str


class Mention(Struct, frozen=True):
    """Where a review has something to say, without its words and lines."""

    kind: Kind
    step: int
    turn: int
    seat: int


class _Mentions(Struct):
    advice: list[Mention] = []


class _File(Struct, Generic[T]):
    key: str
    review: T


class KeptReviews:
    """The reviews of one home, with its cards as they are now. A mistake in its scripts raises `InputError`."""

    def __init__(self, library: Library) -> None:
        self._library, self._folder = library, library.home / REVIEWS_FOLDER
        self.cards = HomeCards(library.home)
        made_with = (VERSION, _reviewer_digest(), str(self.cards.catalogue.stamp), self.cards.mended())
        self.stamp = hashlib.sha256(msgspec.msgpack.encode(made_with)).digest()

    def task(self, match: str) -> Task:
        packed = self._library.load_packed(match)
        decks = {seat: tuple(deck.cards) for seat, deck in self._library.entry(packed.id).decks.items() if deck.cards}
        made_from = msgspec.msgpack.encode((self.stamp, sorted(decks.items()), packed.data))
        return Task(packed, decks, hashlib.sha256(made_from).hexdigest())

    def kept(self, match: str) -> Review | None:
        """The match's review, if it has one that is up to date."""
        return self._read(self.task(match), _File[Review])

    def review(self, match: str) -> Review:
        """The kept review, or else a new one, which is kept if the home can be written."""
        task = self.task(match)
        if (review := self._read(task, _File[Review])) is None:
            review = work_out(self.cards, task)
            self.keep_if_possible(task, review)
        return review

    def mentions(self, matches: Iterable[str]) -> dict[str, list[Mention]]:
        """What the kept reviews found, by match. It reviews nothing, and leaves out matches with no fresh review."""
        having, found = self.matches(), {}
        for match in filter(having.__contains__, matches):
            task = self._task_or_error(match)
            if isinstance(task, Task) and (review := self._read(task, _File[_Mentions])):
                found[match] = review.advice
        return found

    def matches(self) -> set[str]:
        """The matches that have a review, fresh or stale."""
        return {file.stem for file in self._folder.glob("*.review")}

    def review_all(
        self, matches: Iterable[str], executor: Executor | None = None
    ) -> Iterator[tuple[str, Review | PrizelogError]]:
        """Review these matches afresh, and yield each one's review, once it is kept, or else why it has none."""
        tasks = (self._task_or_error(match) for match in matches)
        for chunk in map_chunks(partial(_attempt, self.cards), tasks, executor, chunk_size=1):
            for match, key, result in chunk:
                if isinstance(result, Review):
                    self._keep(match, key, result)
                yield match, result

    def keep_if_possible(self, task: Task, review: Review) -> bool:
        """A review is worth showing even if the disk is full."""
        try:
            return self._keep(task.match.id, task.key, review)
        except StoreError:
            return False

    def _keep(self, match: str, key: str, review: Review) -> bool:
        if self._library.read_only:
            return False
        try:
            with drafting(self._file(match)) as draft:
                packed = msgspec.msgpack.encode(_File(key, review))
                draft.write_bytes(zstandard.ZstdCompressor(write_checksum=True).compress(packed))
            if self._library.was_purged(match):  # while it was being reviewed
                self._file(match).unlink(missing_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot keep a review in {self._folder}: {error.strerror}.") from error
        return True

    def _task_or_error(self, match: str) -> Task | tuple[str, PrizelogError]:
        try:
            return self.task(match)
        except PrizelogError as error:
            return match, error

    def _file(self, match: str) -> Path:
        return self._folder / f"{match}.review"

    def _read(self, task: Task, shape: type[_File[T]]) -> T | None:
        try:
            packed = zstandard.ZstdDecompressor().decompressobj().decompress(self._file(task.match.id).read_bytes())
            file = msgspec.msgpack.decode(packed, type=shape)
        except (OSError, zstandard.ZstdError, msgspec.DecodeError, UnicodeError):
            return None
        return file.review if file.key == task.key else None


def work_out(cards: HomeCards, task: Task) -> Review:
    return review_match(task.match.unpack(), cards, task.decks)


def _attempt(cards: HomeCards, task: Task | tuple[str, PrizelogError]) -> tuple[str, str, Review | PrizelogError]:
    if not isinstance(task, Task):
        return task[0], "", task[1]
    try:
        return task.match.id, task.key, work_out(cards, task)
    except PrizelogError as error:
        return task.match.id, task.key, error


@cache
def _reviewer_digest() -> bytes:
    """It changes with any upgrade that scripts a card or mends the solver, with no number for anyone to raise."""
    package = Path(__file__).parent.parent
    digest = hashlib.sha256((package / "words.py").read_bytes())
    for folder in _REVIEWER:
        for file in sorted(file for file in (package / folder).rglob("*") if file.suffix in (".py", ".csv", ".toml")):
            digest.update(file.read_bytes())
    return digest.digest()
