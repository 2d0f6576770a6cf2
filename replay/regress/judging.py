"""Judging recorded matches again under changed rules."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, field

from replay.boards.match import Match
from replay.follow.card_effects import judge_scripts
from replay.follow.errata import is_for_a_script, keys_for_scripts
from replay.home.library import Library, Problem
from replay.regress.changes import Change, changes_between
from replay.regress.mapping import Progress, map_matches, map_slowly, quietly
from replay.regress.reasons import Evidence, keys_in_reach, why_no_change
from replay.rules import Difference, Ruleset, differences, judge_each, load_ruleset, rules_reading
from replay.rules.loading import RulesetSource
from replay.scripts.errata import check_scripts
from replay.scripts.home_cards import HomeCards


class RuleCount(NamedTuple):
    """The changes under one rule. It is the first change in `first_in` of its `matches`."""

    rule: str
    matches: int
    first_in: int
    changes: int
    parameters: tuple[str, ...]


class ParameterCount(NamedTuple):
    """The matches that one difference changes, and if there are none, `why`."""

    difference: Difference
    matches: int
    why: str


class Regression(Struct):
    """What a rules change does to recorded matches.

    matches: All that were judged.
    changed: The changes of each match that has any, in order. After its first, a match no longer follows from the
        rules, so the later ones are judged as recorded, and nothing is said of the winner.
    unsure: Matches with no change, but with a step that the referee can check only under the old rules.
    problems: Matches that could not be read.
    """

    before: Ruleset
    after: Ruleset
    matches: list[str] = []
    changed: dict[str, list[Change]] = {}
    unsure: list[str] = []
    problems: list[Problem] = []
    evidence: Evidence = field(default_factory=Evidence)

    def by_rule(self) -> list[RuleCount]:
        """The rules under which anything changes, the one with most matches first."""
        every = [change for changes in self.changed.values() for change in changes]
        matches = Counter(rule for changes in self.changed.values() for rule in dict.fromkeys(c.rule for c in changes))
        firsts = Counter(changes[0].rule for changes in self.changed.values())
        counts = Counter(change.rule for change in every)
        keys = dict.fromkeys((change.rule, key) for change in every for key in change.parameters)
        return [
            RuleCount(rule, count, firsts[rule], counts[rule], tuple(key for each, key in keys if each == rule))
            for rule, count in matches.most_common()
        ]

    def by_parameter(self) -> list[ParameterCount]:
        """Each difference between the rulesets, the one with most matches first."""
        counts = Counter(key for changes in self.changed.values() for key in {k for c in changes for k in c.parameters})
        explain = partial(why_no_change, self.before, self.after, self.evidence)
        return [
            ParameterCount(each, counts[each.key], "" if counts[each.key] or not self.matches else explain(each))
            for each in sorted(differences(self.before, self.after), key=lambda each: -counts[each.key])
        ]


class _Rejudged(NamedTuple):
    match: str
    changes: list[Change]
    unsure: bool
    checked: dict[str, int]
    not_checked: dict[str, int]
    in_reach: list[str]


class _Comparison:
    """Two rulesets, and what is worked out once for all matches."""

    def __init__(self, before: RulesetSource, after: RulesetSource, home: Path | None = None) -> None:
        old, new = load_ruleset(before), load_ruleset(after)
        check_scripts((old, new))
        self._known = HomeCards(home if old.cards or new.cards else None)
        mended = self._known.mended()  # Read the user's scripts now, since a worker on another machine cannot.
        self.rulesets = (self._known.changes_only(old), self._known.changes_only(new))
        self.keys = tuple(difference.key for difference in differences(*self.rulesets))
        self.rules = rules_reading(self.keys)
        self.inputs = ("judging", self.rulesets, mended, str(self._known.catalogue.stamp))

    def __call__(self, match: Match) -> _Rejudged:
        old, new = judge_each(match, self.rulesets, self.rules)
        if keys_for_scripts(match, *self.rulesets):
            for judgement, more in zip((old, new), judge_scripts(match, *self.rulesets, self._known), strict=True):
                judgement.add(more)
        changes = changes_between(match, self.rulesets, (old.findings, new.findings), self.keys)
        unsure = any(count > old.not_checked.get(rule, 0) for rule, count in new.not_checked.items())
        in_reach = keys_in_reach(match.header, self.rulesets, self.keys)
        return _Rejudged(match.id, changes, unsure, new.checked, new.not_checked, in_reach)


def changes_in(match: Match, before: RulesetSource, after: RulesetSource) -> list[Change]:
    """Each step of one match that two rulesets judge differently, in order."""
    return _Comparison(before, after)(match).changes


def judge_again(
    library: Library,
    before: RulesetSource,
    after: RulesetSource,
    matches: Sequence[str] | None = None,
    *,
    executor: Executor | None = None,
    progress: Progress = quietly,
) -> Regression:
    """Judge stored matches, by default all, under two rulesets. Raises `InputError` for a wrong ruleset.

    A changed script has the engine follow each match twice. That is slow, so such a run goes on if it was stopped.
    """
    comparison = _Comparison(before, after, library.home)
    ids = library.ids() if matches is None else matches
    regression = Regression(*comparison.rulesets)
    mapping = (comparison, library, ids, executor, progress)
    is_slow = any(map(is_for_a_script, comparison.keys))
    for result in map_slowly(*mapping, comparison.inputs, _Rejudged) if is_slow else map_matches(*mapping):
        if isinstance(result, Problem):
            regression.problems.append(result)
            continue
        regression.matches.append(result.match)
        regression.evidence.add(result.checked, result.not_checked, result.in_reach)
        if result.changes:
            regression.changed[result.match] = result.changes
        elif result.unsure:
            regression.unsure.append(result.match)
    return regression
