"""The vocabulary of card files in TOML. An effect is data that describes itself, and `translation` makes it a script.

Start at `base.BaseEffect`. Real cards are written in the richer language of `replay.scripts`.
"""

from collections.abc import Iterator, Sequence

from replay.play.effects.base import BaseEffect
from replay.play.effects.health import Afflict, Boost, Counters, Cure, Heal, MoveCounters, Strike
from replay.play.effects.piles import Bench, Discard, Draw, Mill, Recover, Redraw, Search
from replay.play.effects.team import Attach, DiscardEnergy, MoveEnergy, SkipStage, Switch
from replay.released.effects import Use, run_all, usable

__all__ = [
    "Afflict", "Attach", "Bench", "Boost", "Counters", "Cure", "Discard", "DiscardEnergy", "Draw", "Effect", "Flip",
    "Heal", "Mill", "MoveCounters", "MoveEnergy", "Recover", "Redraw", "Search", "SkipStage", "Strike", "Switch",
    "Use", "describe", "flattened", "run_all", "usable",
]  # fmt: skip


class Flip(BaseEffect, frozen=True, tag="flip"):
    heads: "tuple[Effect, ...]" = ()
    tails: "tuple[Effect, ...]" = ()

    def text(self) -> str:
        sides = (("heads", self.heads), ("tails", self.tails))
        outcomes = (f"on {side}, {' and '.join(each.text() for each in effects)}" for side, effects in sides if effects)
        return f"flip a coin: {'; '.join(outcomes)}"


Effect = (
    Draw | Discard | Redraw | Search | Bench | Recover | Mill
    | Attach | DiscardEnergy | MoveEnergy | Switch | SkipStage
    | Strike | Counters | MoveCounters | Heal | Afflict | Cure | Boost | Flip
)  # fmt: skip


def flattened(effects: Sequence[Effect]) -> Iterator[Effect]:
    """Every effect, with those that wait on a coin."""
    for effect in effects:
        yield effect
        if isinstance(effect, Flip):
            yield from flattened(effect.heads + effect.tails)


def describe(*clauses: str) -> str:
    return " ".join(f"{clause[0].upper()}{clause[1:]}." for clause in clauses if clause)
