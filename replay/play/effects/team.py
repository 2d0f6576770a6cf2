"""Effects on Pokémon's cards and places: Energy, switching and evolving."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import Face
from replay.boards.board import names
from replay.play.effects.base import BaseEffect, Several, Target, Use, repeat, some, up_to, whom
from replay.play.game import face
from replay.rules.errata import EnergyType


class Attach(BaseEffect, frozen=True, tag="attach"):
    source: Literal["hand", "deck", "discard"]
    to: Literal["self", "your_active", "your_bench", "your_pokemon"] = "your_pokemon"
    count: Several = 1
    type: EnergyType | None = None

    def possible(self, use: Use) -> bool:
        found = use.side.deck.count if self.source == "deck" else self._found(use)
        return bool(found and use.reach(self.to))

    def _found(self, use: Use) -> list[str]:
        return use.matching(use.side.pile(self.source).known, "basic_energy", self.type)

    def _options(self, use: Use) -> list[e.CardAttached]:
        return [
            e.CardAttached(use.seat, pokemon.id, face(name), self.source, cause=use.cause)
            for name in sorted(set(self._found(use)))
            for pokemon in use.reach(self.to)
        ]

    def run(self, use: Use) -> None:
        if use.settle(self._options(use)):
            repeat(self.count - 1, lambda: use.game.offer(use.seat, "effect", [*self._options(use), None]))
        if self.source == "deck":
            use.game.shuffle(use.seat, use.cause)

    def text(self) -> str:
        pile = "discard pile" if self.source == "discard" else self.source
        return f"attach {up_to(self.count, 'basic_energy', self.type)} from your {pile} to {whom(self.to)}"


class DiscardEnergy(BaseEffect, frozen=True, tag="discard_energy"):
    on: Target = "self"
    count: Several = 1

    @property
    def is_cost(self) -> bool:  # type: ignore[override]
        return not self.on.startswith("opponent")

    def possible(self, use: Use) -> bool:
        held = sum(len(self._energy(use, pokemon.attached)) for pokemon in use.reach(self.on))
        return held >= (self.count if self.is_cost else 1)

    def _energy(self, use: Use, attached: list[Face]) -> list[str]:
        return [card.name for card in attached if use.game.cards[card.name].provides]

    def _options(self, use: Use) -> list[e.CardsDetached]:
        return [
            e.CardsDetached(use.owner(self.on), pokemon.id, (face(name),), cause=use.cause)
            for pokemon in use.reach(self.on)
            for name in dict.fromkeys(self._energy(use, pokemon.attached))
        ]

    def run(self, use: Use) -> None:
        repeat(self.count, lambda: use.settle(self._options(use)))

    def text(self) -> str:
        return f"discard {some(self.count, 'Energy card')} from {whom(self.on)}"


class MoveEnergy(BaseEffect, frozen=True, tag="move_energy"):
    def _options(self, use: Use) -> Iterator[e.AttachmentMoved]:
        team = use.side.in_play
        for giver in team:
            for name in dict.fromkeys(use.matching(giver.attached, "basic_energy")):
                for taker in team:
                    if taker is not giver:
                        yield e.AttachmentMoved(use.seat, giver.id, taker.id, face(name), cause=use.cause)

    def possible(self, use: Use) -> bool:
        return any(self._options(use))

    def run(self, use: Use) -> None:
        use.settle(list(self._options(use)))

    def text(self) -> str:
        return "move a Basic Energy card between two of your Pokémon"


class Switch(BaseEffect, frozen=True, tag="switch"):
    to: Literal["your_bench", "opponent_bench"] = "your_bench"

    def possible(self, use: Use) -> bool:
        return bool(use.reach(self.to))

    def run(self, use: Use) -> None:
        seat = use.owner(self.to)
        if active := use.game.board.sides[seat].active:
            use.settle([e.Switched(seat, each.id, active.conditions, cause=use.cause) for each in use.reach(self.to)])

    def text(self) -> str:
        return f"switch {whom(self.to)} into the Active Spot"


class SkipStage(BaseEffect, frozen=True, tag="skip_stage"):
    def _options(self, use: Use) -> Iterator[e.Evolved]:
        game = use.game
        for name in dict.fromkeys(names(use.side.hand.known)):
            card = game.cards[name]
            if card.kind == "stage2" and (skipped := game.cards.get(card.evolves_from)):
                for pokemon in use.side.in_play:
                    if pokemon.name == skipped.evolves_from:
                        evolved = game.evolving(use.seat, pokemon, card)
                        if game.allows_but_for(evolved, "evolution-line"):
                            yield replace(evolved, cause=use.cause)

    def possible(self, use: Use) -> bool:
        return any(self._options(use))

    def run(self, use: Use) -> None:
        use.settle(list(self._options(use)))

    def text(self) -> str:
        return "evolve a Basic Pokémon that is ready to evolve straight into a Stage 2 from your hand"
