"""Which later matches depend on a result. Changing the result does not play them again."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.tournament import Result
from replay.tournament.model import Pairing, Tournament
from replay.tournament.standings import Standings
from replay.words import first_few, plural


class WrongAdvance(NamedTuple):
    """A player went on whom the result of `pairing`, as it now stands, does not send on."""

    pairing: Pairing
    player: str
    message: str


def depending_on(tournament: Tournament, pairing: Pairing) -> list[Pairing]:
    """The later matches of the cut that a match of the cut sent a player to, and those that they did in turn."""
    players, found = set(pairing.players), []
    for later in tournament.tables() if pairing.cut else ():
        if later.cut and later.round > pairing.round and players.intersection(later.players):
            players.update(later.players)
            found.append(later)
    return found


def what_depends_on(tournament: Tournament, pairing: Pairing) -> str:
    """A sentence that names those matches, or nothing if there are none."""
    later = depending_on(tournament, pairing)
    named = "; ".join(f"{each.where.replace('Round', 'round')} ({tournament.versus(each)})" for each in later)
    return f"{plural(len(later), 'later match depends', 'later matches depend')} on it: {named}." if later else ""


def wrong_advances(tournament: Tournament) -> list[WrongAdvance]:
    return [*_losers_who_played_on(tournament), *_wrongly_in_the_cut(tournament)]


def _losers_who_played_on(tournament: Tournament) -> Iterator[WrongAdvance]:
    """One loss leaves a player in only to meet another loser: for third place, or in a double elimination."""
    runs = defaultdict(list)
    for pairing in tournament.tables():
        for player in pairing.players if pairing.cut else ():
            runs[player].append(pairing)
    for player, run in runs.items():
        losses = [index for index, pairing in enumerate(run[:-1]) if _lost(player, pairing.result)]
        for count, index in enumerate(losses):
            lost, following = run[index], run[index + 1]
            other = following.opponent_of(player)
            earlier = (each for each in runs.get(other or "", ()) if each.round < following.round)
            among_losers = any(_lost(other, each.reported) for each in earlier) if other else not lost.correction
            if count or not among_losers:
                message = f"{tournament.name_of(player)} lost this match, but played on, and is placed by that."
                yield WrongAdvance(lost, player, f"{message} {what_depends_on(tournament, lost)}")
                break


def _lost(player: str, result: Result) -> bool:
    return result.outcome in ("won", "double_loss") and result.winner != player


def _wrongly_in_the_cut(tournament: Tournament) -> Iterator[WrongAdvance]:
    """Those whom corrections to the Swiss rounds have moved below the line, after the cut was made."""
    corrected = [pairing for pairing in tournament.tables() if pairing.correction and not pairing.cut]
    in_cut = {player for pairing in tournament.pairings.values() if pairing.cut for player in pairing.players}
    if not (corrected and in_cut):
        return
    swiss = tournament.copy()
    swiss.pairings = {key: pairing for key, pairing in tournament.pairings.items() if not pairing.cut}
    now = _leaders(swiss, in_cut)
    swiss.pairings = {key: replace(pairing, correction=None) for key, pairing in swiss.pairings.items()}
    then = _leaders(swiss, in_cut)
    for player in sorted(in_cut & then - now):
        division = tournament.players[player].division
        passed_over = [each for each in sorted(now - then - in_cut) if tournament.players[each].division == division]
        if passed_over:
            cause = next((each for each in corrected if {player, *passed_over} & set(each.players)), corrected[-1])
            first = next(each for each in tournament.tables() if each.cut and player in each.players)
            message = (
                f"With the corrected Swiss results, {first_few(map(tournament.name_of, passed_over))} would have "
                f"made the cut, and not {tournament.name_of(player)}, "
                f"who played at {first.where.replace('Round', 'round')}."
            )
            yield WrongAdvance(cause, player, f"{message} {what_depends_on(tournament, first)}".strip())


def _leaders(swiss: Tournament, in_cut: set[str]) -> set[str]:
    """As many of each division's best players as its cut has, less those who had left."""
    leaders: set[str] = set()
    for rows in Standings(swiss).divisions.values():
        eligible = [row.player_id for row in rows if row.dropped is None or row.player_id in in_cut]
        leaders.update(eligible[: len(in_cut.intersection(eligible))])
    return leaders
