"""Effects that move cards between hands, decks and discard piles."""

from typing import Literal

from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import Face
from replay.boards.board import names
from replay.play.effects.base import BaseEffect, Several, Use, Wanted, repeat, some, up_to
from replay.play.game import face
from replay.rules.errata import EnergyType


class Draw(BaseEffect, frozen=True, tag="draw"):
    count: Several = 1

    def possible(self, use: Use) -> bool:
        return use.side.deck.count > 0

    def run(self, use: Use) -> None:
        use.game.draw(use.seat, self.count, cause=use.cause)

    def text(self) -> str:
        return f"draw {some(self.count, 'card')}"


class Discard(BaseEffect, frozen=True, tag="discard"):
    count: Several | Literal["all"] = 1
    is_cost = True

    def possible(self, use: Use) -> bool:
        return self.count == "all" or use.side.hand.count - use.in_hand >= self.count

    def run(self, use: Use) -> None:
        game, seat, hand = use.game, use.seat, names(use.side.hand.known)

        def discarded(cards: tuple[Face, ...]) -> e.CardsMoved:
            return e.CardsMoved(seat, "hand", "discard", len(cards), cards, cause=use.cause)

        if self.count != "all":
            game.pick(seat, "effect", hand, self.count, self.count, discarded)
        elif hand:
            game.record(discarded(tuple(map(face, hand))))

    def text(self) -> str:
        return "discard your hand" if self.count == "all" else f"discard {some(self.count, 'card')} from your hand"


class Redraw(BaseEffect, frozen=True, tag="redraw"):
    count: Several
    both: bool = False

    def possible(self, use: Use) -> bool:
        return self.both or use.side.deck.count + use.side.hand.count > use.in_hand

    def run(self, use: Use) -> None:
        game, seats = use.game, (use.seat, 1 - use.seat)[: 1 + self.both]
        for seat in seats:
            if hand := tuple(face(card.name, "owner") for card in game.board.sides[seat].hand.known):
                game.record(e.CardsMoved(seat, "hand", "deck", len(hand), hand, cause=use.cause))
            game.shuffle(seat, use.cause)
        for seat in seats:
            game.draw(seat, self.count, cause=use.cause)

    def text(self) -> str:
        if self.both:
            return f"each player shuffles their hand into the deck and draws {self.count}"
        return f"shuffle your hand into the deck and draw {self.count}"


class Search(BaseEffect, frozen=True, tag="search"):
    what: Wanted
    count: Several = 1
    type: EnergyType | None = None

    def possible(self, use: Use) -> bool:
        return use.side.deck.count > 0

    def run(self, use: Use) -> None:
        found, anything = use.matching(use.side.deck.known, self.what, self.type), self.what == "card" and not self.type
        use.game.pick(
            use.seat, "effect", found, 0, self.count,
            lambda cards: e.CardsDrawn(use.seat, len(cards), cards, "search", cause=use.cause),
            seen="owner" if anything else "both",
        )  # fmt: skip
        use.game.shuffle(use.seat, use.cause)

    def text(self) -> str:
        return f"search your deck for {up_to(self.count, self.what, self.type)} to take into your hand"


class Bench(BaseEffect, frozen=True, tag="bench"):
    count: Several = 1
    type: EnergyType | None = None

    def possible(self, use: Use) -> bool:
        anyone = e.PokemonPlayed(use.seat, 0, face(""), "bench", "deck", cause=use.cause)
        return use.side.deck.count > 0 and use.game.allows(anyone)

    def run(self, use: Use) -> None:
        repeat(self.count, lambda: self.possible(use) and self._bench_one(use))
        use.game.shuffle(use.seat, use.cause)

    def _bench_one(self, use: Use) -> bool:
        game, found = use.game, sorted(set(use.matching(use.side.deck.known, "basic", self.type)))
        options = [replace(game.entering(use.seat, game.cards[name]), source="deck", cause=use.cause) for name in found]
        return game.offer(use.seat, "effect", [*options, None])

    def text(self) -> str:
        return f"search your deck for {up_to(self.count, 'basic', self.type)} to put onto your Bench"


class Recover(BaseEffect, frozen=True, tag="recover"):
    what: Wanted
    count: Several = 1
    type: EnergyType | None = None

    def possible(self, use: Use) -> bool:
        return bool(use.matching(use.side.discard.known, self.what, self.type))

    def run(self, use: Use) -> None:
        use.game.pick(
            use.seat, "effect", use.matching(use.side.discard.known, self.what, self.type), 1, self.count,
            lambda cards: e.CardsMoved(use.seat, "discard", "hand", len(cards), cards, cause=use.cause),
        )  # fmt: skip

    def text(self) -> str:
        return f"take {up_to(self.count, self.what, self.type)} from your discard pile into your hand"


class Mill(BaseEffect, frozen=True, tag="mill"):
    count: Several = 1

    def possible(self, use: Use) -> bool:
        return use.game.board.sides[1 - use.seat].deck.count > 0

    def run(self, use: Use) -> None:
        if cards := use.game.top(1 - use.seat, self.count, "both"):
            use.game.record(e.CardsMoved(1 - use.seat, "deck", "discard", len(cards), cards, cause=use.cause))

    def text(self) -> str:
        return f"discard {some(self.count, 'card')} from the top of your opponent's deck"
