"""The rules of every era as data, the damage calculation and the referee."""

from replay.rules.damage import Calculation, calculate, explain, printed_against
from replay.rules.loading import BUILT_IN, load_ruleset, parse_ruleset, ruleset_of, to_toml
from replay.rules.ruleset import Difference, Ruleset, differences, parameters

__all__ = [
    "BUILT_IN",
    "Calculation",
    "Difference",
    "Ruleset",
    "calculate",
    "differences",
    "explain",
    "load_ruleset",
    "parameters",
    "parse_ruleset",
    "printed_against",
    "ruleset_of",
    "to_toml",
]
