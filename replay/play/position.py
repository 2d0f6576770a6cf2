"""What the cards on a board come to: HP, Retreat Cost, Energy and damage. The engine and the bots both ask here."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from eventstore.values import Face
from replay.boards.board import Board, Pokemon
from replay.rules import Calculation, Ruleset, calculate, printed_against

if TYPE_CHECKING:
    from replay.play.cards import Card, Passive

_HP_MIN = 10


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
        units: list[str] = []
        for face in pokemon.attached:
            units += self.cards[face.name].provides
        return units

    def passives(self, card: "Card", attached: Sequence[Face]) -> "tuple[tuple[str, Passive], ...]":
        """What is at work on a Pokémon, each with the name of its Ability or card."""
        found, stadium = card.passive_abilities, self.board.stadium
        for face in (*attached, stadium.card) if stadium else attached:
            passive = self.cards[face.name].passive
            if passive and passive.reaches(card):
                found += ((face.name, passive),)
        return found

    def max_hp(self, card: "Card", attached: Sequence[Face] = ()) -> int:
        hp = card.hp
        for _, passive in self.passives(card, attached):
            hp += passive.hp
        return max(hp, _HP_MIN)

    def retreat_cost(self, pokemon: Pokemon) -> int:
        card = self.cards[pokemon.card.name]
        cost = card.retreat
        for _, passive in self.passives(card, pokemon.attached):
            cost += passive.retreat
        return max(cost, 0)

    def damage(self, attacker: Pokemon, target: Pokemon, base: int, *, bench: bool = False) -> Calculation:
        """What an attack of this base damage does to an opposing Pokémon."""
        attacking, defending = self.cards[attacker.card.name], self.cards[target.card.name]
        on_attacker: list[tuple[int, str]] = []
        on_defender: list[tuple[int, str]] = []
        for name, passive in self.passives(attacking, attacker.attached):
            if passive.deals:
                on_attacker.append((passive.deals, name))
        on_attacker += self.boosts
        for name, passive in self.passives(defending, target.attached):
            if passive.opponent_deals:
                on_attacker.append((passive.opponent_deals, name))
            if passive.takes:
                on_defender.append((passive.takes, name))
        return calculate(
            self.ruleset,
            base,
            attacker=() if bench else on_attacker,
            weakness=printed_against(attacking.types, defending.facts.weaknesses or ()),
            resistance=printed_against(attacking.types, defending.facts.resistances or ()),
            defender=on_defender,
            bench=bench,
        )
