"""Coins, shuffles and the odds of a mulligan."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import comb

from dashboard.stats.facts.tally import Scene, Tally, Watchers
from dashboard.stats.tables import ShuffleRow
from eventstore import events as e
from eventstore.values import DeckEntry
from replay import Board
from replay.boards.board import names
from replay.cards import Catalogue, deck_card

PILES = 10
SHUFFLES_MAX = 3  # later ones are of thinner decks, and would cost more to measure than the rest of the match


class Chance(Tally):
    def __init__(self, scene: Scene, decklists: Sequence[Sequence[DeckEntry]], catalogue: Catalogue) -> None:
        super().__init__(scene)
        self.shuffles: list[ShuffleRow] = []
        self._measured = [0, 0]
        self._basics = [self._listed_basics(decklist, catalogue) for decklist in decklists]

    def watchers(self) -> Watchers:
        return {e.CoinFlipped: self._flip, e.Shuffled: self._shuffle, e.CardsDrawn: self._draw}

    def _flip(self, board: Board, event: e.CoinFlipped) -> None:
        side = self.scene.sides[event.seat]
        side.heads += event.face == "heads"
        side.tails += event.face == "tails"

    def _listed_basics(self, decklist: Sequence[DeckEntry], catalogue: Catalogue) -> int | None:
        """How many Basic Pokémon a list holds, if it is a whole deck and the catalogue knows each card."""
        if sum(entry.count for entry in decklist) != self.scene.header.deck_size:
            return None
        cards = [(deck_card(entry, catalogue), entry.count) for entry in decklist]
        if any(card.category is None or (card.category == "pokemon" and not card.kind) for card, _ in cards):
            return None
        return sum(count for card, count in cards if card.kind == "basic")

    def _shuffle(self, board: Board, event: e.Shuffled) -> None:
        seat = event.seat
        if event.zone != "deck" or len(event.order) < 2 or self._measured[seat] == SHUFFLES_MAX:
            return
        self._measured[seat] += 1
        copies = Counter(event.order)
        if self._basics[seat] is None and len(event.order) == board.deck_size:
            facts = [self.scene.facts.get(name) for name in copies]
            if all(card and card.kind for card in facts):
                self._basics[seat] = sum(copies[card.name] for card in facts if card and card.kind == "basic")
        before = names(board.sides[seat].deck.known)
        clumps = _neighbours(event.order, copies, {(name, name) for name in copies})
        traces: tuple[int | None, float | None] = (None, None)
        if len(before) == len(event.order):
            apart = list(zip(before, before[PILES:], strict=False))
            traces = _neighbours(event.order, copies, {*apart, *((b, a) for a, b in apart)})
        side = self.scene.sides[seat].side
        self.shuffles.append(ShuffleRow(side, board.step + 1, event.method, len(event.order) - 1, *clumps, *traces))

    def _draw(self, board: Board, event: e.CardsDrawn) -> None:
        if event.reason == "opening_hand" and not board.turn:
            basics, size = self._basics[event.seat], board.deck_size
            if basics and event.count <= size:
                self.scene.sides[event.seat].mulligan_chance = comb(size - basics, event.count) / comb(
                    size, event.count
                )


def _neighbours(order: Sequence[str], copies: Counter[str], wanted: set[tuple[str, str]]) -> tuple[int, float]:
    """How many neighbours are one of the wanted pairs of names, and how many are on average in a uniform shuffle."""
    ways = sum(copies[a] * (copies[b] - (a == b)) for a, b in wanted)
    return sum(map(wanted.__contains__, pairwise(order))), ways / len(order)
