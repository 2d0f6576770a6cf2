"""Effects on Pokémon's cards and places: Energy, switching and evolving."""

from typing import Literal

from replay.play.effects.base import BaseEffect, Several, Target, some, up_to, whom
from replay.rules.errata import EnergyType


class Attach(BaseEffect, frozen=True, tag="attach"):
    source: Literal["hand", "deck", "discard"]
    to: Literal["self", "your_active", "your_bench", "your_pokemon"] = "your_pokemon"
    count: Several = 1
    type: EnergyType | None = None

    def text(self) -> str:
        pile = "discard pile" if self.source == "discard" else self.source
        return f"attach {up_to(self.count, 'basic_energy', self.type)} from your {pile} to {whom(self.to)}"


class DiscardEnergy(BaseEffect, frozen=True, tag="discard_energy"):
    on: Target = "self"
    count: Several = 1

    @property
    def is_cost(self) -> bool:  # type: ignore[override]
        return not self.on.startswith("opponent")

    def text(self) -> str:
        return f"discard {some(self.count, 'Energy card')} from {whom(self.on)}"


class MoveEnergy(BaseEffect, frozen=True, tag="move_energy"):
    def text(self) -> str:
        return "move a Basic Energy card between two of your Pokémon"


class Switch(BaseEffect, frozen=True, tag="switch"):
    to: Literal["your_bench", "opponent_bench"] = "your_bench"

    def text(self) -> str:
        return f"switch {whom(self.to)} into the Active Spot"


class SkipStage(BaseEffect, frozen=True, tag="skip_stage"):
    def text(self) -> str:
        return "evolve a Basic Pokémon that is ready to evolve straight into a Stage 2 from your hand"
