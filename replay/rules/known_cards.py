"""What the referee knows of a card whose facts a match does not carry.

The shipped cards give its kind. `limit_lifters.csv` is an index of the cards that lift a limit, which
`replay.scripts.limit_lifters` makes from the scripts, so that the referee need not load the engine.
"""

import csv
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

from eventstore.values import CardFacts, CardKind, Category
from replay.cards.catalogue import Catalogue
from replay.cards.names import name_key, prize_value

TABLE = Path(__file__).with_name("limit_lifters.csv")
# The list is complete for these topics, and says nothing of the others.
LISTED_TOPICS = frozenset({
    "first_turn_play", "first_turn_attack", "early_evolution", "extra_energy", "extra_supporter", "extra_stadium",
    "extra_retreat", "extra_turn", "larger_bench", "more_prizes", "one_more_prize", "gives_prize", "copies",
})  # fmt: skip


@lru_cache(maxsize=4096)
def known_card(name: str, language: str) -> CardFacts | None:
    """A card that lifts a limit, or a shipped Trainer or Energy card."""
    if lifter := limit_lifter(name, language):
        return lifter
    cards = (card for card in Catalogue.shipped().printings(name, language) if card.category != "pokemon")
    return next((CardFacts(name, card.identity, card.category, card.kind) for card in cards), None)


@lru_cache(maxsize=4096)
def limit_lifter(name: str, language: str) -> CardFacts | None:
    fallbacks = ("es", "es_la", "en") if language.startswith("es") else ("en",)
    for code in (language, *fallbacks):
        if row := _rows(code).get(name_key(name)):
            category, kind = cast("Category", row["category"]), cast("CardKind | None", row["kind"] or None)
            prizes = prize_value(row["en"]) if category == "pokemon" else None
            return CardFacts(name, row["en"], category, kind, prizes=prizes, topics=tuple(row["topics"].split()))
    return None


@cache
def _rows(language: str) -> dict[str, dict[str, str]]:
    with TABLE.open(encoding="utf-8", newline="") as file:
        return {
            name_key(name): row for row in csv.DictReader(file) for name in row.get(language, "").split("|") if name
        }
