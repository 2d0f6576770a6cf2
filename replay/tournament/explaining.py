"""Why a player has their place: what parted them from their neighbours, and the records behind their figures."""

from fractions import Fraction
from typing import NamedTuple

from replay.tournament.figures import Record
from replay.tournament.model import Pairing
from replay.tournament.standings import Standing, Standings, is_for_third_place

STEP_NAMES = {
    "cut": "progress in the cut",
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

    They are None where the pairing counts in neither: a bye, an unreported match or a match of the cut.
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
    row, figures = standings.by_player[player], standings.figures
    rows = standings.divisions.get(row.division, [])
    places = () if row.place is None else (row.place - 1, row.place + 1)
    comparisons = [_compare(standings, row, rows[place - 1]) for place in places if 1 <= place <= len(rows)]
    as_of = figures.as_of(player, standings.round)
    opponents = []
    for pairing in figures.swiss[player] + figures.cut[player]:
        other = pairing.opponent_of(player)
        if other is None or pairing.cut or pairing.result.outcome == "unreported":
            opponents.append(Opponent(pairing, other))
        else:
            theirs = figures.record(other, as_of), figures.win_rate(other, as_of), figures.owp(other, as_of)
            opponents.append(Opponent(pairing, other, *theirs))
    return Why(row, comparisons, opponents, _method(standings, as_of))


def percent(value: Fraction, digits: int = 2) -> str:
    return f"{float(value):.{digits}%}"


def _compare(standings: Standings, row: Standing, other: Standing) -> Comparison:
    ahead = (row.place or 0) < (other.place or 0)
    level: list[str] = []
    for step, mine, theirs in zip(standings.steps, row.merits, other.merits, strict=True):
        if mine != theirs:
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
    return f"{verb} the match for third place" if third else f"{verb} in round {last.round}"


def _method(standings: Standings, as_of: int) -> str:
    rules = standings.rules
    tie = {0: "no win", 50: "half a win"}.get(rules.tie_percent, f"{rules.tie_percent}% of a win")
    bye = "a win" if rules.bye_is_win else "left out"
    cap = rules.dropped_cap_percent
    parts = [
        f"OWP is the mean of the opponents' win rates in the Swiss rounds. In those a tie is {tie}, a bye is {bye}, "
        f"and the least is {rules.floor_percent}%.",
        f"That of a player who dropped is at most {cap}%." if cap < 100 else "",
        "OOWP is the mean of the opponents' OWPs"
        + (", each weighed by their number of opponents." if rules.pooled_oowp else "."),
        f"This player dropped, so their figures are as of round {as_of}." if as_of < standings.round else "",
    ]
    return " ".join(filter(None, parts))
