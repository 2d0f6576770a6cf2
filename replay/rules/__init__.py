"""The rules of every era as data, the damage calculation, and the referee that checks recorded matches against them.

Start at `ruleset` for an era's values and `referee` for the checking. Each rule is a function in `book`. It reads a
`table`, which is the board and what the referee remembers, and which `tracking` updates after each event. `demands`
works out what the rules require there, such as the Prize cards that are due.
"""

from replay.rules import demands
from replay.rules.book import RULES
from replay.rules.damage import Calculation, calculate, explain, printed_against
from replay.rules.loading import BUILT_IN, load_ruleset, parse_ruleset, ruleset_of, to_toml
from replay.rules.referee import Finding, Judgement, Referee, judge, judge_each, rules_reading
from replay.rules.ruleset import Difference, Ruleset, differences, parameters

__all__ = [
    "BUILT_IN",
    "RULES",
    "Calculation",
    "Difference",
    "Finding",
    "Judgement",
    "Referee",
    "Ruleset",
    "calculate",
    "demands",
    "differences",
    "explain",
    "judge",
    "judge_each",
    "load_ruleset",
    "parameters",
    "parse_ruleset",
    "printed_against",
    "rules_reading",
    "ruleset_of",
    "to_toml",
]
