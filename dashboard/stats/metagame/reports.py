"""The metagame's reports on decks and players. Their cases select from the `relations` of `filters`."""

from functools import partial

import polars as pl

from dashboard.stats.inference import THIN_BELOW
from dashboard.stats.report import MATCHES, WIN_RATE, Rate, Report, Value, count, share, total

CATCH_ALL = "Other"  # Limitless's name for the lists that it does not classify.
BEHIND, UNTRIED = "behind the field", "never played"

# Before their own matches say otherwise, a player is taken to have played this many at the field's win rate.
_PRIOR_MATCHES = 10
_GAIN_MIN = 0.1  # wins in 100 matches
_UNTRIED_SHARE_MIN = 0.03

_report = partial(Report, topic="Decks")

_WIN_RATE = Rate("win_rate", total("wins", "won"), total("decided", "won + lost"))
_RECORDS = """SELECT field.* EXCLUDE (wins, losses, ties), won, lost, tied FROM field LEFT JOIN (
    SELECT entry, count_if(won) AS won, count_if(NOT won) AS lost, count(*) - count(won) AS tied
    FROM games WHERE deck != opponent_deck GROUP BY entry) USING (entry)"""

# `own_games` is the player's record against each deck, and `their_games` is the field's games less the player's.
_PRACTICE = """SELECT deck AS opponent_deck, count(*) AS entered FROM field GROUP BY deck
    UNION ALL BY NAME FROM own_games
    UNION ALL BY NAME
    SELECT opponent_deck, count_if(won) AS they_won, count(won) AS they_played FROM their_games GROUP BY 1"""


def _advise(frame: pl.DataFrame) -> pl.DataFrame:
    """Rank the decks by the wins that playing against them as well as the field does would bring."""
    played, field = pl.col("own_decided"), pl.col("field_win_rate")
    likely = (pl.col("own_wins") + _PRIOR_MATCHES * field) / (played + _PRIOR_MATCHES)
    comparable = (played > 0) & (pl.col("field_decided") >= THIN_BELOW)
    is_deck = pl.col("opponent_deck") != CATCH_ALL
    untried = (pl.col("own_matches") == 0) & (pl.col("own_matches").sum() > 0)
    advice = (
        pl.when(is_deck & (pl.col("gain") >= _GAIN_MIN))
        .then(pl.lit(BEHIND))
        .when(is_deck & untried & (pl.col("share") >= _UNTRIED_SHARE_MIN))
        .then(pl.lit(UNTRIED))
    )
    frame = frame.with_columns(gain=pl.when(comparable).then(100 * pl.col("share") * (field - likely)))
    return frame.with_columns(practise=advice).sort(
        pl.when(pl.col("practise") == BEHIND).then("gain"),
        pl.col("practise").is_not_null(),
        descending=True,
        nulls_last=True,
        maintain_order=True,
    )


REPORTS = (
    _report(
        "decks",
        title="Decks: share, win rate and conversion",
        about="A record is against other decks, without byes, mirrors or double losses. "
        "Conversion is how many of a deck's players made the cut, at events that had one.",
        cases=_RECORDS,
        by=("deck",),
        figures=(
            share("players"),
            _WIN_RATE,
            total("losses", "lost"),
            total("ties", "tied"),
            Rate("conversion", count("made_cut", "made_cut"), Value("could_make_cut", "count(made_cut)")),
        ),
        order="players DESC",
        weight="decided",
    ),
    _report(
        "matchups",
        title="Win rate of each deck against each other",
        about="Ties count for neither side, and mirrors are left out.",
        cases="FROM focus_games WHERE deck != opponent_deck",
        by=("deck", "opponent_deck"),
        figures=(MATCHES, WIN_RATE, count("losses", "NOT won"), count("ties", "won IS NULL")),
        order="matches DESC",
    ),
    _report(
        "trend",
        title="Share and win rate by week",
        about="A week begins on Monday. Events with no date are left out.",
        cases=f"""SELECT *, date_trunc('week', date)::DATE AS week
            FROM ({_RECORDS}) JOIN (SELECT key, date FROM scope WHERE date NOT NULL) USING (key)""",
        by=("week", "deck"),
        figures=(share("players", "week"), _WIN_RATE),
        order="week, players DESC",
        weight="decided",
    ),
    _report(
        "events",
        title="The events",
        about="Those that fit the filters, the latest first, with how many of their decks and lists are known.",
        cases="""FROM scope LEFT JOIN (SELECT key, arg_min(deck, (division != 'Masters', entry)) AS first_deck
            FROM entries WHERE place = 1 GROUP BY key) USING (key)""",
        by=("date", "event", "name", "format", "organiser", "players", "decks", "lists"),
        figures=(Value("first_deck", "any_value(first_deck)"),),
        order="date DESC NULLS LAST",
    ),
    Report(
        "practice",
        topic="Players",
        title="What to practise",
        about="The player's record against each deck, beside the field's. The gain is the wins in 100 matches that "
        "doing as well as the field against that deck would bring, given how often it is met.",
        cases=_PRACTICE,
        by=("opponent_deck",),
        figures=(
            Rate("share", total("players", "entered"), Value("out_of", "(sum(sum(entered)) OVER ())::BIGINT")),
            total("own_matches", "played"),
            Rate("own_win_rate", total("own_wins", "won"), total("own_decided", "won + lost")),
            Rate("field_win_rate", total("field_wins", "they_won"), total("field_decided", "they_played")),
        ),
        order="players DESC, own_matches DESC",
        weight="own_decided",
        finish=_advise,
    ),
)
