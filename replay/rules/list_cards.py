"""Writes `known_cards.csv` from a card file: `python -m replay.rules.list_cards CARD_FILE`."""

import csv
import io
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from replay.cards.card_file import read_cards
from replay.cards.names import LANGUAGES, tidy
from replay.cards.printing import Printing
from replay.cards.topics import topics_of
from replay.rules.known_cards import LISTED_TOPICS, TABLE

_SUN_AND_MOON, _SWORD_AND_SHIELD = "2016-11", "2020"


def write_table(printings: Iterable[Printing]) -> str:
    by_identity: dict[str, list[Printing]] = {}
    for printing in printings:
        if printing.kind != "basic_energy" and (printing.mark or printing.released >= _SUN_AND_MOON):
            by_identity.setdefault(printing.identity, []).append(printing)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["category", "kind", "topics", *LANGUAGES])
    writer.writerows(sorted(row for cards in by_identity.values() if (row := _row(cards))))
    return text.getvalue()


def _row(cards: list[Printing]) -> list[str] | None:
    texts = [text for card in cards for text in (card.text, *(move.text for _, move in card.moves()))]
    spoken = [topics for topics in map(topics_of, texts) if topics & LISTED_TOPICS]
    category = cards[-1].category
    if not spoken and (
        category == "pokemon" or not any(card.mark or card.released >= _SWORD_AND_SHIELD for card in cards)
    ):
        return None
    kind = "" if category == "pokemon" else Counter(card.kind or "" for card in cards).most_common(1)[0][0]
    topics = {topic for each in spoken for topic in each & {*LISTED_TOPICS, "lasting"}}
    names = [sorted({tidy(card.names[code]) for card in cards if code in card.names}) for code in LANGUAGES]
    # Every language falls back on the English name.
    others = ("|".join(name for name in each if name != cards[0].identity) for each in names[1:])
    return [category, kind, " ".join(sorted(topics)), cards[0].identity, *others]


if __name__ == "__main__":
    TABLE.write_text(write_table(card for card, _ in read_cards(Path(sys.argv[1]))), encoding="utf-8", newline="")
