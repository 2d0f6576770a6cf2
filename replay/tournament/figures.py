"""The Swiss figures of a tournament's players. They are exact fractions, so that rounding never breaks a tie."""

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from eventstore.tournament import Outcome, Tiebreakers
from replay.tournament.model import Pairing, Tournament


class Record(NamedTuple):
    """`wins` includes the byes, and `losses` the missed rounds."""

    wins: int = 0
    losses: int = 0
    ties: int = 0
    byes: int = 0

    def __str__(self) -> str:
        return f"{self.wins}-{self.losses}-{self.ties}"

    @property
    def played(self) -> int:
        return self.wins + self.losses + self.ties


@lru_cache(maxsize=4096)  # Thousands of players share a few hundred records.
def _after(record: Record, outcome: Outcome, won: bool) -> Record:
    if won:
        return record._replace(wins=record.wins + 1, byes=record.byes + (outcome == "bye"))
    if outcome == "tie":
        return record._replace(ties=record.ties + 1)
    return record if outcome == "unreported" else record._replace(losses=record.losses + 1)


def record_in(player: str, pairings: Iterable[Pairing]) -> Record:
    record = Record()
    for pairing in pairings:
        record = _after(record, pairing.result.outcome, pairing.result.winner == player)
    return record


class _Run:
    """One player's way through the Swiss rounds. It points at their opponents', which saves looking each one up.

    records, met_by: By round from 0, their record after it, and how many of `opponents` they had met by then.
    """

    __slots__ = ("dropped", "last_round", "met_by", "opponents", "owps", "records", "swiss")

    def __init__(self, rounds: int) -> None:
        self.swiss: list[Pairing] = []
        self.opponents: list[_Run] = []
        self.records, self.met_by = [Record()] * (rounds + 1), [0] * (rounds + 1)
        self.last_round = 0
        self.dropped: int | None = None
        self.owps: dict[int, int] = {}

    def add(self, pairing: Pairing, player: str, table: "list[_Run]") -> None:
        self.swiss.append(pairing)
        if (result := pairing.result).outcome != "unreported":
            later = len(self.records) - pairing.round
            self.records[-later:] = [_after(self.records[-1], result.outcome, result.winner == player)] * later
            self.opponents += [other for other in table if other is not self]
            self.met_by[-later:] = [len(self.opponents)] * later

    def met(self, round_: int) -> "list[_Run]":
        return self.opponents[: self.met_by[round_]]


class Figures:
    """Each player's figures as of any round up to `through`. Each is worked out once."""

    def __init__(self, tournament: Tournament, rules: Tiebreakers, through: int) -> None:
        self.rules = rules
        self.cut: dict[str, list[Pairing]] = defaultdict(list)
        self._runs = runs = {player: _Run(through) for player in tournament.players}
        for pairing in sorted(tournament.pairings.values(), key=lambda pairing: pairing.round):
            table = [runs[player] for player in pairing.players]
            for player, run in zip(pairing.players, table, strict=True):
                run.last_round = pairing.round
                if pairing.round <= through and pairing.cut:
                    self.cut[player].append(pairing)
                elif pairing.round <= through:
                    run.add(pairing, player, table)
        latest = all(run.last_round <= through for run in runs.values())
        for player in tournament.drops.keys() & runs.keys():
            round_ = max(tournament.drops[player], runs[player].last_round)
            runs[player].dropped = round_ if latest or round_ <= through else None
        self.swiss = {player: run.swiss for player, run in runs.items()}
        self.dropped = {player: run.dropped for player, run in runs.items() if run.dropped is not None}
        # Adding fractions is slow. Every number of matches divides this, so a win rate is a whole number of
        # 1 / (100 * _common), and an OWP of 1 / (100 * _common ** 2).
        self._common = math.lcm(*range(1, max(map(len, self.swiss.values()), default=0) + 1))
        self._rate = cache(self._scaled_rate)

    def points(self, record: Record) -> int:
        return record.wins * self.rules.win_points + record.ties * self.rules.tie_points

    def as_of(self, player: str, round_: int) -> int:
        """The last round that counts in a player's OWP and OOWP."""
        return self._as_of(self._runs[player], round_)

    def record(self, player: str, round_: int) -> Record:
        return self._runs[player].records[round_]

    def win_rate(self, player: str, round_: int) -> Fraction:
        return Fraction(self._rate(self.record(player, round_), player in self.dropped), 100 * self._common)

    def owp(self, player: str, round_: int) -> Fraction:
        return Fraction(self._scaled_owp(self._runs[player], round_), 100 * self._common**2)

    def oowp(self, player: str, round_: int) -> Fraction:
        round_ = self.as_of(player, round_)
        total = weights = 0
        for other in self._runs[player].met(round_):
            weight = other.met_by[self._as_of(other, round_)] if self.rules.pooled_oowp else 1
            total += weight * self._scaled_owp(other, round_)
            weights += weight
        return Fraction(total, 100 * self._common**2 * (weights or 1))

    def _as_of(self, run: _Run, round_: int) -> int:
        return min(round_, run.dropped) if self.rules.freeze_dropped and run.dropped is not None else round_

    def _scaled_rate(self, record: Record, dropped: bool) -> int:
        rules = self.rules
        left_out = 0 if rules.bye_is_win else record.byes
        matches = record.played - left_out or 1
        percent = 100 * (record.wins - left_out) + rules.tie_percent * record.ties
        if dropped:
            percent = min(percent, rules.dropped_cap_percent * matches)
        return max(percent, rules.floor_percent * matches) * self._common // matches

    def _scaled_owp(self, run: _Run, round_: int) -> int:
        round_ = self._as_of(run, round_)
        if round_ not in run.owps:
            rates = [self._rate(other.records[round_], other.dropped is not None) for other in run.met(round_)]
            run.owps[round_] = sum(rates) * self._common // (len(rates) or 1)
        return run.owps[round_]
