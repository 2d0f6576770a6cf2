"""A blank scoresheet to fill in."""

from replay.sheets import write_csv, write_xlsx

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
    return write_csv([list(GUIDE)])


def xlsx_template() -> bytes:
    """A workbook with the empty sheet, and a second that explains each column."""
    return write_xlsx(
        {"Scoresheet": [list(GUIDE)], "How to fill it in": [("Column", "What goes in it"), *GUIDE.items()]}
    )
