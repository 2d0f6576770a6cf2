"""Actions on hands, decks and the other piles. A deck that is searched or added to is shuffled when the text ends."""

from collections.abc import Sequence
from typing import Literal

from eventstore import events as e
from eventstore.values import Seen, Zone
from replay.engine import piles
from replay.engine.cards import Card, faces
from replay.engine.choices import Choice
from replay.engine.modifiers import on_player
from replay.engine.settling import take_prizes
from replay.engine.state import Side
from replay.engine.triggers import answer_from_pile
from replay.engine.use import Use
from replay.scripts.language.control import Action, grouped
from replay.scripts.language.english import OWNERS, whose
from replay.scripts.language.filters import THIS, Filter
from replay.scripts.language.selectors import ALL, DECK, HAND, Amount, Pile, bounds
from replay.scripts.language.values import Number, counted, number, rate, said

# A pile of the cards' owner. `deck` shuffles them in; `top` and `bottom` are of the deck.
Target = Literal["hand", "discard", "lost_zone", "prizes", "deck", "top", "bottom"]
_TARGET_WORDS: dict[Target, tuple[str, str]] = {
    "hand": ("put", "into {} hand"),
    "discard": ("discard", ""),
    "lost_zone": ("put", "into the Lost Zone"),
    "prizes": ("put", "among {} Prize cards, face down"),
    "deck": ("shuffle", "into {} deck"),
    "top": ("put", "on top of {} deck"),
    "bottom": ("put", "on the bottom of {} deck"),
}


def sending(what: str, target: Target, owner: str) -> str:
    """The words for putting cards somewhere, such as "shuffle it into your deck"."""
    verb, where = _TARGET_WORDS[target]
    return f"{verb} {what} {where.format(owner)}".rstrip(", ")


def zone_and_place(target: Target) -> tuple[Zone, piles.Place]:
    return ("deck", target) if target == "top" or target == "bottom" else (target, "within")


def note_taken(use: Use, source: Pile, cards: Sequence[Card]) -> None:
    """Keep track of cards that are about to leave a pile, and of a deck that was searched for them."""
    if source.zone == "deck":
        source.where(use)[0].shuffle_due = use.cause
    elif source.zone == "looked" or source.zone == "those":
        left = list(source.unfiltered(use))
        for card in cards:
            left.remove(card)
        setattr(use, source.zone, left)


def _keeps_deck(use: Use, side: Side) -> bool:
    guards = on_player(use.state, "keeps_deck", side.seat) if side.seat != use.owner else ()
    return any(use.kind in modifier.names for modifier, _ in guards)


def _moved(use: Use, side: Side, zone: Zone, cards: Sequence[Card]) -> None:
    use.those, use.those_in, use.done = cards, (side.seat, zone), len(cards)


class Draw(Action, frozen=True):
    count: Number = 1

    def possible(self, use: Use) -> bool:
        return bool(use.side.deck) and number(self.count, use) > 0

    def run(self, use: Use) -> None:
        _moved(use, use.side, "hand", piles.draw(use.state, use.side, number(self.count, use), use.cause))

    def text(self) -> str:
        return f"draw {counted(self.count, 'card')}"


class DrawUntil(Action, frozen=True):
    """after: How many cards a cost will have taken from the hand by then, to tell whether it would draw any."""

    size: Number
    after: int = 0

    def possible(self, use: Use) -> bool:
        return bool(use.side.deck) and len(HAND.unfiltered(use)) - self.after < number(self.size, use)

    def run(self, use: Use) -> None:
        Draw(number(self.size, use) - len(use.side.hand)).run(use)

    def text(self) -> str:
        return f"draw until your hand has {counted(self.size, 'card')}"


