"""Which table each log was played at. It is worked out afresh each time, so a new alias or round settles old logs."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from msgspec import Struct

from eventstore import records as r
from eventstore.tournament import LogHandedIn
from replay.home.entry import Entry
from replay.home.library import Library
from replay.tournament.archetypes import namer_of
from replay.tournament.decklists import decks_of
from replay.tournament.model import Key, Pairing, Tournament, key_of
from replay.tournament.names import Directory


class Log(NamedTuple):
    """A stored match, and every time that it was handed in."""

    entry: Entry
    handed_in: list[LogHandedIn]

    @property
    def file(self) -> str:
        return self.handed_in[0].file

    @property
    def is_scoresheet(self) -> bool:
        return self.entry.summary.source == "scoresheet"


class Seated(NamedTuple):
    """A log at its table. `players` are the ids of its two seats."""

    log: Log
    players: tuple[str, ...]


class LoggedGame(Struct):
    """One game of a match, with each log of it. The first stands for the game."""

    logs: list[Seated]

    @property
    def entry(self) -> Entry:
        return self.logs[0].log.entry

    @property
    def winner(self) -> str | None:
        seat = self.entry.summary.winner
        return None if seat is None else self.logs[0].players[seat]


class StrayLog(NamedTuple):
    """A log that waits for the organiser. `candidates` are the tables at which it may have been played."""

    log: Log
    reason: str
    candidates: list[Pairing]


class Seating(NamedTuple):
    games: dict[Key, list[LoggedGame]]
    strays: list[StrayLog]


def seat_logs(library: Library, tournament: Tournament) -> Seating:
    """The games of each table, in order of file name and then of date, and the logs that fit no one table."""
    finder, seating = _TableFinder(tournament), Seating({}, [])
    for log in sorted(_logs(library, tournament), key=_in_order):
        if (placed := tournament.placed.get(log.entry.id)) and not placed.players:
            continue
        found = finder.seat(log)
        if isinstance(found, StrayLog):
            seating.strays.append(found)
            continue
        round_, players = found
        games = seating.games.setdefault(key_of(round_, players), [])
        if same := next((game for game in games if _are_twins(game.entry, log.entry)), None):
            same.logs.append(Seated(log, players))
        else:
            games.append(LoggedGame([Seated(log, players)]))
    return seating


def logs_set_aside(library: Library, tournament: Tournament) -> list[Log]:
    aside = {match for match, placed in tournament.placed.items() if not placed.players}
    return sorted((log for log in _logs(library, tournament) if log.entry.id in aside), key=_in_order) if aside else []


def _logs(library: Library, tournament: Tournament) -> list[Log]:
    logs: dict[str, Log] = {}
    for handed_in in tournament.logs:
        entry = library.entry(handed_in.match) if handed_in.match in library else None
        while entry and entry.superseded_by:  # it was cut short, and the whole log has come since
            entry = library.entry(entry.superseded_by) if entry.superseded_by in library else None
        if entry and entry.visible:
            known = logs.setdefault(entry.id, Log(entry, [])).handed_in
            if handed_in.match == entry.id or not known:
                known[:] = [*(earlier for earlier in known if earlier.match == entry.id), handed_in]
    return list(logs.values())


def _in_order(log: Log) -> tuple[object, ...]:
    """`game 2` goes before `game 10`. The games of one file stay in its order."""
    parts = re.split(r"([0-9]{1,9})", PurePosixPath(log.file).stem.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], log.entry.date


def _are_twins(one: Entry, other: Entry) -> bool:
    linked = [{entry.id, entry.twin.match} for entry in (one, other) if entry.twin]
    return len(linked) == 2 and bool(linked[0] & linked[1])


class _TableFinder:
    def __init__(self, tournament: Tournament) -> None:
        self._tournament, self._directory = tournament, Directory(tournament)
        self._rounds = {log.match: log.round for log in tournament.logs if log.round}
        self._tables: dict[str, list[Pairing]] = defaultdict(list)
        for pairing in tournament.tables():
            for player in pairing.players if len(pairing.players) == 2 else ():
                self._tables[player].append(pairing)

    def seat(self, log: Log) -> tuple[int, tuple[str, ...]] | StrayLog:
        """A log's round, and its players' ids by seat."""
        placed = self._tournament.placed.get(log.entry.id)
        if placed and key_of(placed.round, placed.players) in self._tournament.pairings:
            return placed.round, placed.players
        names = log.entry.summary.players
        firsts, seconds = map(self._directory.exactly, names)
        fits = [
            (pairing, (first, second))
            for first in firsts
            for pairing in self._tables[first]
            for second in seconds
            if pairing.opponent_of(first) == second
        ]
        rounds = self._rounds_named(log)
        fits = [fit for fit in fits if fit[0].round in rounds] or fits
        if len(fits) == 1:
            return fits[0][0].round, fits[0][1]
        if fits:
            tables = list({pairing.key: pairing for pairing, _ in fits}.values())
            return StrayLog(log, f"{names[0]} and {names[1]} fit more than one table.", tables)
        tables = list({each.key: each for player in (*firsts, *seconds) for each in self._tables[player]}.values())
        unknown = [name for name, found in zip(names, (firsts, seconds), strict=True) if not found]
        reason = f"No player goes by {' or '.join(unknown)}." if unknown else f"{names[0]} and {names[1]} never met."
        return StrayLog(log, reason, sorted(tables, key=lambda pairing: pairing.round not in rounds))

    def _rounds_named(self, log: Log) -> set[int]:
        """The round at which the organiser put the game's other log, else those that its files name."""
        twin = log.entry.twin.match if log.entry.twin else ""
        if (placed := self._tournament.placed.get(twin)) and placed.players:
            return {placed.round}
        return {self._rounds.get(twin, 0), *(handed_in.round for handed_in in log.handed_in)}


