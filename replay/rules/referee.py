"""The referee watches the fold and judges it against a ruleset. It never changes the board."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from msgspec import Struct, field

from eventstore.events import POSITION, MatchEvent, MatchStarted, PrizesTaken
from replay.boards.board import Board
from replay.boards.fold import apply, start
from replay.boards.match import Match
from replay.rules.book import DAMAGE_RULES, RULES
from replay.rules.loading import ruleset_of
from replay.rules.ruleset import Ruleset
from replay.rules.table import Table
from replay.rules.tracking import TRACKERS, lay_out, resume
from replay.rules.unprinted import allow_for
from replay.rules.verdict import ACTIONS, KEPT, NOT_CHECKED, RESUMPTIONS, Breach, Resumption, Rule, Test


class Finding(Struct, frozen=True):
    """A breach of a rule at a step.

    caveat: Why it is only a warning, if it is.
    parameters: The ruleset's keys behind it, errata included, as `differences` spells them.
    recorded, expected: What the match has and what the ruleset calls for; `legal` and `illegal` for a barred action.
    line: The line of the match's source.
    pokemon, more_damage: The Pokémon whose damage is at issue, and how much more of it is due than is recorded.
    """

    step: int
    rule: str
    message: str
    caveat: str = ""
    parameters: tuple[str, ...] = ()
    recorded: str | int = "legal"
    expected: str | int = "illegal"
    line: int | None = None
    pokemon: int | None = None
    more_damage: int = 0

    @property
    def warning(self) -> bool:
        return bool(self.caveat)


class Judgement(Struct):
    """What a referee found, and how much it could check.

    checked, not_checked: How often each rule, by its id, could and could not be applied.
    actions: The players' own actions. One is checked when every rule that bears on it was.
    """

    findings: list[Finding] = []
    checked: dict[str, int] = field(default_factory=partial(defaultdict, int))
    not_checked: dict[str, int] = field(default_factory=partial(defaultdict, int))
    actions: int = 0
    actions_checked: int = 0

    @property
    def breaches(self) -> list[Finding]:
        """The findings that are more than warnings."""
        return [finding for finding in self.findings if not finding.warning]

    def add(self, other: "Judgement") -> None:
        self.findings += other.findings
        self.actions += other.actions
        self.actions_checked += other.actions_checked
        for counts, more in ((self.checked, other.checked), (self.not_checked, other.not_checked)):
            for rule, count in more.items():
                counts[rule] = counts.get(rule, 0) + count


_Tests = tuple[tuple[str, Test], ...]


class _Checks(NamedTuple):
    """What the referee does with one type of event.

    own, caused: The tests of an event with no cause, and of a card's effect.
    resuming: `own`, after the tests of any duty that is still open.
    """

    own: _Tests
    resuming: _Tests
    caused: _Tests
    is_action: bool
    resumes: bool
    track: Callable[[Table, Any], None] | None


def _tests(rules: Iterable[Rule], kind: type, *, caused: bool = False) -> _Tests:
    """The tests for one type of event. Most rules leave alone an action that is a card's effect."""
    lifted = caused and kind in ACTIONS
    return tuple((rule.id, rule.test) for rule in rules if kind in rule.on and (rule.effects or not lifted))


@lru_cache(maxsize=64)
def _checks_by_type(ids: frozenset[str] | None) -> dict[type, _Checks]:
    rules = [rule for rule in RULES.values() if ids is None or rule.id in ids]
    checks = {}
    for kind in {*ACTIONS, *TRACKERS, *(kind for rule in rules for kind in rule.on)} - {Resumption}:
        own, caused = _tests(rules, kind), _tests(rules, kind, caused=True)
        resuming = tuple(test for test in _tests(rules, Resumption) if test not in own) + own
        checks[kind] = _Checks(own, resuming, caused, kind in ACTIONS, kind in RESUMPTIONS, TRACKERS.get(kind))
    return checks


def _permissions(caused: bool) -> dict[type, _Tests]:
    """The tests that say whether an event may happen at all."""
    rules = [rule for rule in RULES.values() if not rule.procedure]
    return {kind: _tests(rules, kind, caused=caused) for kind in {kind for rule in rules for kind in rule.on}}


_OWN_PERMISSIONS, _CAUSED_PERMISSIONS = _permissions(False), _permissions(True)


