"""Reports on cards. A card that wins when it is drawn may only be one that is drawn in long matches."""

from functools import partial

from dashboard.stats.report import MATCHES, WIN_RATE, Rate, Report, count

_report = partial(Report, topic="Cards")


def _win_rate(when: str) -> Rate:
    return Rate(
        f"{when}_win_rate",
        count(f"{when}_wins", f"{when} AND won"),
        count(f"{when}_decided", f"{when} AND won NOT NULL"),
    )


REPORTS = (
    _report(
        "starters",
        title="Win rate by starting Pokémon",
        about="The Active Pokémon after set-up.",
        cases="SELECT side, 0 AS step, won, starter FROM scope WHERE starter NOT NULL",
        by=("starter",),
        figures=(MATCHES, WIN_RATE),
        order="matches DESC",
    ),
    _report(
        "cards",
        title="Win rate with each card in the opening hand, drawn or played",
        about="A card counts once a match. Draws count only where the match shows that player's hand.",
        cases="SELECT * FROM cards WHERE in_scope(side)",
        by=("card",),
        figures=(
            MATCHES,
            _win_rate("played"),
            _win_rate("opening"),
            _win_rate("drawn"),
            Rate("unplayed_rate", count("never_played", "drawn AND NOT played"), count("times_drawn", "drawn")),
        ),
        order="matches DESC",
    ),
)