def link_matches(library: Library, tournament: Tournament, before: Tournament | None = None) -> None:
    """Give the matches at its tables the tournament's tag and their players' decks, which statistics go by.

    before: The tournament before a change, whose logs and lists may since have been withdrawn.
    """
    logs = [*tournament.logs, *(before.logs if before else ())]
    if not logs:
        return
    had = set(decks_of(before)[0] if before else ())
    decks, _ = decks_of(tournament, lambda: namer_of(library))
    games = (game for games in seat_logs(library, tournament).games.values() for game in games)
    seated = {log.entry.id: players for game in games for log, players in game.logs}
    handed_in = dict.fromkeys(log.match for log in logs)
    for match in dict.fromkeys([*seated, *(match for match in handed_in if match in library)]):
        entry = library.entry(match)
        named = [
            r.DeckNamed(seat, decks[player].name, decks[player].cards)
            for seat, player in enumerate(seated.get(match, ()))
            if player in decks
        ]
        # A list that is no longer its player's comes off their games.
        unlisted = (seat for seat, player in enumerate(seated.get(match, ())) if player in had - decks.keys())
        named += [r.DeckNamed(seat, "") for seat in unlisted]
        added: list[r.Annotation] = [*_tags(entry, tournament.tag, match in seated), *_new_deck_names(entry, named)]
        if added:
            library.annotate(match, *added)


def _tags(entry: Entry, tag: str, wanted: bool) -> Iterator[r.TagsSet]:
    if wanted != (tag in entry.tags):
        yield r.TagsSet((*entry.tags, tag) if wanted else tuple(each for each in entry.tags if each != tag))


def _new_deck_names(entry: Entry, decks: list[r.DeckNamed]) -> Iterator[r.DeckNamed]:
    """A version of the user's own saved deck stays."""
    for deck in decks:
        said = entry.decks.get(deck.seat)
        if said is None or (said != deck and not said.version):
            yield deck
