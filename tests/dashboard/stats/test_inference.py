from math import comb

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dashboard.stats.inference import binomial_test, holm, mean_margin, wilson


@given(st.integers(1, 200), st.integers(0, 200))
def test_each_end_of_an_interval_is_1_96_standard_errors_from_the_rate(cases, hits):
    hits = min(hits, cases)
    rate, *ends = (pl.select(end).item() for end in wilson(pl.lit(hits), pl.lit(cases)))
    assert 0 <= ends[0] <= rate == pytest.approx(hits / cases) and rate <= ends[1] <= 1
    for end in ends:
        assert (rate - end) ** 2 == pytest.approx(1.96**2 * end * (1 - end) / cases, rel=1e-3)


@pytest.mark.parametrize(("cases", "t"), [(2, 12.706), (5, 2.776), (6, 2.571), (11, 2.228), (31, 2.042), (1001, 1.962)])
def test_a_means_margin_is_students(cases, t):
    margin = pl.DataFrame({"cases": [cases]}).select(mean_margin(pl.lit(1.0), pl.col("cases"))).item()
    assert margin * cases**0.5 == pytest.approx(t, rel=2e-3)


@given(st.integers(1, 60), st.integers(0, 60), st.sampled_from([0.5, 0.19, 0.9]))
def test_the_exact_test_is_twice_the_smaller_tail(cases, hits, chance):
    hits = min(hits, cases)
    terms = [comb(cases, k) * chance**k * (1 - chance) ** (cases - k) for k in range(cases + 1)]
    assert binomial_test(hits, cases, chance) == pytest.approx(
        min(1, 2 * sum(terms[: hits + 1]), 2 * sum(terms[hits:]))
    )


def test_the_exact_test_holds_for_millions_of_flips():
    assert binomial_test(2_001_960, 4_000_000) == pytest.approx(0.05, abs=1e-3)


def test_holms_correction_never_falls_as_p_rises():
    assert holm([0.04, 0.01, 0.03]) == pytest.approx([0.06, 0.03, 0.06])
