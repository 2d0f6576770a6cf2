"""The Swiss figures of a tournament's players. They are exact fractions, so that rounding never breaks a tie."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from eventstore.tournament import Tiebreakers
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


def record_in(player: str, pairings: Iterable[Pairing]) -> Record:
    wins = losses = ties = byes = 0
    for pairing in pairings:
        result = pairing.result
        if result.winner == player:
            wins += 1
            byes += result.outcome == "bye"
        elif result.outcome == "tie":
            ties += 1
        elif result.outcome != "unreported":
            losses += 1
    return Record(wins, losses, ties, byes)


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
        self._met: dict[str, list[tuple[int, str]]] = defaultdict(list)
        last: dict[str, int] = {}
        for pairing in sorted(tournament.pairings.values(), key=lambda pairing: pairing.round):
            for player in pairing.players:
                last[player] = pairing.round
                if pairing.round <= through:
                    self._add(player, pairing)
        drops = {player: max(round_, last.get(player, 0)) for player, round_ in tournament.drops.items()}
        latest = through >= tournament.rounds
        self.dropped = {player: round_ for player, round_ in drops.items() if latest or round_ <= through}
        self.record, self.win_rate, self.owp = cache(self._record), cache(self._win_rate), cache(self._owp)

    def _add(self, player: str, pairing: Pairing) -> None:
        (self.cut if pairing.cut else self.swiss)[player].append(pairing)
        if not pairing.cut and pairing.result.outcome != "unreported" and (other := pairing.opponent_of(player)):
            self._met[player].append((pairing.round, other))

    def points(self, record: Record) -> int:
        return record.wins * self.rules.win_points + record.ties * self.rules.tie_points

    def as_of(self, player: str, round_: int) -> int:
        """The last round that counts in a player's OWP and OOWP."""
        return min(round_, self.dropped.get(player, round_)) if self.rules.freeze_dropped else round_

    def opponents(self, player: str, round_: int) -> list[str]:
        return [other for met_in, other in self._met[player] if met_in <= round_]

    def _record(self, player: str, round_: int) -> Record:
        return record_in(player, (pairing for pairing in self.swiss[player] if pairing.round <= round_))

    def _win_rate(self, player: str, round_: int) -> Fraction:
        rules, record = self.rules, self.record(player, round_)
        left_out = 0 if rules.bye_is_win else record.byes
        matches = record.played - left_out or 1
        percent = 100 * (record.wins - left_out) + rules.tie_percent * record.ties
        if player in self.dropped:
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
