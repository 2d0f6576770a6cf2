"""Places, worked out from the results."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct

from eventstore.errors import InputError
from eventstore.tournament import Tiebreakers
from replay.tournament.figures import Figures, Record, record_in
from replay.tournament.model import Pairing, Tournament

# How far a player got in a round of the cut, in quarters of a round.
_ROUND, _STILL_PLAYING, _WON_THIRD_PLACE = 4, 2, 1
_DIVISION_ORDER = {"Masters": 0, "Senior": 1, "Junior": 2}


class Standing(Struct):
    """One player's place, record and tiebreakers.

    place: None for a player whom the standings leave out, such as one who was disqualified.
    dropped: The round in which they left.
    merits: What orders them, by the names in `Standings.steps`. More is better.
    """

    division: str
    place: int | None
    player_id: str
    name: str
    points: int
    record: Record
    owp: Fraction
    oowp: Fraction
    dropped: int | None
    merits: list[int | Fraction]


class Agreement(NamedTuple):
    """Our places against the file's own.

    level: Players whose place differs only among those who are level with them on every figure.
    different: The others whose place differs, each with the file's.
    """

    same: int
    level: int
    different: list[tuple[Standing, int]]

    def __str__(self) -> str:
        total = self.same + self.level + len(self.different)
        if self.same == total:
            return f"All {total:,} places agree with the file's own standings."
        parts = [f"{self.same:,} of {total:,} places agree with the file's own standings"]
        if self.level:
            parts.append(f"{self.level:,} are of players who are level on every figure")
        if self.different:
            parts.append(f"{len(self.different):,} differ")
        return "; ".join(parts) + "."


class Standings:
    """A tournament's standings as of a round, by default its last."""

    def __init__(self, tournament: Tournament, round_: int | None = None, rules: Tiebreakers | None = None) -> None:
        if round_ is not None and not 0 <= round_ <= tournament.rounds:
            raise InputError(f"There is no round {round_}: {tournament.name} has {tournament.rounds}.")
        self.tournament, self.rules = tournament, rules or tournament.tiebreakers
        self.round = tournament.rounds if round_ is None else round_
        self._disqualified = tournament.disqualified
        self.figures = Figures(tournament, self.rules, self.round)
        phases = ("phase",) if any(self.figures.phase_starts.values()) else ()
        self.steps = ("cut", *phases, "points", *self.rules.order)
        self.by_player = {player: self._standing(player) for player in tournament.players}
        self.divisions: dict[str, list[Standing]] = {}
        self.unranked: list[Standing] = []
        for row in sorted(self.by_player.values(), key=lambda row: division_order(row.division)):
            ranked = self._is_ranked(row)
            (self.divisions.setdefault(row.division, []) if ranked else self.unranked).append(row)
        for rows in self.divisions.values():
            self._rank(rows)

    @property
    def rows(self) -> list[Standing]:
        """The players who have a place, division by division."""
        return [row for rows in self.divisions.values() for row in rows]

    def agreement(self) -> Agreement | None:
        """None if the file has no standings of its own, or these are of an earlier round."""
        places = self.tournament.places
        if not places or self.round < self.tournament.rounds:
            return None
        same, level = 0, 0
        different = [(row, places[row.player_id]) for row in self.unranked if row.player_id in places]
        for _, equals in groupby(self.rows, key=lambda row: (row.division, row.merits)):
            rows = list(equals)
            shared = {row.place for row in rows}
            for row in rows:
                if (place := places.get(row.player_id)) == row.place:
                    same += 1
                elif place in shared:
                    level += 1
                elif place is not None:
                    different.append((row, place))
        return Agreement(same, level, different)

    def is_disqualified(self, player: str) -> bool:
        """As of this round. A disqualification that names no round came after the last."""
        at = self._disqualified.get(player)
        return at is not None and self.round >= min(at or self.tournament.rounds, self.tournament.rounds)

    def _is_ranked(self, row: Standing) -> bool:
        """A player who was taken out of the standings on leaving was in them until then."""
        if self.is_disqualified(row.player_id):
            return False
        yet_to_leave = row.player_id in self.tournament.drops and row.dropped is None
        return self.tournament.players[row.player_id].ranked or (yet_to_leave and row.record.played > 0)

    def _standing(self, player: str) -> Standing:
        figures, entry = self.figures, self.tournament.players[player]
        record = figures.record(player, self.round)
        points, owp, oowp = figures.points(record), figures.owp(player, self.round), figures.oowp(player, self.round)
        merits: dict[str, int | Fraction] = {"owp": owp, "oowp": oowp, "rounds_played": record.played}
        merits |= {"cut": self._progress(player), "phase": figures.phase(player), "points": points, "head_to_head": 0}
        if figures.cut[player] and (self.rules.cut_in_record or not figures.swiss[player]):
            record = record_in(player, figures.swiss[player] + figures.cut[player])
            points = figures.points(record) if self.rules.cut_in_record else points
        ordered = [merits[step] for step in self.steps]
        dropped = figures.dropped.get(player)
        return Standing(entry.division, None, player, entry.name, points, record, owp, oowp, dropped, ordered)

    def _progress(self, player: str) -> int:
        matches = self.figures.cut[player]
        if not matches:
            return 0
        last = matches[-1]
        won = last.result.winner == player
        if is_for_third_place(last, self.figures.cut):
            return matches[-2].round * _ROUND + _WON_THIRD_PLACE * won
        return last.round * _ROUND + (_ROUND if won else _STILL_PLAYING * (last.result.outcome == "unreported"))

    def _rank(self, rows: list[Standing]) -> None:
        rows.sort(key=_sort_key, reverse=True)  # stable, so the roster's order comes last
        if "head_to_head" in self.steps:
            at = self.steps.index("head_to_head")
            for _, equals in groupby(rows, key=lambda row: row.merits[:at]):
                if len(pair := list(equals)) == 2:
                    for row, other in (pair, reversed(pair)):
                        row.merits[at] = _wins_over(row.player_id, other.player_id, self.figures.swiss[row.player_id])
            rows.sort(key=_sort_key, reverse=True)
        for place, row in zip(self._places(rows), rows, strict=True):
            row.place = place

    def _places(self, rows: list[Standing]) -> Iterator[int]:
        """Count from 1, past the places that stay empty.

        Limitless numbers the players whom a phase leaves behind as it ends. If someone who went further is then taken
        out of the standings, the organiser may close the gap or not, and only the file's own standings tell which.
        """
        event, further = self.tournament, self.steps.index("points")
        published = {event.places.get(row.player_id) for row in rows} if self.round == event.rounds else {None}
        gone = [row.merits[:further] for row in self.unranked if row.division == rows[0].division]
        gone, place = [] if None in published else sorted(gone), 0
        for row in rows:
            place += 1
            while place not in published and gone and gone[-1] > row.merits[:further]:
                gone.pop()
                place += 1
            yield place


