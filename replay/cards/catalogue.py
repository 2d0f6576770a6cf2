"""The card catalogue of a home: every printing, found by name, by id or by move."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import lru_cache
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace

from eventstore.errors import StoreError
from replay.cards import shipped_index
from replay.cards.card_file import read_cards
from replay.cards.database import ALL, FIND, FORMAT_VERSION, age, connect, id_key, number_key, replace_file, set_key
from replay.cards.merging import fingerprinted, merged
from replay.cards.names import name_key
from replay.cards.printing import Move, MoveKind, Printing, Printings
from replay.cards.sets import CardSet, card_set, sets_with_code
from replay.parallel import LocalFile

FILE_NAME = "cards.sqlite"
TCGDEX = "https://api.tcgdex.net/v2/graphql"
URL_VARIABLE = "PRIZELOG_CARDS_URL"

_REMEDY = "`prizelog cards sync` or `prizelog cards load` replaces it"
# Latin American names exist only for recent cards. Every language leaves some names in English.
_FALLBACKS = {"en": (), "es_la": ("es", "en"), "es": ("es_la", "en")}
_decode = msgspec.msgpack.Decoder(Printing).decode


class _Runs(threading.local):
    """One thread's run of look-ups: what closes the file at its end, and the file once it is open."""

    closer: ExitStack | None = None
    database: sqlite3.Connection | None = None


