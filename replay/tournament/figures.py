"""The Swiss figures of a tournament's players. They are exact fractions, so that rounding never breaks a tie."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from eventstore.tournament import Outcome, Tiebreakers
from replay.tournament.model import Pairing, Tournament
from replay.tournament.phases import phase_starts


class Record(NamedTuple):
    """`wins` includes the byes, and `losses` the missed rounds. An earned bye that counts is a win like another."""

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

    records, met_by, earned_by: By round from 0, their record after it, and how many of `opponents` they had met and
        how many earned byes they had had by then.
    stop: The last round that counts in their OWP and OOWP.
    """

    __slots__ = ("dropped", "earned_by", "met_by", "opponents", "owps", "records", "stop")

    def __init__(self, rounds: int) -> None:
        self.opponents: list[_Run] = []
        self.records, self.met_by, self.earned_by = [Record()] * (rounds + 1), [0] * (rounds + 1), [0] * (rounds + 1)
        self.stop = rounds
        self.dropped = False
        self.owps: dict[int, int] = {}

    def add(self, pairing: Pairing, player: str, table: "list[_Run]", earned_bye_counts: bool) -> None:
        if (result := pairing.result).outcome != "unreported":
            later, earned = len(self.records) - pairing.round, result.earned and earned_bye_counts
            outcome = "won" if earned else result.outcome
            self.records[-later:] = [_after(self.records[-1], outcome, result.winner == player)] * later
            self.opponents += [other for other in table if other is not self]
            self.met_by[-later:] = [len(self.opponents)] * later
            if earned:
                self.earned_by[-later:] = [self.earned_by[-1] + 1] * later

    def met(self, round_: int) -> "list[_Run]":
        return self.opponents[: self.met_by[round_]]


