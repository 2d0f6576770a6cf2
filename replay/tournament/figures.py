"""The Swiss figures of a tournament's players. They are exact fractions, so that rounding never breaks a tie."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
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


def mean(values: Sequence[Fraction]) -> Fraction:
    """0 if there are none. One common denominator is several times quicker than adding the fractions in turn."""
    common = math.lcm(*(value.denominator for value in values))
    return Fraction(sum(value.numerator * (common // value.denominator) for value in values), common * len(values) or 1)


class Figures:
    """Each player's figures as of any round up to `through`. Each is worked out once."""

    def __init__(self, tournament: Tournament, rules: Tiebreakers, through: int) -> None:
        self.rules, self.through = rules, through
        self.swiss: dict[str, list[Pairing]] = defaultdict(list)
        self.cut: dict[str, list[Pairing]] = defaultdict(list)
        # By player, and then by round from 0: their record after it, and how many opponents they had met by then.
        self._records: dict[str, list[Record]] = defaultdict(lambda: [Record()] * (through + 1))
        self._met_by: dict[str, list[int]] = defaultdict(lambda: [0] * (through + 1))
        self._met: dict[str, list[str]] = defaultdict(list)
        last: dict[str, int] = {}
        for pairing in sorted(tournament.pairings.values(), key=lambda pairing: pairing.round):
            for player in pairing.players:
                last[player] = pairing.round
                if pairing.round <= through:
                    self._add(player, pairing)
        drops = {player: max(round_, last.get(player, 0)) for player, round_ in tournament.drops.items()}
        latest = through >= tournament.rounds
        self.dropped = {player: round_ for player, round_ in drops.items() if latest or round_ <= through}
        self._rate, self.owp = cache(self._rate_of), cache(self._owp)

    def _add(self, player: str, pairing: Pairing) -> None:
        (self.cut if pairing.cut else self.swiss)[player].append(pairing)
        if pairing.cut or (result := pairing.result).outcome == "unreported":
            return
        records, later = self._records[player], self.through + 1 - pairing.round
        records[-later:] = [_after(records[-1], result.outcome, result.winner == player)] * later
        if other := pairing.opponent_of(player):
            self._met[player].append(other)
            self._met_by[player][-later:] = [len(self._met[player])] * later

    def points(self, record: Record) -> int:
        return record.wins * self.rules.win_points + record.ties * self.rules.tie_points

    def as_of(self, player: str, round_: int) -> int:
        """The last round that counts in a player's OWP and OOWP."""
        return min(round_, self.dropped.get(player, round_)) if self.rules.freeze_dropped else round_

    def opponents(self, player: str, round_: int) -> list[str]:
        return self._met[player][: self._met_by[player][round_]]

    def record(self, player: str, round_: int) -> Record:
        return self._records[player][round_]

    def win_rate(self, player: str, round_: int) -> Fraction:
        return self._rate(self._records[player][round_], player in self.dropped)

    def _rate_of(self, record: Record, dropped: bool) -> Fraction:
        rules = self.rules
        left_out = 0 if rules.bye_is_win else record.byes
        matches = record.played - left_out or 1
        percent = 100 * (record.wins - left_out) + rules.tie_percent * record.ties
        if dropped:
            percent = min(percent, rules.dropped_cap_percent * matches)
        return Fraction(max(percent, rules.floor_percent * matches), 100 * matches)

    def _owp(self, player: str, round_: int) -> Fraction:
        round_ = self.as_of(player, round_)
        return mean([self.win_rate(other, round_) for other in self.opponents(player, round_)])

    def oowp(self, player: str, round_: int) -> Fraction:
        round_ = self.as_of(player, round_)
        opponents = self.opponents(player, round_)
        if self.rules.pooled_oowp:  # an opponent's OWP weighs as much as they have opponents
            opponents = [other for other in opponents for _ in self.opponents(other, self.as_of(other, round_))]
        return mean([self.owp(other, round_) for other in opponents])
