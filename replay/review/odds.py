"""Which of a player's cards have shown themselves, and the chance of drawing one that has not."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import comb

from eventstore.values import DeckEntry
from replay.board import Board, names
from replay.cards import Catalogue, count_cards
from replay.cards.names import fold
from replay.deck_check import card_keys, faces_outside
from replay.match import Match

CardsLeft = Callable[[Counter[str]], Counter[str]]


def visible_cards(board: Board, seat: int) -> Counter[str]:
    """A player's cards whose faces the board shows outside their deck. Pass a `view` for what one player could see."""
    return Counter(filter(None, names(faces_outside(board, seat, "deck"))))


def cards_left(match: Match, decklist: Sequence[DeckEntry], catalogue: Catalogue) -> CardsLeft:
    """A function from a player's visible cards to what is left of their list, whatever the languages of the two."""
    listed = count_cards(decklist, catalogue)
    spellings, key_of = {fold(name): name for name in listed}, card_keys(match, catalogue)
    return lambda visible: listed - Counter(spellings.get(key_of(name), "") for name in visible.elements())


def draw_chance(copies: int, unseen: int, draws: int) -> float:
    """The chance of at least one of some copies in the next draws.

    `unseen` counts the deck and every other card that is face down, such as Prizes, since a copy may be any of them.
    """
    draws = min(draws, unseen)
    return 1 - comb(max(unseen - copies, 0), draws) / comb(unseen, draws)
