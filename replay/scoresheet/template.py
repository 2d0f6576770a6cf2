"""A scoresheet to fill in: a blank one, or that of a stored match."""

from collections.abc import Mapping, Sequence

from replay.files.sheets.writing import write_csv, write_xlsx
from replay.scoresheet.game import Scoresheet

GUIDE = {
    "Date": "Such as 2026-03-14.",
    "Round": "With the date and the game, it keeps two games with the same result apart.",
    "Game": "1, 2 or 3 in a best of three.",
    "Player": "Required. Your name. If you did not play, head these two columns Player 1 and Player 2.",
    "Opponent": "Required.",
    "Deck": "The name of the player's deck.",
    "Opponent's deck": "The name of the opponent's.",
    "Went first": "A name, or yes or no.",
    "Winner": "Required. A name, or win, loss or tie.",
    "Ending": "Prizes, no Pokémon, deck out, concession, time or other.",
    "Turns": "How many turns the match lasted, counting both players'.",
    "KO turn": "From here on, one Knock Out a row. On a match's further rows, leave the columns before this empty.",
    "Lost by": "Whose Pokémon was Knocked Out: a name, or me or opponent.",
    "Pokémon": "The Pokémon that was Knocked Out.",
    "By": "The Pokémon or card that did it.",
    "Attack": "The attack or effect.",
    "Prizes": "The Prizes taken. If empty, what the Pokémon's name says that it is worth.",
}


def csv_template() -> bytes:
    """A blank scoresheet as CSV."""
    return guided_sheet("Scoresheet", [list(GUIDE)], GUIDE, ".csv")


def xlsx_template() -> bytes:
    """A blank scoresheet as a workbook."""
    return guided_sheet("Scoresheet", [list(GUIDE)], GUIDE, ".xlsx")


def filled_sheet(sheet: Scoresheet, suffix: str) -> bytes:
    """One match as a sheet that `read_scoresheets` reads back, to be corrected."""
    players = sheet.players
    match = {
        "Date": sheet.day,
        "Event": sheet.event,
        "Round": sheet.round,
        "Game": sheet.game,
        **dict(zip(("Player", "Opponent") if sheet.me == 0 else ("Player 1", "Player 2"), players, strict=True)),
        "Deck": sheet.decks[0],
        "Opponent's deck": sheet.decks[1],
        "Went first": None if sheet.first is None else players[sheet.first],
        "Winner": "tie" if sheet.winner is None else players[sheet.winner],
        "Ending": sheet.ending and sheet.ending.replace("_", " "),
        "Turns": sheet.turns,
    }
    header = [*match, "KO turn", "Lost by", "Pokémon", "By", "Attack", "How", "Prizes"]
    lines = [
        (each.turn, players[each.owner], each.pokemon, each.by, each.attack, each.how, each.prizes)
        for each in sheet.knockouts
    ]
    rows = [[*(match.values() if at == 0 else [None] * len(match)), *line] for at, line in enumerate(lines or [()])]
    cells = [["" if value is None else str(value) for value in row] for row in rows]
    return guided_sheet("Scoresheet", [header, *cells], GUIDE, suffix)


def guided_sheet(title: str, rows: Sequence[Sequence[str]], guide: Mapping[str, str], suffix: str) -> bytes:
    """A sheet to fill in: CSV for the suffix `.csv`, else a workbook whose second sheet explains each column."""
    if suffix.lower() == ".csv":
        return write_csv(rows)
    return write_xlsx({title: rows, "How to fill it in": [("Column", "What goes in it"), *guide.items()]})
