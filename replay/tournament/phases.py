"""The phases of a tournament. A large event has a second Swiss one, often on its second day, for its leaders."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from replay.tournament.model import Pairing, Tournament

_SECOND_PHASE_PLAYERS_MIN = 4
_WIN, _TIE = 3, 1


def phase_starts(tournament: Tournament) -> dict[str, list[int]]:
    """By division, the first round of each Swiss phase after the first. A division with one phase is left out.

    Limitless's JSON and a typed sheet say which phase a match is of. In the other formats, the pairings show it.
    """
    phases = {pairing.phase for pairing in tournament.pairings.values() if not pairing.cut}
    stated = tournament.about.format == "sheet" or any(phases)
    if stated and max(phases, default=0) <= 1:
        return {}
    rounds: dict[str, dict[int, list[Pairing]]] = defaultdict(lambda: defaultdict(list))
    for pairing in tournament.pairings.values():
        if not pairing.cut:
            for division in {tournament.players[player].division for player in pairing.players}:
                rounds[division][pairing.round].append(pairing)
    starts = {}
    for division, by_number in rounds.items():
        tables = [by_number[number] for number in sorted(by_number)]
        starts[division] = _stated(tables) if stated else _shown(tournament, division, tables)
    return {division: numbers for division, numbers in starts.items() if numbers}


def sign_of_more_rounds(tournament: Tournament) -> str:
    """What shows that rounds are still to come, though all so far may have their results. Empty if nothing does."""
    tables = tournament.pairings.values()
    if tournament.about.format == "tom" and not tournament.places:
        return "TOM has not finalised it"
    planned = sum(phase.rounds for phase in tournament.about.phases if not phase.cut)
    if (paired := len({each.round for each in tables if not each.cut})) < planned:
        return f"it has {paired} of its {planned} Swiss rounds"
    cut = [each for each in tables if each.cut]
    if not cut and any(phase.cut for phase in tournament.about.phases):
        return "its top cut has not begun"
    beaten = {player for each in cut for player in each.players if player != each.result.winner}
    unbeaten = {player for each in cut for player in each.players} - beaten - tournament.drops.keys()
    left = Counter(tournament.players[player].division for player in unbeaten)
    return "its top cut has no winner yet" if max(left.values(), default=0) > 1 else ""


def _stated(rounds: Sequence[Sequence[Pairing]]) -> list[int]:
    """A round that states no phase is of the one before it."""
    starts, phase = [], max(1, *(pairing.phase for pairing in rounds[0]))
    for tables in rounds[1:]:
        if (stated := max(pairing.phase for pairing in tables)) > phase:
            starts.append(tables[0].round)
            phase = stated
    return starts


def _shown(tournament: Tournament, division: str, rounds: Sequence[Sequence[Pairing]]) -> list[int]:
    """The round before which a third of the field or more leaves at once, and nearly all who stay have more points."""
    members = {player for player, entry in tournament.players.items() if entry.division == division}
    fields = [members.intersection(player for each in tables for player in each.players) for tables in rounds]
    for index, (before, stayed) in enumerate(pairwise(fields), 1):
        left = before - stayed
        if tournament.about.format == "tom":  # which records every drop, and pairs whoever has not dropped
            left -= tournament.drops.keys()
        if index > 1 and len(stayed) >= _SECOND_PHASE_PLAYERS_MIN and 3 * len(left) >= len(before):
            points = _points(rounds[:index])
            line = min(points[player] for player in stayed)
            above = sum(points[player] > line for player in left)
            below = sum(points[player] < line for player in left)
            if 5 * above <= len(stayed) and 2 * below >= len(left):
                return [rounds[index][0].round]
    return []


def _points(rounds: Sequence[Sequence[Pairing]]) -> Counter[str]:
    """By the results as reported, since the pairing software went by those."""
    points: Counter[str] = Counter()
    for pairing in (pairing for tables in rounds for pairing in tables):
        for player in pairing.players:
            points[player] += _WIN if pairing.reported.winner == player else _TIE * (pairing.reported.outcome == "tie")
    return points
