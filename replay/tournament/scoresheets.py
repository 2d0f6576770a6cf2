"""A round's scoresheet with the pairings filled in, to be typed up and handed in."""

import dataclasses

from eventstore.errors import InputError
from replay.files import InputFile
from replay.files.sheets.reading import read_sheet
from replay.files.sheets.writing import write_csv
from replay.scoresheet import GUIDE
from replay.scoresheet.reading import COLUMNS
from replay.scoresheet.template import guided_sheet
from replay.tournament.decklists import decks_of
from replay.tournament.model import Pairing, Tournament
from replay.tournament.names import Directory
from replay.words import plural

_HEADERS = {"Player": "Player 1", "Opponent": "Player 2", "Deck": "Deck 1", "Opponent's deck": "Deck 2"}
_FILLED_IN = {"event", "date", "round", "player", "opponent", "deck", "opponent_deck"}
_NEUTRAL = {"Player 1": "Filled in.", "Player 2": "Filled in.", "Deck 1": "Optional.", "Deck 2": "Optional."}


def played_tables(tournament: Tournament, round_: int) -> list[Pairing]:
    """Raises `InputError` if the round has no table with two players."""
    if tables := [pairing for pairing in tournament.tables(round_) if len(pairing.players) == 2]:
        return tables
    raise InputError(f"Round {round_} has no pairings: {tournament.name} has {plural(tournament.rounds, 'round')}.")


def round_scoresheet(tournament: Tournament, round_: int, suffix: str) -> bytes:
    """CSV for the suffix `.csv`, else a workbook. Its neutral headers say that the organiser is neither player."""
    guide = {_HEADERS.get(column, column): meaning for column, meaning in GUIDE.items()} | _NEUTRAL
    columns = ["Event", "Table", *guide]
    directory, (decks, _) = Directory(tournament), decks_of(tournament)
    rows: list[list[str]] = [columns]
    for pairing in played_tables(tournament, round_):
        cells = {"Event": tournament.name, "Date": tournament.day, "Round": str(round_), "Table": pairing.table}
        for seat, player in enumerate(pairing.players, 1):
            name = tournament.name_of(player)
            cells[f"Player {seat}"] = name if directory.exactly(name) == [player] else player  # namesakes go by id
            cells[f"Deck {seat}"] = decks[player].name if player in decks else ""
        rows.append([cells.get(column, "") for column in columns])
    return guided_sheet("Scoresheet", rows, guide, suffix)


def without_untouched_tables(file: InputFile) -> InputFile:
    """A scoresheet less the rows that are still as `round_scoresheet` wrote them. The others keep their numbers."""
    rows = read_sheet(file.data, COLUMNS, ("player", "opponent"))
    typed = [row for row in rows if any(cell for column, cell in row.cells.items() if column not in _FILLED_IN)]
    if len(typed) == len(rows):
        return file
    headers = rows[0].headers
    lines = [list(headers.values())]
    for row in typed:
        lines += [[]] * (int(row.place.rpartition(" ")[2]) - len(lines) - 1)
        lines.append([row.get(column) for column in headers])
    return dataclasses.replace(file, data=write_csv(lines))
