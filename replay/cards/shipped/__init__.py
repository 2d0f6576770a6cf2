"""The facts of recent cards, which ship with prizelog: numbers, tags and names, but no text. See `making`."""

import gzip
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from replay.cards.printing import Printing

FILE = Path(__file__).with_name("cards.jsonl.gz")


class Print(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """Where a card is printed. `id` is TCGdex's, and `live` is Pokémon TCG Live's.

    spellings: Where it translates the card or a move in another way: the language, the usual name, and its own.
    """

    id: str
    set_code: str
    number: str
    live: str
    mark: str
    spellings: tuple[tuple[str, str, str], ...] = ()


class DistinctCard(Struct, frozen=True, omit_defaults=True, eq=False, gc=False):
    """A card and all its reprints.

    facts: Those of its first printing, with every text left empty.
    wordings: The fingerprint of each text that it has, by the name of its attack or Ability, or by "" for its own.
    tags: What the catalogue has no field for: `tera`, `ancient` and `future`.
    """

    facts: Printing
    prints: tuple[Print, ...]
    wordings: dict[str, str] = {}
    tags: tuple[str, ...] = ()


@cache
def distinct_cards() -> list[DistinctCard]:
    """Oldest first."""
    return msgspec.json.Decoder(DistinctCard).decode_lines(gzip.decompress(FILE.read_bytes()))
