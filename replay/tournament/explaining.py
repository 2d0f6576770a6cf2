"""Why a player has their place: what parted them from their neighbours, and the records behind their figures."""

from fractions import Fraction
from typing import NamedTuple

from replay.tournament.figures import Record
from replay.tournament.model import Pairing
from replay.tournament.report import stage_of
from replay.tournament.standings import Standing, Standings, is_for_third_place

STEP_NAMES = {
    "cut": "progress in the cut",
    "phase": "the Swiss phase reached",
    "points": "points",
    "owp": "opponents' win rate (OWP)",
    "oowp": "opponents' opponents' win rate (OOWP)",
    "head_to_head": "their own match",
    "rounds_played": "rounds played",
    "roster": "the roster's order",
}


class Comparison(NamedTuple):
    """What decided between a player and a neighbour. `step` is a key of `STEP_NAMES`."""

    neighbour: Standing
    ahead: bool
    step: str
    reason: str


class Opponent(NamedTuple):
    """One pairing of the player's. The figures are the opponent's, as they enter the player's OWP and OOWP.

    They are None where the pairing counts in neither: a bye, an unreported match, or a match of the cut or of an
    earlier phase that is kept apart. An earned bye has only a win rate.
    """

    pairing: Pairing
    player_id: str | None
    record: Record | None = None
    win_rate: Fraction | None = None
    owp: Fraction | None = None


class Why(NamedTuple):
    standing: Standing
    comparisons: list[Comparison]
    opponents: list[Opponent]
    method: str


def why(standings: Standings, player: str) -> Why:
    """Explain a player's place: what parted them from the players above and below."""
    row, figures = standings.by_player[player], standings.figures
    rows = standings.divisions.get(row.division, [])
    at = next((index for index, each in enumerate(rows) if each is row), None)
    neighbours = () if at is None else (at - 1, at + 1)
    comparisons = [_compare(standings, row, rows[index]) for index in neighbours if 0 <= index < len(rows)]
    first, as_of = figures.first_counted(player), figures.as_of(player, standings.round)
    opponents = []
    for pairing in figures.swiss[player] + figures.cut[player]:
        other = pairing.opponent_of(player)
        counts = not pairing.cut and pairing.result.outcome != "unreported" and pairing.round >= first
        if counts and other is not None:
            opponents.append(Opponent(pairing, other, *figures.as_opponent(other, pairing.round, as_of)))
        elif counts and pairing.result.earned and standings.rules.earned_bye_counts:
            opponents.append(Opponent(pairing, None, win_rate=Fraction(1)))
        else:
            opponents.append(Opponent(pairing, other))
    return Why(row, comparisons, opponents, _method(standings, row))


def percent(value: Fraction, digits: int = 2) -> str:
    return f"{float(value):.{digits}%}"


def _compare(standings: Standings, row: Standing, other: Standing) -> Comparison:
    ahead = (row.place or 0) < (other.place or 0)
    level: list[str] = []
    for step, mine, theirs in zip(standings.steps, row.merits, other.merits, strict=True):
        if mine != theirs:
            if step == "phase":
                mine, theirs = mine + 1, theirs + 1
            figures = _in_the_cut(standings, row, other) if step == "cut" else _against(mine, theirs)
            start = f"Level on {' and '.join(level)}, so decided" if level else "Decided"
            return Comparison(other, ahead, step, f"{start} by {STEP_NAMES[step]}: {figures}.")
        if step in ("points", "owp", "oowp"):
            level.append(step if step == "points" else step.upper())
    return Comparison(other, ahead, "roster", f"Level on every figure, so decided by {STEP_NAMES['roster']}.")


def _against(mine: int | Fraction, theirs: int | Fraction) -> str:
    """Two figures, with as many digits as it takes to tell them apart."""
    if isinstance(mine, int) or isinstance(theirs, int):
        return f"{mine} against {theirs}"
    digits = next((digits for digits in range(2, 12) if percent(mine, digits) != percent(theirs, digits)), 12)
    return f"{percent(mine, digits)} against {percent(theirs, digits)}"


def _in_the_cut(standings: Standings, *rows: Standing) -> str:
    return ", against one who ".join(_progress(standings, row.player_id) for row in rows)


def _progress(standings: Standings, player: str) -> str:
    matches = standings.figures.cut[player]
    if not matches:
        return "missed the cut"
    last = matches[-1]
    verb = "won" if last.result.winner == player else "is playing" if last.result.outcome == "unreported" else "lost"
    third = is_for_third_place(last, standings.figures.cut)
    verb = "tied" if last.result.outcome == "tie" else verb
    return f"{verb} the match for third place" if third else f"{verb} in {stage_of(standings, last)}"


def _method(standings: Standings, row: Standing) -> str:
    rules, figures, player = standings.rules, standings.figures, row.player_id
    first, as_of = figures.first_counted(player), figures.as_of(player, standings.round)
    earned = rules.earned_bye_counts and any(pairing.result.earned for pairing in figures.swiss[player])
    stopped = "dropped" if rules.freeze_dropped and row.dropped is not None else "did not reach the next Swiss phase"
    tie = {0: "no win", 50: "half a win"}.get(rules.tie_percent, f"{rules.tie_percent}% of a win")
    bye = "a win" if rules.bye_is_win else "left out"
    cap = rules.dropped_cap_percent
    parts = [
        f"OWP is the mean of the opponents' win rates in the Swiss rounds. In those a tie is {tie}, a bye is {bye}, "
        f"and the least is {rules.floor_percent}%.",
        f"That of a player who dropped is at most {cap}%." if cap < 100 else "",
        "OOWP is the mean of the opponents' OWPs"
        + (", each weighed by their number of opponents." if rules.pooled_oowp else "."),
        "An earned bye is a win, and enters OWP as an opponent with a win rate of 100%." if earned else "",
        f"Only this player's last Swiss phase counts in them, from round {first}." if first > 1 else "",
        f"This player {stopped}, so their figures are as of round {as_of}."
        if as_of < standings.round and as_of >= first
        else "",
    ]
    return " ".join(filter(None, parts))
