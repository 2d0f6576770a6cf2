"""Reports on Prizes. They cover the matches that have facts on Prizes, which a bare result does not."""

from functools import partial

from dashboard.stats.report import MATCHES, WIN_RATE, Mean, Report, share, total
from dashboard.stats.reports.knockouts import OWN_POKEMON

_report = partial(Report, topic="Prizes")

_TAKEN, _GIVEN = "if(direction = 'made', prizes, 0)", "if(direction = 'suffered', prizes, 0)"
_TURNS = "turns WHERE in_scope(side)"
_RACE = "SELECT *, if(won, 'win', 'loss') AS result FROM chosen WHERE won NOT NULL AND prizes_taken NOT NULL"

REPORTS = (
    _report(
        "prize-race",
        title="The Prize race, in wins and in losses",
        about="The mean Prizes taken by the end of each of the player's turns, in the matches that got that far.",
        cases=f"WITH chosen AS (FROM {_TURNS}) {_RACE}",
        tally=f"""WITH chosen AS MATERIALIZED (
                SELECT won, own_turn, prizes_taken, prizes_given, count(*) AS times FROM {_TURNS} GROUP BY ALL
            ) {_RACE}""",
        by=("result", "own_turn"),
        figures=(
            total("matches", "times"),
            Mean("taken", "prizes_taken", "times"),
            Mean("given", "prizes_given", "times"),
        ),
        order="result DESC",
        weight="matches",
    ),
    _report(
        "first-prize",
        title="Win rate by who took the first Prize",
        about="Matches in which nobody took a Prize are left out.",
        cases="""SELECT side, least(first_prize_step, first_given_step) AS step, won,
            if(took_first_prize, 'took it', 'gave it up') AS first_prize FROM scope WHERE took_first_prize NOT NULL""",
        by=("first_prize",),
        figures=(MATCHES, WIN_RATE),
        order="first_prize DESC",
    ),
    _report(
        "first-prize-turn",
        title="The turn of the player's first Prize",
        about="Turns count both players' turns from 1. Matches in which the player took no Prize are left out.",
        cases="SELECT side, first_prize_step AS step, won, first_prize_turn AS turn FROM scope WHERE turn NOT NULL",
        by=("turn",),
        figures=(WIN_RATE, share("matches")),
    ),
    _report(
        "prize-paths",
        title="Prize paths, and how often each wins",
        about="A path is the Prizes of each turn in which the player took any. It stops where the match did.",
        cases="SELECT side, first_prize_step AS step, won, prize_path AS path FROM scope WHERE path NOT NULL",
        by=("path",),
        figures=(MATCHES, WIN_RATE),
        order="matches DESC",
    ),
    _report(
        "prize-trade",
        title="Prizes taken against Prizes given up, by Pokémon",
        about="The Prizes taken for each Pokémon's Knock Outs, and those that the opponent took when it fell.",
        cases=OWN_POKEMON,
        by=("pokemon",),
        figures=(total("taken", _TAKEN), total("given", _GIVEN), total("net", f"{_TAKEN} - {_GIVEN}")),
        order="net DESC, taken DESC",
    ),
    _report(
        "comebacks",
        title="Win rate by the most Prizes behind",
        about="The player's worst deficit at the start of a turn. A win from 1 or more behind is a comeback.",
        cases="SELECT side, deficit_step AS step, won, deficit AS behind FROM scope WHERE behind NOT NULL",
        by=("behind",),
        figures=(MATCHES, WIN_RATE),
    ),
    _report(
        "prize-grid",
        title="Win rate by Prizes left on each side",
        about="A match counts once for each score that it passed through, up to any Sudden Death.",
        cases="""SELECT * FROM (
            SELECT side, 0 AS step, won, prize_cards AS prizes_left, prize_cards AS opponent_prizes_left FROM scope
            UNION ALL SELECT side, step, won, prizes_left, opponent_prizes_left
            FROM prizes WHERE count > 0 AND in_scope(side)
            UNION ALL SELECT xor(side, 1), step, NOT won, opponent_prizes_left, prizes_left
            FROM prizes WHERE count > 0 AND in_scope(xor(side, 1))
        ) WHERE prizes_left > 0 AND opponent_prizes_left > 0""",
        by=("prizes_left", "opponent_prizes_left"),
        figures=(MATCHES, WIN_RATE),
        order="prizes_left DESC, opponent_prizes_left DESC",
    ),
)
