"""What a rules change does: to recorded matches, to simulated ones played again, and to the game.

Each question has a module: `judging` (start there), `replaying`, `impact` and `baseline`. `telling` turns each answer
into a `Report`, which `report` writes as Markdown or JUnit XML.
"""

from replay.regress.baseline import Baseline, BaselineCheck, record_baseline
from replay.regress.changes import Change
from replay.regress.impact import Impact, measure_impact
from replay.regress.judging import Regression, changes_in, judge_again
from replay.regress.measures import Estimate
from replay.regress.replaying import Fork, Replays, fork, replay_all
from replay.regress.report import Report, to_junit, to_markdown
from replay.regress.splits import Split, board_differences
from replay.regress.wording import baseline_report, impact_report, judged_report, replayed_report

__all__ = [
    "Baseline",
    "BaselineCheck",
    "Change",
    "Estimate",
    "Fork",
    "Impact",
    "Regression",
    "Replays",
    "Report",
    "Split",
    "baseline_report",
    "board_differences",
    "changes_in",
    "fork",
    "impact_report",
    "judge_again",
    "judged_report",
    "measure_impact",
    "record_baseline",
    "replay_all",
    "replayed_report",
    "to_junit",
    "to_markdown",
]
