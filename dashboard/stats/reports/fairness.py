"""Reports that compare coins, shuffles and mulligans with their expected odds."""

from functools import partial

import polars as pl

from dashboard.stats.inference import binomial_test, holm
from dashboard.stats.report import Rate, Report, Value, count, total

_report = partial(Report, topic="Fairness")

SIGNIFICANT_BELOW = 0.05


def _tested(hits: str, cases: str, frame: pl.DataFrame) -> pl.DataFrame:
    """Test each row against its `expected` rate, and correct for the number of rows."""
    p_values = [binomial_test(*row) for row in frame.select(hits, cases, "expected").iter_rows()]
    corrected = pl.Series(holm(p_values), dtype=pl.Float64)
    p_value = pl.Series(p_values, dtype=pl.Float64)
    return frame.with_columns(p_value=p_value, p_corrected=corrected, unusual=corrected < SIGNIFICANT_BELOW)


REPORTS = (
    _report(
        "coin-flips",
        title="Heads against 50%, by player",
        about="Both players of each match, without the opening toss. The exact test is corrected for their number.",
        cases="""SELECT side, 0 AS step, player, heads AS up, tails AS down FROM sides
            WHERE heads + tails > 0 AND (in_scope(side) OR in_scope(xor(side, 1)))""",
        by=("player",),
        figures=(
            Rate("heads_rate", total("heads", "up"), total("flips", "up + down")),
            Value("expected", "0.5::DOUBLE"),
        ),
        order="flips DESC",
        finish=partial(_tested, "heads", "flips"),
    ),
    _report(
        "mulligan-odds",
        title="Mulligans against the odds of the decklist",
        about="The share of opening hands with no Basic Pokémon, and its hypergeometric value. It needs the list.",
        cases="SELECT *, 0 AS step, mulligans AS redraws FROM scope WHERE mulligan_chance NOT NULL",
        by=("deck",),
        figures=(
            Rate("mulligan_rate", total("mulligans", "redraws"), total("hands", "redraws + 1")),
            # Lists under one name may differ. Each match is expected to take 1 / (1 - chance) hands.
            Value("expected", "1 - count(*) / fsum(1 / (1 - mulligan_chance))"),
        ),
        order="hands DESC",
        finish=partial(_tested, "mulligans", "hands"),
    ),
    _report(
        "shuffles",
        title="The ten-pile shuffle against a uniform one",
        about="Neighbouring cards that share a name (clumps), or lay ten apart before the shuffle (traces).",
        cases="SELECT * FROM shuffles WHERE in_scope(side)",
        by=("method",),
        figures=(
            count("shuffles"),
            Rate("clump_rate", total("clumped", "clumps"), total("neighbours", "pairs")),
            Value("clump_expected", "fsum(clumps_expected) / sum(pairs)"),
            Rate("trace_rate", total("traced", "traces"), total("traceable", "if(traces NOT NULL, pairs, 0)")),
            Value("trace_expected", "fsum(traces_expected) / sum(pairs) FILTER (traces NOT NULL)"),
        ),
        weight="shuffles",
    ),
)
