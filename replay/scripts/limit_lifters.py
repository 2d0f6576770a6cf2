"""Writes the referee's `limit_lifters.csv` from the scripts: `python -m replay.scripts.limit_lifters CARD_FILE`.

The card file adds the cards that are too old to have a script, which are read by their texts.
"""

import csv
import io
import sys
from collections.abc import Iterable
from pathlib import Path

from replay.cards.card_file import read_cards
from replay.cards.catalogue import Catalogue
from replay.cards.meaning import ANYTHING
from replay.cards.merging import fingerprinted
from replay.cards.names import LANGUAGES, tidy
from replay.cards.printing import Move, Printing
from replay.cards.shipped import distinct_cards
from replay.rules.known_cards import LISTED_TOPICS, TABLE
from replay.scripts.printed import meaning_of

_SUN_AND_MOON = "2016-11"  # Live has no older cards.


def write_table(printings: Iterable[Printing]) -> str:
    shipped = filter(None, (Catalogue.shipped().by_id(card.facts.id) for card in distinct_cards()))
    by_identity: dict[str, list[Printing]] = {}
    for printing in (*map(fingerprinted, printings), *shipped):
        if printing.kind != "basic_energy" and (printing.mark or printing.released >= _SUN_AND_MOON):
            by_identity.setdefault(printing.identity, []).append(printing)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["category", "kind", "topics", *LANGUAGES])
    writer.writerows(sorted(row for cards in by_identity.values() if (row := _row(cards))))
    return text.getvalue()


def _row(cards: list[Printing]) -> list[str] | None:
    parts: list[Printing | Move] = [*cards, *(move for card in cards for _, move in card.moves())]
    spoken = (meaning.topics for meaning in map(meaning_of, parts) if meaning is not ANYTHING)
    topics = {topic for each in spoken if each & LISTED_TOPICS for topic in each & {*LISTED_TOPICS, "lasting"}}
    if not topics:
        return None
    card = cards[-1]
    names = [sorted({tidy(each.names[code]) for each in cards if code in each.names}) for code in LANGUAGES]
    # Every language falls back on the English name.
    others = ("|".join(name for name in each if name != card.identity) for each in names[1:])
    kind = "" if card.category == "pokemon" else card.kind or ""
    return [card.category, kind, " ".join(sorted(topics)), card.identity, *others]


if __name__ == "__main__":
    TABLE.write_text(write_table(card for card, _ in read_cards(Path(sys.argv[1]))), encoding="utf-8", newline="")
