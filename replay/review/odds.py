"""Which of a player's cards have shown themselves, and the chance of drawing one that has not."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import comb
from typing import NamedTuple

from eventstore.values import DeckEntry
from replay.boards.board import Board, names
from replay.boards.match import Match
from replay.cards import Catalogue, count_cards
from replay.cards.deck_check import DeckCheck, card_keys, faces_outside
from replay.cards.names import name_key
from replay.words import counted, listed

CardsLeft = Callable[[Counter[str]], Counter[str]]

_CARDS_OFF_MAX = 2  # A list that is further off is another deck, not a late change to this one.


class Misfit(NamedTuple):
    """How a decklist disagrees with a match. If it is `grave`, odds from that list would mislead, and are withheld."""

    message: str
    grave: bool


def visible_cards(board: Board, seat: int) -> Counter[str]:
    """A player's cards whose faces the board shows outside their deck. Pass a `view` for what one player could see."""
    return Counter(filter(None, names(faces_outside(board, seat, "deck"))))


def cards_left(match: Match, decklist: Sequence[DeckEntry], catalogue: Catalogue) -> CardsLeft:
    """A function from a player's visible cards to what is left of their list, whatever the languages of the two."""
    copies = count_cards(decklist, catalogue)
    spellings, key_of = {name_key(name): name for name in copies}, card_keys(match, catalogue)
    return lambda visible: copies - Counter(spellings.get(key_of(name), "") for name in visible.elements())


def misfit(match: Match, check: DeckCheck, catalogue: Catalogue) -> Misfit | None:
    """What is wrong with a list as a ground for odds, if anything. The whole match is the evidence, at every step."""
    size, deck_size = sum(card.listed for card in check.cards), match.header.deck_size
    strays = sum(stray.seen - stray.listed for stray in check.strays)
    faults = {
        f"lacks {counted(strays, 'card')} that the match shows": strays,
        f"gives {counted(check.unidentified, 'card')} by an id alone": check.unidentified,
        f"has {counted(size, 'card')} for a deck of {deck_size}": size != deck_size,
    }
    if not (found := [fault for fault, holds in faults.items() if holds]):
        return None
    # A list that is only short still gives the true odds of the cards that it has.
    grave = strays + check.unidentified + max(size - deck_size, 0) > _CARDS_OFF_MAX
    message = f"{'There are no odds' if grave else 'The odds may be off'}: the decklist {listed(found)}."
    if check.unidentified or (strays and not catalogue.knows_cards and match.header.language not in ("", "en")):
        message += " A sync of the card catalogue may put that right, as it adds older and newer cards."
    return Misfit(message, grave)


def draw_chance(copies: int, unseen: int, draws: int) -> float:
    """The chance of at least one of some copies in the next draws.

    `unseen` counts the deck and every other card that is face down, such as Prizes, since a copy may be any of them.
    """
    draws = min(draws, unseen)
    return 1 - comb(max(unseen - copies, 0), draws) / comb(unseen, draws)