class Figures:
    """Each player's figures as of any round up to `through`. Each is worked out once.

    swiss, cut: Each player's pairings.
    phase_starts: By division, the first round of each Swiss phase after the first, as far as they have begun.
    """

    def __init__(self, tournament: Tournament, rules: Tiebreakers, through: int) -> None:
        self.rules = rules
        self.swiss: dict[str, list[Pairing]] = {player: [] for player in tournament.players}
        self.cut: dict[str, list[Pairing]] = defaultdict(list)
        self.phase_starts = {
            division: [start for start in starts if start <= through]
            for division, starts in phase_starts(tournament).items()
        }
        self._starts = {player: self.phase_starts.get(each.division, []) for player, each in tournament.players.items()}
        # A player has one run, or one for each phase if those are kept apart.
        self._runs = {
            player: [_Run(through) for _ in range(1 + len(starts) * rules.phases_apart)]
            for player, starts in self._starts.items()
        }
        last_rounds = dict.fromkeys(tournament.players, 0)
        for pairing in sorted(tournament.pairings.values(), key=lambda pairing: pairing.round):
            table = [self._run_in(player, pairing.round) for player in pairing.players]
            for player, run in zip(pairing.players, table, strict=True):
                last_rounds[player] = pairing.round
                if pairing.round <= through and pairing.cut:
                    self.cut[player].append(pairing)
                elif pairing.round <= through:
                    self.swiss[player].append(pairing)
                    run.add(pairing, player, table, rules.earned_bye_counts)
        latest = max(last_rounds.values(), default=0) <= through
        left = {player: max(at, last_rounds[player]) for player, at in tournament.drops.items() if player in self.swiss}
        self.dropped = {player: at for player, at in left.items() if latest or at <= through}
        self._phases = {
            player: bisect(self._starts[player], played[-1].round) if played else 0
            for player, played in self.swiss.items()
        }
        for player, runs in self._runs.items():
            self._stop(player, runs)
        # Adding fractions is slow. Every number of matches divides this, so a win rate is a whole number of
        # 1 / (100 * _common), and an OWP of 1 / (100 * _common ** 2).
        self._common = math.lcm(*range(1, max(map(len, self.swiss.values()), default=0) + 1))
        self._rate = cache(self._scaled_rate)
        for division, starts in self.phase_starts.items() if rules.phases_apart else ():
            members = [player for player, entry in tournament.players.items() if entry.division == division]
            for phase, start in enumerate(starts, 1):
                self._phases |= dict.fromkeys(self._qualified_and_left(members, phase, start - 1), phase)

    def _qualified_and_left(self, players: list[str], phase: int, last_round: int) -> list[str]:
        """Those who earned a place in a phase and dropped before its first round. Limitless ranks them in it."""

        def merits(player: str) -> tuple[int, Fraction, Fraction]:
            points = self.points(self.record(player, last_round))
            return points, self.owp(player, last_round), self.oowp(player, last_round)

        went_on = [player for player in players if self.phase(player) >= phase]
        line = min((self.points(self.record(player, last_round)) for player in went_on), default=0)
        finished = [player for player in players if self.swiss[player] and self.swiss[player][-1].round == last_round]
        best_left_out = max((merits(player) for player in finished if player not in self.dropped), default=())
        return [player for player in finished if merits(player)[0] >= line and merits(player) > best_left_out]

    def _stop(self, player: str, runs: list[_Run]) -> None:
        """A player's figures stop with their last phase and, under some rules, when they drop."""
        phases_missed, dropped = self._starts[player][self.phase(player) :], self.dropped.get(player)
        for run in runs:
            run.dropped = dropped is not None
            if phases_missed:
                run.stop = phases_missed[0] - 1
            if dropped is not None and self.rules.freeze_dropped:
                run.stop = min(run.stop, dropped)

    def _run_in(self, player: str, round_: int) -> _Run:
        runs = self._runs[player]
        return runs[bisect(self._starts[player], round_)] if runs[1:] else runs[0]

    def _last_run(self, player: str) -> _Run:
        return self._runs[player][self.phase(player) if self.rules.phases_apart else 0]

    def phase(self, player: str) -> int:
        """The last Swiss phase that a player reached, counted from 0."""
        return self._phases[player]

    def first_counted(self, player: str) -> int:
        """The first round that counts in a player's OWP and OOWP."""
        phase = self.phase(player)
        return self._starts[player][phase - 1] if phase and self.rules.phases_apart else 1

    def points(self, record: Record) -> int:
        return record.wins * self.rules.win_points + record.ties * self.rules.tie_points

    def as_of(self, player: str, round_: int) -> int:
        """The last round that counts in a player's OWP and OOWP."""
        return min(round_, self._last_run(player).stop)

    def record(self, player: str, round_: int) -> Record:
        first, *later = (run.records[round_] for run in self._runs[player])
        return Record(*map(sum, zip(first, *later, strict=True))) if later else first

    def win_rate(self, player: str, round_: int) -> Fraction:
        return self.as_opponent(player, round_, round_)[1]

    def as_opponent(self, player: str, met_in: int, round_: int) -> tuple[Record, Fraction, Fraction]:
        """A player's record, win rate and OWP, as they enter the figures of an opponent of the round `met_in`."""
        run = self._run_in(player, met_in)
        record, scale = run.records[round_], 100 * self._common
        owp = Fraction(self._scaled_owp(run, round_), scale * self._common)
        return record, Fraction(self._rate(record, run.dropped), scale), owp

    def owp(self, player: str, round_: int) -> Fraction:
        return Fraction(self._scaled_owp(self._last_run(player), round_), 100 * self._common**2)

    def oowp(self, player: str, round_: int) -> Fraction:
        run = self._last_run(player)
        round_ = min(round_, run.stop)
        total = weights = 0
        for other in run.met(round_):
            at = min(round_, other.stop)
            weight = other.met_by[at] + other.earned_by[at] if self.rules.pooled_oowp else 1
            total += weight * self._scaled_owp(other, round_)
            weights += weight
        return Fraction(total, 100 * self._common**2 * (weights or 1))

    def _scaled_rate(self, record: Record, dropped: bool) -> int:
        rules = self.rules
        left_out = 0 if rules.bye_is_win else record.byes
        matches = record.played - left_out or 1
        percent = 100 * (record.wins - left_out) + rules.tie_percent * record.ties
        if dropped:
            percent = min(percent, rules.dropped_cap_percent * matches)
        return max(percent, rules.floor_percent * matches) * self._common // matches

    def _scaled_owp(self, run: _Run, round_: int) -> int:
        round_ = min(round_, run.stop)
        if round_ not in run.owps:
            rates = [self._rate(other.records[round_], other.dropped) for other in run.met(round_)]
            rates += [100 * self._common] * run.earned_by[round_]
            run.owps[round_] = sum(rates) * self._common // (len(rates) or 1)
        return run.owps[round_]
