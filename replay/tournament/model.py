"""The `Tournament`, and how it is built from its events."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from eventstore import tournament as t
from eventstore.codec import StoredEvent
from eventstore.tournament import Result, Tiebreakers
from replay.files.sheets.reading import simplified
from replay.tournament.tiebreakers import default_tiebreakers, up_to_date

Key = tuple[int, frozenset[str]]
V = TypeVar("V")

UNREPORTED = Result()
TAG_PREFIX = "tournament:"

_alias_key = lru_cache(maxsize=16_384)(simplified)


def key_of(round_: int, players: Iterable[str]) -> Key:
    """What tells a pairing from the others. Table numbers do not: divisions share them, and byes have none."""
    return round_, frozenset(players)


class Pairing(Struct, frozen=True):
    """A table of one round, or a player with no opponent. `reported` is the result as the files have it."""

    round: int
    players: tuple[str, ...]
    reported: Result = UNREPORTED
    table: str = ""
    cut: bool = False
    phase: int = 0
    correction: t.ResultCorrected | None = None
    stage: int = 0

    @property
    def key(self) -> Key:
        return key_of(self.round, self.players)

    @property
    def slot(self) -> int:
        """Its round, or minus the size of its named stage, whose round depends on how many come before."""
        return -self.stage or self.round

    @property
    def result(self) -> Result:
        return self.correction.result if self.correction else self.reported

    @property
    def where(self) -> str:
        table = f"table {self.table}" if self.table.isdigit() else self.table
        return f"Round {self.round}, {table}" if table else f"Round {self.round}"

    def opponent_of(self, player: str) -> str | None:
        return next((other for other in self.players if other != player), None)


class Tournament(Struct):
    """An event's players, rounds, rulings and handed-in files.

    `players` is in the roster's order. `places` are those of the file's own standings.
    """

    id: str
    about: t.TournamentDescribed = t.TournamentDescribed("sheet")
    settings: t.SettingsChosen = t.SettingsChosen()
    players: dict[str, t.PlayerRegistered] = {}
    drops: dict[str, int] = {}
    pairings: dict[Key, Pairing] = {}
    places: dict[str, int] = {}
    decks: dict[str, t.DeckRegistered] = {}
    decklists: dict[str, t.DecklistHandedIn] = {}
    decklist_owners: dict[str, str] = {}
    aliases: dict[str, str] = {}
    logs: list[t.LogHandedIn] = []
    placed: dict[str, t.LogPlaced] = {}
    penalties: dict[str, t.PenaltyGiven] = {}

    @property
    def name(self) -> str:
        return self.settings.name or self.about.name or self.about.label or self.id

    @property
    def day(self) -> str:
        """Its first day, as in `2026-03-14`, or empty if nobody has said."""
        return self.settings.date or self.about.date

    @property
    def format(self) -> str:
        """The id of the format that its decks are built for, such as `standard`, or empty if nobody has said."""
        return self.settings.card_format or self.about.card_format

    @property
    def organiser(self) -> str:
        """The name of whoever runs it, or empty if nobody has said."""
        return self.settings.organiser or self.about.organiser

    @property
    def tag(self) -> str:
        """The tag of the matches that were played at its tables."""
        return TAG_PREFIX + self.id

    @property
    def rounds(self) -> int:
        return max((number for number, _ in self.pairings), default=0)

    @property
    def disqualified(self) -> dict[str, int]:
        """Each player whom a penalty disqualified, with the round in which it did, or 0."""
        return {each.player: each.round for each in self.penalties.values() if each.kind == "disqualification"}

    @property
    def tiebreakers(self) -> Tiebreakers:
        chosen = self.settings.tiebreakers
        return up_to_date(chosen) if chosen else default_tiebreakers(self.about)

    def copy(self) -> "Tournament":
        """A copy that can be changed without changing this one."""
        return replace(self, **{name: each.copy() for name, each in asdict(self).items() if type(each) in (dict, list)})

    def set_alias(self, alias: str, player: str) -> None:
        """It replaces the same alias in any other spelling. An empty player takes it back."""
        key = _alias_key(alias)
        for other in [each for each in self.aliases if each != alias and _alias_key(each) == key]:
            del self.aliases[other]
        _set(self.aliases, alias, player or None)

    def versus(self, pairing: Pairing) -> str:
        return " v ".join(map(self.name_of, pairing.players))

    def name_of(self, player: str) -> str:
        return self.players[player].name if player in self.players else player

    def tables(self, round_: int | None = None) -> list[Pairing]:
        """The pairings of one round, or of all, in order of table and with byes last."""
        found = (pairing for pairing in self.pairings.values() if round_ in (None, pairing.round))
        return sorted(found, key=lambda each: (each.round, -len(each.players), len(each.table), each.table))

    def best_of(self, pairing: Pairing) -> int:
        """The most games that a match may have, or 0 if nobody has said."""
        stated = next((phase.best_of for phase in self.about.phases if phase.number == pairing.phase), 0)
        return self.settings.best_of or stated

    def describe(self, result: Result) -> str:
        """A result in words."""
        score = "{}–{}".format(*sorted(result.games, reverse=True)) if result.games else ""
        if result.outcome == "won":
            return f"{self.name_of(result.winner)} won {score}".strip()
        words = {"unreported": "not reported", "double_loss": "double loss", "missed": "missed round"}
        return "earned bye" if result.earned else words.get(result.outcome, result.outcome)


def fold(tournament_id: str, events: Iterable[StoredEvent]) -> Tournament:
    tournament = Tournament(tournament_id)
    for event in events:
        apply(tournament, event)
    return tournament


def apply(tournament: Tournament, event: StoredEvent) -> None:
    pairings = tournament.pairings
    match event:
        case t.TablePaired(round_, players, table, cut, phase, stage):
            before = pairings.get(key_of(round_, players)) or Pairing(round_, players)
            pairings[before.key] = replace(before, players=players, table=table, cut=cut, phase=phase, stage=stage)
        case t.ResultReported(round_, players, result):
            key = key_of(round_, players)
            pairings[key] = replace(pairings[key], reported=result, correction=None)
        case t.ResultCorrected(round_, players):
            key = key_of(round_, players)
            pairings[key] = replace(pairings[key], correction=event)
        case t.PairingWithdrawn(round_, players):
            del pairings[key_of(round_, players)]
        case t.TournamentDescribed():
            tournament.about = event
        case t.SettingsChosen():
            tournament.settings = event
        case t.PlayerRegistered(player):
            tournament.players[player] = event
        case t.PlayerUnregistered(player):
            del tournament.players[player]
        case t.RosterOrdered(players):
            tournament.players = {player: tournament.players[player] for player in players}
        case t.PlayerDropped(player, dropped):
            _set(tournament.drops, player, dropped)
        case t.PlacePublished(player, place):
            _set(tournament.places, player, place)
        case t.DeckRegistered(player, name, cards):
            _set(tournament.decks, player, event if name or cards else None)
        case t.DecklistHandedIn(file, cards):
            tournament.decklists.pop(file, None)  # so that the latest comes last
            _set(tournament.decklists, file, event if cards else None)
        case t.DecklistAssigned(file, player, by_name):
            _set(tournament.decklist_owners, file, None if by_name else player)
        case t.AliasGiven(alias, player):
            tournament.set_alias(alias, player)
        case t.LogHandedIn(withdrawn=True):
            tournament.logs.remove(replace(event, withdrawn=False))
        case t.LogHandedIn():
            tournament.logs.append(event)
        case t.PenaltyGiven(number):
            _set(tournament.penalties, str(number), None if event.withdrawn else event)
        case t.LogPlaced(match):
            _set(tournament.placed, match, None if event.by_names else event)


def _set(values: dict[str, V], key: str, value: V | None) -> None:
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value
