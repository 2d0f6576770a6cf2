"""The metagame's reports on the cards of an archetype's lists."""

from functools import partial
from math import erfc, sqrt

import polars as pl

from dashboard.stats.inference import THIN_BELOW, holm
from dashboard.stats.report import Mean, Rate, Report, Value, count, total

_LEVEL = 0.05
_DECK_SIZE = 60

_report = partial(Report, topic="Cards")

_LISTED = "(SELECT entry, deck, cards, place FROM focus WHERE cards NOT NULL)"
_HELD = f"""held AS MATERIALIZED (
    SELECT entry, deck, card, copies FROM lists JOIN {_LISTED} USING (entry) WHERE copies NOT NULL),
    counts AS MATERIALIZED (SELECT deck, card, copies, count(*) AS times FROM held GROUP BY ALL)"""
_LISTS = Value("out_of", f"(SELECT count(*) FROM {_LISTED})")
_RECORDS = "(SELECT entry, count_if(won) AS won, count(won) AS played FROM focus_games GROUP BY entry)"
_HELD_WITH_RECORDS = f"""FROM lists JOIN (FROM {_LISTED} LEFT JOIN {_RECORDS} USING (entry)) USING (entry)
    WHERE copies NOT NULL"""
_WIN_RATE = Rate("win_rate", total("wins", "won"), total("decided", "played"))

# A list's score is the cards that it has in common with each list of its deck, added up. The best is the typical one.
_TYPICAL = f"""worth AS (
        SELECT deck, card, one.copies, sum(least(one.copies, other.copies) * other.times)::BIGINT AS shared
        FROM counts one JOIN counts other USING (deck, card) GROUP BY ALL),
    scores AS (SELECT entry, sum(shared)::BIGINT AS score
        FROM held JOIN worth USING (deck, card, copies) GROUP BY entry),
    typical AS (SELECT deck, first(entry ORDER BY cards != {_DECK_SIZE}, score DESC, place, event, player_id) AS entry
        FROM focus JOIN scores USING (entry) GROUP BY deck)"""

# `own_list` is the user's cards, with their copies.
_DIFFERENCES = f"""WITH {_HELD}, {_TYPICAL},
    usual AS (SELECT card, copies FROM held SEMI JOIN typical USING (entry))
    SELECT card, coalesce(mine.copies, 0) AS yours, coalesce(usual.copies, 0) AS typical, counts.copies, times
    FROM own_list mine FULL JOIN usual USING (card) LEFT JOIN counts USING (card)
    WHERE mine.copies IS DISTINCT FROM usual.copies AND EXISTS (FROM counts)"""
_AS_YOURS = f"""if(yours = 0, {_LISTS.sql} - coalesce(sum(times), 0),
    coalesce(sum(times) FILTER (copies = yours), 0))::BIGINT"""

# `spread` is how much more the lists' records differ than coin flips would, as some players are better than others.
_CARD_WINS = f"""WITH records AS MATERIALIZED (FROM {_RECORDS} SEMI JOIN {_LISTED} USING (entry)),
    totals AS (SELECT sum(won) AS all_won, sum(played) AS all_played, all_won / all_played AS rate FROM records),
    spreads AS (SELECT greatest(1, sum((won - rate * played) ** 2) / nullif(sum(rate * (1 - rate) * played), 0))
        AS spread FROM records, totals)
    FROM (SELECT entry, card FROM lists WHERE copies NOT NULL) JOIN records USING (entry), totals, spreads"""


def _compare(frame: pl.DataFrame) -> pl.DataFrame:
    """Test each card's difference, and put first those that chance explains least."""
    have, lack = pl.col("with_decided"), pl.col("without_decided")
    rate = (pl.col("with_wins") + pl.col("without_wins")) / (have + lack)
    error = (pl.col("spread") * rate * (1 - rate) * (1 / have + 1 / lack)).sqrt()
    frame = frame.filter(have > 0, lack > 0).with_columns(
        difference=pl.col("with_win_rate") - pl.col("without_win_rate"), fewer_decided=pl.min_horizontal(have, lack)
    )
    tested = pl.col("fewer_decided") >= THIN_BELOW
    frame = frame.with_columns(z=pl.when(tested).then((pl.col("difference") / error).abs().fill_nan(0)))
    frame = frame.sort("z", "fewer_decided", descending=True, nulls_last=True, maintain_order=True)
    corrected = holm([erfc(z / sqrt(2)) for z in frame["z"].drop_nulls()])
    clear = [p < _LEVEL for p in corrected] + [False] * frame["z"].null_count()
    return frame.drop("z", "spread").with_columns(beyond_chance=pl.Series(clear, dtype=pl.Boolean))


REPORTS = (
    _report(
        "cards",
        title="How often each card is played",
        about="The share of lists that hold a card, how many copies those hold, and how they did against other decks. "
        "A card's printings count together.",
        cases=_HELD_WITH_RECORDS,
        tally=f"""SELECT card, category, copies, count(*) AS times, sum(won) AS won, sum(played) AS played
            {_HELD_WITH_RECORDS} GROUP BY ALL""",
        by=("card",),
        figures=(
            Value("category", "min(category)"),
            Rate("play_rate", total("lists", "times"), _LISTS),
            Mean("mean_copies", "copies", "times"),
            Value("usual_copies", "arg_max(copies, (times, copies))"),
            _WIN_RATE,
        ),
        order="lists DESC, usual_copies DESC",
        weight="decided",
    ),
    _report(
        "copies",
        title="Each number of copies, and its win rate",
        about="How many of the lists hold exactly that many of a card, and how those lists did.",
        cases=_HELD_WITH_RECORDS,
        by=("card", "copies"),
        figures=(Rate("play_rate", count("lists"), _LISTS), _WIN_RATE),
        order="sum(lists) OVER (PARTITION BY card) DESC",
        weight="decided",
    ),
    _report(
        "card-wins",
        title="Win rate with each card and without it",
        about="For the cards that some lists hold and others do not. A card may go with winning without causing it: "
        "better players may choose it. Beyond chance allows for the number of cards that are tested.",
        cases=_CARD_WINS,
        by=("card",),
        figures=(
            count("lists"),
            Rate("with_win_rate", total("with_wins", "won"), total("with_decided", "played")),
            Rate(
                "without_win_rate",
                Value("without_wins", "(any_value(all_won) - sum(won))::BIGINT"),
                Value("without_decided", "(any_value(all_played) - sum(played))::BIGINT"),
            ),
            Value("spread", "any_value(spread)::DOUBLE"),
        ),
        weight="fewer_decided",
        finish=_compare,
    ),
    _report(
        "list",
        title="The typical list",
        about="The list that was played and has most cards in common with the deck's other lists.",
        cases=f"WITH {_HELD}, {_TYPICAL} FROM typical JOIN lists USING (entry)",
        by=("deck", "line", "count", "card", "set_code", "number"),
        figures=(),
    ),
    _report(
        "differences",
        title="How your list differs from the typical one",
        about="Each card of which the two hold different numbers, with the share of the deck's lists that hold it "
        "at all, and that hold as many as yours.",
        cases=_DIFFERENCES,
        by=("card", "yours", "typical"),
        figures=(
            Rate("play_rate", total("lists", "times"), _LISTS),
            Rate(
                "as_yours",
                Value("lists_as_yours", _AS_YOURS),
                _LISTS,
            ),
        ),
        order="lists_as_yours",
    ),
)
