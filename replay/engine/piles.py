"""Drawing, shuffling, and moving cards between a player's piles.

Each pile keeps the order that the fold gives it, since events list a whole hand in that order.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Literal

from eventstore import events as e
from eventstore.values import Seen, Zone
from replay.engine.cards import UNKNOWN, Card, faces
from replay.engine.choices import Choice, Question, ask
from replay.engine.state import Memory, Side, State

if TYPE_CHECKING:
    from replay.engine.use import Use

Place = Literal["within", "top", "bottom"]
_label = attrgetter("label")


def shuffle(state: State, side: Side, cause: str = "") -> None:
    order = state.chooser.shuffle(state, side.seat, side.deck)
    side.ordered, side.top_known, side.bottom_known, side.shuffle_due = order is not None, 0, 0, ""
    if order is not None:
        side.deck = order
    if state.record:
        names = tuple([card.name for card in order]) if order and UNKNOWN not in order else ()
        state.record(e.Shuffled(side.seat, "deck", state.chooser.shuffle_method, names, cause=cause))


def finish_shuffling(state: State) -> None:
    """Shuffle each deck that an effect has searched or added to."""
    for side in state.sides:
        if side.shuffle_due:
            shuffle(state, side, side.shuffle_due)


def peek(state: State, side: Side, count: int) -> list[Card]:
    """The top cards of a deck, or as many as it has. They stay there."""
    if side.shuffle_due:
        shuffle(state, side, side.shuffle_due)
    deck = side.deck
    while not side.ordered and side.top_known < count and side.top_known < len(deck):
        start = side.top_known
        side.bottom_known = min(side.bottom_known, len(deck) - start)
        card = state.chooser.card(state, side.seat, "deck", deck[start : len(deck) - side.bottom_known] or deck[start:])
        deck.insert(start, deck.pop(deck.index(card, start)))
        side.top_known += 1
    return deck[:count]


def peek_under(state: State, side: Side, count: int) -> list[Card]:
    """The bottom cards of a deck."""
    deck = side.deck
    while not side.ordered and side.bottom_known < min(count, len(deck) - side.top_known):
        start, end = side.top_known, len(deck) - side.bottom_known
        card = state.chooser.card(state, side.seat, "deck", deck[start:end])
        deck.insert(end - 1, deck.pop(deck.index(card, start)))
        side.bottom_known += 1
    return deck[-count:]


def draw(
    state: State,
    side: Side,
    count: int,
    cause: str = "",
    reason: Literal["effect", "turn", "opening_hand", "mulligan_bonus"] = "effect",
) -> list[Card]:
    cards = peek(state, side, count) if count > 0 else []
    if cards:
        del side.deck[:count]
        side.top_known = max(side.top_known - count, 0)
        side.hand += cards
        if state.record:
            state.record(e.CardsDrawn(side.seat, len(cards), faces(cards, "owner"), reason, cause=cause))
    return cards


def take(side: Side, zone: Zone, card: Card, *, from_bottom: bool = False) -> None:
    """Take a card's first copy from a pile. Of the Prize cards, that is a face-down one if there is any."""
    pile = side.pile(zone)
    index = len(pile) - 1 - pile[::-1].index(card) if from_bottom else pile.index(card)
    del pile[index]
    if zone == "deck":
        side.top_known -= index < side.top_known
        side.bottom_known -= index > len(pile) - side.bottom_known
    elif zone == "prizes" and side.face_up.count(card) > pile.count(card):
        side.face_up = tuple(each for each in side.face_up if each is not card) + (card,) * pile.count(card)


def put(side: Side, zone: Zone, cards: Sequence[Card], seen: Seen = "both", place: Place = "within") -> None:
    pile = side.pile(zone)
    if place == "top" or (zone == "hand" and seen == "both"):
        pile[:0] = cards
    else:
        pile += cards
    if place == "top":
        side.top_known += len(cards)
    elif place == "bottom":
        side.bottom_known += len(cards)


