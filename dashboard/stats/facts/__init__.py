"""Turns one match into rows of the fact tables.

Start at `rows_of`. It replays the match once, while each `Tally` watches the events and collects one kind of row.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Any

from dashboard.stats.facts.archetype import UNKNOWN_DECK, Archetype
from dashboard.stats.facts.chance import Chance
from dashboard.stats.facts.combat import Combat
from dashboard.stats.facts.former_name import FormerName
from dashboard.stats.facts.hands import Hands
from dashboard.stats.facts.race import Race
from dashboard.stats.facts.tally import Scene
from dashboard.stats.tables import MatchRow, Row, SideRow
from replay import Board, Entry, Match
from replay.boards.fold import walk
from replay.cards import Catalogue
from replay.cards.archetypes import Namer
from replay.review import prize_map

__all__ = ["UNKNOWN_DECK", "rows_of"]


def rows_of(
    entry: Entry, match: Match, catalogue: Catalogue, namer: Callable[[], Namer] = Namer.shipped
) -> dict[str, Sequence[Row]]:
    """A match's rows, by table. Raises `ReplayError` if it does not replay."""
    summary = _match_row(entry)
    scene = Scene(match.header, (_side_row(entry, match, summary, 0), _side_row(entry, match, summary, 1)))
    decklists = [entry.decks[seat].cards if seat in entry.decks else () for seat in (0, 1)]
    race, combat = Race(scene), Combat(scene, prize_map(match))
    hands, chance = Hands(scene), Chance(scene, decklists, catalogue)
    tallies = [race, combat, hands, chance, FormerName(scene, hands), Archetype(scene, decklists, namer)]

    watchers: dict[type, list[Callable[[Board, Any], None]]] = defaultdict(list)
    for tally in tallies:
        for kind, watcher in tally.watchers().items():
            watchers[kind].append(watcher)
    for board, event in walk(match.events, match.id):
        for watcher in watchers[type(event)]:
            watcher(board, event)
    for tally in tallies:
        tally.finish()
    return {
        "matches": [summary],
        "sides": scene.sides,
        "turns": race.turns,
        "knockouts": combat.knockouts,
        "prizes": race.prizes,
        "hits": combat.hits,
        "modifiers": combat.modifiers,
        "cards": hands.cards,
        "shuffles": chance.shuffles,
    }


def _match_row(entry: Entry) -> MatchRow:
    summary = entry.summary
    ending = summary.reasons[0] if summary.reasons else "other" if summary.finished else "unfinished"
    return MatchRow(
        date=_in_utc(entry.date),
        player_1=summary.players[0],
        player_2=summary.players[1],
        winner=entry.winner,
        first_player=None if summary.first is None else summary.players[summary.first],
        turns=summary.turns,
        ending=ending,
        ruleset=summary.ruleset,
        kept_as=summary.source,
        tags=list(entry.tags),
        twin=entry.twin.match if entry.twin else None,
    )


def _in_utc(date: datetime) -> datetime:
    try:
        return date.astimezone(UTC).replace(tzinfo=None)
    except OverflowError:  # within a day of the year 1 or 9999
        return date.replace(tzinfo=None)


def _side_row(entry: Entry, match: Match, row: MatchRow, seat: int) -> SideRow:
    summary, named = entry.summary, entry.decks.get(seat)
    won = None if summary.winner is None else summary.winner == seat
    return SideRow(
        side=2 * entry.position + seat,
        date=row.date,
        ruleset=row.ruleset,
        tags=row.tags,
        ending=row.ending,
        turns=row.turns,
        last_step=len(match) - 1,
        player=summary.players[seat],
        opponent=summary.players[1 - seat],
        is_me=None if entry.me is None else entry.me == seat,
        deck=(named.name if named else "") or match.header.decks[seat],
        deck_inferred=False,
        deck_version=named.version or None if named else None,
        has_decklist=bool(named and named.cards),
        opponent_deck="",
        result={True: "win", False: "loss", None: "tie" if summary.finished else "unfinished"}[won],
        won=won,
        went_first=None if summary.first is None else summary.first == seat,
    )
