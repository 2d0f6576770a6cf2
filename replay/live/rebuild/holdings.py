"""What a player holds at one point of a log.

This knows which names are in play and what they carry between them, but does not tell Pokémon apart.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import cast

from eventstore.values import Face, Zone
from replay.boards.board import ZONES, Pile, Side, names
from replay.boards.piles import put, take
from replay.live.rebuild.acts import Area

# Twice a deck. Only a log that makes cards out of nothing gets there, and each of its lines would cost ever more.
CARDS_MAX = 120


def lacking(pile: Pile, count: int, cards: Sequence[Face]) -> list[Face | None]:
    """What a pile is short of, to give these cards. None stands for an unnamed one."""
    unnamed = pile.count - len(pile.known)
    if len(cards) <= unnamed and count <= pile.count:
        return []
    known = names(pile.known)
    short: list[Face | None] = []
    for card in cards:
        if card.name in known:
            known.remove(card.name)
        elif unnamed > 0:
            unnamed -= 1
        else:
            short.append(card)
    return short + [None] * (count - pile.count - len(short))


class Holding:
    """One player's cards. Each method that can meet a contradiction returns how many it met.

    in_play: How many Pokémon have each name, and `carried` counts the cards under and on them.
    prizes_due: How many Prize cards were dealt and not taken.
    """

    def __init__(self, deck_size: int) -> None:
        self.side = Side("", deck=Pile(deck_size))
        self.in_play: defaultdict[str, int] = defaultdict(int)
        self.carried: defaultdict[str, int] = defaultdict(int)
        self.prizes_due = 0

    def carries(self, cards: Sequence[Face]) -> bool:
        wanted = names(cards)
        return all(self.carried[name] >= wanted.count(name) for name in set(wanted))

    def move(self, source: Area | None, target: Area | None, count: int, cards: Sequence[Face]) -> int:
        """Take cards from a pile or from Pokémon, and put them on the target if that is a pile."""
        if source == "attached":
            missing = sum([_take_one(self.carried, card.name) for card in cards])
        else:
            zone = cast("Zone", source)
            short = lacking(getattr(self.side, zone), count, cards)
            if missing := len(short):
                put(self.side, zone, missing, [card for card in short if card])
                self._take_from_deck(missing * (zone != "deck"))
            cards = take(self.side, zone, count, cards)
        if target in ZONES:
            self.put(target, count, cards)
        return missing

    def put(self, target: Area | None, count: int, cards: Sequence[Face]) -> None:
        pile: Pile = getattr(self.side, cast("Zone", target))
        put(self.side, cast("Zone", target), count, cards)
        del pile.known[CARDS_MAX:]

    def show_hand(self, count: int, cards: Sequence[Face]) -> int:
        """Take the log's word for the whole hand."""
        hand = self.side.hand
        if surplus := hand.count + len(lacking(hand, count, cards)) - count:
            self._take_from_deck(count - hand.count)
            self.side.hand = Pile(count)
        return surplus

    def rename(self, old: str, new: str) -> int:
        """Change the top card of a Pokémon. With no new name, it leaves play."""
        missing = _take_one(self.in_play, old)
        if new:
            self.in_play[new] += 1
        return missing

    def names_over(self, copies: int) -> list[str]:
        """The names of which more than so many cards can be seen."""
        side = self.side
        piles = side.hand.known + side.deck.known + side.prizes.known + side.discard.known + side.lost_zone.known
        seen = Counter(names(piles))
        for counts in (self.in_play, self.carried):
            for name, count in counts.items():
                seen[name] = seen.get(name, 0) + count
        return [name for name, count in seen.items() if count > copies]

    def _take_from_deck(self, count: int) -> None:
        """Cards that turn up where they should not be must have come from the deck."""
        deck = self.side.deck
        deck.count = max(deck.count - count, len(deck.known))


def _take_one(counts: defaultdict[str, int], name: str) -> bool:
    """Whether there was none to take."""
    missing = counts[name] <= 0
    counts[name] = max(counts[name] - 1, 0)
    return missing
