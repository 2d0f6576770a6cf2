"""What the cards on a board come to: HP, Retreat Cost, Energy and damage. The engine and the bots both ask here."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from eventstore.values import Face
from replay.board import Board, Pokemon
from replay.rules import Calculation, Ruleset, calculate, printed_against

if TYPE_CHECKING:
    from replay.play.cards import Card, Passive


class Position:
    """A board, with its rules and its cards by name. `boosts` raise the damage of this turn's attack."""

    __slots__ = ("board", "boosts", "cards", "ruleset")

    def __init__(
        self, board: Board, cards: "Mapping[str, Card]", ruleset: Ruleset, boosts: tuple[tuple[int, str], ...] = ()
    ) -> None:
        self.board, self.cards, self.ruleset, self.boosts = board, cards, ruleset, boosts

    def card(self, pokemon: Pokemon) -> "Card":
        return self.cards[pokemon.card.name]

    def energy(self, pokemon: Pokemon) -> list[str]:
        """The type of each unit of Energy on a Pokémon."""
        return [unit for face in pokemon.attached for unit in self.cards[face.name].provides]

    def passives(self, card: "Card", attached: Sequence[Face]) -> "list[tuple[str, Passive]]":
        """What is at work on a Pokémon, each with the name of its Ability or card."""
        found = list(card.passive_abilities)
        stadium = self.board.stadium
        for face in (*attached, stadium.card) if stadium else attached:
            passive = self.cards[face.name].passive
            if passive and passive.reaches(card):
                found.append((face.name, passive))
        return found

    def max_hp(self, card: "Card", attached: Sequence[Face] = ()) -> int:
        hp = card.hp
        for _, passive in self.passives(card, attached):
            hp += passive.hp
        return max(hp, 10)

    def retreat_cost(self, pokemon: Pokemon) -> int:
        card = self.card(pokemon)
        cost = card.retreat
        for _, passive in self.passives(card, pokemon.attached):
            cost += passive.retreat
        return max(cost, 0)

    def damage(self, attacker: Pokemon, target: Pokemon, base: int, *, bench: bool = False) -> Calculation:
        """What an attack of this base damage does to an opposing Pokémon."""
        attacking, defending = self.card(attacker), self.card(target)
        guards = self.passives(defending, target.attached)
        on_attacker: list[tuple[int, str]] = []
        if not bench:
            on_attacker += [
                (each.deals, name) for name, each in self.passives(attacking, attacker.attached) if each.deals
            ]
            on_attacker += self.boosts
            on_attacker += [(each.opponent_deals, name) for name, each in guards if each.opponent_deals]
        return calculate(
            self.ruleset,
            base,
            attacker=on_attacker,
            weakness=printed_against(attacking.types, defending.facts.weaknesses or ()),
            resistance=printed_against(attacking.types, defending.facts.resistances or ()),
            defender=[(each.takes, name) for name, each in guards if each.takes],
            bench=bench,
        )