class Catalogue:
    """Every printing that a home knows: those that ship with prizelog, and those that `sync` or `load` added.

    Its length and its truth count only the added ones, so `if not catalogue: sync(home)` fetches them once.
    It is safe to share between threads and to send to any worker.
    The file is open only during a look-up, or a run of them, so that it can be replaced at any time, on Windows too.
    `problem` says why a file that exists added no cards.
    """

    def __init__(
        self, path: Path | None = None, size: int = 0, problem: str = "", shipped: bool = False, checksum: int = 0
    ) -> None:
        self.problem = problem
        self._shipped = shipped
        self._checksum = checksum
        self._path = path
        self._size = size
        self._by_key: dict[str, tuple[Printing, ...]] = {}
        self._by_name: dict[tuple[str, str], tuple[Printing, ...]] = {}
        self._by_body: dict[bytes, Printing] = {}
        self._runs = _Runs()

    @classmethod
    def empty(cls) -> "Catalogue":
        """One that knows no card at all."""
        return cls()

    @classmethod
    def shipped(cls) -> "Catalogue":
        """Only the cards that ship with prizelog, which have no texts."""
        return _SHIPPED

    @classmethod
    def open(cls, home: Path) -> "Catalogue":
        """The home's catalogue. While its file is unchanged, look-ups stay cached across calls."""
        return _open(Path(home, FILE_NAME).absolute(), shipped=True)

    @property
    def knows_cards(self) -> bool:
        return self._shipped or bool(self._size)

    @property
    def stamp(self) -> int:
        """A number that changes when the cards do, whether by a sync or with a new version of prizelog."""
        return (self._checksum or self._size) << 32 | (shipped_index.checksum() if self._shipped else 0)

    def __len__(self) -> int:
        return self._size

    def __reduce__(self) -> tuple[object, ...]:
        if self._path:
            return _reopen, (LocalFile(self._path), self._shipped)
        # A worker that is sent the shipped cards again and again keeps what it has looked up.
        return (_the_shipped, ()) if self is _SHIPPED else (Catalogue, (None, 0, self.problem, self._shipped))

    @contextmanager
    def kept_open(self) -> Iterator[None]:
        """Let a run of look-ups share one opening of the file, which costs more than a look-up does."""
        runs = self._runs
        if runs.closer:
            yield
            return
        with ExitStack() as runs.closer:
            try:
                yield
            finally:
                runs.closer = runs.database = None

    def printings(self, name: str, language: str = "en") -> tuple[Printing, ...]:
        """Every printing of a name, however it is spelled, newest first."""
        found = self._by_name.get((name, language))
        if found is None:
            found = self._in_language("name", name, language)
            if found:  # Some printings of the card have no name in this language, or an older one.
                same = self._find(f"name en {name_key(found[0].identity)}")
                found = tuple(dict.fromkeys(same + found))
            self._by_name[name, language] = found
        return found

    def by_id(self, card_id: str) -> Printing | None:
        """The printing with a TCGdex id, such as `sv06-130`."""
        set_id, _, number = card_id.rpartition("-")
        return next(iter(self._numbered("id", set_key(set_id), number)), None)

    def by_live_id(self, live_id: str) -> Printing | None:
        """The printing with an id of Pokémon TCG Live, such as `sv6_130`. A finish (`_ph`) makes no difference."""
        prefix, _, rest = live_id.partition("_")
        return next(iter(self._numbered("live", prefix, rest.partition("_")[0])), None)

    def by_number(self, set_code: str, number: str) -> tuple[Printing, ...]:
        """The printings that a decklist may mean by `TWM 130`. A few old sets share a code."""
        # A file that was written before our table had the code knows the set only by its id.
        by_ids = (self._numbered("id", set_key(each.id), number) for each in sets_with_code(set_code))
        return self._numbered("code", set_code, number) or tuple(chain.from_iterable(by_ids))

    def moves(self, name: str, language: str = "en") -> tuple[tuple[MoveKind, Move], ...]:
        """The newest attack or Ability for each English name that a printed name can stand for."""
        key = name_key(name)
        newest: dict[tuple[MoveKind, str], tuple[MoveKind, Move]] = {}
        for printing in self._in_language("move", name, language):
            for kind, move in printing.moves():
                if any(name_key(move.names.get(code, "")) == key for code in _languages(language)):
                    newest.setdefault((kind, move.identity), (kind, move))
        return tuple(newest.values())

    def _in_language(self, index: str, name: str, language: str) -> tuple[Printing, ...]:
        for code in _languages(language):
            if found := self._find(f"{index} {code} {name_key(name)}"):
                return found
        return ()

    def _numbered(self, index: str, set_name: str, number: str) -> tuple[Printing, ...]:
        key = f"{index} {set_name.lower()} {number_key(number)}"
        return self._find(key) or self._find(f"bare {key}")

    def _find(self, key: str) -> tuple[Printing, ...]:
        found = self._by_key.get(key)
        if found is None:
            with self.kept_open():
                found = self._added(key)
                if self._shipped:
                    found = self._with_shipped(found, shipped_index.find(key))
            self._by_key[key] = found
        return found

    def _with_shipped(self, added: Printings, shipped: Printings) -> Printings:
        """Both, newest first. Of two different cards with one id, the added one comes first."""
        seen = {(printing.id, printing.identity) for printing in added}
        others = (self._as_added(each) for each in shipped if (each.id, each.identity) not in seen)
        return tuple(sorted(dict.fromkeys((*added, *others)), key=age, reverse=True))

    def _as_added(self, shipped: Printing) -> Printing:
        """A shipped printing with its texts, if the file has it under other keys."""
        if not self._path:
            return shipped
        return next(
            (each for each in self._added(id_key(shipped)) if shipped_index.counterpart_of(each) is shipped), shipped
        )

    def _added(self, key: str) -> Printings:
        try:
            return self._read(self._path, key) if self._path else ()
        except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
            raise StoreError(f"The card catalogue {self._path} cannot be read ({error}); {_REMEDY}.") from error

    def _read(self, path: Path, key: str) -> tuple[Printing, ...]:
        runs, known = self._runs, self._by_body
        assert runs.closer
        runs.database = runs.database or runs.closer.enter_context(closing(connect(path)))
        rows = runs.database.execute(FIND, (key,)).fetchall()
        return tuple([known.get(body) or known.setdefault(body, self._completed(_decode(body))) for (body,) in rows])

    def _completed(self, added: Printing) -> Printing:
        ours = shipped_index.counterpart_of(added) if self._shipped else None
        return merged(ours, added) if ours else fingerprinted(added)


