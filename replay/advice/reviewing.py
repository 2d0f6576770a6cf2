"""Reviewing a whole match."""

from collections.abc import Mapping, Sequence

from eventstore.values import DeckEntry
from replay.advice.results import Review
from replay.boards.match import Match
from replay.scripts.home_cards import HomeCards


def review_match(
    match: Match, known: HomeCards | None = None, decks: Mapping[int, Sequence[DeckEntry]] | None = None
) -> Review:
    """known: The cards that a name may mean. decks: The lists that were played, by seat, where they are known."""
    return Review()
