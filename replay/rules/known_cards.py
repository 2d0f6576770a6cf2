"""The little that the referee knows of cards without a catalogue.

`known_cards.csv` names, in each language, the Trainers and Special Energy that have a regulation mark, and every card
since Black & White that lifts a limit. `python -m replay.rules.known_cards CARD_FILE` writes it again.
"""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

from eventstore.values import CardFacts, CardKind, Category
from replay.cards.names import LANGUAGES, fold, tidy
from replay.cards.printing import Printing
from replay.cards.topics import topics_of

TABLE = Path(__file__).with_suffix(".csv")
# The list is complete for these topics, and says nothing of the others.
LISTED_TOPICS = frozenset({
    "first_turn_play", "first_turn_attack", "early_evolution", "extra_energy", "extra_supporter", "extra_stadium",
    "extra_retreat", "extra_turn", "larger_bench", "more_prizes", "one_more_prize", "copies",
})  # fmt: skip
_OLDEST_IN_LIVE = "2011-04"
_THREE_PRIZES = re.compile(r"^M[eé]ga(?![a-z]).*[ -]ex\b|[ -](VMAX|V[ -]UNI\w+)\b|(&| et? | y ).*[ -]GX\b")
_TWO_PRIZES = re.compile(r"[ -](ex|EX|GX|V|VSTAR)\b")


@lru_cache(maxsize=4096)
def known_card(name: str, language: str) -> CardFacts | None:
    fallbacks = ("es", "es_la", "en") if language.startswith("es") else ("en",)
    for code in (language, *fallbacks):
        if row := _rows(code).get(fold(name)):
            category, kind = cast("Category", row["category"]), cast("CardKind | None", row["kind"] or None)
            prizes = prizes_by_name(row["en"]) if category == "pokemon" else None
            return CardFacts(name, row["en"], category, kind, prizes=prizes, topics=tuple(row["topics"].split()))
    return None


def prizes_by_name(name: str) -> int:
    """The Prize cards that a Pokémon gives up, from the marks in its name, which every language keeps."""
    return 3 if _THREE_PRIZES.search(name) else 2 if _TWO_PRIZES.search(name) else 1


@cache
def _rows(language: str) -> dict[str, dict[str, str]]:
    with TABLE.open(encoding="utf-8", newline="") as file:
        return {fold(name): row for row in csv.DictReader(file) for name in row.get(language, "").split("|") if name}


def write_table(printings: Iterable[Printing]) -> str:
    by_identity: dict[str, list[Printing]] = {}
    for printing in printings:
        if printing.kind != "basic_energy" and (printing.mark or printing.released >= _OLDEST_IN_LIVE):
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
    if not spoken and (category == "pokemon" or not any(card.mark for card in cards)):
        return None
    kind = "" if category == "pokemon" else Counter(card.kind or "" for card in cards).most_common(1)[0][0]
    topics = {topic for each in spoken for topic in each & {*LISTED_TOPICS, "lasting"}}
    names = [sorted({tidy(card.names[code]) for card in cards if code in card.names}) for code in LANGUAGES]
    # Every language falls back on the English name.
    others = ("|".join(name for name in each if name != cards[0].identity) for each in names[1:])
    return [category, kind, " ".join(sorted(topics)), cards[0].identity, *others]


if __name__ == "__main__":
    from replay.cards.card_file import read_cards

    TABLE.write_text(write_table(card for card, _ in read_cards(Path(sys.argv[1]))), encoding="utf-8", newline="")