_SHIPPED = Catalogue(shipped=True)


def _the_shipped() -> Catalogue:
    """A cluster's pickler would send a class method's code, without the module that it needs."""
    return _SHIPPED


def _reopen(file: LocalFile, shipped: bool) -> Catalogue:
    return _open(file.path, shipped)


def load(home: Path, file: Path, *, add: bool = False) -> Catalogue:
    """Replace the home's catalogue with a file's cards, gzipped or plain. A failure leaves the old catalogue.

    add: Keep the catalogue's other cards. Where both have a card of one id, the file's counts.
    """
    cards = read_cards(Path(file))
    return _replace(home, [*_stored_cards(home), *cards] if add else cards)


def _stored_cards(home: Path) -> list[tuple[Printing, CardSet]]:
    """Every printing in the home, with what we now know of its set. A damaged file holds none."""
    if not Catalogue.open(home):
        return []
    try:
        with closing(connect(Path(home, FILE_NAME).absolute())) as database:
            printings = [_decode(body) for (body,) in database.execute(ALL)]
    except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError):
        return []
    cards = []
    for printing in printings:
        its_set = card_set(printing.id.rpartition("-")[0], printing.released, printing.set_code)
        cards.append((replace(printing, released=its_set.released, set_code=its_set.code), its_set))
    return cards


def fill(home: Path, printings: Iterable[Printing]) -> Catalogue:
    """A catalogue of just these printings, which belong to no set, such as invented cards. It replaces the home's."""
    _replace(home, ((printing, CardSet("", "", "", (), "")) for printing in printings))
    return _open(Path(home, FILE_NAME).absolute(), shipped=False)


def sync(
    home: Path,
    url: str | None = None,
    progress: Callable[[float, str], None] = lambda done, message: None,
    *,
    timeout: float = 60,
    pause: float = 1,
) -> Catalogue:
    """Replace the home's catalogue with the cards at TCGdex. A failure leaves the old catalogue.

    url: The GraphQL address; by default PRIZELOG_CARDS_URL, or else `TCGDEX`.
    progress: Gets the share done, from 0 to 1, and a sentence.
    timeout: Seconds for one answer.
    pause: Seconds before the first retry. A quarter of it passes between any two requests.
    """
    from replay.cards.tcgdex import Service  # httpx is slow to import.

    cards = Service(url or os.environ.get(URL_VARIABLE) or TCGDEX, progress, timeout, pause).cards()
    catalogue = _replace(home, cards)
    progress(1, f"Stored {len(catalogue):,} cards")
    return catalogue


def _languages(language: str) -> tuple[str, ...]:
    return (language, *_FALLBACKS.get(language, ("en",)))


def _open(path: Path, shipped: bool) -> Catalogue:
    try:
        stat = path.stat()
    except OSError:
        return _SHIPPED if shipped else Catalogue()
    return _opened(path, shipped, (stat.st_ino, stat.st_mtime_ns, stat.st_size))


@lru_cache(maxsize=4)
def _opened(path: Path, shipped: bool, _stamp: tuple[int, ...]) -> Catalogue:
    try:
        with closing(connect(path)) as database:
            if database.execute("PRAGMA user_version").fetchone()[0] == FORMAT_VERSION:
                size = database.execute("SELECT max(place) FROM printings").fetchone()[0] or 0
                return Catalogue(path, size, "", shipped, database.execute("PRAGMA application_id").fetchone()[0])
        problem = "is from another version of prizelog"
    except sqlite3.Error as error:
        problem = f"cannot be read ({error})"
    return Catalogue(problem=f"The card catalogue {path} {problem}; {_REMEDY}.", shipped=shipped)


def _replace(home: Path, cards: Iterable[tuple[Printing, CardSet]]) -> Catalogue:
    replace_file(Path(home, FILE_NAME), cards)
    _opened.cache_clear()
    return Catalogue.open(home)
