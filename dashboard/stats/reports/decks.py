"""Reports on decks and players."""

from functools import partial

from dashboard.stats.report import MATCHES, WIN_RATE, Mean, Report, Value, count, share

_report = partial(Report, topic="Decks and players")

_RECORD = (MATCHES, WIN_RATE, count("losses", "NOT won"), count("ties", "result = 'tie'"))
_SIDES = "SELECT *, 0 AS step FROM scope"
# With both its sides in scope, a mirror match is one win and one loss for the deck, which says nothing of the deck.
_DECKS = "SELECT * REPLACE (if(both_sides AND deck = opponent_deck, NULL, won) AS won), 0 AS step FROM scope"
_PERIOD = """(SELECT CASE WHEN max(date) - min(date) < INTERVAL 21 DAY THEN 'day'
    WHEN max(date) - min(date) < INTERVAL 180 DAY THEN 'week' ELSE 'month' END AS period FROM scope)"""


def _record(name: str, title: str, about: str, cases: str, *by: str, order: str = "matches DESC") -> Report:
    return _report(name, title=title, about=about, cases=cases, by=by, figures=_RECORD, order=order)


REPORTS = (
    _report(
        "summary",
        title="The record at a glance",
        about="Results, and the means of a finished match. Seen from both sides, a match counts twice.",
        cases=_SIDES,
        by=(),
        figures=(
            *_RECORD,
            count("unfinished", "result = 'unfinished'"),
            count("conceded", "ending = 'concession'"),
            Mean("mean_turns", "if(result != 'unfinished' AND turns > 0, turns, NULL)"),
            Mean("mean_taken", "if(result != 'unfinished' AND prize_cards NOT NULL, prizes_taken, NULL)"),
            Mean("mean_given", "if(result != 'unfinished' AND prize_cards NOT NULL, prizes_given, NULL)"),
        ),
    ),
    _record("decks", "Win rate by deck", "A deck that nobody named is named from its cards.", _DECKS, "deck"),
    _record(
        "opponents", "Win rate by the opponent's deck", "The decks met, most often first.", _DECKS, "opponent_deck"
    ),
    _record(
        "matchups",
        "Win rate of each deck against each other",
        "A mirror match has no win rate when it is seen from both sides.",
        _DECKS,
        "deck",
        "opponent_deck",
    ),
    _record("players", "Win rate by player", "Choose everyone as the player to see them all.", _SIDES, "player"),
    _record(
        "going-first",
        "Win rate going first and going second",
        "Matches that do not say who started are left out.",
        "SELECT *, 0 AS step, if(went_first, 'first', 'second') AS going FROM scope WHERE went_first NOT NULL",
        "going",
        order="",
    ),
    _report(
        "mulligans",
        title="Win rate by mulligans taken",
        about="The player's own mulligans, in the first set-up.",
        cases=f"{_SIDES} WHERE mulligans NOT NULL",
        by=("mulligans",),
        figures=(WIN_RATE, share("matches")),
    ),
    _report(
        "set-up",
        title="Win rate by set-up speed",
        about="In which of their own turns the player first did damage with an attack, if they ever did.",
        cases="""SELECT side, coalesce(first_damage_step, last_step) AS step, won, first_damage_turn AS own_turn
            FROM scope WHERE mulligans NOT NULL""",
        by=("own_turn",),
        figures=(WIN_RATE, share("matches")),
    ),
    _report(
        "endings",
        title="How matches end",
        about="A match that was won in two ways at once counts under the first.",
        cases="SELECT *, last_step AS step FROM scope",
        by=("ending",),
        figures=(share("matches"), count("wins", "won"), count("losses", "NOT won")),
        order="matches DESC",
    ),
    _record(
        "trend",
        "Win rate over time",
        "By day for up to three weeks of matches, by week for up to half a year, and then by month.",
        f"SELECT *, 0 AS step, date_trunc(period, local_date)::DATE AS start FROM scope, {_PERIOD}",
        "start",
        "period",
        order="",
    ),
    _report(
        "deck-versions",
        title="Win rate by deck version",
        about="Only matches played with a saved deck have a version.",
        cases=f"{_DECKS} WHERE deck_version NOT NULL",
        by=("deck", "deck_version"),
        figures=(*_RECORD, Value("first_played", "min(local_date)::DATE")),
    ),
)
