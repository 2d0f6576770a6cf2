"""`prizelog list`."""

from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import Row, print_rows, warn_of_damage
from replay import Entry

app = typer.Typer()

_COLUMNS = ("match", "date", "players", "winner", "turns", "ruleset")
_EMPTY = "There are no matches yet. Try `prizelog import FILE`, or `prizelog demo` for some samples."


@app.command("list")
def list_matches(
    ctx: typer.Context,
    hidden: Annotated[bool, typer.Option("--all", help="List removed and superseded matches too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """List the matches, oldest first."""
    with open_library(ctx) as library:
        rows = [_row(entry) for entry in library.entries(hidden=hidden, damaged=warn_of_damage)]
    if not as_json:
        rows = [{**row, "date": row["date"].astimezone().date()} for row in rows]
    extra = [column for column in ("deck", "state") if any(row[column] for row in rows)]
    print_rows(rows, as_json, columns=[*_COLUMNS, *extra], empty=_EMPTY)


def _row(entry: Entry) -> Row:
    summary = entry.summary
    deck = None if entry.me is None else entry.decks.get(entry.me)
    states = {
        "sample": entry.sample,
        "unfinished": not summary.finished,
        "superseded": entry.superseded_by,
        "removed": entry.removed,
    }
    return {
        "match": entry.id,
        "players": summary.players,
        "winner": entry.winner,
        "turns": summary.turns,
        "ruleset": summary.ruleset,
        "date": entry.date,
        "me": None if entry.me is None else summary.players[entry.me],
        "deck": (deck and deck.name) or None,
        "source": entry.origin,
        "state": [state for state, holds in states.items() if holds],
        "tags": entry.tags,
    }
