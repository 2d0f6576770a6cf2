"""Kept only for programs written against the first engine: what a subclass of a released effect gets in `run`.

Such an effect read a board and recorded events. Here it reads the fold's board, and each event that it records is
done on the engine. Only `replay.play.effects` and their translation import this.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from eventstore.values import CoinFace, Condition, Face
from replay.boards.board import Board, Pokemon, Side
from replay.engine import damage, piles, team
from replay.engine.choices import Choice, Question, ask, flip
from replay.engine.use import Use as EngineUse
from replay.scripts.language import Action

Event = TypeVar("Event", bound=MatchEvent)


class Game:
    """What `Use.game` offers. `translate` gives the script of an effect's released class."""

    def __init__(self, use: EngineUse, translate: Callable[[Any], Action]) -> None:
        self._use, self._state, self._translate = use, use.state, translate
        table: Any = use.state.chooser
        self._table, self.cards, self.ruleset = table, table.cards, use.state.rules

    @property
    def board(self) -> Board:
        board: Board = self._table.board
        return board

    def weigh(self, effect: Any, use: "Use") -> bool:
        action = self._translate(effect)
        return action.payable(self._as(use)) if effect.is_cost else action.possible(self._as(use))

    def carry_out(self, effect: Any, use: "Use") -> None:
        self._translate(effect).run(self._as(use))

    def _as(self, use: "Use") -> EngineUse:
        if (use.seat, use.cause) == (self._use.seat, self._use.cause):
            return self._use
        other = self._use.copy()
        other.seat, other.cause = use.seat, use.cause
        return other

    def ask(self, seat: int, question: Question, options: Sequence[Any]) -> Any:
        choices = [option and Choice("yes", action=option) for option in options]
        chosen = ask(self._state, seat, question, choices, self._use)
        return chosen and chosen.action

    def flip(self, seat: int, cause: str = "", condition: Condition | None = None) -> CoinFace:
        return "heads" if flip(self._state, seat, cause, condition) else "tails"

    def draw(self, seat: int, count: int, reason: Any = "effect", cause: str = "") -> None:
        piles.draw(self._state, self._state.sides[seat], count, cause, reason)

    def shuffle(self, seat: int, cause: str = "") -> None:
        piles.shuffle(self._state, self._state.sides[seat], cause)

    def record(self, event: Any) -> None:
        """Do what an event says, and record it as it stands."""
        state, record = self._state, self._state.record
        state.record = None
        try:
            self._do(event)
        finally:
            state.record = record
        if record:
            record(event)

    def _do(self, event: Any) -> None:
        state, use, cause = self._state, self._use, event.cause
        side = state.sides[getattr(event, "seat", 0)]
        pokemon: Any = state.find(getattr(event, "pokemon", 0))
        taker: Any = state.find(getattr(event, "to_pokemon", 0))
        named = {card.name: card for card in side.decklist}
        cards = [
            named[face.name] for face in ((event.card,) if hasattr(event, "card") else getattr(event, "cards", ()))
        ]
        deeds: dict[type, Callable[[], object]] = {
            e.CardsDrawn: lambda: piles.move(state, side, "deck", "hand", cards, "", event.cards[0].seen),
            e.CardsMoved: lambda: piles.move(state, side, event.source, event.target, cards, "", event.cards[0].seen),
            e.PokemonPlayed: lambda: team.put_into_play(state, side.seat, cards[0], event.source, cause, event.spot),
            e.Evolved: lambda: team.evolve(state, pokemon, cards[0], event.source),
            e.CardAttached: lambda: team.attach(state, pokemon, cards[0], event.source),
            e.CardsDetached: lambda: team.detach(state, pokemon, cards, event.target, ""),
            e.AttachmentMoved: lambda: team.shift(state, pokemon, taker, cards[0], cause),
            e.Switched: lambda: team.switch(state, pokemon, cause),
            e.DamageDealt: lambda: damage.put_counters(use, pokemon, event.amount // 10),
            e.CountersPlaced: lambda: damage.put_counters(use, pokemon, event.count),
            e.CountersMoved: lambda: damage.move_counters(use, pokemon, taker, event.count),
            e.Healed: lambda: damage.lift_damage(state, pokemon, event.amount, cause),
            e.ConditionApplied: lambda: team.afflict(state, pokemon, event.condition, cause),
            e.ConditionsEnded: lambda: team.cure(state, pokemon, event.cured),
        }
        if type(event) in deeds:
            deeds[type(event)]()
        elif not isinstance(event, e.CardsRevealed | e.CardActivated | e.OptionChosen | e.CoinFlipped | e.Remarked):
            raise InputError(f"An effect of {use.cause} records {type(event).__name__}, which no effect can.")


class Use(Struct, frozen=True):
    """A card, an Ability or an attack that is being used, or weighed.

    pokemon: The one whose Ability or attack it is.
    in_hand: The card has yet to leave the hand.
    """

    game: Game
    seat: int
    cause: str
    pokemon: Pokemon | None = None
    in_hand: bool = False

    @property
    def side(self) -> Side:
        return self.game.board.sides[self.seat]

    @property
    def by(self) -> str:
        return self.pokemon.name if self.pokemon else self.cause

    def owner(self, target: str) -> int:
        return 1 - self.seat if target.startswith("opponent") else self.seat

    def reach(self, target: str) -> list[Pokemon]:
        side = self.game.board.sides[self.owner(target)]
        if target == "self" or target.endswith("active"):
            return list(filter(None, [self.pokemon if target == "self" else side.active]))
        return side.bench.copy() if target.endswith("bench") else side.in_play

    def settle(self, events: Sequence[Event], *, each: bool = False) -> Sequence[Event]:
        """Record all of these events, or the one that the player chooses, and return those recorded."""
        chosen = events if each or not events else [self.game.ask(self.seat, "effect", events)]
        for event in chosen:
            self.game.record(event)
        return chosen

    def matching(self, faces: Sequence[Face], wanted: str, of_type: str | None = None) -> list[str]:
        return [
            card.name
            for card in (self.game.cards[face.name] for face in faces)
            if wanted in ("card", card.kind, card.category, card.evolves_from and "evolution")
            and of_type in (None, *card.types)
        ]


def usable(effects: Sequence[Any], use: Use) -> bool:
    """A Trainer card or an Ability needs its costs met, and must not be used for nothing."""
    if not effects or not all(effect.possible(use) for effect in effects if effect.is_cost):
        return False
    return effects[-1].is_cost or any(effect.possible(use) for effect in effects if not effect.is_cost)


def run_all(effects: Sequence[Any], use: Use) -> None:
    for effect in effects:
        effect.run(use)


class OwnEffect(Action, frozen=True):
    """A program's own subclass of an effect, as a word of the card language."""

    effect: Any
    translate: Callable[[Any], Action]

    def _released(self, use: EngineUse) -> Use | None:
        """None where only the engine's state is at hand, as when a bot weighs a move."""
        if not hasattr(use.state.chooser, "board"):
            return None
        game = Game(use, self.translate)
        pokemon = game.board.sides[use.seat].find(use.pokemon.id) if use.pokemon else None
        return Use(game, use.seat, use.cause, pokemon, use.in_hand)

    def possible(self, use: EngineUse) -> bool:
        released = self._released(use)
        return self.effect.possible(released) if released else self.translate(self.effect).possible(use)

    def run(self, use: EngineUse) -> None:
        if released := self._released(use):
            self.effect.run(released)
        else:
            self.translate(self.effect).run(use)

    def text(self) -> str:
        return str(self.effect.text())
