"""What a report is: some cases, grouped, with figures for each group.

The same cases give the report's rows and the matches behind any one of them, so the two agree.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from dashboard.stats.inference import THIN_BELOW, mean_margin, wilson


@dataclass(frozen=True)
class Value:
    """A column that is one SQL aggregate."""

    name: str
    sql: str

    def aggregates(self) -> dict[str, str]:
        return {self.name: self.sql}

    def columns(self) -> Iterator[pl.Expr]:
        yield pl.col(self.name)


def count(name: str, where: str = "true") -> Value:
    return Value(name, "count(*)" if where == "true" else f"coalesce(count_if({where}), 0)::BIGINT")


def total(name: str, of: str) -> Value:
    return Value(name, f"coalesce(sum({of}), 0)::BIGINT")


@dataclass(frozen=True)
class Rate:
    """One count over another, with its interval in `<name>_low` and `<name>_high`."""

    name: str
    hits: Value
    cases: Value

    def aggregates(self) -> dict[str, str]:
        return self.hits.aggregates() | self.cases.aggregates()

    def is_thin(self, row: Mapping[str, Any]) -> bool:
        return bool(row[self.cases.name] < THIN_BELOW)

    def columns(self) -> Iterator[pl.Expr]:
        hits, cases = pl.col(self.hits.name), pl.col(self.cases.name)
        rate, low, high = wilson(hits, cases)
        yield from (hits, cases, rate.alias(self.name), low.alias(f"{self.name}_low"), high.alias(f"{self.name}_high"))


@dataclass(frozen=True)
class Mean:
    """The mean of a whole number where it is not null, with its interval in `<name>_low` and `<name>_high`.

    times: The column that says how many cases a row stands for, in a report with a `tally`.
    """

    name: str
    of: str
    times: str = ""

    def aggregates(self) -> dict[str, str]:
        of, times = f"({self.of})", self.times
        cases = f"coalesce(sum({times}) FILTER ({of} NOT NULL), 0)::BIGINT" if times else f"count({of})"
        weighted = f"{of} * {times}" if times else of
        return {
            f"{self.name}_cases": cases,
            f"{self.name}_sum": f"sum({weighted})::DOUBLE",
            f"{self.name}_squares": f"sum({of}::BIGINT * {weighted})::DOUBLE",
        }

    def columns(self) -> Iterator[pl.Expr]:
        cases, summed, squares = (pl.col(f"{self.name}_{part}") for part in ("cases", "sum", "squares"))
        mean = summed / cases
        margin = mean_margin(((squares - summed * mean).clip(0) / (cases - 1)).sqrt(), cases)
        yield from (mean.alias(self.name), (mean - margin).clip(0).alias(f"{self.name}_low"))
        yield (mean + margin).alias(f"{self.name}_high")


Figure = Value | Rate | Mean

MATCHES = count("matches")
WIN_RATE = Rate("win_rate", count("wins", "won"), Value("decided", "count(won)"))


def share(counted: str, within: str = "") -> Rate:
    """Each row's count, and its share of all the rows, or of those that agree with it on `within`."""
    window = f"PARTITION BY {within}" if within else ""
    return Rate("share", count(counted), Value("out_of", f"(sum(count(*)) OVER ({window}))::BIGINT"))


@dataclass(frozen=True)
class Report:
    """The definition of a report: which cases it counts, how it groups them, and each group's figures.

    about: What it counts, in a sentence or two.
    cases: A SELECT with a row for each case, which has `side`, `step` and the columns in `by`. It reads the fact
        tables, `scope` (the rows of `sides` that the filters chose), and the test `in_scope(side)`.
    weight: The column that says how many cases a row rests on, and so whether it is `thin`.
    finish: Adds what SQL cannot.
    tally: Where the cases are very many, a SELECT that counts those that are alike, for the figures to work from.
    other_cases: Cases that only some figures count, by a column that they alone have.
    """

    name: str
    topic: str
    title: str
    about: str
    cases: str
    by: tuple[str, ...]
    figures: tuple[Figure, ...]
    order: str = ""
    weight: str = ""
    finish: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    tally: str = ""
    other_cases: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def rates(self) -> list[Rate]:
        return [figure for figure in self.figures if isinstance(figure, Rate)]

    def query(self) -> str:
        aggregates = {name: sql for figure in self.figures for name, sql in figure.aggregates().items()}
        keys = ", ".join(self.by)
        selected = ", ".join([*self.by, *(f"{sql} AS {name}" for name, sql in aggregates.items())])
        grouping = f"GROUP BY {keys}" if keys else "HAVING count(*) > 0"
        grouped = f"SELECT {selected} FROM ({self.tally or self.cases}) {grouping}"
        order = ", ".join(filter(None, [self.order, keys]))
        return f"SELECT * FROM ({grouped}) ORDER BY {order}" if order else grouped

    def shape(self, aggregated: pl.DataFrame) -> pl.DataFrame:
        """Turn what `query` gives into the report."""
        columns = {column.meta.output_name(): column for figure in self.figures for column in figure.columns()}
        frame = aggregated.select(*self.by, *columns.values())
        frame = self.finish(frame) if self.finish else frame
        weight = self.weight or (self.rates[0].cases.name if self.rates else "")
        return frame.with_columns(thin=pl.col(weight) < THIN_BELOW) if weight else frame
