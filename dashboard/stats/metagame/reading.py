"""Reading a home's metagame."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from difflib import get_close_matches
from typing import Literal, NamedTuple

import polars as pl
from msgspec.structs import replace

from dashboard.stats.deck_names import merges
from dashboard.stats.event_projection import EventTables, Files
from dashboard.stats.filters import CHOICES_MAX, Filters, literal
from dashboard.stats.metagame import card_reports, reports
from dashboard.stats.metagame.filters import MetaFilters, chosen_events, relations
from dashboard.stats.metagame.reports import CATCH_ALL
from dashboard.stats.projection import Progress
from dashboard.stats.report import Report
from dashboard.stats.statistics import Statistics
from dashboard.stats.views import Reader
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay import Library
from replay.cards import Catalogue

REPORTS: dict[str, Report] = {report.name: report for report in (*reports.REPORTS, *card_reports.REPORTS)}
NEED_A_DECK = ("copies", "card-wins", "list", "differences")

_NO_FILTERS = MetaFilters()


class Archetype(NamedTuple):
    """A deck of a metagame.

    share: Of the entries whose deck is known.
    cards: Its typical list, which is one that was played. Empty if none of its lists is known.
    matchups: Its real wins, losses and ties against each other deck that it met.
    """

    name: str
    players: int
    share: float
    cards: tuple[DeckEntry, ...]
    matchups: dict[str, tuple[int, int, int]]


class Coverage(NamedTuple):
    """What some filters cover. `decks` and `lists` count the entries for which those are known."""

    events: int
    entries: int
    decks: int
    lists: int
    own_rules: int
    formats: list[str]
    first_day: date | None
    last_day: date | None


def find_report(name: str) -> Report:
    if report := REPORTS.get(name.strip().lower().replace("_", "-").replace("practise", "practice")):
        return report
    raise InputError(f"There is no report named {name!r}.{_guess(name, REPORTS)} `prizelog meta` lists them.")


def _guess(name: str, known: Iterable[str]) -> str:
    close = [each for each in known if name.casefold() in each.casefold()][:3] or get_close_matches(name, known, 1)
    return f" Did you mean {' or '.join(close)}?" if close else ""


class Metagame:
    """Runs reports on a home's tournaments. It first brings their tables up to date.

    progress: Called with the events that are counted, and those that there were to count.
    count_matches: If False, `practice` takes the user's own matches as far as they have been counted already.
    """

    def __init__(
        self, library: Library, *, progress: Progress | None = None, rebuild: bool = False, count_matches: bool = True
    ) -> None:
        self._library, self._count_matches = library, count_matches
        self._tables = EventTables(library, progress, rebuild=rebuild)
        self._merges = merges(library)
        self._reader: tuple[Files, Reader] | None = None
        self._settled: dict[MetaFilters, MetaFilters] = {}

    @property
    def damaged(self) -> dict[str, str]:
        """The problem with each tournament that could not be read, and so is in no table."""
        return self._tables.manifest.damaged

    def report(self, name: str, filters: MetaFilters = _NO_FILTERS, cards: Sequence[DeckEntry] = ()) -> pl.DataFrame:
        """One of the reports that `prizelog meta` lists. `cards` is the user's list, for `differences`."""
        report = find_report(name)
        filters, more = self.settle(filters, report.name, cards), {}
        if report.name == "practice":
            more = self._own_and_theirs(filters)
        elif report.name == "differences":
            more = {"own_list": self._own_list(cards)}
        frame = report.shape(self._query(report.query(), filters, more))
        narrowed = filters.deck and report.name in ("decks", "trend")  # only now, since a share is of the whole field
        return frame.filter(pl.col("deck") == filters.deck) if narrowed else frame

    def settle(self, filters: MetaFilters, report: str = "", cards: Sequence[DeckEntry] = ()) -> MetaFilters:
        """The filters with their defaults filled in, and each deck under the name that the events count it by.

        Raises `InputError` for a deck that none of the source's events has.
        """
        if filters not in self._settled:
            source = filters.source or ("sample" if self.sources() == ["sample"] else "own")
            everything = MetaFilters(source=source)
            decks = {name: self._deck(getattr(filters, name), everything) for name in ("deck", "against")}
            settled = replace(filters, source=source, **decks)
            self._settled |= {filters: settled, settled: settled}
        filters = self._settled[filters]
        if report == "differences" and not cards:
            raise InputError("There is no list to compare. Give one with --list, or save a deck of your own.")
        if filters.deck or report not in NEED_A_DECK:
            return filters
        if report == "differences":
            return replace(filters, deck=self._archetype_of(cards, filters))
        return replace(filters, deck=next(iter(self.decks(filters, with_lists=True)), ""))

    def counted_as(self, deck: str) -> str:
        """A deck's name after the user's merges."""
        return self._merges.get(deck, deck)

    def sources(self) -> list[Literal["own", "sample"]]:
        """Those of `own` and `sample` that have any events."""
        return self._query("SELECT DISTINCT source FROM events ORDER BY source")["source"].to_list()

    def decks(self, filters: MetaFilters, *, with_lists: bool = False) -> list[str]:
        """The decks of the chosen events, the most played first, but for the catch-all."""
        query = f"""SELECT deck FROM field WHERE {"cards NOT NULL" if with_lists else "true"}
            GROUP BY deck ORDER BY deck = {literal(CATCH_ALL)}, count(*) DESC, deck"""
        return self._query(query, filters if filters.source else self.settle(filters))["deck"].to_list()

    def choices(self, filters: MetaFilters, column: str) -> list[str]:
        """The values of `format` or `organiser` in the source's events, the commonest first."""
        query = f"SELECT {column} FROM scope WHERE {column} NOT NULL GROUP BY ALL ORDER BY count(*) DESC, {column}"
        return self._query(query, MetaFilters(source=self.settle(filters).source))[column].to_list()

    def players(self, filters: MetaFilters) -> dict[str, str]:
        """The names of the players with most entries in the chosen events, by id."""
        query = "SELECT player_id, arg_max(player, entry) FROM field GROUP BY 1 ORDER BY count(*) DESC, 2, 1"
        return dict(self._query(f"{query} LIMIT {CHOICES_MAX}", self.settle(filters)).iter_rows())

    def coverage(self, filters: MetaFilters = _NO_FILTERS) -> Coverage:
        sums = (f"coalesce(sum({column}::INT), 0)::BIGINT" for column in ("players", "decks", "lists", "own_rules"))
        formats = "coalesce(list(DISTINCT format ORDER BY format) FILTER (format NOT NULL), [])"
        query = f"SELECT count(*), {', '.join(sums)}, {formats}, min(date), max(date) FROM scope"
        return Coverage(*self._query(query, self.settle(filters)).row(0))

    def _typical_lists(self, filters: MetaFilters) -> dict[str, tuple[DeckEntry, ...]]:
        """Those of all decks, where the report `list` would take one."""
        return lists_in(self._query(REPORTS["list"].query(), self.settle(filters)))

    def _deck(self, name: str, events: MetaFilters) -> str:
        if not name:
            return ""
        name, known = " ".join(name.split()), self.decks(events)
        wanted = self.counted_as(name)
        if wanted in known or not known:
            return wanted
        if found := next((deck for deck in known if deck.casefold() == wanted.casefold()), None):
            return found
        raise InputError(f"No event has a deck named {name!r}.{_guess(name, known)}")

    def _archetype_of(self, cards: Sequence[DeckEntry], filters: MetaFilters) -> str:
        from replay.tournament.archetypes import namer_of

        name = namer_of(self._library).name(cards).name
        name = self.counted_as(name)
        if name not in self.decks(filters, with_lists=True):
            seems = f"The list seems to be {name}, of which these events have no list. " if name else ""
            raise InputError(f"{seems}Choose the deck to compare it with.")
        return name

    def _own_list(self, cards: Sequence[DeckEntry]) -> str:
        from dashboard.stats.event_facts import EventFacts

        lines = EventFacts(Catalogue.open(self._library.home)).lines(cards)
        rows = [(line.card, line.copies) for line in lines if line.copies]
        return _table(rows, {"card": "VARCHAR", "copies": "INT"})

    def _own_and_theirs(self, filters: MetaFilters) -> dict[str, str]:
        """The relations that `practice` compares. The field plays the same deck, if one is chosen."""
        same_deck = f"deck = {literal(filters.deck)}" if filters.deck else "true"
        if not filters.player:
            columns = {"opponent_deck": "VARCHAR", "played": "INT", "won": "INT", "lost": "INT"}
            return {
                "own_games": _table(self._own_record(filters), columns),
                "their_games": f"FROM games WHERE {same_deck}",
            }
        entries = f"(SELECT entry FROM entries WHERE {self._player(filters)})"
        return {
            "own_games": f"""SELECT opponent_deck, count(*) AS played, count(*) FILTER (games.won) AS won,
                count(*) FILTER (NOT games.won) AS lost
                FROM games WHERE {same_deck} AND entry IN {entries} GROUP BY opponent_deck""",
            "their_games": f"""FROM games WHERE {same_deck}
                AND entry NOT IN {entries} AND opponent_entry NOT IN {entries}""",
        }

    def _player(self, filters: MetaFilters) -> str:
        """The SQL condition that an entry is the player's. An id comes before a name."""
        player = literal(filters.player.strip())
        for condition in (f"player_id = {player}", f"lower(player) = lower({player})"):
            found = self._query(f"SELECT key FROM entries WHERE source = {literal(filters.source)} AND {condition}")
            if found["key"].is_duplicated().any():
                raise InputError(f"One event has several players named {filters.player!r}. Give the player's id.")
            if found.height:
                return condition
        raise InputError(f"No event has a player with the id or the name {filters.player!r}.")

    def _own_record(self, filters: MetaFilters) -> list[tuple[object, ...]]:
        """The user's finished matches, wins and losses against each deck. Samples go with samples alone."""
        statistics = Statistics(self._library, update=self._count_matches)
        mine = Filters(
            source=filters.source, deck=filters.my_deck or filters.deck, since=filters.since, until=filters.until
        )
        if statistics.settle(mine).player:  # No match says who the user is.
            return []
        played = pl.col("decided") + pl.col("ties")
        return statistics.report("opponents", mine).select("opponent_deck", played, "wins", "losses").rows()

    def _query(self, query: str, filters: MetaFilters = _NO_FILTERS, more: Mapping[str, str] = {}) -> pl.DataFrame:
        named = ", ".join(f"{name} AS NOT MATERIALIZED ({sql})" for name, sql in {**relations(filters), **more}.items())

        def read(files: Files) -> pl.DataFrame:
            if not self._reader or self._reader[0] != files:
                self._reader = files, Reader(files, self._merges)
            return self._reader[1].query(f"WITH {named} FROM ({query})", chosen_events(filters))

        return self._tables.reading(read)


