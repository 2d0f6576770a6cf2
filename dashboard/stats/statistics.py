"""Reading a home's statistics."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from datetime import datetime
from typing import NamedTuple, TypeVar

import polars as pl
from msgspec.structs import replace

from dashboard.stats import sql
from dashboard.stats.conclusions import CASES, Case, Conclusion, conclude
from dashboard.stats.counted_names import CountedNames, counted_names
from dashboard.stats.deck_names import merges
from dashboard.stats.event_projection import EventTables
from dashboard.stats.filters import (
    CHOICES_MAX,
    EVERYONE,
    Filters,
    Source,
    conditions,
    has_value,
    is_even,
    literal,
    tag_choices,
)
from dashboard.stats.inference import THIN_BELOW
from dashboard.stats.parts import Folder
from dashboard.stats.projection import Progress, project, projected
from dashboard.stats.reports import find_report
from dashboard.stats.tables import TABLES
from dashboard.stats.views import SIDE_OF, Reader, UnreadableTableError, is_among
from eventstore.errors import InputError, PrizelogError, StoreError
from replay import Library
from replay.home.library import REVIEWS_FOLDER

T = TypeVar("T")

_SOURCES: tuple[Source, ...] = ("own", "sample", "simulated")
_NO_FILTERS = Filters()
_TRIES_MAX = 8
# A seat is the user's if the match says so. Where it does not, it is if the name is one that they have played under.
_MINE = "coalesce(is_me, player IN (SELECT player FROM sides WHERE is_me AND source = s.source))"


class WinChance(NamedTuple):
    """How often a score led to a win, with its 95% interval."""

    rate: float
    low: float
    high: float
    wins: int
    decided: int


class Coverage(NamedTuple):
    """What some filters cover.

    filters: As `Statistics.settle` gives them.
    from_logs: The matches that are saved logs of Pokémon TCG Live.
    not_mine: The matches that fit but for the user not being one of their players.
    """

    filters: Filters
    matches: int
    from_logs: int
    not_mine: int


class Statistics:
    """Runs reports on a home's matches. It first brings the tables up to date, and takes `project`'s options.

    update: If False, it reads the tables as they stand, and `position` says how far they reach.
    """

    def __init__(
        self,
        library: Library,
        *,
        executor: Executor | None = None,
        progress: Progress | None = None,
        rebuild: bool = False,
        wait: bool = True,
        update: bool = True,
    ) -> None:
        self._library = library
        self._folder = Folder(library.home)
        if update:
            self._manifest = project(library, executor=executor, progress=progress, rebuild=rebuild, wait=wait)
        else:
            self._manifest = projected(library)
        self._merges = self._deck_names()
        self._reader: Reader | None = None
        self._settled: dict[Filters, tuple[Filters, str]] = {}

    @property
    def damaged(self) -> dict[str, str]:
        """The problem with each match that could not be read, and so is in no table."""
        return self._manifest.damaged

    @property
    def position(self) -> int:
        """The store's last append that these statistics reflect."""
        return self._manifest.position

    def report(self, name: str, filters: Filters = _NO_FILTERS) -> pl.DataFrame:
        report = find_report(name)
        return report.shape(self._scoped(filters, report.query()))

    def behind(
        self, name: str, row: Mapping[str, object], filters: Filters = _NO_FILTERS, limit: int = 500
    ) -> pl.DataFrame:
        """The cases behind a report's row, newest first, each with its match and its step.

        `row` gives values of the report's grouping columns, or of any other column of its cases. A value may be
        an `AllBut`.
        """
        report = find_report(name)
        cases = next((report.other_cases[column] for column in row if column in report.other_cases), report.cases)
        known = self._scoped(filters, f"FROM ({cases}) LIMIT 0").columns
        if odd := [column for column in row if column not in known]:
            raise InputError(f"The report {name} has no column {odd[0]!r}.")
        chosen = [has_value(column, value) for column, value in row.items()]
        query = f"""SELECT match, step, date, player, deck, opponent, opponent_deck, result
            FROM (SELECT side, step FROM ({cases}) WHERE {" AND ".join(chosen) or "true"})
            JOIN sides USING (side) ORDER BY date DESC, side DESC, step LIMIT {limit:d}"""
        return self._scoped(filters, query).with_columns(pl.col("date").dt.replace_time_zone("UTC"))

    def conclusions(self, filters: Filters = _NO_FILTERS) -> list[Conclusion]:
        """What the matches bear out. There are none if each match is seen from both sides."""
        if is_even(self.settle(filters)):
            return []
        return conclude(list(map(Case._make, self._scoped(filters, CASES).iter_rows())), self._missed_wins)

    def _missed_wins(self, matches: list[str]) -> dict[str, list[tuple[int, int]]]:
        if not (self._library.home / REVIEWS_FOLDER).is_dir():
            return {}
        from replay.advice.kept_reviews import KeptReviews  # It loads the engine.

        try:
            found = KeptReviews(self._library).mentions(matches)
        except PrizelogError:  # A mistake in the home's scripts, which reviewing will name.
            return {}
        return {
            match: [(each.seat, each.step) for each in mentions if each.kind == "missed_win"]
            for match, mentions in found.items()
        }

    def win_chances(self, filters: Filters = _NO_FILTERS) -> dict[tuple[int, int], WinChance]:
        """The win rate by the player's and the opponent's Prizes left, for each score that is not thin."""
        grid = self.report("prize-grid", filters).filter(pl.col("decided") >= THIN_BELOW)
        columns = (
            "prizes_left",
            "opponent_prizes_left",
            "win_rate",
            "win_rate_low",
            "win_rate_high",
            "wins",
            "decided",
        )
        return {(mine, theirs): WinChance(*rest) for mine, theirs, *rest in grid.select(columns).iter_rows()}

    def sql(self, query: str, limits: sql.Limits = sql.LIMITS) -> sql.Answer:
        """Run a user's SELECT over every match and tournament in view, in a confined process."""
        events = EventTables(self._library)
        return self._reading(
            lambda: events.reading(lambda files: sql.run(query, self._files() | files, self._merges, limits))
        )

    def sources(self) -> dict[str, int]:
        """How many matches count from each source that has any."""
        found = dict(self._query("SELECT source, count(*) FROM matches WHERE counted GROUP BY source").iter_rows())
        return {source: found[source] for source in _SOURCES if source in found}

    def choices(self, filters: Filters = _NO_FILTERS, limit: int = CHOICES_MAX) -> dict[str, list[str]]:
        """The values worth offering for each filter, commonest first, given the source and the player."""
        settled = self.settle(filters)
        wide, everyone = (
            Filters(source=settled.source, player=settled.player),
            Filters(source=settled.source, player=EVERYONE),
        )

        def values(of: str, within: Filters) -> list[str]:
            query = f"SELECT value FROM (SELECT {of} AS value FROM scope) GROUP BY value ORDER BY count(*) DESC, value"
            return self._scoped(within, f"{query} LIMIT {limit:d}")["value"].to_list()

        tags = values("unnest(tags)", everyone)
        return {
            "player": values("player", everyone),
            **{column: values(column, wide) for column in ("deck", "opponent_deck", "ruleset")},
            **tag_choices(tags),
        }

    def coverage(self, filters: Filters = _NO_FILTERS) -> Coverage:
        settled = self.settle(filters)
        query = "SELECT count(*), count(*) FILTER (kept_as = 'live') FROM matches "
        query += "WHERE in_scope(2 * key) OR in_scope(2 * key + 1)"
        matches, from_logs = self._scoped(settled, query).row(0)
        others = 0
        if not settled.player and not settled.deck and not settled.opponent_deck:
            others = self._scoped(replace(settled, player=EVERYONE), query).row(0)[0] - matches
        return Coverage(settled, matches, from_logs, others)

    def settle(self, filters: Filters) -> Filters:
        """The filters with their default source and player filled in. An empty player is then the user for certain."""
        return self._settle(filters)[0]

    def _settle(self, filters: Filters) -> tuple[Filters, str]:
        """Fill in the default source and player, and give the SELECT of the sides in scope."""
        if filters not in self._settled:
            source = filters.source or next((source for source in _SOURCES if self._any(f"source = '{source}'")), "own")
            player = filters.player
            known_me = " AND ".join(["is_me", *conditions(Filters(source=source))])
            if not player and (filters.tournament or source in ("simulated", "all") or not self._any(known_me)):
                player = EVERYONE
            decks = {
                name: self._merges.get(getattr(filters, name), getattr(filters, name))
                for name in ("deck", "opponent_deck")
            }
            settled = replace(filters, source=source, player=player, **decks)
            self._settled[filters] = settled, _scope(settled, self._merges)
        return self._settled[filters]

    def _any(self, condition: str) -> bool:
        return not self._query(f"SELECT 1 FROM sides WHERE {condition} LIMIT 1").is_empty()

    def _scoped(self, filters: Filters, query: str) -> pl.DataFrame:
        return self._query(query, self._settle(filters)[1])

    def _query(self, query: str, scope: str = "FROM sides") -> pl.DataFrame:
        def run() -> pl.DataFrame:
            self._reader = self._reader or Reader(self._files(), self._merges)
            return self._reader.query(query, scope)

        return self._reading(run)

    def _deck_names(self) -> CountedNames:
        return counted_names(merges(self._library), self._folder, self._manifest.parts)

    def _files(self) -> dict[str, list[str]]:
        return {table: self._folder.files(self._manifest.parts, table) for table in TABLES}

    def _reading(self, read: Callable[[], T]) -> T:
        """Read again if a writer has replaced the parts meanwhile. If none has, they are damaged: build them anew."""
        rebuilt = False
        for _ in range(_TRIES_MAX):
            try:
                return read()
            except UnreadableTableError as error:
                problem, latest = error, self._folder.manifest()
                if not latest.parts or latest.parts == self._manifest.parts:
                    if rebuilt:
                        break
                    latest, rebuilt = project(self._library, rebuild=True), True
                self._manifest, self._reader = latest, None
                self._merges = self._deck_names()
        raise StoreError(f"Cannot read the statistics in {self._folder.path}: {problem}")


def _scope(filters: Filters, names: CountedNames) -> str:
    whose = {"": [_MINE], EVERYONE: []}.get(filters.player, [f"player = {literal(filters.player)}"])
    for column, side in SIDE_OF.items():
        if formerly := names.former.get(deck := getattr(filters, column)):
            whose.append(f"({column} = {literal(deck)} OR {is_among(side, formerly)})")
            filters = replace(filters, **{column: ""})
    offset = datetime.now().astimezone().utcoffset()
    local = f"date + INTERVAL ({offset.total_seconds() if offset else 0}) SECOND"
    return f"""SELECT *, {filters.player == EVERYONE} AS both_sides, {local} AS local_date
        FROM sides s WHERE {" AND ".join([*conditions(filters), *whose])}"""
