"""Confidence intervals for the mean of paired differences."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, stdev

PAIRS_MIN = 10  # Fewer give no interval.


def rate_interval(differences: Sequence[int], miss: float) -> tuple[float, float]:
    """For a change in a rate, by Bonett and Price's method, which holds up when few pairs disagree.

    differences: -1, 0 or 1 for each pair.
    miss: How often the interval may miss the truth: 0.05 for 95%.
    """
    pairs = len(differences) + 2
    up, down = ((differences.count(sign) + 1) / pairs for sign in (1, -1))
    margin = _normal(miss) * sqrt((up + down - (up - down) ** 2) / pairs)
    return max(up - down - margin, -1), min(up - down + margin, 1)


def mean_interval(differences: Sequence[int], miss: float) -> tuple[float, float]:
    """For a change in a mean, by Student's t, whose quantile is Fisher's expansion of the normal one."""
    z, freedom = _normal(miss), len(differences) - 1
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    mean, margin = fmean(differences), t * stdev(differences) / sqrt(len(differences))
    return mean - margin, mean + margin


def _normal(miss: float) -> float:
    return NormalDist().inv_cdf(1 - miss / 2)
