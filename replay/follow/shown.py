"""Fills in the hidden cards that a play goes on to show, in the piles before and after it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Face, Zone
from replay.boards.board import ZONES, Board
from replay.engine.cards import UNKNOWN, Card
from replay.follow.printings import Printings

Piles = dict[tuple[int, Zone], list[Card]]  # by seat and zone


class Transfer(NamedTuple):
    """Cards that an event moves. A source or a target of None is the table. `faces` may name fewer than `size`."""

    seat: int
    source: Zone | None
    target: Zone | None
    size: int
    faces: Sequence[Face]


class Taken(NamedTuple):
    """One card that leaves a pile."""

    seat: int
    source: Zone
    target: Zone | None
    card: Card


class Shown(NamedTuple):
    before: Piles
    after: Piles
    taken: list[Taken]


class _Slot:
    """One card on its way through a play. `buried` is for one that the play has put under the deck."""

    __slots__ = ("buried", "card")

    def __init__(self, card: Card) -> None:
        self.card, self.buried = card, False


def piles_of(board: Board, printings: Printings) -> Piles:
    piles: Piles = {}
    for seat, side in enumerate(board.sides):
        for zone in ZONES:
            pile = side.pile(zone)
            known = [printings.card(seat, face) for face in pile.known]
            piles[seat, zone] = known + [UNKNOWN] * (pile.count - len(known))
    return piles


def trace(events: Sequence[MatchEvent], boards: Sequence[Board], printings: Printings) -> Shown:
    """Follow each card through some events. `boards` has the board before each, and at least one."""
    before = {key: list(map(_Slot, cards)) for key, cards in piles_of(boards[0], printings).items()}
    now = {key: slots.copy() for key, slots in before.items()}
    taken: list[tuple[int, Zone, Zone | None, _Slot]] = []
    for event, board in zip(events, boards, strict=False):
        for seat, source, target, size, faces in transfers(event, board):
            cards = _cards(event, seat, faces, printings)
            if source:
                slots = _take(now[seat, source], size, cards)
                taken += [(seat, source, target, slot) for slot in slots]
            else:
                slots = list(map(_Slot, cards))
            for slot in slots:
                slot.buried = isinstance(event, e.CardsMoved) and event.place == "bottom"
            if target:
                now[seat, target] += slots
    first, last = ({key: [slot.card for slot in slots] for key, slots in each.items()} for each in (before, now))
    return Shown(first, last, [Taken(seat, source, target, slot.card) for seat, source, target, slot in taken])


def _cards(event: MatchEvent, seat: int, faces: Sequence[Face], printings: Printings) -> list[Card]:
    if isinstance(event, e.StadiumPlayed) and event.other_half and faces[0] is event.card:
        return halves(seat, event.card.name, printings)
    enters = isinstance(event, e.PokemonPlayed | e.Evolved | e.PokemonSwapped)
    return [printings.card(seat, face, event.pokemon if enters else None) for face in faces]  # type: ignore[union-attr]


def halves(seat: int, name: str, printings: Printings) -> list[Card]:
    """The two cards of a Stadium that is made of two."""
    cards = sorted(printings.ranked((seat, name, None)), key=lambda card: card.label)
    return [cards[0], cards[-1]]


def _take(pile: list[_Slot], size: int, cards: Sequence[Card]) -> list[_Slot]:
    """Take the named cards, giving their faces to unknown ones where need be, and then the unnamed ones."""
    reach = [slot for slot in pile if not slot.buried]
    if len(reach) < size:
        reach += [slot for slot in pile if slot.buried]

    def first(name: str) -> _Slot | None:
        slot = next((slot for slot in reach if slot.card.name == name), None)
        if slot:
            reach.remove(slot)
        return slot

    found = [first(card.name) for card in cards] + [None] * (size - len(cards))
    slots = [slot or first(UNKNOWN.name) or reach.pop(0) for slot in found]
    for slot, card in zip(slots, cards, strict=False):
        slot.card = card
    for slot in slots:
        pile.remove(slot)
    return slots


def transfers(event: MatchEvent, board: Board) -> tuple[Transfer, ...]:
    """All the cards that an event moves, given the board before it."""
    return (*from_piles(event), *_from_table(event, board))


def from_piles(event: MatchEvent) -> Iterator[Transfer]:
    """What an event takes from a pile."""
    match event:
        case e.CardsDrawn():
            yield Transfer(event.seat, "deck", "hand", event.count, event.cards)
        case e.CardsMoved():
            yield Transfer(event.seat, event.source, event.target, event.count, event.cards)
        case e.PrizesTaken():
            yield Transfer(event.seat, "prizes", "hand", event.count, event.cards)
        case e.CardsRevealed() if event.zone:
            yield Transfer(event.seat, event.zone, event.zone, len(event.cards), event.cards)
        case e.TrainerPlayed():
            yield Transfer(event.seat, "hand", "discard", 1, (event.card,))
        case e.StadiumPlayed() if event.other_half:
            yield Transfer(event.seat, event.source, None, 2, (event.card, event.other_half))
        case e.PokemonPlayed() | e.Evolved() | e.PokemonSwapped() | e.CardAttached() | e.StadiumPlayed():
            yield Transfer(event.seat, event.source, None, 1, (event.card,))


def _from_table(event: MatchEvent, board: Board) -> Iterator[Transfer]:
    """What an event takes out of play."""

    def leaving(seat: int, target: Zone, faces: Sequence[Face]) -> Transfer:
        return Transfer(seat, None, target, len(faces), faces)

    match event:
        case e.CardsDetached():
            yield leaving(event.seat, event.target, event.cards)
        case e.Retreated() | e.RetreatFailed():
            yield leaving(event.seat, "discard", event.paid)
        case e.StadiumPlayed() | e.StadiumRemoved() if board.stadium:
            target = event.target if isinstance(event, e.StadiumRemoved) else "discard"
            yield leaving(board.stadium.owner, target, board.stadium.cards)
        case e.Devolved() | e.PokemonSwapped() if pokemon := board.sides[event.seat].find(event.pokemon):
            yield leaving(event.seat, event.target if isinstance(event, e.Devolved) else event.source, (pokemon.card,))
        case e.KnockedOut() | e.PokemonRemoved() if pokemon := board.sides[event.seat].find(event.pokemon):
            yield leaving(event.seat, event.target, (pokemon.card, *pokemon.under))
            yield leaving(event.seat, event.attached_to, pokemon.attached)