class Referee:
    """Judges a match while the caller replays it. Show it each event with `see` or `note`, then apply the event.

    rules: The ids of the rules that `see` applies; by default all.
    """

    def __init__(
        self, header: MatchStarted, board: Board, ruleset: Ruleset | None = None, rules: Collection[str] | None = None
    ) -> None:
        self.table = Table(header, ruleset or ruleset_of(header), board)
        self.judgement = Judgement()
        self._tables_and_judgements = [(self.table, self.judgement)]  # One pair for each ruleset.
        self._checks = _checks_by_type(None if rules is None else frozenset(rules))
        self.see(header)

    def _judge_also(self, header: MatchStarted, ruleset: Ruleset) -> Judgement:
        """Judge under one more ruleset, which has the same errata, without keeping track of the match twice."""
        table, judgement = Table(header, ruleset, self.table.board, self.table.cards), Judgement()
        self._tables_and_judgements.append((table, judgement))
        if checks := self._checks.get(MatchStarted):
            _apply(checks.own, checks.own, table, header, judgement)
        return judgement

    def allows(self, event: MatchEvent) -> bool:
        """Whether this may happen now, as far as the referee can tell. It changes nothing."""
        table = self.table
        for _, test in (_CAUSED_PERMISSIONS if event.cause else _OWN_PERMISSIONS).get(type(event), ()):
            if type(test(table, event)) is Breach:
                return False
        return True

    def objections(self, event: MatchEvent) -> list[Finding]:
        """Why `allows` refuses an event."""
        tests = (_CAUSED_PERMISSIONS if event.cause else _OWN_PERMISSIONS).get(type(event), ())
        verdicts = ((rule, test(self.table, event)) for rule, test in tests)
        return [_finding(self.table, rule, verdict, event) for rule, verdict in verdicts if isinstance(verdict, Breach)]

    def see(self, event: MatchEvent) -> None:
        """Judge an event that is about to be applied, and note it."""
        table = self.table
        if table.last_use:
            event = allow_for(table, table.last_use, event)
        if event.cause == POSITION and table.from_position and lay_out(table, event):
            return
        checks = self._checks.get(type(event))
        if checks is None:
            return
        tests, resuming, caused, is_action, resumes, track = checks
        if event.cause:
            tests, is_action, resumes = caused, False, False
        elif resumes := resumes and table.unsettled:
            tests = resuming
        if tests or is_action:
            for judged_at, judgement in self._tables_and_judgements:
                if tests and judged_at is not table:
                    judged_at.catch_up(table)
                all_checked = not tests or _apply(tests, checks.own, judged_at, event, judgement)
                if is_action:
                    judgement.actions += 1
                    judgement.actions_checked += all_checked
        if resumes:
            resume(table)
        if track:
            track(table, event)

    def note(self, event: MatchEvent) -> None:
        """Keep up with an event without judging it."""
        table = self.table
        if table.last_use:
            event = allow_for(table, table.last_use, event)
        if event.cause == POSITION and table.from_position and lay_out(table, event):
            return
        if table.unsettled and not event.cause and type(event) in RESUMPTIONS:
            resume(table)
        if track := TRACKERS.get(type(event)):
            track(table, event)


def _apply(tests: _Tests, own: _Tests, table: Table, event: MatchEvent, judgement: Judgement) -> bool:
    """Add each test's verdict to a judgement, and say whether all of the event's own could be checked."""
    all_checked = True
    for rule, test in tests:
        verdict = test(table, event)
        if verdict is KEPT:
            judgement.checked[rule] += 1
        elif verdict is NOT_CHECKED:
            judgement.not_checked[rule] += 1
            all_checked = all_checked and (rule, test) not in own
        elif verdict is not None:
            judgement.checked[rule] += 1
            judgement.findings.append(_finding(table, rule, verdict, event))
    return all_checked


def _finding(table: Table, rule_id: str, breach: Breach, event: MatchEvent) -> Finding:
    rule = RULES[rule_id]
    keys = tuple(key for key in rule.parameters if key != "cards") if breach.parameters is None else breach.parameters
    caveat = breach.caveat
    if breach.unconfirmed or (keys and all(key in table.ruleset.unconfirmed for key in keys)):
        caveat = f"No source confirms this rule for {table.ruleset.name}."
    elif table.live and (breach.shaky or not rule.firm) and not _differs_from_live(table, keys):
        caveat = "Live enforces this rule, so the card catalogue or the reading of the log may be at fault."
    step = 0 if isinstance(event, MatchStarted) else table.board.step + 1
    values = (breach.recorded, breach.expected, event.line, breach.pokemon, breach.more_damage)
    return Finding(step, rule_id, breach.message, caveat, keys, *values)


def _differs_from_live(table: Table, keys: tuple[str, ...]) -> bool:
    now, then = table.ruleset, table.played_under
    return any(key.startswith("cards.") or getattr(now, key) != getattr(then, key) for key in keys)


def judge(match: Match, ruleset: Ruleset | None = None) -> Judgement:
    """Referee a match, by default under its own ruleset. Raises `ReplayError` if it cannot be replayed."""
    return judge_each(match, [ruleset or ruleset_of(match.header)])[0]


def judge_each(match: Match, rulesets: Sequence[Ruleset], rules: Collection[str] | None = None) -> list[Judgement]:
    """Referee a match under several rulesets in one replay, by all rules or only those with these ids."""
    if not match.has_board:  # A scoresheet shows no cards, and any card may have changed a count.
        taken = sum(isinstance(event, PrizesTaken) for event in match.events)
        return [Judgement(not_checked={"prize-count": taken} if taken else {}) for _ in rulesets]
    board = start(match.header, match.id)
    referees: list[Referee] = []
    judgements = []
    for ruleset in rulesets:
        if referee := next((each for each in referees if each.table.ruleset.cards == ruleset.cards), None):
            judgements.append(referee._judge_also(match.header, ruleset))
        else:
            referees.append(Referee(match.header, board, ruleset, rules))
            judgements.append(referees[-1].judgement)
    for event in match.events[1:]:
        for referee in referees:
            referee.see(event)
        apply(board, event, match.id)
    return judgements


def rules_reading(keys: Iterable[str]) -> frozenset[str]:
    """The ids of the rules whose findings these keys can change. The keys are those that `differences` gives."""
    parts = [key.split(".") for key in keys]
    if any(part[-1] == "kind" for part in parts):  # Nearly every rule asks what kind a card is.
        return frozenset(RULES)
    heads = {part[0] for part in parts}
    ids = {rule.id for rule in RULES.values() if not heads.isdisjoint(rule.parameters)}
    return frozenset(ids if ids.isdisjoint(DAMAGE_RULES) else ids | DAMAGE_RULES)
