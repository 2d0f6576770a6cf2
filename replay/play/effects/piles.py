"""Effects that move cards between hands, decks and discard piles."""

from typing import Literal

from replay.play.effects.base import BaseEffect, Several, Wanted, some, up_to
from replay.rules.errata import EnergyType


class Draw(BaseEffect, frozen=True, tag="draw"):
    count: Several = 1

    def text(self) -> str:
        return f"draw {some(self.count, 'card')}"


class Discard(BaseEffect, frozen=True, tag="discard"):
    count: Several | Literal["all"] = 1
    is_cost = True

    def text(self) -> str:
        return "discard your hand" if self.count == "all" else f"discard {some(self.count, 'card')} from your hand"


class Redraw(BaseEffect, frozen=True, tag="redraw"):
    count: Several
    both: bool = False

    def text(self) -> str:
        if self.both:
            return f"each player shuffles their hand into the deck and draws {self.count}"
        return f"shuffle your hand into the deck and draw {self.count}"


class Search(BaseEffect, frozen=True, tag="search"):
    what: Wanted
    count: Several = 1
    type: EnergyType | None = None

    def text(self) -> str:
        return f"search your deck for {up_to(self.count, self.what, self.type)} to take into your hand"


class Bench(BaseEffect, frozen=True, tag="bench"):
    count: Several = 1
    type: EnergyType | None = None

    def text(self) -> str:
        return f"search your deck for {up_to(self.count, 'basic', self.type)} to put onto your Bench"


class Recover(BaseEffect, frozen=True, tag="recover"):
    what: Wanted
    count: Several = 1
    type: EnergyType | None = None

    def text(self) -> str:
        return f"take {up_to(self.count, self.what, self.type)} from your discard pile into your hand"


class Mill(BaseEffect, frozen=True, tag="mill"):
    count: Several = 1

    def text(self) -> str:
        return f"discard {some(self.count, 'card')} from the top of your opponent's deck"
