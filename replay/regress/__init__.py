"""Tests a change to the rules or to a card. Each question has a module; start at `judging`.

judging    Which actions of recorded matches would the referee now judge differently?
replaying  Where does a simulated match first differ, when it is played again with the same decisions?
impact     How do win rates and other measures move, over many pairs of matches?
baseline   Do the golden matches in a folder still play as they did?

`wording` turns each answer into a `Report`, which `report` writes as Markdown or JUnit XML.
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