class Move(Action, frozen=True):
    """Move cards from a pile to another of their owner's. You pick them, even from the opponent's hand.

    different: No two of them may share a type, or a name.
    at_random: Chance picks them. With `ALL`, it is their order that is random.
    """

    cards: Pile
    amount: Amount = 1
    to: Target = "hand"
    different: Literal["types", "names"] | None = None
    at_random: bool = False

    def _movable(self, use: Use) -> Sequence[Card]:
        cards = self.cards.cards(use)
        if not cards or self.cards.zone == "hand":
            return cards
        side, zone = self.cards.where(use)
        if zone == "prizes" and side.face_up and self.amount != ALL:
            return [card for card in side.face_down_prizes() if card in cards]
        if zone == "discard" and self.to in ("hand", "deck", "top", "bottom"):
            cards = [card for card in cards if "stays_discarded" not in card.exempt]
            returns_itself = self.cards.only == THIS and use.card in use.spent  # It never reaches the pile.
            taking = self.to == "hand" and use.kind != "attack" and use.owner == side.seat and not returns_itself
            if taking and on_player(use.state, "stays_in_discard", side.seat):
                return ()
        if zone == "deck" and self.to == "discard" and _keeps_deck(use, side):
            return ()
        return cards

    def possible(self, use: Use) -> bool:
        return self.cards.may_hold_any(use) if self.cards.is_hidden else bool(self._movable(use))

    def payable(self, use: Use) -> bool:
        return self.amount == ALL or len(self._movable(use)) >= max(bounds(self.amount, use)[0], 1)

    def run(self, use: Use) -> None:
        state, source, (side, zone) = use.state, self.cards, self.cards.where(use)
        if source.zone == "hand" and source.theirs and not self.at_random and state.record and side.hand:
            state.record(e.CardsRevealed(side.seat, faces(side.hand), cause=use.cause))
        cards = self._picked(use, side, zone)
        target, place = zone_and_place(self.to)
        note_taken(use, source, cards)
        if source.zone == "deck" and target == "deck":  # The rest is shuffled before these go back.
            piles.shuffle(state, side, use.cause)
        elif self.to == "deck" and self.amount == ALL and not source.only:  # An empty hand, too, is shuffled in.
            side.shuffle_due = use.cause
        under = source.zone == "looked" and use.looked_under
        seen = "nobody" if zone == target == "deck" and side.seat != use.seat else self._seen(zone)
        piles.move(state, side, zone, target, cards, use.cause, seen, place, from_bottom=under)
        _moved(use, side, target, cards)

    def _picked(self, use: Use, side: Side, zone: Zone) -> Sequence[Card]:
        state, cards = use.state, self._movable(use)
        if self.amount == ALL:
            return (state.chooser.shuffle(state, side.seat, cards) or cards) if self.at_random and cards else cards
        least, most = bounds(self.amount, use, hidden=self.cards.may_fail)
        if self.at_random:
            return piles.at_random(state, side, zone, most)

        def choice_for(card: Card) -> Choice:
            return Choice("move", card, source=zone, target=self.to, seat=side.seat)

        differs = self._differs if self.different else None
        ordered = self.to in ("top", "bottom")
        return piles.pick(
            state, use.seat, "effect", cards, least, most, choice_for, use, differs, order_matters=ordered
        )

    def _differs(self, picked: Sequence[Card], card: Card) -> bool:
        if self.different == "names":
            return all(card.name != other.name for other in picked)
        return all(card.types != other.types for other in picked)

    def _seen(self, zone: Zone) -> Seen:
        """Cards are shown where the opponent must be able to check their kind, or can see either pile."""
        shown = self.cards.only or self.cards.theirs or {zone, self.to} & {"discard", "lost_zone"}
        return "both" if shown else "nobody" if self.at_random and zone != "hand" else "owner"

    def text(self) -> str:
        verb, where = _TARGET_WORDS[self.to]
        words = self.cards.taking(verb, self.amount, where.format(self.cards.owner_text()))
        if self.at_random:
            return words + (", in random order" if self.amount == ALL else ", picked at random")
        looking = "look at your opponent's hand and " * (self.cards.zone == "hand" and self.cards.theirs)
        return looking + words + (f", all of different {self.different}" if self.different else "")


def Search(only: Filter | None = None, amount: Amount = 1) -> Move:
    """From your deck to your hand."""
    return Move(DECK[only] if only else DECK, amount)


def Discard(cards: Pile = HAND, amount: Amount = 1) -> Move:
    return Move(cards, amount, "discard")


SHUFFLE_HAND_IN = Move(HAND, ALL, "deck")
HAND_TO_BOTTOM = Move(HAND, ALL, "bottom", at_random=True)


class Mill(Action, frozen=True):
    """Move the top cards of a deck, unseen until they have moved. They are then `THOSE`."""

    count: Number = 1
    theirs: bool = False
    to: Literal["discard", "lost_zone", "prizes"] = "discard"

    def possible(self, use: Use) -> bool:
        return bool(use.state.sides[use.seat ^ self.theirs].deck)

    def run(self, use: Use) -> None:
        side, count = use.state.sides[use.seat ^ self.theirs], number(self.count, use)
        if self.to == "discard" and _keeps_deck(use, side):
            count = 0
        cards = piles.peek(use.state, side, count) if count > 0 else []
        piles.move(use.state, side, "deck", self.to, cards, use.cause, "nobody" if self.to == "prizes" else "both")
        _moved(use, side, self.to, cards)
        if self.to == "discard" and side.seat != use.owner == use.state.seat and use.kind not in ("stadium", "tool"):
            for card in cards:
                answer_from_pile(use.state, side.seat, card, "milled")

    def text(self) -> str:
        count, each = rate(self.count)
        cards = "card" if count == 1 else f"{said(count)} cards"
        return sending(f"the top {cards} of {whose(self.theirs)} deck", self.to, whose(self.theirs)) + each


