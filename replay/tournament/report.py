"""The parts of an event's report that come from its results: the bracket, deck shares and matchups."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from replay.tournament.figures import Record, record_in
from replay.tournament.model import Pairing, Tournament
from replay.tournament.standings import Standings, is_double_elimination, is_for_third_place

NO_DECK = "Unknown deck"
CATCH_ALLS = (NO_DECK, "Other")  # The second is Limitless's.
_TOP_WITHOUT_A_CUT = 8


class Stage(NamedTuple):
    """A round of the cut. Its matches are in the order that puts each beside the one that its winner meets."""

    title: str
    matches: list[Pairing]


class Bracket(NamedTuple):
    division: str
    stages: list[Stage]
    third_place: Pairing | None


class DeckShare(NamedTuple):
    """`record` leaves out byes and mirror matches. `converted` counts its players who are in `top`."""

    deck: str
    players: int
    share: float
    converted: int
    best_place: int | None
    record: Record


def brackets(standings: Standings) -> list[Bracket]:
    """The cut of each division that has one."""
    cut, found = standings.figures.cut, []
    for division in standings.divisions:
        members = (player for player, row in standings.by_player.items() if row.division == division)
        keys = {pairing.key for player in members for pairing in cut[player]}
        if matches := [pairing for pairing in standings.tournament.tables() if pairing.key in keys]:
            third = next((pairing for pairing in reversed(matches) if is_for_third_place(pairing, cut)), None)
            found.append(Bracket(division, _stages([pairing for pairing in matches if pairing is not third]), third))
    return found


def _stages(matches: list[Pairing]) -> list[Stage]:
    stages: list[Stage] = []
    for number in sorted({pairing.round for pairing in matches}, reverse=True):
        later = [player for stage in stages for pairing in stage.matches for player in pairing.players]
        tables = [pairing for pairing in matches if pairing.round == number]
        tables.sort(key=lambda table: min((later.index(each) for each in table.players if each in later), default=0))
        field = len({*later, *(player for table in tables for player in table.players)})
        stages.insert(0, Stage(_title(tables, field), tables))
    return stages


def _title(tables: list[Pairing], field: int) -> str:
    if all(map(is_double_elimination, tables)):
        sides = {"W": "Winners' round ", "L": "Losers' round ", "F": "Final", "R": "Final, second match"}
        labels = sorted({table.table.partition("-")[0] for table in tables}, reverse=True)
        return " and ".join(sides[label[0]] + label[1:] for label in labels)
    field = max(field, tables[0].stage)
    return {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}.get(field, f"Top {field}")


def stage_of(standings: Standings, pairing: Pairing) -> str:
    """Where in the cut a match is, to follow "in": `the Final`, `the Top 16`."""
    for cut in brackets(standings):
        if cut.third_place and cut.third_place.key == pairing.key:
            return "the match for third place"
        for stage in cut.stages:
            if any(match.key == pairing.key for match in stage.matches):
                title = _title([pairing], 0) if is_double_elimination(pairing) else stage.title
                return title if "round" in title else f"the {title}"
    return f"round {pairing.round}"


def top_players(standings: Standings) -> tuple[set[str], str]:
    """Those whose decks converted, and what they reached: the cut, or without one the best eight of their division."""
    if cut := {player for player, matches in standings.figures.cut.items() if matches}:
        return cut, "the cut"
    best = {row.player_id for row in standings.rows if (row.place or 0) <= _TOP_WITHOUT_A_CUT}
    return best, f"the top {_TOP_WITHOUT_A_CUT}"


def matchups(tournament: Tournament, decks: Mapping[str, str], through: int) -> dict[tuple[str, str], Record]:
    """Each deck's record against each other, in reported matches. `decks` gives each player's."""
    counts: dict[tuple[str, str], list[Record]] = defaultdict(list)
    for pairing in tournament.pairings.values():
        if pairing.round <= through and pairing.result.outcome in ("won", "tie"):
            for player, opponent in (pairing.players, pairing.players[::-1]):
                counts[decks.get(player, NO_DECK), decks.get(opponent, NO_DECK)].append(record_in(player, [pairing]))
    return {pair: _total(records) for pair, records in counts.items()}


def deck_shares(standings: Standings, decks: Mapping[str, str]) -> list[DeckShare]:
    """The decks, the most played first."""
    rows = [row for row in standings.by_player.values() if row.place or row.record.played]
    against, (top, _) = matchups(standings.tournament, decks, standings.round), top_players(standings)
    shares = []
    for deck, players in Counter(decks.get(row.player_id, NO_DECK) for row in rows).items():
        theirs = [row for row in rows if decks.get(row.player_id, NO_DECK) == deck]
        record = _total([record for (mine, other), record in against.items() if mine == deck != other])
        best = min((row.place for row in theirs if row.place), default=None)
        converted = sum(row.player_id in top for row in theirs)
        shares.append(DeckShare(deck, players, players / len(rows), converted, best, record))
    return sorted(shares, key=lambda share: (share.deck in CATCH_ALLS, -share.players, -share.converted, share.deck))


def _total(records: list[Record]) -> Record:
    return Record(*map(sum, zip(*records, strict=True)))
