"""`prizelog decks name`."""

from typing import Annotated

import typer

from dashboard.cli.inputs import walk_arguments
from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import print_rows, tell, warn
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
    from replay.cards import parse_decklist
    from replay.tournament.archetypes import namer_of
    from replay.tournament.decklists import Deck, counted_as

    with open_library(ctx) as library:
        namer, merged = namer_of(library), merges(library)
    rows, unread = [], 0
    for file in walk_arguments(files):
        try:
            decklist = parse_decklist(file.text())
        except InputError as error:
            tell(f"{file.name}: {error}")
            unread += 1
            continue
        for number, line in decklist.unread:
            warn(f"{file.name}, line {number}, is not a card: {line}")
        naming = namer.name(decklist.entries)
        guess = naming.name and counted_as(Deck(naming.name, decklist.entries, inferred=True), merged)
        rows.append({"file": file.name, "archetype": str(naming._replace(name=guess)), "guess": guess or None})
    if not rows:
        raise InputError("No decklist could be read.")
    is_guessed = any(row["guess"] not in (None, row["archetype"]) for row in rows)
    print_rows(rows, as_json, columns=["file", "archetype", *(["guess"] if is_guessed else [])])
    finish(found=bool(unread))
