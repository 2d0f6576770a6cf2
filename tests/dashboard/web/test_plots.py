"""How reports become marks. This needs no browser."""

import pytest

from dashboard.stats import REPORTS, Statistics
from dashboard.web.stats import charts
from dashboard.web.stats.charts import Mark
from dashboard.web.stats.plots import cells
from replay.scoresheet import Scoresheet


def test_the_matchup_grid_keeps_a_common_deck_whose_opponents_are_all_rare(library):
    pairs = [("Fire", "Water")] * 4 + [("Grass", rare) for rare in "ABC"] + [(rare, "Water") for rare in "XYZ"]
    for game, decks in enumerate(pairs, 1):
        library.file(Scoresheet(players=("Ash", "Misty"), winner=game % 2, me=0, decks=decks, game=game).filing())
    statistics = Statistics(library)
    plot = cells(("", ""), "others", most=2)(REPORTS["matchups"], statistics.report("matchups").to_dicts())
    assert [
        (mark.name, mark.text.split()[1], len(statistics.behind("matchups", mark.where))) for mark in plot.marks
    ] == [
        ("Fire · Water", "2/4", 4),
        ("Grass · A", "0/1", 1),
        ("Grass · 2 others", "1/2", 2),
        ("3 others · Water", "2/3", 3),
    ]


MARKS = [Mark(f"Deck {at}", at / 8, series="ab"[at % 2], text="1/2", low=0, high=1, thin=at < 2) for at in range(6)]


@pytest.mark.parametrize(
    ("shape", "arguments"),
    [
        (charts.rate_bars, ((), 0.5)),
        (charts.rate_bars, (["a", "b"],)),
        (charts.opposed_bars, (["a", "b"],)),
        (charts.columns, (["Deck 1"], "Turn", ["a", "b"])),
        (charts.lines, ("Week", 1, "Share")),
        (charts.grid, (["a", "b"], ("Mine", "Theirs"))),
    ],
)
def test_each_shape_of_chart_fits_the_schema_of_vega_lite(shape, arguments):
    chart = shape(MARKS, *arguments)
    assert charts.specification(chart).items() <= chart.to_dict(validate=True).items()


@pytest.mark.parametrize("top", [0.6, 1])
def test_an_axis_that_starts_above_zero_is_labelled_from_where_it_starts(top):
    y = charts.lines(MARKS, "Week", top, "Win rate", bottom=0.4).to_dict()["layer"][1]["encoding"]["y"]
    assert [min(y["axis"]["values"]), max(y["axis"]["values"])] == y["scale"]["domain"] == [0.4, top]
