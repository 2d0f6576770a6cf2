"""What an organiser decides: corrections, aliases, whose a doubtful log or decklist is, and settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import PurePosixPath

from msgspec.structs import replace

from eventstore import tournament as t
from eventstore.errors import InputError
from eventstore.tournament import Result, TournamentEvent
from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.tournament.formats.event_file import loss_for_all, win_for
from replay.tournament.model import UNREPORTED, Pairing, Tournament
from replay.tournament.names import Directory
from replay.tournament.seating import link_matches
from replay.tournament.shelf import load_tournament, record


@contextmanager
def _ruling(library: Library, tournament_id: str) -> Iterator[tuple[Tournament, list[TournamentEvent]]]:
    """The tournament as it is, and a list whose events are then appended with no other writer in between."""
    with library.store.transaction():
        tournament, events = load_tournament(library, tournament_id), list[TournamentEvent]()
        yield tournament, events
        record(library, tournament, events)
        link_matches(library, tournament)


def find_table(tournament: Tournament, round_: int, table: str) -> Pairing:
    """A pairing of a round, by its table or by one of its players."""
    pairings = tournament.tables(round_)
    if not pairings:
        raise InputError(f"There is no round {round_}: {tournament.name} has {tournament.rounds}.")
    found = [each for each in pairings if table in each.players] or [each for each in pairings if each.table == table]
    if not found and not (table.isdigit() and table not in tournament.players):
        player = Directory(tournament).find(table)
        found = [each for each in pairings if player in each.players]
    if len(found) != 1:
        problem = "more than one table" if found else "no table"
        raise InputError(f"Round {round_} has {problem} for {table!r}. Name one of its players.")
    return found[0]


def possible_results(pairing: Pairing) -> list[Result]:
    wins = [win_for(player, pairing.players) for player in pairing.players]
    return [*wins, *([Result("tie")] if len(wins) == 2 else []), loss_for_all(pairing.players), UNREPORTED]


def correct_result(library: Library, tournament_id: str, round_: int, table: str, result: str, reason: str) -> Pairing:
    """Overrule a result. `result` is the winner, or `tie`, `double-loss`, `bye`, `missed` or `unreported`."""
    if not reason.strip():
        raise InputError("A correction needs a reason.")
    with _ruling(library, tournament_id) as (tournament, events):
        pairing = find_table(tournament, round_, table)
        corrected = _meant(tournament, pairing, result)
        if corrected == replace(pairing.result, games=None):
            raise InputError(f"{pairing.where} has that result already: {tournament.describe(pairing.result)}.")
        now = datetime.now(UTC).replace(microsecond=0)
        events.append(t.ResultCorrected(pairing.round, pairing.players, corrected, reason.strip(), now))
    return tournament.pairings[pairing.key]


def _meant(tournament: Tournament, pairing: Pairing, text: str) -> Result:
    results = possible_results(pairing)
    words = {simplified(result.outcome): result for result in results if result.outcome != "won"}
    if text not in pairing.players and simplified(text) in words:
        return words[simplified(text)]
    winner = Directory(tournament).find(text)
    if winner not in pairing.players:
        players = " and ".join(map(tournament.name_of, pairing.players))
        raise InputError(f"{tournament.name_of(winner)} did not play there: {pairing.where} is {players}.")
    return win_for(winner, pairing.players)


def give_alias(library: Library, tournament_id: str, alias: str, player: str) -> None:
    """Say which player goes by a name in logs and files' names. An empty player takes the alias back."""
    if not simplified(alias):
        raise InputError("An alias needs a letter or a digit.")
    with _ruling(library, tournament_id) as (tournament, events):
        events.append(t.AliasGiven(alias.strip(), player and Directory(tournament).find(player)))


def place_log(library: Library, tournament_id: str, match: str, round_: int, table: str) -> Pairing:
    """Put a log at a table. If only one of its names is known, the other becomes the opponent's alias."""
    with _ruling(library, tournament_id) as (tournament, events):
        entry, pairing = library.entry(match), find_table(tournament, round_, table)
        if len(pairing.players) < 2:
            raise InputError(f"{tournament.name_of(pairing.players[0])} had no opponent in round {round_}.")
        names, directory = entry.summary.players, Directory(tournament)
        known = [directory.exactly(name) for name in names]
        orders = [
            order
            for order in (pairing.players, pairing.players[::-1])
            if any(player in found for player, found in zip(order, known, strict=True))
        ]
        if len(orders) != 1:
            raise InputError(f"Cannot tell which of that table's players is {names[0]}. Give them that alias first.")
        if not any(log.match == entry.id for log in tournament.logs):
            events.append(t.LogHandedIn(entry.id, entry.id))
        events.append(t.LogPlaced(entry.id, pairing.round, orders[0]))
        events += [t.AliasGiven(names[seat], orders[0][seat]) for seat in (0, 1) if not known[seat]]
    return pairing


def set_log_aside(library: Library, tournament_id: str, match: str) -> None:
    """Say that a log is of no table. It stays in the library."""
    with _ruling(library, tournament_id) as (_, events):
        events.append(t.LogPlaced(library.resolve(match)))


def assign_decklist(library: Library, tournament_id: str, file: str, player: str) -> None:
    """Say whose a decklist is. An empty player sets it aside."""
    with _ruling(library, tournament_id) as (tournament, events):
        named = [each for each in tournament.decklists if PurePosixPath(each).name == PurePosixPath(file).name]
        if not (files := [file] if file in tournament.decklists else named) or files[1:]:
            problem = f"may be {' or '.join(files)}" if files else "has not been handed in"
            raise InputError(f"The decklist {file!r} {problem}.")
        events.append(t.DecklistAssigned(files[0], player and Directory(tournament).find(player)))


def change_settings(library: Library, tournament_id: str, **settings: object) -> Tournament:
    """Change some of the fields of `SettingsChosen`."""
    with _ruling(library, tournament_id) as (tournament, events):
        if (changed := replace(tournament.settings, **settings)) != tournament.settings:
            events.append(changed)
    return tournament
