"""Playing a simulated match again, with the decisions that its events hold."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay.boards.board import Board
from replay.play.bots import BUILT_IN_BOTS, BotSource, bot_name, make_bot
from replay.play.decisions import Bot, Concession, Decision, Option
from replay.play.engine import DeckSource, new_game, recipe_of, resolve_decks
from replay.play.game import Watcher
from replay.play.turns import play_out
from replay.rules import load_ruleset, ruleset_of
from replay.rules.loading import RulesetSource

# What a player settles in choosing an event. The rest of it, such as an amount of damage, follows from the rules.
_CHOSEN = ("seat", "cause", "pokemon", "to_pokemon", "card", "name", "paid", "call", "first", "reason", "source")


class Replayed(NamedTuple):
    """A match played again. `split` is the first step at which its events differ, or None if none does."""

    events: list[MatchEvent]
    split: int | None


def play_again(
    events: Sequence[MatchEvent],
    ruleset: RulesetSource | None = None,
    *,
    until: int | None = None,
    bots: Sequence[BotSource] | None = None,
    decks: Sequence[DeckSource] = (),
    players: tuple[str, str] | None = None,
    watch: Watcher | None = None,
) -> Replayed:
    """Play a simulated match with the same decisions and chance, by default under its own rules.

    Bots take over after the step `until`, or at the first event that differs. They are the match's own if those are
    built in, and otherwise sensible ones: a stored match never causes code to be loaded. `decks` replaces its two.
    Step 0, which names the rules, is not compared. Raises `InputError` if the engine did not play the match.
    """
    header = events[0] if events else None
    if not isinstance(header, e.MatchStarted):
        raise InputError("These events are not a match: the first is not match_started.")
    recipe = recipe_of(header)
    if decks:
        first, second = resolve_decks(decks)
        recipe = replace(recipe, decks=(first, second))
    if bots:
        recipe = replace(recipe, bots=(bot_name(bots[0]), bot_name(bots[1])))
    successors = bots or [name if name in BUILT_IN_BOTS else "sensible" for name in recipe.bots]
    record = _RecordedPlayers(
        events, len(events) if until is None else until, [make_bot(bot) for bot in successors], watch
    )
    rules = ruleset_of(header) if ruleset is None else load_ruleset(ruleset)
    game = new_game(recipe, rules, [record, record], players or header.players, record.follow)
    play_out(game)
    return Replayed(game.events, record.split)


class _RecordedPlayers:
    """Plays both seats as the stored events have it, for as long as the new match keeps to them."""

    def __init__(
        self, events: Sequence[MatchEvent], until: int, successors: Sequence[Bot], watch: Watcher | None
    ) -> None:
        self.split: int | None = None
        self._events, self._until, self._successors, self._watch = events, until, successors, watch

    def follow(self, board: Board, event: MatchEvent) -> None:
        step = board.step + 1
        differs = step >= len(self._events) or self._events[step] != event
        if differs and self.split is None and not isinstance(event, e.MatchStarted):
            self.split = step
        if self._watch:
            self._watch(board, event)

    def choose(self, decision: Decision) -> Option:
        step = decision.board.step + 1
        if self.split is None and step <= self._until and (then := self._decided_at(step)):
            if then == e.MatchEnded(1 - decision.seat, ("concession",)):
                raise Concession
            for option in decision.options:
                if option and _is_choice(option, then, len(decision.picked)):
                    return option
            smaller_bonus = decision.question == "mulligan_bonus" and _what_was_chosen(then) == _what_was_chosen(
                decision.options[0]
            )
            if None in decision.options and not smaller_bonus:
                return None
        return self._successors[decision.seat].choose(decision)

    def _decided_at(self, step: int) -> MatchEvent | None:
        """A Confused Pokémon's flip comes between the decision to retreat and its event."""
        return next((event for event in self._events[step:] if not isinstance(event, e.CoinFlipped)), None)


def _what_was_chosen(event: Option) -> list[object]:
    return [type(event), *(getattr(event, field, None) for field in _CHOSEN)]


def _is_choice(option: MatchEvent, then: MatchEvent, picked: int) -> bool:
    if isinstance(then, e.RetreatFailed):
        return isinstance(option, e.Retreated) and option.paid == then.paid
    if _what_was_chosen(option) != _what_was_chosen(then):
        return False
    if cards := getattr(option, "cards", ()):
        return bool(cards == getattr(then, "cards", ())[picked : picked + 1])
    return not isinstance(option, e.CardsDrawn) or option.count == getattr(then, "count", 0)
