"""Reports on cards. A card that wins when it is drawn may only be one that is drawn in long matches."""

from functools import partial

from dashboard.stats.report import MATCHES, WIN_RATE, Rate, Report, Value, total

_report = partial(Report, topic="Cards")


_COUNTS = {
    "matches": "true",
    **{f"{when}_wins": f"{when} AND won" for when in ("played", "opening", "drawn")},
    **{f"{when}_decided": f"{when} AND won NOT NULL" for when in ("played", "opening", "drawn")},
    "never_played": "drawn AND NOT played",
    "times_drawn": "drawn",
}
# A card was there to be drawn if any match shows it in that player's deck of that name and version: one `list`.
_HANDS = "SELECT side, won, hash(player, deck, deck_version) AS list FROM scope WHERE hand_seen"
_TALLY = f"""SELECT *, wins - drawn_wins AS not_drawn_wins, decided - drawn_decided AS not_drawn_decided FROM (
        SELECT card, list, {", ".join(f"coalesce(count_if({where}), 0) AS {name}" for name, where in _COUNTS.items())}
        FROM cards LEFT JOIN (SELECT side, list FROM ({_HANDS})) USING (side) WHERE in_scope(side) GROUP BY card, list
    ) LEFT JOIN (
        SELECT list, coalesce(count_if(won), 0) AS wins, count(won) AS decided FROM ({_HANDS}) GROUP BY list
    ) USING (list)"""
_NOT_DRAWN = f"""SELECT side, 0 AS step, card, true AS not_drawn FROM ({_HANDS})
    JOIN (SELECT DISTINCT card, list FROM cards JOIN ({_HANDS}) USING (side)) USING (list)
    ANTI JOIN (SELECT side, card FROM cards WHERE drawn) USING (side, card)"""


def _sum(name: str) -> Value:
    return total(name, name)


def _win_rate(when: str) -> Rate:
    return Rate(f"{when}_win_rate", _sum(f"{when}_wins"), _sum(f"{when}_decided"))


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
        title="Win rate with each card in the opening hand, drawn, not drawn or played",
        about="A card counts once a match. Draws count only where the match shows that player's hand. "
        "A card is not drawn in that player's other matches with the same deck.",
        cases="SELECT * FROM cards WHERE in_scope(side)",
        by=("card",),
        figures=(
            _sum("matches"),
            _win_rate("played"),
            _win_rate("opening"),
            _win_rate("drawn"),
            Rate("unplayed_rate", _sum("never_played"), _sum("times_drawn")),
            _win_rate("not_drawn"),
        ),
        tally=_TALLY,
        other_cases={"not_drawn": _NOT_DRAWN},
        order="matches DESC",
    ),
)
