from math import comb

import pytest

from replay.intervals import mean_interval, rate_interval


def test_students_interval_matches_the_table():
    assert mean_interval([-3, 3] + [0] * 8, 0.05)[1] == pytest.approx(2.262 * (2 / 10) ** 0.5, rel=0.003)


def exact_coverage(pairs, up, down):
    """The chance of every sample whose interval holds the true change."""
    covered = 0
    for ups in range(pairs + 1):
        for downs in range(pairs - ups + 1):
            same = pairs - ups - downs
            low, high = rate_interval([1] * ups + [-1] * downs + [0] * same, 0.05)
            if low <= up - down <= high:
                covered += comb(pairs, ups) * comb(pairs - ups, downs) * up**ups * down**downs * (1 - up - down) ** same
    return covered


@pytest.mark.parametrize(("up", "down"), [(0.25, 0.25), (0.16, 0.16), (0.3, 0.1), (0.1, 0.04)])
def test_the_interval_of_a_rate_covers_the_truth_about_95_times_in_100(up, down):
    assert 0.945 <= exact_coverage(80, up, down) <= 0.97


@pytest.mark.parametrize(("up", "down"), [(0.01, 0.01), (0.03, 0.03), (0.04, 0.005)])
@pytest.mark.parametrize("pairs", [10, 80])
def test_the_interval_of_a_rare_outcome_errs_on_the_wide_side(pairs, up, down):
    assert exact_coverage(pairs, up, down) >= 0.95
