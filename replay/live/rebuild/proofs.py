"""The faces that later lines prove a hidden pile held."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from eventstore.values import Face, Seen, Zone
from replay.board import Pile, Side, names
from replay.live.rebuild.acts import Act
from replay.live.rebuild.ledger import lacking


class Proofs:
    def __init__(self, acts: Sequence[Act]) -> None:
        self._in_hand, self._in_prizes = _needed(acts, "hand"), _needed(acts, "prizes")

    def faces(self, index: int, act: Act, side: Side) -> tuple[tuple[Face, ...], tuple[Face, ...]]:
        """For a move about to be made, the faces of the cards that move, and of others that are then in the hand."""
        if act.count > len(act.cards):
            if act.source == "hand":  # any known card may be leaving, so only proof keeps a face known
                staying = _hindsight(self._in_hand.get(index, Counter()), "owner")
                return act.cards, staying[: side.hand.count - act.count]
            if act.target == "hand" and (proved := self._in_hand.get(index)):
                return _arriving(act, side, side.hand, proved, "owner")
            if act.target == "prizes" and (proved := self._in_prizes.get(index)):
                return _arriving(act, side, side.prizes, proved, "nobody")[0], ()
        return act.cards, ()


def _arriving(
    act: Act, side: Side, pile: Pile, proved: Counter[str], seen: Seen
) -> tuple[tuple[Face, ...], tuple[Face, ...]]:
    source = side.pile(cast("Zone", act.source))
    carried = source.known if source.count == act.count else []  # a pile that empties brings its known faces along
    arriving = Counter(names(carried)) | Counter(names(act.cards))
    room = pile.count + act.count - len(pile.known) - arriving.total()
    faces = _hindsight(proved - Counter(names(pile.known)) - arriving, seen)[: max(room, 0)]
    if len(pile.known) == pile.count and not carried and not lacking(source, act.count, act.cards + faces):
        return act.cards + faces, ()  # the pile had no unnamed card, so these are the very cards that arrive
    return act.cards, faces


def _hindsight(cards: Counter[str], seen: Seen) -> tuple[Face, ...]:
    return tuple(Face(name, seen, hindsight=True) for name in sorted(cards.elements()))


def _needed(acts: Sequence[Act], zone: Zone) -> dict[int, Counter[str]]:
    """For each act that moves unnamed cards in or out of a zone, the cards that its owner must hold there afterwards.

    Going backwards, a card that leaves was there before, until it is seen to arrive or may be an unnamed arrival.
    """
    proved: dict[int, Counter[str]] = {}
    needed: list[Counter[str]] = [Counter(), Counter()]
    for index in reversed(range(len(acts))):
        act = acts[index]
        if act.kind == "restart":
            needed = [Counter(), Counter()]
        if zone not in (act.source, act.target):
            continue
        need, cards, unnamed = needed[act.seat], names(act.cards), act.count - len(act.cards)
        if act.kind in ("leave", "knockout", "devolve"):
            cards, unnamed = [act.name, *cards], 0 if act.exact else need.total()
        elif unnamed:
            proved[index] = +need
        if act.target == zone:
            need.subtract(cards)
            need = Counter({name: copies - unnamed for name, copies in need.items() if copies > unnamed})
        if act.source == zone:
            need = Counter(cards) if act.whole else need + Counter(cards)
        needed[act.seat] = need
    return proved
