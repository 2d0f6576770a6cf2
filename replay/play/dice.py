"""Chance for a seeded match. Each player's deck, coins and hidden picks draw on a stream of their own."""

from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from eventstore.values import CoinFace, Zone
from replay.engine.cards import Card
from replay.engine.choices import Ask, Choice, Chooser
from replay.engine.state import State
from replay.play.chance import PILES, ShuffleMethod, Stream

_SEATS = (0, 1)
_first = itemgetter(0)
_FACES: tuple[CoinFace, ...] = ("heads", "tails")


class Dice(Chooser):
    """Answers for chance. A subclass answers for the players.

    in_given_order: A shuffle goes by each card's place in its list, so that the caller can line two lists up.
    """

    def __init__(
        self,
        seed: int,
        decklists: Sequence[Sequence[Card]],
        method: ShuffleMethod = "uniform",
        *,
        in_given_order: bool = False,
    ) -> None:
        self.shuffle_method = method
        self._toss = Stream(seed, "toss")
        self._coins, self._decks, self._hands = (
            [Stream(seed, f"{purpose} {seat}") for seat in _SEATS] for purpose in ("coins", "deck", "hand")
        )
        self.streams = (self._toss, *self._coins, *self._decks, *self._hands)
        self._lists = [cards if in_given_order else sorted(cards, key=lambda card: card.label) for cards in decklists]

    def coin(self, state: State, seat: int) -> CoinFace | None:
        return self._coins[seat].coin()

    def toss(self, state: State) -> tuple[int, CoinFace]:
        return self._toss.choice(_SEATS), self._toss.choice(_FACES)

    def card(self, state: State, seat: int, zone: Zone, cards: Sequence[Card]) -> Card:
        """Prize cards are taken in the order in which they were laid down."""
        return cards[0] if zone == "prizes" else self._hands[seat].choice(cards)

    def shuffle(self, state: State, seat: int, cards: Sequence[Card]) -> list[Card]:
        stream = self._decks[seat]
        if self.shuffle_method == "ten_piles":
            piles = [cards[first::PILES][::-1] for first in range(PILES)]
            return [card for pile in stream.shuffled(piles) for card in pile]
        # Ordering the whole list and skipping what is gone is as uniform, and a deck that a rules change leaves one
        # card shorter still comes out in nearly the same order.
        held = dict.fromkeys(self._lists[seat], 0)
        for card in cards:
            held[card] += 1
        random, keyed = stream.random, []
        for card in self._lists[seat]:
            key = random()
            if held[card]:
                held[card] -= 1
                keyed.append((key, card))
        keyed.sort(key=_first)
        return [card for _, card in keyed]


def lined_up(lists: Sequence[Sequence[Card]]) -> list[tuple[Card, ...]]:
    """Each list with the cards that they share in the same places, and its own cards before those.

    A shuffle gives each place a random number, so two such lists come out alike but for the swapped cards. The copies
    of a card that are still in the deck take that card's first places, which is why the swapped ones must come first.
    """
    shared = Counter(card.label for card in lists[0]) & Counter(card.label for card in lists[-1])
    lined = []
    for cards in lists:
        own, by_label = Counter(card.label for card in cards) - shared, {card.label: card for card in cards}
        lined.append(tuple(by_label[label] for label in (*sorted(own.elements()), *sorted(shared.elements()))))
    return lined


class RandomPlayout(Chooser):
    """Both players take any option, each as likely as the next. Chance settles each card as it is reached."""

    def __init__(self, seed: int) -> None:
        self._random = Stream(seed, "playout").random

    def choose(self, ask: Ask) -> Choice | None:
        return ask.options[int(self._random() * len(ask.options))]

    def card(self, state: State, seat: int, zone: Zone, cards: Sequence[Card]) -> Card:
        return cards[int(self._random() * len(cards))]
