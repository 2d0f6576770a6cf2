"""The card catalogue of a home: one SQLite file of printings, found by name, by id or by move."""

import os
import re
import sqlite3
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from functools import lru_cache
from pathlib import Path

import msgspec

from eventstore.errors import StoreError
from replay.cards.card_file import read_cards
from replay.cards.names import fold
from replay.cards.printing import Move, MoveKind, Printing
from replay.cards.sets import CardSet
from replay.parallel import LocalFile

FILE_NAME = "cards.sqlite"
FORMAT_VERSION = 1
TCGDEX = "https://api.tcgdex.net/v2/graphql"
URL_VARIABLE = "PRIZELOG_CARDS_URL"

# Printings are numbered from the newest.
_SCHEMA = """
CREATE TABLE printings (place INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE keys (key TEXT NOT NULL, place INTEGER NOT NULL, PRIMARY KEY (key, place)) WITHOUT ROWID;
"""
_FIND = "SELECT body FROM keys JOIN printings USING (place) WHERE key = ? ORDER BY place"
_REMEDY = "`prizelog cards sync` or `prizelog cards load` replaces it"
# Latin American names exist only for recent cards. Every language leaves some names in English.
_FALLBACKS = {"en": (), "es_la": ("es", "en"), "es": ("es_la", "en")}
_decode = msgspec.msgpack.Decoder(Printing).decode


class _Runs(threading.local):
    """One thread's run of look-ups: what closes the file at its end, and the file once it is open."""

    closer: ExitStack | None = None
    database: sqlite3.Connection | None = None


class Catalogue:
    """Every printing that a home knows. It is safe to share between threads and to send to any worker.

    The file is open only during a look-up, or a run of them, so that it can be replaced at any time, on Windows too.
    `problem` says why a file that exists gave an empty catalogue.
    """

    def __init__(self, path: Path | None = None, size: int = 0, problem: str = "") -> None:
        self.problem = problem
        self._path = path
        self._size = size
        self._by_key: dict[str, tuple[Printing, ...]] = {}
        self._by_name: dict[tuple[str, str], tuple[Printing, ...]] = {}
        self._by_body: dict[bytes, Printing] = {}
        self._runs = _Runs()

    @classmethod
    def empty(cls) -> "Catalogue":
        return cls()

    @classmethod
    def open(cls, home: Path) -> "Catalogue":
        """The home's catalogue, or an empty one. While the file is unchanged, look-ups stay cached across calls."""
        path = Path(home, FILE_NAME).absolute()
        try:
            stat = path.stat()
        except OSError:
            return cls.empty()
        return _open(path, (stat.st_ino, stat.st_mtime_ns, stat.st_size))

    def __len__(self) -> int:
        return self._size

    def __reduce__(self) -> tuple[object, ...]:
        return (_reopen, (LocalFile(self._path),)) if self._path else (Catalogue, (None, 0, self.problem))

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
                same = self._find(f"name en {fold(found[0].identity)}")
                found = tuple(dict.fromkeys(same + found))
            self._by_name[name, language] = found
        return found

    def by_id(self, card_id: str) -> Printing | None:
        """The printing with a TCGdex id, such as `sv06-130`."""
        set_id, _, number = card_id.rpartition("-")
        return next(iter(self._numbered("id", _set_key(set_id), number)), None)

    def by_live_id(self, live_id: str) -> Printing | None:
        """The printing with an id of Pokémon TCG Live, such as `sv6_130`. A finish (`_ph`) makes no difference."""
        prefix, _, rest = live_id.partition("_")
        return next(iter(self._numbered("live", prefix, rest.partition("_")[0])), None)

    def by_number(self, set_code: str, number: str) -> tuple[Printing, ...]:
        """The printings that a decklist may mean by `TWM 130`. A few old sets share a code."""
        return self._numbered("code", set_code, number)

    def moves(self, name: str, language: str = "en") -> tuple[tuple[MoveKind, Move], ...]:
        """The newest attack or Ability for each English name that a printed name can stand for."""
        key = fold(name)
        return tuple(
            (kind, move)
            for printing in self._in_language("move", name, language)
            for kind, move in printing.moves()
            if any(fold(move.names.get(code, "")) == key for code in _languages(language))
        )

    def _in_language(self, index: str, name: str, language: str) -> tuple[Printing, ...]:
        for code in _languages(language):
            if found := self._find(f"{index} {code} {fold(name)}"):
                return found
        return ()

    def _numbered(self, index: str, set_name: str, number: str) -> tuple[Printing, ...]:
        key = f"{index} {set_name.lower()} {_number_key(number)}"
        return self._find(key) or self._find(f"bare {key}")

    def _find(self, key: str) -> tuple[Printing, ...]:
        if self._path is None:
            return ()
        found = self._by_key.get(key)
        if found is None:
            try:
                found = self._by_key[key] = self._read(self._path, key)
            except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
                raise StoreError(f"The card catalogue {self._path} cannot be read ({error}); {_REMEDY}.") from error
        return found

    def _read(self, path: Path, key: str) -> tuple[Printing, ...]:
        runs, known = self._runs, self._by_body
        if runs.closer and not runs.database:
            runs.database = runs.closer.enter_context(closing(_connect(path)))
        with nullcontext(runs.database) if runs.database else closing(_connect(path)) as database:
            rows = database.execute(_FIND, (key,)).fetchall()
        return tuple([known.get(body) or known.setdefault(body, _decode(body)) for (body,) in rows])


