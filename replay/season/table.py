"""A season's table, worked out from its tournaments' standings. All points here are in hundredths, until shown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from eventstore.season import SeasonDescribed
from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.season.players import Entry, Person, Roster
from replay.season.season_file import in_points, takes_what_fits
from replay.season.streams import Season
from replay.tournament import Standings, Tournament, tournaments
from replay.tournament.figures import Record, record_in
from replay.tournament.phases import sign_of_more_rounds
from replay.tournament.standings import division_order
from replay.words import first_few, plural

ONE_TABLE = "All divisions"
_NO_PLACE = 10**9


class EventResult(Struct):
    """What one tournament gave one player.

    size: How many played in their division.
    record: Of the matches that earn points.
    for_record: For attendance, wins and ties. Like `for_place`, it is before the event's weight.
    counted: It is among their best, and so in their total.
    """

    entry: Entry
    division: str
    place: int | None
    size: int
    record: Record
    for_record: int
    for_place: int
    hundredths: int
    disqualified: bool
    counted: bool = False

    @property
    def points(self) -> int | float:
        return in_points(self.hundredths)


class SeasonRow(Struct):
    """One player's line in one division. `results` are in the order of the events. Level players share a `place`."""

    division: str
    person: Person
    results: list[EventResult]
    place: int = 0

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def points(self) -> int | float:
        return in_points(self.merits[0])

    @property
    def best_place(self) -> int | None:
        return min((each.place for each in self.results if each.place), default=None)

    @property
    def record(self) -> Record:
        return Record(*map(sum, zip(*(each.record for each in self.results), strict=True)))

    @property
    def merits(self) -> tuple[int, int, int]:
        """The points that count, then those of all results, then the best place. More is better."""
        counted = sum(each.hundredths for each in self.results if each.counted)
        return counted, sum(each.hundredths for each in self.results), -(self.best_place or _NO_PLACE)


class CountedEvent(NamedTuple):
    """A tournament of the season. `percent` is its weight, and `players` counts those who played."""

    tournament: Tournament
    percent: int
    players: int
    winners: list[str]

    @property
    def unreported(self) -> int:
        return sum(each.result.outcome == "unreported" for each in self.tournament.pairings.values())


def events_in(rules: SeasonDescribed, stored: Sequence[Tournament]) -> list[Tournament]:
    """Those of these tournaments that a season has, by their days. `stored` has the last to be imported first."""
    found = [each for each in reversed(stored) if each.id in rules.events or _fits(rules, each)]
    return sorted(found, key=lambda each: each.day or "9999")


def _fits(rules: SeasonDescribed, event: Tournament) -> bool:
    if not takes_what_fits(rules) or event.id in rules.without or event.settings.sample:
        return False
    in_time = not (rules.since or rules.until) or (event.day and rules.since <= event.day <= (rules.until or "9999"))
    organisers = {"", simplified(event.organiser), event.about.organiser_id}
    return bool(in_time) and simplified(rules.organiser) in organisers and rules.format in ("", event.format)


