"""`prizelog decks name`."""

from typing import Annotated

import typer

from dashboard.cli.commands.decks.reading import decklists_in
from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import print_rows
from dashboard.cli.status import finish
from eventstore.errors import InputError

decks = typer.Typer()


@decks.command()
def name(
    ctx: typer.Context,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Decklists, folders or zips of them, or -.")],
    as_json: JsonOption = False,
) -> None:
    """Name each list's archetype, as players do.

    Part of a list will do. If it could be several decks, the archetype is "unsure", and `guess` is the likeliest.
    """
    from dashboard.stats.deck_names import merges
    from replay.tournament.archetypes import namer_of
    from replay.tournament.decklists import Deck, counted_as

    with open_library(ctx) as library:
        namer, merged = namer_of(library), merges(library)
    rows, unread = [], 0
    for file, decklist in decklists_in(files):
        if decklist is None:
            unread += 1
            continue
        naming = namer.name(decklist.entries)
        guess = naming.name and counted_as(Deck(naming.name, decklist.entries, inferred=True), merged)
        rows.append({"file": file, "archetype": str(naming._replace(name=guess)), "guess": guess or None})
    if not rows:
        raise InputError("No decklist could be read.")
    is_guessed = any(row["guess"] not in (None, row["archetype"]) for row in rows)
    print_rows(rows, as_json, columns=["file", "archetype", *(["guess"] if is_guessed else [])])
    finish(found=bool(unread))