class Look(Action, frozen=True):
    """Look at the top cards of a deck, which `do` calls `LOOKED`, and then put the rest somewhere.

    rest: `deck` shuffles the deck, `bottom` puts them under it in random order, and `top` leaves them as they were.
    """

    count: Number
    do: Action | None = None
    rest: Target = "deck"
    theirs: bool = False
    from_bottom: bool = False

    def possible(self, use: Use) -> bool:
        looking, side = use.copy(), use.state.sides[use.seat ^ self.theirs]
        looking.looked, looking.looked_seat = side.deck, side.seat  # Only its size is asked.
        return bool(side.deck) and (not self.do or self.rest not in ("deck", "bottom") or self.do.possible(looking))

    def run(self, use: Use) -> None:
        state, side = use.state, use.state.sides[use.seat ^ self.theirs]
        peek = piles.peek_under if self.from_bottom else piles.peek
        use.looked, use.looked_seat, use.done = peek(state, side, number(self.count, use)), side.seat, 0
        use.looked_under = self.from_bottom
        if self.do:
            self.do.run(use)
        rest, use.looked = use.looked, ()
        if self.rest == "deck":
            side.shuffle_due = use.cause
        elif self.rest != "top":
            target, place = zone_and_place(self.rest)
            if place == "bottom" and len(rest) > 1:
                rest = state.chooser.shuffle(state, side.seat, rest) or rest
            seen: Seen = "both" if target in ("discard", "lost_zone") else "owner"
            piles.move(state, side, "deck", target, rest, use.cause, seen, place, from_bottom=self.from_bottom)

    def text(self) -> str:
        owner, end = whose(self.theirs), "bottom" if self.from_bottom else "top"
        looking = f"look at the {end} {'card' if self.count == 1 else f'{said(self.count)} cards'} of {owner} deck"
        doing = f", {self.do.text() if self.rest == 'top' else grouped(self.do)}" if self.do else ""
        doing = doing.replace(OWNERS, owner).replace(
            "1 of those cards", "it" if self.count == 1 else "1 of those cards"
        )
        if self.rest == "top":
            return looking + doing.replace(",", ", and", 1)
        rest = sending("the rest" if self.do else "them", self.rest, owner)
        return f"{looking}{doing}, and {rest}{', in random order' * (self.rest == 'bottom' and self.count != 2)}"


class Reveal(Action, frozen=True):
    """Show cards, which stay where they are, and are then `THOSE`. By default, all of them."""

    cards: Pile
    amount: Amount = ALL

    def possible(self, use: Use) -> bool:
        return self.cards.may_hold_any(use)

    def payable(self, use: Use) -> bool:
        return self.amount == ALL or len(self.cards.cards(use)) >= bounds(self.amount, use)[0]

    def run(self, use: Use) -> None:
        (side, zone), cards = self.cards.where(use), self.cards.cards(use)
        if self.amount != ALL:
            least, most = bounds(self.amount, use, hidden=self.cards.may_fail)
            cards = piles.pick(
                use.state, use.seat, "effect", cards, least, most,
                lambda card: Choice("move", card, source=zone, target=zone, seat=side.seat), use,
            )  # fmt: skip
        if use.state.record and cards:
            use.state.record(e.CardsRevealed(side.seat, faces(cards), cause=use.cause))
        _moved(use, side, zone, cards)

    def text(self) -> str:
        return self.cards.taking("reveal", self.amount)


class Shuffle(Action, frozen=True):
    """Shuffle your deck now. A search needs none."""

    def possible(self, use: Use) -> bool:
        return use.kind == "attack"  # No Trainer card or Ability is used only to shuffle.

    def run(self, use: Use) -> None:
        piles.shuffle(use.state, use.side, use.cause)

    def text(self) -> str:
        return "shuffle your deck"


class TakePrizes(Action, frozen=True):
    """With no Knock Out. For more with one, see `MorePrizes`."""

    count: Number = 1

    def run(self, use: Use) -> None:
        use.done = take_prizes(use.state, use.seat, number(self.count, use), use.cause)

    def text(self) -> str:
        return f"take {counted(self.count, 'Prize card')}"
