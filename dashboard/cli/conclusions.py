"""How `prizelog stats` prints its conclusions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from dashboard.cli.output import print_json, say, tell

if TYPE_CHECKING:
    import polars as pl

    from dashboard.stats.conclusions import Conclusion
    from dashboard.stats.statistics import Coverage

CONCLUSIONS = "conclusions"

_MATCHES_SHOWN = 10


def print_summary(found: Sequence["Conclusion"]) -> None:
    for conclusion in found:
        say(f"{_in_words(conclusion)}\n")
    if found:
        say(f"`prizelog stats {CONCLUSIONS}` lists the matches behind that. The reports are:\n")


def _in_words(conclusion: "Conclusion") -> str:
    text = f"{conclusion.headline}\n  {conclusion.detail}"
    if not conclusion.unreviewed:
        return text
    are_own = all(case.source == "own" for group in conclusion.groups for case in group.cases)
    return f"{text} `prizelog reviews{' --own' if are_own else ''}` reviews them."


def print_conclusions(found: Sequence["Conclusion"], coverage: "Coverage", as_json: bool) -> None:
    from dashboard.stats import wording

    for conclusion in found:
        if as_json:
            groups = [
                {"label": label, "matches": [{"match": case.match, "step": case.step} for case in cases]}
                for label, cases in conclusion.groups
            ]
            print_json(conclusion._asdict() | {"groups": groups})
            continue
        say(_in_words(conclusion))
        for label, cases in (group for group in conclusion.groups if group.cases):
            say(f"  {label}: {len(cases):,}")
            for case in cases[:_MATCHES_SHOWN]:
                against = f"{case.result} against {case.opponent_deck}"
                say(f"    {case.match}  {case.local_date:%Y-%m-%d}  step {case.step:<4} {against}")
            if len(cases) > _MATCHES_SHOWN:
                say(f"    and {len(cases) - _MATCHES_SHOWN:,} more, which --json lists")
        say("")
    if not found:
        tell("These matches bear out no conclusion yet. It takes a few losses, seen from one player's side.")
    if not as_json:
        tell(" ".join([wording.describe(coverage), *wording.caveats(coverage)]))


def as_frame(found: Sequence["Conclusion"]) -> "pl.DataFrame":
    """A row for each match behind a conclusion."""
    import polars as pl

    schema: dict[str, Any] = {"conclusion": pl.String, "group": pl.String, "match": pl.String, "step": pl.Int64}
    rows = [
        (each.headline, label, case.match, case.step)
        for each in found
        for label, cases in each.groups
        for case in cases
    ]
    return pl.DataFrame(rows, schema, orient="row")
