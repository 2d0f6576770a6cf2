"""The name that earlier releases gave a deck. It is never shown unasked, but filters and merges by it still work."""

from collections import Counter, defaultdict
from itertools import islice

from dashboard.stats.facts.archetype import UNKNOWN_DECK
from dashboard.stats.facts.hands import Hands
from dashboard.stats.facts.tally import Scene, Tally, Watchers
from eventstore import events as e
from replay import Board
from replay.cards.names import prize_value

STAGE_JOINER = " > "

# What each thing counts towards an evolution line's claim to name the deck.
_PLAYED, _EVOLVED, _ATTACK, _DAMAGE, _ENERGY, _RULE_BOX = 1.0, 1.5, 0.5, 1 / 80, 0.5, 1.0
# A second line shares the name if its Stage 2 was seen, or if it has a Stage 1 and did this much damage.
_PARTNER_DAMAGE_MIN = 200


class FormerName(Tally):
    """Names a deck after the one or two evolution lines that it put most into, each by its strongest member."""

    def __init__(self, scene: Scene, hands: Hands) -> None:
        super().__init__(scene)
        self._hands = hands
        self._scores: tuple[dict[str, float], dict[str, float]] = ({}, {})
        self._damage = (Counter[str](), Counter[str]())
        self._shown = (set[str](), set[str]())
        self._paths: tuple[dict[str, list[str]], dict[str, list[str]]] = ({}, {})
        self._parents: tuple[dict[str, str], dict[str, str]] = ({}, {})

    def watchers(self) -> Watchers:
        if all(side.deck for side in self.scene.sides):
            return {}
        return {
            e.PokemonPlayed: lambda board, event: self._add(event.seat, event.card.name, _PLAYED),
            e.Evolved: self._evolve,
            e.CardAttached: lambda board, event: self._credit(board, event.seat, event.pokemon, _ENERGY),
            e.AttackUsed: lambda board, event: self._credit(board, event.seat, event.pokemon, _ATTACK),
            e.DamageDealt: self._hit,
            e.CardsMoved: self._show,
            e.CardsRevealed: self._show,
            e.MulliganTaken: self._show,
            e.KnockedOut: self._knock_out,
        }

    def _add(self, seat: int, name: str, score: float) -> None:
        scores, identity = self._scores[seat], self.scene.names[name]
        scores[identity] = scores.get(identity, 0) + score

    def _credit(self, board: Board, seat: int, pokemon: int | None, score: float) -> None:
        if found := board.sides[seat].find(pokemon):
            self._add(seat, found.name, score)

    def _hit(self, board: Board, hit: e.DamageDealt) -> None:
        if attacker := board.sides[1 - hit.seat].find(hit.attacker):
            self._add(1 - hit.seat, attacker.name, hit.amount * _DAMAGE)
            self._damage[1 - hit.seat][self.scene.names[attacker.name]] += hit.amount

    def _show(self, board: Board, event: e.CardsMoved | e.CardsRevealed | e.MulliganTaken) -> None:
        self._shown[event.seat].update(self.scene.names[card.name] for card in event.cards)

    def _evolve(self, board: Board, event: e.Evolved) -> None:
        if pokemon := board.sides[event.seat].find(event.pokemon):
            name, facts = self.scene.names[event.card.name], self.scene.facts.get(event.card.name)
            path = [self.scene.names[card.name] for card in (*pokemon.under, pokemon.card)]
            if facts and facts.kind == "stage2" and facts.evolves_from and len(path) == 1:  # by Rare Candy
                path.append(facts.evolves_from)
            self._parents[event.seat][name] = path[0]
            self._paths[event.seat][name] = max([*path, name], self._paths[event.seat].get(name, []), key=len)
            self._add(event.seat, event.card.name, _EVOLVED)

    def _knock_out(self, board: Board, event: e.KnockedOut) -> None:
        if not self.scene.has_board and event.by and event.how in (None, "attack"):
            self._add(1 - event.seat, event.by, _ATTACK)

    def finish(self) -> None:
        for seat, side in enumerate(self.scene.sides):
            if not side.deck:
                lines = self._naming_lines(seat)
                side.former_deck = " / ".join(line[-1] for line in lines) or UNKNOWN_DECK
                side.deck_line = STAGE_JOINER.join(lines[0]) if lines else None

    def _naming_lines(self, seat: int) -> list[list[str]]:
        """The main line and its partner, if it has one, each from its Basic to its top."""
        scores: dict[str, float] = defaultdict(float)
        damage: dict[str, float] = defaultdict(float)
        for name, score in self._scores[seat].items():
            basic = self._parents[seat].get(name, name)
            scores[basic] += score + _RULE_BOX * (prize_value(name) > 1)
            damage[basic] += self._damage[seat][name]
        ranked = sorted(scores, key=lambda basic: (-scores[basic], basic))
        lines = {basic: self._line(seat, basic) for basic in ranked}
        partners = (
            basic
            for basic in ranked[1:]
            if len(lines[basic]) >= 3 or (len(lines[basic]) == 2 and damage[basic] >= _PARTNER_DAMAGE_MIN)
        )
        chosen = [lines[basic] for basic in (*ranked[:1], *islice(partners, 1))]
        # The order must not turn on how one match went, and a plain Basic is only a partner's attacker.
        chosen.sort(key=lambda line: (-prize_value(line[-1]), -len(line)))
        return chosen[:1] + [line for line in chosen[1:] if len(line) > 1 or prize_value(line[-1]) > 1]

    def _line(self, seat: int, basic: str) -> list[str]:
        """The stages up to a line's strongest member, which may have been seen only in the hand or the discard pile."""
        paths = {basic: [basic]} | {name: path for name, path in self._paths[seat].items() if path[0] == basic}
        shown = [card for card in self.scene.header.cards if self._has(seat, self.scene.names[card.name])]
        for _ in range(2):
            for card in shown:
                if card.evolves_from in paths:
                    name = self.scene.names[card.name]
                    paths.setdefault(name, [*paths[card.evolves_from], name])
        scores = self._scores[seat]
        return paths[max(sorted(paths), key=lambda top: (len(paths[top]) + (prize_value(top) > 1), scores.get(top, 0)))]

    def _has(self, seat: int, name: str) -> bool:
        return name in self._shown[seat] or self._hands.has(seat, name)
