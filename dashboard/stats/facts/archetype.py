"""A deck's name, inferred from the Pokémon that it used."""

from collections import defaultdict

from dashboard.stats.facts.hands import Hands
from dashboard.stats.facts.tally import Scene, Tally, Watchers
from eventstore import events as e
from replay import Board
from replay.cards.names import prize_value

UNKNOWN_DECK = "Unknown deck"

# What each thing counts towards an evolution line's claim to name the deck.
_PLAYED, _EVOLVED, _ATTACK, _DAMAGE, _ENERGY, _RULE_BOX = 1.0, 1.5, 0.5, 1 / 80, 0.5, 1.0


class Archetype(Tally):
    """Names a deck after the evolution line that it put most into, and that line after its strongest member."""

    def __init__(self, scene: Scene, hands: Hands) -> None:
        super().__init__(scene)
        self._hands = hands
        self._scores: tuple[dict[str, float], dict[str, float]] = ({}, {})
        self._heights: tuple[dict[str, int], dict[str, int]] = ({}, {})
        self._parents: tuple[dict[str, str], dict[str, str]] = ({}, {})

    def watchers(self) -> Watchers:
        return {
            e.PokemonPlayed: lambda board, event: self._add(event.seat, event.card.name, _PLAYED),
            e.Evolved: self._evolve,
            e.CardAttached: lambda board, event: self._credit(board, event.seat, event.pokemon, _ENERGY),
            e.AttackUsed: lambda board, event: self._credit(board, event.seat, event.pokemon, _ATTACK),
            e.DamageDealt: lambda board, hit: self._credit(board, 1 - hit.seat, hit.attacker, hit.amount * _DAMAGE),
            e.KnockedOut: self._knock_out,
        }

    def _add(self, seat: int, name: str, score: float) -> None:
        scores, identity = self._scores[seat], self.scene.names[name]
        scores[identity] = scores.get(identity, 0) + score

    def _credit(self, board: Board, seat: int, pokemon: int | None, score: float) -> None:
        if found := board.sides[seat].find(pokemon):
            self._add(seat, found.name, score)

    def _evolve(self, board: Board, event: e.Evolved) -> None:
        if pokemon := board.sides[event.seat].find(event.pokemon):
            names, basic = self.scene.names, (pokemon.under[0] if pokemon.under else pokemon.card)
            self._parents[event.seat][names[event.card.name]] = names[basic.name]
            facts = self.scene.facts.get(event.card.name)
            skipped_to = 2 if facts and facts.kind == "stage2" else 0
            self._heights[event.seat][names[event.card.name]] = max(len(pokemon.under) + 1, skipped_to)
            self._add(event.seat, event.card.name, _EVOLVED)

    def _knock_out(self, board: Board, event: e.KnockedOut) -> None:
        if not self.scene.has_board and event.by and event.how in (None, "attack"):
            self._add(1 - event.seat, event.by, _ATTACK)

    def finish(self) -> None:
        for seat, side in enumerate(self.scene.sides):
            if not side.deck:
                side.deck, side.deck_inferred = self._name(seat), True
            self.scene.sides[1 - seat].opponent_deck = side.deck

    def _name(self, seat: int) -> str:
        scores, basics = self._scores[seat], self._parents[seat]
        lines: dict[str, float] = defaultdict(float)
        for name, score in scores.items():
            lines[basics.get(name, name)] += score + _RULE_BOX * (prize_value(name) > 1)
        if not lines:
            return UNKNOWN_DECK
        line = max(sorted(lines), key=lines.__getitem__)
        members = sorted(name for name in scores if basics.get(name, name) == line)
        stages = self._stages(seat, members)
        return max(sorted(stages), key=lambda name: (stages[name] + (prize_value(name) > 1), scores.get(name, 0)))

    def _stages(self, seat: int, members: list[str]) -> dict[str, int]:
        """How evolved each Pokémon of a line is, with those that were only seen in the hand, as in a short match."""
        stages = {name: self._heights[seat].get(name, 0) for name in members}
        held = [card for card in self.scene.header.cards if self._hands.has(seat, self.scene.names[card.name])]
        for _ in range(2):
            for card in held:
                if card.evolves_from in stages:
                    stages.setdefault(self.scene.names[card.name], stages[card.evolves_from] + 1)
        return stages
