"""How a log explains a hit: its sentences on Weakness and Resistance, and its breakdown."""

from collections.abc import Iterable
from typing import Any

from eventstore.events import DamageDealt
from eventstore.values import CardFacts, CardKind, DamageStage
from replay.live.write.page import Page

_BY_TYPE = ("weakness", "resistance")
# What a breakdown calls each kind of card.
_SOURCES: dict[CardKind | None, str] = {
    "tool": "Pokémon Tool",
    "item": "Item",
    "supporter": "Supporter",
    "stadium": "Stadium",
    "special_energy": "Energy",
}


class Explainer:
    """`attacker` is the name of the Pokémon that made a hit."""

    def __init__(self, page: Page, cards: Iterable[CardFacts]) -> None:
        self._page, self._cards = page, {card.name: card for card in cards}

    def sentences(self, hit: DamageDealt, attacker: str, about: dict[str, Any]) -> str:
        """What follows the line of a hit. `about` holds the slots of the Pokémon that took it."""
        text = ""
        for stage in hit.stages:
            if stage.stage in _BY_TYPE and stage.change:
                slots: dict[str, Any] = {stage.stage: abs(stage.change), "energy_type": self._type(stage, attacker)}
                text += " " + self._page.sentence(stage.stage, **about, **slots)
        return text

    def write_breakdown(self, hit: DamageDealt, attacker: str) -> None:
        """Live explains only damage that something changed."""
        changes = [(self._label(stage, attacker), stage.change) for stage in hit.stages if stage.change]
        if len(changes) > 1:
            self._page.sub("breakdown")
            for label, amount in [*changes, ("Total damage", hit.amount)]:
                self._page.bullet(f"{label}: {amount} damage")

    def _label(self, stage: DamageStage, attacker: str) -> str:
        if stage.stage == "base":
            return "Base damage"
        if stage.stage in _BY_TYPE:
            return f"{stage.stage.title()} to {self._type(stage, attacker)}"
        card = self._cards.get(stage.label)
        return f"({_SOURCES.get(card.kind if card else None, 'Ability')}) {stage.label or 'Effect'}"

    def _type(self, stage: DamageStage, attacker: str) -> str:
        """A log names the attacker's type where the engine names the amount."""
        if stage.label.isalpha():
            return stage.label
        card = self._cards.get(attacker)
        return card.types[0].title() if card and card.types else "Colorless"
