"""Works out which cards a hidden pile held, from the later lines that show them."""

from collections.abc import Iterable, Sequence
from typing import cast

from eventstore.values import Face, Seen, Zone
from replay.boards.board import Pile, Side, names
from replay.live.rebuild.acts import Act
from replay.live.rebuild.holdings import CARDS_MAX, lacking

Faces = tuple[Face, ...]


class Proofs:
    def __init__(self, acts: Sequence[Act]) -> None:
        self._in_hand, self._in_prizes = _needed(acts, "hand"), _needed(acts, "prizes")

    def faces(self, index: int, act: Act, cards: Faces, side: Side) -> tuple[Faces, Faces]:
        """For a move about to be made, the faces of the cards that move, and of others that are then in the hand."""
        if act.count > len(cards):
            if act.source == "hand":  # any known card may be leaving, so only proof keeps a face known
                return cards, _in_hindsight(self._in_hand.get(index, ()), "owner")[: side.hand.count - act.count]
            if act.target == "hand" and (proved := self._in_hand.get(index)):
                return _arriving(act, cards, side, side.hand, proved, "owner")
            if act.target == "prizes" and (proved := self._in_prizes.get(index)):
                return _arriving(act, cards, side, side.prizes, proved, "nobody")[0], ()
        return cards, ()


def _arriving(act: Act, cards: Faces, side: Side, pile: Pile, proved: list[str], seen: Seen) -> tuple[Faces, Faces]:
    source = side.pile(cast("Zone", act.source))
    carried = source.known if source.count == act.count else []  # a pile that empties brings its known faces along
    arriving = names(cards) + _without(names(carried), names(cards))
    room = pile.count + act.count - len(pile.known) - len(arriving)
    faces = _in_hindsight(_without(proved, names(pile.known) + arriving), seen)[: max(room, 0)]
    if len(pile.known) == pile.count and not carried and not lacking(source, act.count, cards + faces):
        return cards + faces, ()  # the pile had no unnamed card, so these are the very cards that arrive
    return cards, faces


def _without(cards: list[str], gone: Iterable[str]) -> list[str]:
    """The cards less one copy for each that is gone."""
    left = cards.copy()
    for name in gone:
        if name in left:
            left.remove(name)
    return left


def _in_hindsight(cards: Iterable[str], seen: Seen) -> Faces:
    return tuple([Face(name, seen, True) for name in sorted(cards)])


def _needed(acts: Sequence[Act], zone: Zone) -> dict[int, list[str]]:
    """For each act that moves unnamed cards in or out of a zone, the cards that its owner must hold there afterwards.

    Going backwards, a card that leaves was there before, until it is seen to arrive or may be an unnamed arrival.
    """
    proved: dict[int, list[str]] = {}
    needed: list[list[str]] = [[], []]
    relevant = [at for at, act in enumerate(acts) if act.source == zone or act.target == zone or act.kind == "restart"]
    for index in reversed(relevant):
        act = acts[index]
        if act.kind == "restart":
            needed = [[], []]
            continue
        need, cards, unnamed = needed[act.seat], names(act.cards), act.count - len(act.cards)
        if act.kind in ("leave", "knockout", "devolve"):
            cards, unnamed = [act.name, *cards], 0 if act.exact else len(need)
        elif unnamed:
            proved[index] = need
        if act.target == zone:
            need = _without(need, cards)
            if unnamed:  # they may be that many copies of any one name
                need = [name for name in dict.fromkeys(need) for _ in range(need.count(name) - unnamed)]
        if act.source == zone:
            need = cards if act.whole else (cards + need)[:CARDS_MAX]
        needed[act.seat] = need
    return proved
