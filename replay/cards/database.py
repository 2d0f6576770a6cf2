"""The catalogue's SQLite file: its tables, the keys that printings are found by, and how it is replaced."""

import re
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import msgspec

from eventstore.errors import StoreError
from replay.cards.names import name_key
from replay.cards.printing import Printing
from replay.cards.sets import CardSet
from replay.files.replacing import drafting

FORMAT_VERSION = 1

# Printings are numbered from the newest. SQLite's `application_id` holds a checksum of them.
_SCHEMA = """
CREATE TABLE printings (place INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE keys (key TEXT NOT NULL, place INTEGER NOT NULL, PRIMARY KEY (key, place)) WITHOUT ROWID;
"""
FIND = "SELECT body FROM keys JOIN printings USING (place) WHERE key = ? ORDER BY place"
ALL = "SELECT body FROM printings"


def connect(path: Path) -> sqlite3.Connection:
    # The file is never changed in place, so readers need no locks. A network share's name must not become a host.
    uri = re.sub(r"^file://(?!/)", "file:////", path.as_uri())
    return sqlite3.connect(f"{uri}?mode=ro&immutable=1", uri=True)


def replace_file(path: Path, cards: Iterable[tuple[Printing, CardSet]]) -> None:
    """Make the file hold these printings, all at once. A failure leaves the old one."""
    newest_first = sorted({card[0].id: card for card in cards}.values(), key=lambda card: age(card[0]), reverse=True)
    try:
        with drafting(path) as draft:
            _write(draft, newest_first)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"The card catalogue cannot be written in {path.parent}: {error}") from error


def number_key(number: str) -> str:
    return re.sub(r"(?<!\d)0+(?=\d)", "", number.lower().replace("%3f", "?"))


def set_key(set_id: str) -> str:
    """Other databases write `sv6pt5` for `sv06.5`."""
    return number_key(set_id).replace("pt", ".")


def id_key(printing: Printing) -> str:
    """The key of a printing's id, however its number is padded."""
    return f"id {set_key(printing.id.rpartition('-')[0])} {number_key(printing.number)}"


def set_keys(card_set: CardSet) -> list[str]:
    """How the keys of a set's cards begin: with its id, each of its codes, and Live's prefix."""
    places = [f"id {set_key(card_set.id)}", *(f"code {code.lower()}" for code in card_set.codes)]
    return [*places, f"live {card_set.live}"] if card_set.live else places


def number_keys(number: str, places: Iterable[str]) -> Iterator[str]:
    number = number_key(number)
    for place in places:
        yield f"{place} {number}"
        if lettered := re.fullmatch(r"[a-z]+(\d+)", number):  # Live writes `PR-SW 281` for SWSH281.
            yield f"bare {place} {lettered[1]}"


def _keys(cards: Iterable[tuple[Printing, CardSet]]) -> Iterator[tuple[str, int]]:
    moves_seen = set()
    for place, (printing, card_set) in enumerate(cards, 1):
        keys = {f"name en {name_key(printing.identity)}", *number_keys(printing.number, set_keys(card_set))}
        # Old Special Energy must not answer to the name that basic Energy has taken over.
        if not printing.identity.startswith("Special ") or printing.names.get("en", "").startswith("Special "):
            keys.update(f"name {language} {name_key(name)}" for language, name in printing.names.items())
        for kind, move in printing.moves():
            for language, name in move.names.items():
                if (language, name, kind, move.identity) not in moves_seen:
                    moves_seen.add((language, name, kind, move.identity))
                    keys.add(f"move {language} {name_key(name)}")
        yield from ((key, place) for key in keys)


def age(printing: Printing) -> tuple[str, str, str]:
    """Sorts the oldest first. A set with no date is newer than our table, if its cards have a regulation mark."""
    released = printing.released or ("9999" if printing.mark else "")
    return released, printing.id.rpartition("-")[0], printing.number.rjust(8)


def _write(path: Path, cards: list[tuple[Printing, CardSet]]) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(f"PRAGMA journal_mode = OFF; PRAGMA user_version = {FORMAT_VERSION}; {_SCHEMA}")
        bodies = [msgspec.msgpack.encode(printing, order="deterministic") for printing, _ in cards]
        database.execute(f"PRAGMA application_id = {zlib.crc32(b''.join(bodies)) >> 1}")
        database.executemany("INSERT INTO printings VALUES (?, ?)", enumerate(bodies, 1))
        database.executemany("INSERT INTO keys VALUES (?, ?)", sorted(_keys(cards)))
        database.commit()
