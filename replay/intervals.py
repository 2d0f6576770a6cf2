"""Confidence intervals: for a rate, and for the change between paired matches.

`miss` is how often an interval may miss the truth: 0.05 for 95%. `wilson_ends` and `student_t` use only arithmetic, so
they take Polars expressions as well as numbers.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev
from typing import Any

PAIRS_MIN = 10  # Fewer give no interval.


def wilson_ends(hits: Any, cases: Any, miss: float = 0.05) -> tuple[Any, Any]:
    """The ends of Wilson's score interval for a rate. Rounding can leave one just outside 0 to 1."""
    z = _normal(miss)
    middle, spread = hits + z**2 / 2, z * (hits * (1 - hits / cases) + z**2 / 4) ** 0.5
    return (middle - spread) / (cases + z**2), (middle + spread) / (cases + z**2)


def student_t(freedom: Any, miss: float = 0.05) -> Any:
    """The quantile of Student's t, by Fisher's expansion. At 95% it is within 0.1% from 5 degrees of freedom on."""
    z = _normal(miss)
    first, second = (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3


def rate_interval(differences: Sequence[int], miss: float) -> tuple[float, float]:
    """For a change in a rate, by Bonett and Price's method, which holds up when few pairs disagree.

    differences: -1, 0 or 1 for each pair.
    """
    pairs = len(differences) + 2
    up, down = ((differences.count(sign) + 1) / pairs for sign in (1, -1))
    margin = _normal(miss) * sqrt((up + down - (up - down) ** 2) / pairs)
    return max(up - down - margin, -1), min(up - down + margin, 1)


def mean_interval(differences: Sequence[int], miss: float) -> tuple[float, float]:
    """For a change in a mean, by Student's t."""
    t = student_t(len(differences) - 1, miss)
    mean, margin = fmean(differences), t * stdev(differences) / sqrt(len(differences))
    return mean - margin, mean + margin


def _normal(miss: float) -> float:
    return NormalDist().inv_cdf(1 - miss / 2)
