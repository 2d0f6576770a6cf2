"""Playing simulated matches again under changed rules, with the same decisions and chance."""

from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from eventstore.values import CardFacts
from replay.boards.board import Board
from replay.boards.match import Match
from replay.home.library import Library, Problem
from replay.play import play_again
from replay.regress.judging import changes_in
from replay.regress.mapping import Progress, map_matches, quietly
from replay.regress.reach import bears_on, errata_between, why_out_of_reach
from replay.regress.splits import Split, first_split
from replay.rules import Ruleset, load_ruleset
from replay.rules.loading import RulesetSource
from replay.scripts.home_cards import HomeCards

# The referee may notice a change a step or two after the events part, as it does a missing flip.
_LAG = 2


class Fork(NamedTuple):
    """One match under both rulesets. `rule` is the one that parts them, where the referee can name it."""

    before: Match
    after: Match
    split: Split | None
    rule: str

    def boards(self, step: int) -> tuple[Board, Board]:
        """Each run's board after a step, or its last if it is over by then."""
        return self.before.board(min(step, len(self.before) - 1)), self.after.board(min(step, len(self.after) - 1))


class Replays(Struct):
    """What a rules change does to simulated matches. `changed` has the split and the rule of each that parts.

    unplayed: For each erratum that none of the matches could come to, why.
    """

    before: Ruleset
    after: Ruleset
    matches: list[str] = []
    changed: dict[str, tuple[Split, str]] = {}
    problems: list[Problem] = []
    unplayed: dict[str, str] = {}

    @property
    def new_winners(self) -> list[str]:
        return [match for match, (split, _) in self.changed.items() if split.winner_changed]


def fork(match: Match, before: RulesetSource, after: RulesetSource) -> Fork:
    """Play a simulated match under both rulesets. Raises `InputError` if the engine did not play it.

    It is played under the old rules first, so neither a third ruleset nor an older engine is taken for the change.
    """
    old = Match(play_again(match.events, before).events, match.id)
    new = Match(play_again(old.events, after).events, match.id)
    split = first_split(old, new)
    near = (
        [change.rule for change in changes_in(old, before, after) if change.step <= split.step + _LAG] if split else []
    )
    return Fork(old, new, split, near[0] if near else "")


def simulated_in(library: Library) -> list[str]:
    return library.ids("simulated")


def replay_all(
    library: Library,
    before: RulesetSource,
    after: RulesetSource,
    matches: Sequence[str] | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress = quietly,
) -> Replays:
    """`fork` stored matches, by default every simulated one."""
    known = HomeCards(library.home)
    replays = Replays(known.changes_only(load_ruleset(before)), known.changes_only(load_ruleset(after)))
    errata = errata_between(replays.before, replays.after)
    work = partial(_parting, replays.before, replays.after, bool(errata))
    played: dict[CardFacts, None] = {}
    for result in map_matches(work, library, simulated_in(library) if matches is None else matches, executor, progress):
        if isinstance(result, Problem):
            replays.problems.append(result)
            continue
        match, split, rule, cards = result
        played |= dict.fromkeys(cards)
        replays.matches.append(match)
        if split:
            replays.changed[match] = split, rule
    for key in errata:
        if replays.matches and not bears_on(key, played):
            replays.unplayed[key] = why_out_of_reach(key, list(played), "simulated match")
    return replays


def _parting(
    before: Ruleset, after: Ruleset, with_cards: bool, match: Match
) -> tuple[str, Split | None, str, Sequence[CardFacts]]:
    _, _, split, rule = fork(match, before, after)
    return match.id, split, rule, match.header.cards if with_cards else ()
