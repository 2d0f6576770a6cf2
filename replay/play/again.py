"""Playing a simulated match again, with the decisions that its events hold."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay.engine.choices import Ask, Choice
from replay.play.bots import BUILT_IN_BOTS, BotSource, SensibleBot, bot_name, make_bot
from replay.play.engine import RECIPE_VERSION, DeckSource, Recipe, deal, recipe_of, resolve_decks
from replay.play.previews import preview
from replay.play.recovery import recover
from replay.play.table import Table, Watcher
from replay.rules import load_ruleset, ruleset_of
from replay.rules.loading import RulesetSource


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
    header, recipe = _header_and_recipe(events, decks)
    if bots:
        recipe = replace(recipe, bots=(bot_name(bots[0]), bot_name(bots[1])))
    successors = bots or [name if name in BUILT_IN_BOTS else "sensible" for name in recipe.bots]
    heirs = [make_bot(bot) for bot in successors]
    dealt = deal(
        recipe,
        ruleset_of(header) if ruleset is None else load_ruleset(ruleset),
        players or header.players,
        header.position,
    )
    answers, _, whole = recover(events, dealt)
    if whole and until is None and not watch:
        return Replayed([dealt.header, *events[1:]], None)
    kept = [answer.place for answer in answers if until is None or answer.step <= until]
    again = Table(dealt, heirs, watch, kept).play()
    differing = (step for step in range(1, len(again)) if step >= len(events) or events[step] != again[step])
    return Replayed(again, next(differing, None))


def options_along(
    events: Sequence[MatchEvent], ruleset: RulesetSource | None = None, decks: Sequence[DeckSource] = ()
) -> dict[int, list[MatchEvent]]:
    """All that the players could choose, by the step that came next, for as long as a match plays as recorded."""
    header, recipe = _header_and_recipe(events, decks)
    dealt = deal(
        recipe, ruleset_of(header) if ruleset is None else load_ruleset(ruleset), header.players, header.position
    )
    answers, agreed, _ = recover(events, dealt)
    table = _NotingTable(dealt, [SensibleBot(), SensibleBot()], answers=[answer.place for answer in answers])
    table.play()
    return {step: options for step, options in table.offered.items() if step < agreed}


class _NotingTable(Table):
    @cached_property
    def offered(self) -> dict[int, list[MatchEvent]]:
        return defaultdict(list)

    def choose(self, ask: Ask) -> Choice | None:
        self.offered[len(self.events)] += filter(None, (preview(ask, choice) for choice in ask.options))
        return super().choose(ask)


def _header_and_recipe(events: Sequence[MatchEvent], decks: Sequence[DeckSource]) -> tuple[e.MatchStarted, Recipe]:
    header = events[0] if events else None
    if not isinstance(header, e.MatchStarted):
        raise InputError("These events are not a match: the first is not match_started.")
    recipe = recipe_of(header)
    if decks and header.position:
        raise InputError("This match starts from a position, so it cannot be played with other decks.")
    if decks:
        first, second = resolve_decks(decks)
        recipe = replace(recipe, decks=(first, second), version=RECIPE_VERSION if first.real else recipe.version)
    return header, recipe
