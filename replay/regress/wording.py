"""The result of each kind of regression test, as a `Report`."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict

from replay.home.library import Problem
from replay.intervals import PAIRS_MIN
from replay.regress.baseline import BaselineCheck
from replay.regress.changes import Change
from replay.regress.impact import Impact
from replay.regress.judging import ParameterCount, Regression, RuleCount
from replay.regress.measures import Estimate
from replay.regress.replaying import Replays
from replay.regress.report import Case, Report, Row, Section
from replay.rules import Ruleset, differences
from replay.rules.loading import inline
from replay.words import listed

NO_NEW_WINNER = (
    "After its first change, a recorded match no longer follows from the rules. Later changes are judged on the board"
    " as it was recorded, and no new winner is claimed."
)
BOTS_ONLY = (
    "A simulated win rate describes the bots, not the deck: their matchups are further from real ones than a flat 50%"
    " is. So only paired changes are shown, and even those may be otherwise among people."
)
_NAMED_MAX = 5  # Of a list of matches in a sentence.
_SAME = "The two rulesets do not differ."


def shown(value: Any) -> str:
    """A parameter's value, or an erratum's."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, str):  # A script keeps its own quotes.
        return value
    return "as printed" if value is None else inline(value).replace('"', "")


def _of(count: int, total: int, noun: str = "matches") -> str:
    return f"{count:,} of {total:,} {noun}"


def _title(what: str, before: Ruleset, after: Ruleset) -> str:
    return f"{what}, from {before.name} to {after.name}"


def _errors(problems: Sequence[Problem]) -> list[Case]:
    return [Case(match, error=problem) for match, problem in problems]


def judged_report(regression: Regression, *, every_change: bool = False) -> Report:
    """A row for each changed match, with its first change, or with `every_change` a row for each change."""
    changed, parameters = regression.changed, regression.by_parameter()
    rows = [
        {"match": match, **asdict(change), "changes": len(changes)}
        for match, changes in changed.items()
        for change in (changes if every_change else changes[:1])
    ]
    sections = [
        Section("Every change" if every_change else "The first change in each match", list(map(_change_row, rows))),
        Section("By rule", list(map(_rule_row, regression.by_rule()))),
        Section("By parameter", list(map(_parameter_row, parameters))),
    ]
    cases = [Case(match, _failure(changed[match][0]) if match in changed else "") for match in regression.matches]
    title = _title("Judged again", regression.before, regression.after)
    return Report(title, _judged_summary(regression, parameters), sections, rows, cases + _errors(regression.problems))


def _judged_summary(regression: Regression, parameters: Sequence[ParameterCount]) -> list[str]:
    summary = [f"{_of(len(regression.changed), len(regression.matches))} would have gone differently."]
    if regression.changed:
        summary.append(NO_NEW_WINNER)
    elif not parameters:
        summary.append(_SAME)
    summary += [f"{each.difference.key} changes no match. {each.why}" for each in parameters if each.why]
    if unsure := regression.unsure:
        named = ", ".join(unsure[:_NAMED_MAX]) + ", …" * (len(unsure) > _NAMED_MAX)
        summary.append(f"In another {len(unsure):,}, a card or an unread line keeps the referee from telling: {named}.")
    return summary


def _change_row(row: Row) -> Row:
    cells = {name: row[name] for name in ("match", "step", "turn", "rule", "before", "after")}
    return cells | {"what happens": f"{row['message']} {row['caveat']}".strip()}


def _rule_row(count: RuleCount) -> Row:
    rule, matches, first, changes, keys = count
    return {
        "rule": rule,
        "matches": matches,
        "first change in": first,
        "changes": changes,
        "parameters": ", ".join(keys),
    }


def _parameter_row(count: ParameterCount) -> Row:
    key, before, after = count.difference
    return {"parameter": key, "before": shown(before), "after": shown(after), "matches": count.matches}


def _failure(change: Change) -> str:
    return f"Step {change.step}, {change.rule}: from {change.before} to {change.after}. {change.message}"


def replayed_report(replays: Replays) -> Report:
    rows: list[Row] = [
        {"match": match, "rule": rule, **asdict(split), "winner_changed": split.winner_changed}
        for match, (split, rule) in replays.changed.items()
    ]
    table = [
        {name: row[name] for name in ("match", "step", "rule", "before", "after")} | {"winner": _winner(row)}
        for row in rows
    ]
    summary = [
        f"{_of(len(rows), len(replays.matches), 'simulated matches')} part from their record,"
        f" and the winner changes in {len(replays.new_winners):,}."
    ]
    if rows:
        summary.append("Bots play on from the split, so one new winner may be luck. The impact tells who gains.")
    summary += untested(replays.unplayed)
    failures = {row["match"]: f"Step {row['step']}. Before: {row['before']} After: {row['after']}" for row in rows}
    cases = [Case(match, failures.get(match, "")) for match in replays.matches] + _errors(replays.problems)
    title = _title("Played again", replays.before, replays.after)
    return Report(title, summary, [Section("The first event that differs", table)], rows, cases)


