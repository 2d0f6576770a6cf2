"""Taking cards from piles and putting them on others, keeping only what is still sure about their faces."""

from collections.abc import Sequence

from msgspec.structs import replace

from eventstore.values import Face, Zone
from replay.boards.board import Pile, Side

ZONE_NAMES = {
    "hand": "hand",
    "deck": "deck",
    "prizes": "Prize cards",
    "discard": "discard pile",
    "lost_zone": "Lost Zone",
}


class MisfitError(Exception):
    """An event does not fit the board. The fold adds the match and the step."""


class _UnseenFaces(dict[str, Face]):
    """One shared face for each name, since making a deck's worth at every shuffle was a quarter of the fold."""

    def __missing__(self, name: str) -> Face:
        if len(self) >= _UNSEEN_FACES_MAX:
            self.clear()
        face = self[name] = Face(name, "nobody")
        return face


_UNSEEN_FACES_MAX = 4096
_unseen = _UnseenFaces().__getitem__


def remove_named(faces: list[Face], name: str) -> Face | None:
    """Remove the first face of this name, if there is one."""
    index = 0  # `enumerate` costs more than the search, which mostly ends at once.
    for face in faces:
        if face.name == name:
            del faces[index]
            return face
        index += 1  # noqa: SIM113
    return None


def take(side: Side, zone: Zone, count: int, cards: Sequence[Face]) -> Sequence[Face]:
    """Take cards from a pile, and return the faces that are known to have left. On a misfit nothing changes."""
    pile: Pile = getattr(side, zone)
    named, left = len(cards), pile.count - count
    if named > count:
        raise MisfitError(f"it names {named} cards, but moves {count}")
    if left < 0:
        raise MisfitError(f"it takes {count} from {side.player}'s {ZONE_NAMES[zone]}, which holds {pile.count}")
    known, strangers = pile.known.copy(), 0
    for card in cards:
        if known and known[0].name == card.name:  # as in every draw from a deck whose order is known
            del known[0]
        elif remove_named(known, card.name) is None:
            strangers += 1
            if len(pile.known) + strangers > pile.count:
                raise MisfitError(f"{side.player}'s {ZONE_NAMES[zone]} holds no {card.name}")
    pile.count = left
    if named < count:  # any of the known cards may be among the unnamed ones that left
        pile.known = []
        return cards if left else [*cards, *known]
    if zone == "hand" and named and cards[0].seen == "owner":  # and the opponent loses track likewise
        known = [replace(face, seen="owner") if face.seen == "both" else face for face in known]
    pile.known = known
    return cards


def take_one(side: Side, zone: Zone, card: Face) -> None:
    """`take` for one card, with a short cut for the commonest event: a known card that everyone sees being played."""
    pile: Pile = getattr(side, zone)
    if card.seen != "owner" and remove_named(pile.known, card.name) is not None:
        pile.count -= 1
    else:
        take(side, zone, 1, (card,))


def put(side: Side, zone: Zone, count: int, cards: Sequence[Face], on_top: bool = False) -> None:
    pile: Pile = getattr(side, zone)
    pile.count += count
    if on_top or (zone == "hand" and cards and cards[0].seen == "both"):
        # In a hand, the copy that the opponent has seen comes first, and so is the first to be played.
        pile.known[:0] = cards
    else:
        pile.known += cards


def move(side: Side, source: Zone, target: Zone, count: int, cards: Sequence[Face], on_top: bool = False) -> None:
    put(side, target, count, take(side, source, count, cards), on_top)


def draw(side: Side, count: int, cards: Sequence[Face]) -> None:
    """`move` from the deck to the hand, with a short cut for the commonest event: the deck's known top card."""
    deck, hand = side.deck, side.hand
    if count == len(cards) == 1 and deck.known and deck.known[0].name == cards[0].name and cards[0].seen != "both":
        del deck.known[0]
        deck.count -= 1
        hand.known.append(cards[0])
        hand.count += 1
    else:
        put(side, "hand", count, take(side, "deck", count, cards))


def put_in_order(pile: Pile, order: Sequence[str]) -> None:
    """Know every card of a pile, top first, though no player does."""
    if len(order) != pile.count:
        raise MisfitError(f"it orders {len(order)} cards of {pile.count}")
    pile.known = list(map(_unseen, order))


def learn_hand(side: Side, cards: Sequence[Face]) -> None:
    """Put faces to some of the hand's unnamed cards."""
    if len(side.hand.known) + len(cards) > side.hand.count:
        raise MisfitError(f"it names more cards than {side.player}'s hand holds")
    side.hand.known += cards