def division_order(division: str) -> tuple[int, str]:
    return _DIVISION_ORDER.get(division, len(_DIVISION_ORDER)), division


def _sort_key(row: Standing) -> list[float | Fraction]:
    """Floats compare quickly and never in the wrong order. The exact figure after each decides where they are equal."""
    return [figure for merit in row.merits for figure in (float(merit), merit)]


def is_double_elimination(pairing: Pairing) -> bool:
    """Limitless labels such a bracket's matches `W1-4` on the winners' side, `L2-1` on the losers', `F` and `R`."""
    return pairing.cut and bool(re.fullmatch(r"[WL]\d+-\d+|F|R", pairing.table))


def is_for_third_place(pairing: Pairing, cut: dict[str, list[Pairing]]) -> bool:
    """Whether it is the last match of two players who each lost their one before, in the same round."""
    if is_double_elimination(pairing):
        return False
    rounds = set()
    for player in pairing.players:
        matches = cut[player]
        if len(matches) < 2 or matches[-1] is not pairing or matches[-2].result.winner in (player, ""):
            return False
        rounds.add(matches[-2].round)
    return len(rounds) == 1


def _wins_over(player: str, other: str, pairings: Sequence[Pairing]) -> int:
    return sum(other in pairing.players and pairing.result.winner == player for pairing in pairings)