def untested(errata: dict[str, str]) -> list[str]:
    """A sentence for each erratum that no match could come to, given why."""
    return [f"{key} was not tested. {why}" for key, why in errata.items()]


def _winner(row: Row) -> str:
    before, after = (row[key] or "nobody" for key in ("winner_before", "winner_after"))
    return f"{after}, not {before}" if row["winner_changed"] else f"still {before}"


def figures(estimate: Estimate, *, change_only: bool = False) -> dict[str, str]:
    """An estimate as people read it. A rate changes by percentage points."""
    scale, digits, unit = (100, 1, "%") if estimate.is_rate else (1, 2, "")
    change, low, high = (
        "" if value is None else f"{scale * value:+z.{digits}f}"
        for value in (estimate.change, estimate.low, estimate.high)
    )
    levels = {} if change_only else {"before": estimate.before, "after": estimate.after}
    return {
        "measure": estimate.measure,
        **{when: f"{scale * level:.{digits}f}{unit}" for when, level in levels.items()},
        "change": change,
        "95% interval": low and f"{low} to {high}",
        "verdict": estimate.verdict,
    }


def impact_limits(impact: Impact) -> list[str]:
    """How little of the change the matches came to, so that no one takes their silence for evidence."""
    limits = []
    if not impact.changed and (differences(impact.before, impact.after) or impact.replaced):
        limits.append("The change altered no event here, so these matches cannot tell what it does where it applies.")
    limits += [
        f"{key} bears on only {_of(seeds, impact.matches, 'seeds')}, which thins its effect on the figures for the"
        " whole game. Choose decks that hold the card for a sharper answer."
        for key, seeds in impact.held_in.items()
        if seeds < impact.matches
    ]
    return limits


def deck_limits(impact: Impact) -> list[str]:
    """The decks that have no interval, and why."""
    limits = []
    if few := [f"{each.deck} ({each.pairs})" for each in impact.estimates if each.deck and each.low is None]:
        limits.append(f"With under {PAIRS_MIN} matches there is no interval, and a change may be luck: {listed(few)}.")
    if impact.unplayed:
        limits.append(f"No figure, for want of a match against another deck: {listed(impact.unplayed)}.")
    return limits


def impact_report(impact: Impact) -> Report:
    summary = [
        f"{_of(impact.changed, impact.matches, 'seeds')} play differently,"
        f" and the winner changes in {impact.new_winners:,}.",
        "These are matches between bots. Rates change by percentage points. “Perhaps” marks an interval that misses"
        " zero by no more than one of so many may by chance."
        if differences(impact.before, impact.after) or impact.replaced
        else _SAME,
        *[BOTS_ONLY] * impact.real,
        *impact.notes,
        *untested(impact.unmeasured),
        *impact_limits(impact),
        *deck_limits(impact),
    ]
    table = [{**figures(estimate, change_only=impact.real), "pairs": estimate.pairs} for estimate in impact.estimates]
    shares = [{"parameter": key, "changed matches": n, "new winners": winners} for key, n, winners in impact.shares]
    hidden = dict.fromkeys(("before", "after") if impact.real else ())
    rows = [each._asdict() | hidden for each in impact.estimates] + [share._asdict() for share in impact.shares]
    failure = "{verdict}: {change} ({95% interval})" if impact.real else "{verdict}: {before} to {after}"
    cases = [Case(each.measure, failure.format_map(figures(each)) if each.clear else "") for each in impact.estimates]
    sections = [Section("Measures", table), Section("Each parameter by itself", shares)]
    return Report(_title("Impact", impact.before, impact.after), summary, sections, rows, cases)


def baseline_report(check: BaselineCheck, folder: str, *, accepted: bool = False) -> Report:
    changed, total = check.changed, len(check.matches)
    rows = [
        {"match": match.name, **(asdict(match.split) if match.split else {"problem": match.problem})}
        for match in changed
    ]
    if not changed:
        summary = [f"{_of(total, total, 'golden matches')} play as recorded."]
    else:
        then = "The baseline now holds them as they play today." if accepted else "If that is meant, add --accept."
        summary = [f"{_of(len(changed), total, 'golden matches')} play differently. {then}"]
    table = [{"match": match.name, "what differs": match.failure} for match in changed]
    cases = [Case(match.name, "" if accepted else match.failure) for match in check.matches]
    sections = [Section("The first event that differs", table)]
    return Report(f"The baseline {folder}", [*summary, coverage(check)], sections, rows, cases)


def coverage(check: BaselineCheck) -> str:
    missed, unheld = check.never_exercised, check.unheld_errata
    rules = f"Rules that it never exercises: {', '.join(missed)}." if missed else "It exercises every rule."
    return rules + f" Errata for cards that no match holds: {', '.join(unheld)}." * bool(unheld)
