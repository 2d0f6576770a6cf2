"""What an organiser decides: corrections, aliases, whose a doubtful log or decklist is, and settings."""

from datetime import UTC, date, datetime
from pathlib import PurePosixPath

from msgspec.structs import replace

from eventstore import tournament as t
from eventstore.errors import InputError
from eventstore.tournament import Result
from replay.files.sheets.reading import simplified
from replay.home.library import Library
from replay.tournament.consequences import what_depends_on, wrong_advances
from replay.tournament.decklists import decks_of
from replay.tournament.forfeits import forfeited
from replay.tournament.formats.event_file import earned_bye, loss_for_all, win_for
from replay.tournament.model import UNREPORTED, Pairing, Tournament
from replay.tournament.names import Directory
from replay.tournament.saving import ruling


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
    other = Result("tie") if len(wins) == 2 else earned_bye(pairing.players[0])
    return [*wins, other, loss_for_all(pairing.players), UNREPORTED]


def word_for(result: Result) -> str:
    """How `correct_result` is told a result."""
    return "earned-bye" if result.earned else result.winner if result.outcome == "won" else result.outcome


def correct_result(library: Library, tournament_id: str, round_: int, table: str, result: str, reason: str) -> Pairing:
    """Overrule a result with a winner, or `tie`, `double-loss`, `bye`, `earned-bye`, `missed` or `unreported`."""
    with ruling(library, tournament_id) as tournament:
        return _correct(tournament, round_, table, result, reason)


def warnings_for_correction(tournament: Tournament, round_: int, table: str, result: str, reason: str) -> list[str]:
    """What the organiser should know before making this correction: the later matches that depend on the result."""
    corrected, known = tournament.copy(), {each.message for each in wrong_advances(tournament)}
    pairing = _correct(corrected, round_, table, result, reason)
    new = [each.message for each in wrong_advances(corrected) if each.message not in known]
    return new or list(filter(None, [what_depends_on(tournament, pairing)]))


def _correct(tournament: Tournament, round_: int, table: str, result: str, reason: str) -> Pairing:
    if not reason.strip():
        raise InputError("A correction needs a reason.")
    pairing = find_table(tournament, round_, table)
    if pairing.key in forfeited(tournament):
        raise InputError(f"A penalty decided that match ({pairing.where}). Take the penalty back first.")
    corrected = _meant(tournament, pairing, result)
    if corrected == replace(pairing.result, games=None):
        raise InputError(f"{pairing.where} has that result already: {tournament.describe(pairing.result)}.")
    now = datetime.now(UTC).replace(microsecond=0)
    correction = t.ResultCorrected(pairing.round, pairing.players, corrected, reason.strip(), now)
    tournament.pairings[pairing.key] = replace(pairing, correction=correction)
    return tournament.pairings[pairing.key]


def _meant(tournament: Tournament, pairing: Pairing, text: str) -> Result:
    words = {simplified(word_for(result)): result for result in possible_results(pairing) if result.outcome != "won"}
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
    with ruling(library, tournament_id) as tournament:
        tournament.set_alias(alias.strip(), player and Directory(tournament).find(player))


def place_log(library: Library, tournament_id: str, match: str, round_: int, table: str) -> Pairing:
    """Put a log at a table, or move it there. A name in it that is no player's own becomes an alias of theirs."""
    with ruling(library, tournament_id) as tournament:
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
            tournament.logs.append(t.LogHandedIn(entry.id, entry.id))
        # Placing it at the wrong table taught a wrong alias, which moving it puts right.
        earlier = tournament.placed.get(entry.id)
        taught = {
            simplified(alias) for alias, player in tournament.aliases.items() if earlier and player in earlier.players
        }
        tournament.placed[entry.id] = t.LogPlaced(entry.id, pairing.round, orders[0])
        for name, found, player in zip(names, known, orders[0], strict=True):
            if not found or (simplified(name) in taught and player not in found):
                tournament.set_alias(name, player)
    return pairing


def set_log_aside(library: Library, tournament_id: str, match: str) -> None:
    """Say that a log is of no table. It stays in the library."""
    with ruling(library, tournament_id) as tournament:
        match = library.resolve(match)
        tournament.placed[match] = t.LogPlaced(match)


def unplace_log(library: Library, tournament_id: str, match: str) -> None:
    """Take back the placing or setting aside of a log, so that it goes by its players' names again."""
    with ruling(library, tournament_id) as tournament:
        if not tournament.placed.pop(library.resolve(match), None):
            raise InputError("That log was neither placed nor set aside: it goes by its players' names already.")


def assign_decklist(library: Library, tournament_id: str, file: str, player: str) -> None:
    """Say whose a decklist is. It is then the one that counts for them. An empty player sets it aside."""
    with ruling(library, tournament_id) as tournament:
        named = [each for each in tournament.decklists if PurePosixPath(each).name == PurePosixPath(file).name]
        if not (files := [file] if file in tournament.decklists else named) or files[1:]:
            problem = f"may be {' or '.join(files)}" if files else "has not been handed in"
            raise InputError(f"The decklist {file!r} {problem}.")
        owner = tournament.decklist_owners[files[0]] = player and Directory(tournament).find(player)
        if owner and decks_of(tournament)[0][owner].file != files[0]:
            tournament.decklists[files[0]] = tournament.decklists.pop(files[0])


def change_settings(library: Library, tournament_id: str, **settings: object) -> Tournament:
    """Change some of the fields of `SettingsChosen`."""
    if day := settings.get("date"):
        try:
            settings["date"] = str(date.fromisoformat(str(day)))
        except ValueError as error:
            raise InputError(f"{day!r} is not a day. Write it as in 2026-03-14.") from error
    with ruling(library, tournament_id) as tournament:
        tournament.settings = replace(tournament.settings, **settings)
    return tournament
