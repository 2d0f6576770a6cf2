"""What penalties do to results. A lost match is a correction, which is worked out again after every change."""

from collections import defaultdict

from msgspec.structs import replace

from eventstore.tournament import PenaltyGiven, PenaltyKind, ResultCorrected
from replay.tournament.formats.event_file import loss_for_all, win_for
from replay.tournament.model import Key, Pairing, Tournament

BY_PENALTY = "A penalty decided this match."
TITLES: dict[PenaltyKind, str] = {
    "caution": "Caution",
    "warning": "Warning",
    "double_prize": "Double Prize card penalty",
    "quadruple_prize": "Quadruple Prize card penalty",
    "game_loss": "Game loss",
    "match_loss": "Match loss",
    "disqualification": "Disqualification",
}


def table_of(tournament: Tournament, penalty: PenaltyGiven) -> Pairing | None:
    return next((each for each in tournament.tables(penalty.round) if penalty.player in each.players), None)


def forfeited(tournament: Tournament) -> dict[Key, list[PenaltyGiven]]:
    """The tables at which a penalty loses the match. Game losses do if they are most of its games."""
    found = defaultdict(list)
    given = tournament.penalties.values()
    for penalty in given:
        if table := table_of(tournament, penalty):
            lost = (penalty.player, penalty.round, "game_loss")
            games = sum((each.player, each.round, each.kind) == lost for each in given)
            by_games = penalty.kind == "game_loss" and 0 < tournament.best_of(table) < 2 * games
            if by_games or penalty.kind in ("match_loss", "disqualification"):
                found[table.key].append(penalty)
    return found


def with_forfeits(tournament: Tournament) -> Tournament:
    """Change the tournament so that each such match is lost, and no other is decided by a penalty. Return it."""
    lost = forfeited(tournament)
    for key, table in tournament.pairings.items():
        if table.correction and table.correction.reason == BY_PENALTY:
            table = tournament.pairings[key] = replace(table, correction=None)
        if key in lost:
            others = set(table.players) - {penalty.player for penalty in lost[key]}
            result = win_for(others.pop(), table.players) if others else loss_for_all(table.players)
            # If both lost already, one player's penalty wins the other nothing.
            if table.result.outcome != "double_loss" and replace(table.result, games=None) != result:
                correction = ResultCorrected(table.round, table.players, result, BY_PENALTY, lost[key][-1].at)
                tournament.pairings[key] = replace(table, correction=correction)
    return tournament


def describe_penalty(tournament: Tournament, penalty: PenaltyGiven) -> str:
    """Without its reason."""
    when = f" in round {penalty.round}" if penalty.round else ""
    return f"{TITLES[penalty.kind]} for {tournament.name_of(penalty.player)}{when}"