def _reopen(file: LocalFile) -> Catalogue:
    return Catalogue.open(file.path.parent)


def load(home: Path, file: Path) -> Catalogue:
    """Replace the home's catalogue with a file's cards, gzipped or plain. A failure leaves the old catalogue."""
    return _replace(home, read_cards(Path(file)))


def fill(home: Path, printings: Iterable[Printing]) -> Catalogue:
    """Replace the home's catalogue with printings that belong to no set, such as the engine's own cards."""
    return _replace(home, ((printing, CardSet("", "", "", (), "")) for printing in printings))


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
    timeout, pause: Seconds for one answer, and before the first retry.
    """
    from replay.cards.tcgdex import Service  # httpx is slow to import.

    cards = Service(url or os.environ.get(URL_VARIABLE) or TCGDEX, progress, timeout, pause).cards()
    catalogue = _replace(home, cards)
    progress(1, f"Stored {len(catalogue):,} cards")
    return catalogue


def _languages(language: str) -> tuple[str, ...]:
    return (language, *_FALLBACKS.get(language, ("en",)))


def _connect(path: Path) -> sqlite3.Connection:
    # The file is never changed in place, so readers need no locks. A network share's name must not become a host.
    uri = re.sub(r"^file://(?!/)", "file:////", path.as_uri())
    return sqlite3.connect(f"{uri}?mode=ro&immutable=1", uri=True)


@lru_cache(maxsize=4)
def _open(path: Path, _stamp: tuple[int, ...]) -> Catalogue:
    try:
        with closing(_connect(path)) as database:
            if database.execute("PRAGMA user_version").fetchone()[0] != FORMAT_VERSION:
                return Catalogue(problem=f"The card catalogue {path} is from another version of prizelog; {_REMEDY}.")
            return Catalogue(path, database.execute("SELECT max(place) FROM printings").fetchone()[0] or 0)
    except sqlite3.Error as error:
        return Catalogue(problem=f"The card catalogue {path} cannot be read ({error}); {_REMEDY}.")


def _number_key(number: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", number.lower())


def _set_key(set_id: str) -> str:
    """Other databases write `sv6pt5` for `sv06.5`."""
    return _number_key(set_id).replace("pt", ".")


def _number_keys(printing: Printing, card_set: CardSet) -> Iterator[str]:
    number = _number_key(printing.number)
    places = [f"id {_set_key(card_set.id)}", *(f"code {code.lower()}" for code in card_set.codes)]
    if card_set.live:
        places.append(f"live {card_set.live}")
    for place in places:
        yield f"{place} {number}"
        if lettered := re.fullmatch(r"[a-z]+(\d+)", number):  # Live writes `PR-SW 281` for SWSH281.
            yield f"bare {place} {lettered[1]}"


def _keys(cards: Iterable[tuple[Printing, CardSet]]) -> Iterator[tuple[str, int]]:
    moves_seen = set()
    for place, (printing, card_set) in enumerate(cards, 1):
        keys = {f"name en {fold(printing.identity)}", *_number_keys(printing, card_set)}
        # Old Special Energy must not answer to the name that basic Energy has taken over.
        if not printing.identity.startswith("Special ") or printing.names.get("en", "").startswith("Special "):
            keys.update(f"name {language} {fold(name)}" for language, name in printing.names.items())
        for kind, move in printing.moves():
            for language, name in move.names.items():
                if (language, name, kind, move.identity) not in moves_seen:
                    moves_seen.add((language, name, kind, move.identity))
                    keys.add(f"move {language} {fold(name)}")
        yield from ((key, place) for key in keys)


def _age(card: tuple[Printing, CardSet]) -> tuple[str, str, str]:
    """A set with no date is newer than our table, if its cards have a regulation mark."""
    printing, card_set = card
    return printing.released or ("9999" if printing.mark else ""), card_set.id, printing.number.rjust(8)


def _replace(home: Path, cards: Iterable[tuple[Printing, CardSet]]) -> Catalogue:
    """Make these printings the home's catalogue, all at once. A failure leaves the old one."""
    newest_first = sorted({card[0].id: card for card in cards}.values(), key=_age, reverse=True)
    draft = Path(home, f"{FILE_NAME}.{uuid.uuid4().hex}.tmp")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        _write(draft, newest_first)
        _move(draft, draft.with_name(FILE_NAME))
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The card catalogue cannot be written in {home}: {error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
    _open.cache_clear()
    return Catalogue.open(home)


def _write(path: Path, cards: list[tuple[Printing, CardSet]]) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA user_version = {FORMAT_VERSION}; {_SCHEMA}")
        bodies = (msgspec.msgpack.encode(printing) for printing, _ in cards)
        database.executemany("INSERT INTO printings VALUES (?, ?)", enumerate(bodies, 1))
        database.executemany("INSERT INTO keys VALUES (?, ?)", sorted(_keys(cards)))
        database.commit()


def _move(draft: Path, path: Path) -> None:
    for _ in range(40 if os.name == "nt" else 0):  # Windows refuses while a look-up has the old file open.
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.05)
    draft.replace(path)