def _table(rows: Sequence[Sequence[object]], columns: Mapping[str, str]) -> str:
    """A SELECT that gives these rows, which may be none. `columns` gives each one's type."""
    lists = (", ".join(literal(row[at]) for row in rows) for at in range(len(columns)))
    return "SELECT " + ", ".join(
        f"unnest([{values}]::{kind}[]) AS {name}" for (name, kind), values in zip(columns.items(), lists, strict=True)
    )


def lists_in(typical: pl.DataFrame) -> dict[str, tuple[DeckEntry, ...]]:
    """The rows of the report `list`, as each deck's decklist."""
    lists: dict[str, list[DeckEntry]] = {}
    for deck, *line in typical.select("deck", "count", "card", "set_code", "number").iter_rows():
        lists.setdefault(deck, []).append(DeckEntry(*line))
    return {deck: tuple(lines) for deck, lines in lists.items()}


def archetypes(library: Library, filters: MetaFilters = _NO_FILTERS) -> list[Archetype]:
    """The decks of a stored metagame, the most played first, each with its share, typical list and real matchups.

    Limitless's catch-all, `Other`, is there for its share and its record. It is many decks, and so has no list.
    """
    metagame, filters = Metagame(library), replace(filters, deck="", against="")
    lists = metagame._typical_lists(filters) | {CATCH_ALL: ()}
    records: dict[str, dict[str, tuple[int, int, int]]] = {}
    for row in metagame.report("matchups", filters).iter_rows(named=True):
        records.setdefault(row["deck"], {})[row["opponent_deck"]] = row["wins"], row["losses"], row["ties"]
    decks = metagame.report("decks", filters).select("deck", "players", "share").iter_rows()
    return [
        Archetype(deck, players, share, lists.get(deck, ()), records.get(deck, {})) for deck, players, share in decks
    ]
