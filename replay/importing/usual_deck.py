"""Keeping the user's current deck off a match that was plainly played with another."""

from eventstore.records import DeckNamed
from replay.boards.match import Match, PackedMatch
from replay.cards import Catalogue
from replay.cards.deck_check import check_deck
from replay.cards.names import basic_energy_type
from replay.importing.reading import Read

_LIST_CARDS_MIN = 40  # A shorter list is a part of a deck, and rules nothing out.
# A list that is a few cards out of date is still that deck.
_UNLISTED_MIN, _UNLISTED_SHARE_MIN = 4, 0.3


def drop_if_another(read: Read, usual: DeckNamed, catalogue: Catalogue) -> None:
    """Take the current deck out of a match that is about to be stored, and note that for its user."""
    given = (each for each in read.filing.annotations if isinstance(each, DeckNamed) and each.cards is usual.cards)
    deck = next(given, None)
    if deck and _is_another(PackedMatch(read.filing.id, read.filing.data).unpack(), deck, catalogue):
        read.filing.annotations.remove(deck)
        read.remark_if_new = f"Its cards are not those of your current deck, {deck.name}, so it was given no deck."


def _is_another(match: Match, deck: DeckNamed, catalogue: Catalogue) -> bool:
    is_comparable = catalogue.knows_cards or match.header.language in ("", "en")
    if not is_comparable or sum(entry.count for entry in deck.cards) < _LIST_CARDS_MIN:
        return False
    check = check_deck(match, deck.seat, deck.cards, catalogue)
    unlisted = sum(not stray.listed and not basic_energy_type(stray.name) for stray in check.strays)
    seen = unlisted + sum(card.seen > 0 for card in check.cards)
    return unlisted >= max(_UNLISTED_MIN, _UNLISTED_SHARE_MIN * seen)
