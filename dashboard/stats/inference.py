"""The 95% intervals of reports, as Polars expressions, and exact tests of significance."""

from collections.abc import Sequence
from math import comb, exp, lgamma, log

import polars as pl

from replay.intervals import student_t, wilson_ends

THIN_BELOW = 10  # a figure from fewer cases than this is thin


def wilson(hits: pl.Expr, cases: pl.Expr) -> tuple[pl.Expr, pl.Expr, pl.Expr]:
    """A rate, and the ends of its Wilson score interval. All are null where there are no cases."""
    n = pl.when(cases > 0).then(cases.cast(pl.Float64))
    rate, (low, high) = hits / n, wilson_ends(hits, n)
    return rate, pl.when(rate == 0).then(0.0).otherwise(low), pl.when(rate == 1).then(1.0).otherwise(high)


def mean_margin(deviation: pl.Expr, cases: pl.Expr) -> pl.Expr:
    """Half the width of Student's interval for a mean. Null for fewer than two cases."""
    freedom = pl.when(cases > 1).then(cases - 1)
    exact = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776}  # The expansion is too rough for so few cases.
    t = freedom.replace_strict(exact, default=student_t(freedom.cast(pl.Float64)), return_dtype=pl.Float64)
    return t * deviation / cases.sqrt()


def binomial_test(hits: int, cases: int, chance: float = 0.5) -> float:
    """The exact two-sided p-value: twice the smaller tail."""
    if not 0 < chance < 1:
        return float(hits == cases * chance)
    if hits > cases * chance:
        hits, chance = cases - hits, 1 - chance
    ways = lgamma(cases + 1) - lgamma(hits + 1) - lgamma(cases - hits + 1)
    term = tail = exp(ways + hits * log(chance) + (cases - hits) * log(1 - chance))
    while hits and term > tail * 1e-16:
        term *= hits / (cases - hits + 1) * (1 - chance) / chance
        tail += term
        hits -= 1
    return min(1.0, 2 * tail)


def fisher_test(hits: int, cases: int, other_hits: int, other_cases: int) -> float:
    """The exact two-sided p-value for a difference between two rates: twice the smaller tail."""
    together = hits + other_hits
    possible = range(max(0, together - other_cases), min(cases, together) + 1)
    ways = {n: comb(cases, n) * comb(other_cases, together - n) for n in possible}
    tails = sum(ways[n] for n in possible if n <= hits), sum(ways[n] for n in possible if n >= hits)
    return min(1.0, 2 * min(tails) / sum(ways.values()))


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values corrected for their number, by Holm's method."""
    corrected, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = corrected[index] = min(1.0, max(highest, (len(p_values) - rank) * p_values[index]))
    return corrected
