"""`prizelog find`."""

from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, SinceOption, UntilOption, open_library
from dashboard.cli.output import Row, print_rows, progress, warn, warn_of_damage
from eventstore.errors import StoreError
from replay import Entry, Library
from replay.review import Found, Query, find
from replay.review.find import Result, result_of
from replay.review.positions import EXAMPLES

app = typer.Typer()


@app.command("find")
def find_matches(
    ctx: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(help="Words of a name, a deck, a tag or a note.")] = None,
    player: Annotated[str, typer.Option(metavar="NAME", help="Results and positions are from their side.")] = "",
    deck: Annotated[str, typer.Option(metavar="NAME", help="Either player's deck.")] = "",
    card: Annotated[str, typer.Option(metavar="NAME", help="A card that the match shows.")] = "",
    result: Annotated[Result | None, typer.Option(help="Yours, or that of --player.")] = None,
    tag: Annotated[str, typer.Option("--tag", metavar="TAG", help="A tag of the match.")] = "",
    since: SinceOption = None,
    until: UntilOption = None,
    position: Annotated[
        str, typer.Option(metavar="CONDITION", help=f"Any of these, joined by `and`: {'; '.join(EXAMPLES)}.")
    ] = "",
    as_json: JsonOption = False,
) -> None:
    """Find matches, or positions in them. A card or a position gives the step to look at."""
    first, last = (moment.date() if moment else None for moment in (since, until))
    query = Query(" ".join(words or ()), player, deck, card, result, tag, first, last, position)
    with open_library(ctx) as library:
        entries = library.entries(damaged=warn_of_damage)
        if deck or words:
            entries = _with_deck_names(library, entries, deck or query.words)
        rows = list(map(_row, find(progress(entries, "Searching"), query, library.load, damaged=warn_of_damage)))
    extra = [column for column in ("result", "step", "tags") if any(row[column] for row in rows)]
    print_rows(rows, as_json, columns=["match", "date", "players", "winner", *extra], empty="No match fits.")


def _with_deck_names(library: Library, entries: list[Entry], asked: str) -> list[Entry]:
    from dashboard.stats import project
    from dashboard.stats.browsing import with_deck_names

    try:
        project(library)
    except StoreError as error:
        warn(f"A deck that you have not named may not be found. {error}")
    return with_deck_names(library, entries, asked)


def _row(found: Found) -> Row:
    entry, seat, step = found
    return {
        "match": entry.id,
        "date": entry.date,
        "players": entry.summary.players,
        "winner": entry.winner,
        "player": None if seat is None else entry.summary.players[seat],
        "result": None if seat is None else result_of(entry, seat),
        "step": step,
        "tags": entry.tags,
    }