class SeasonTable:
    """A season's points, worked out from its tournaments.

    `divisions` has each division's rows in order. `notes` tell the organiser of what may be amiss.
    """

    def __init__(self, library: Library, season: Season) -> None:
        self.season, self.rules = season, season.rules
        damaged: list[str] = []
        stored = tournaments(library, damaged=damaged.append)
        played = events_in(self.rules, stored)
        self.roster = Roster(season, played)
        self.events: list[CountedEvent] = []
        entries = {(each.event.id, each.player): each for one in self.roster.people.values() for each in one.entries}
        results = {
            (each.entry.event.id, each.entry.player): each for one in played for each in self._score(one, entries)
        }
        self.divisions: dict[str, list[SeasonRow]] = {}
        self._rows_by_key: dict[str, list[SeasonRow]] = {}
        self.notes = list(self._notes_on_events(stored, damaged))
        for person in self.roster.people.values():
            self._add(
                person, [found for each in person.entries if (found := results.get((each.event.id, each.player)))]
            )
        self.divisions = dict(sorted(self.divisions.items(), key=lambda each: division_order(each[0])))
        for rows in self.divisions.values():
            _rank(rows)

    @property
    def rows(self) -> list[SeasonRow]:
        return [row for rows in self.divisions.values() for row in rows]

    def rows_of(self, person: Person) -> list[SeasonRow]:
        """A player has a row in each division that they played in."""
        return self._rows_by_key[person.key]

    def _score(self, event: Tournament, entries: dict[tuple[str, str], Entry]) -> Iterator[EventResult]:
        rules, standings = self.rules, Standings(event)
        percent = next((each.percent for each in rules.weights if each.tournament == event.id), 100)
        swiss, cut = standings.figures.swiss, standings.figures.cut
        came = [
            row
            for player, row in standings.by_player.items()
            if any(each.result.outcome not in ("unreported", "missed") for each in swiss[player] + cut[player])
        ]
        sizes = Counter(row.division for row in came)
        winners = [row.player_id for row in came if row.place == 1]
        self.events.append(CountedEvent(event, percent, len(came), winners))
        for row in came:
            player, size = row.player_id, sizes[row.division]
            record = record_in(player, swiss[player] + cut[player] if rules.cut else swiss[player])
            # TOM takes a player out of its standings only for that. Limitless does it to many who just drop.
            out = standings.is_disqualified(player) or (event.about.format == "tom" and not row.place)
            earned = (each for each in rules.places if each.first <= (row.place or 0) <= each.last)
            for_place = sum(each.points for each in earned if size >= each.players)
            for_record = 0 if out else rules.attendance + record.wins * rules.win + record.ties * rules.tie
            total = ((for_record + for_place) * percent + 50) // 100
            entry = entries[event.id, player]
            yield EventResult(entry, row.division, row.place, size, record, for_record, for_place, total, out)

    def _add(self, person: Person, results: list[EventResult]) -> None:
        rows: dict[str, SeasonRow] = {}
        for result in results:
            division = ONE_TABLE if self.rules.one_table else result.division
            rows.setdefault(division, SeasonRow(division, person, [])).results.append(result)
        self._rows_by_key[person.key] = list(rows.values())
        for row in rows.values():
            best: dict[str, EventResult] = {}
            for result in sorted(row.results, key=lambda each: -each.hundredths):
                if best.setdefault(result.entry.event.id, result) is not result:
                    event = result.entry.event.name
                    self.notes.append(f"{person.name} is joined from two players of {event}. Only the better counts.")
            for result in list(best.values())[: self.rules.best or None]:
                result.counted = True
            self.divisions.setdefault(row.division, []).append(row)

    def _notes_on_events(self, stored: Sequence[Tournament], damaged: list[str]) -> Iterator[str]:
        rules, counted = self.rules, {each.tournament.id for each in self.events}
        if damaged:
            yield f"Left out as damaged: {first_few(damaged)}. `prizelog verify` says how."
        if gone := [each for each in rules.events if each not in counted and each not in damaged]:
            yield f"Left out, as removed from view or not in this home: {first_few(gone)}."
        if idle := [each.tournament for each in rules.weights if each.tournament not in {*counted, *rules.events}]:
            yield f"Given a weight, but not in the season: {first_few(idle)}."
        undated = [each for each in stored if not (each.day or each.id in counted or each.id in rules.without)]
        if undated and (rules.since or rules.until):
            names = first_few(each.name for each in undated)
            yield f"Left out for want of a day, which an event's settings can give: {names}."
        for each in self.events:
            if not each.players:
                yield f"{each.tournament.name} has no results yet."
            elif each.unreported:
                missing = plural(each.unreported, "result")
                yield f"{each.tournament.name} lacks {missing}, and counts as it stands."
            elif sign := sign_of_more_rounds(each.tournament):
                yield f"{each.tournament.name} may not be over, as {sign}. It counts as it stands."


def _rank(rows: list[SeasonRow]) -> None:
    rows.sort(key=lambda row: ([-merit for merit in row.merits], simplified(row.name), row.person.key))
    places: dict[tuple[int, int, int], int] = {}
    for number, row in enumerate(rows, 1):
        row.place = places.setdefault(row.merits, number)