def move(
    state: State,
    side: Side,
    source: Zone,
    target: Zone,
    cards: Sequence[Card],
    cause: str,
    seen: Seen = "both",
    place: Place = "within",
    *,
    from_bottom: bool = False,
) -> None:
    """Move cards from one of a player's piles to another. Those that go `within` the deck call for a shuffle."""
    if not cards:
        return
    for card in cards:
        take(side, source, card, from_bottom=from_bottom)
    put(side, target, cards, seen, place)
    if target == "deck" and place == "within":
        side.shuffle_due = cause
    if state.record:
        if source == "deck" and target == "hand":
            state.record(e.CardsDrawn(side.seat, len(cards), faces(cards, seen), "search", cause=cause))
        else:
            state.record(e.CardsMoved(side.seat, source, target, len(cards), faces(cards, seen), place, cause=cause))


def at_random(state: State, side: Side, zone: Zone, count: int) -> list[Card]:
    """So many cards of a face-down pile, which stay there."""
    left, cards = side.pile(zone).copy(), []
    if count >= len(left):
        return left
    for _ in range(count):
        cards.append(state.chooser.card(state, side.seat, zone, left))
        left.remove(cards[-1])
    return cards


def deal_prizes(state: State, side: Side, count: int, cause: str = "") -> None:
    cards = peek(state, side, count)
    for card in cards:
        take(side, "deck", card)
    side.prizes += cards
    if state.record:
        dealt = faces(cards, "nobody")
        if cause:
            state.record(e.CardsMoved(side.seat, "deck", "prizes", len(cards), dealt, cause=cause))
        else:
            state.record(e.PrizesDealt(side.seat, len(cards), dealt))


def take_prizes(state: State, side: Side, count: int, cause: str = "") -> list[Card]:
    """Take so many Prize cards, or all that are left."""
    if count <= 0:
        return []
    cards = side.prizes.copy() if count >= len(side.prizes) else []
    for card in cards:
        take(side, "prizes", card)
    while side.prizes and len(cards) < count:
        cards.append(_next_prize(state, side))
        take(side, "prizes", cards[-1])
    if cards:
        side.hand += cards
        side.prizes_taken += len(cards)
        state.note(Memory(state.turn, side.seat, "took_prizes", UNKNOWN, amount=len(cards)))
        state.unsettled = True
        if state.record:
            state.record(e.PrizesTaken(side.seat, len(cards), faces(cards, "owner"), cause=cause))
    return cards


def _next_prize(state: State, side: Side) -> Card:
    """A face-up Prize card, if the player chooses one, and otherwise whichever chance gives."""
    face_down = side.face_down_prizes()
    options = [Choice("move", card, source="prizes", target="hand", seat=side.seat) for card in side.face_up]
    chosen = ask(state, side.seat, "effect", [*options, None] if face_down else options)
    if not (chosen and chosen.card):
        return state.chooser.card(state, side.seat, "prizes", face_down)
    index = side.face_up.index(chosen.card)
    side.face_up = side.face_up[:index] + side.face_up[index + 1 :]
    return chosen.card


def pick(
    state: State,
    seat: int,
    question: Question,
    cards: Sequence[Card],
    least: int,
    most: int,
    choice_for: Callable[[Card], Choice],
    use: "Use | None" = None,
    goes_with: Callable[[Sequence[Card], Card], bool] | None = None,
    *,
    order_matters: bool = False,
) -> list[Card]:
    """Have a player pick among cards, one at a time. `goes_with` says whether a card may join those picked."""
    in_order = state.chooser.in_order and not order_matters
    if least >= len(cards) and in_order and not goes_with:
        return list(cards)
    left = sorted(cards, key=_label)  # The options must not give away a deck's order.
    picked: list[Card] = []
    while left and len(picked) < most:
        needed = least - len(picked)
        offered = left[: len(left) - needed + 1] if in_order and needed > 1 else left
        options: list[Choice | None] = [
            choice_for(card) for card in dict.fromkeys(offered) if not goes_with or goes_with(picked, card)
        ]
        if needed <= 0 or not options:
            options.append(None)
        chosen = ask(state, seat, question, options, use, picked)
        if chosen is None or chosen.card is None:
            break
        picked.append(chosen.card)
        index = left.index(chosen.card)
        del left[0 if in_order else index : index + 1]
    return picked
