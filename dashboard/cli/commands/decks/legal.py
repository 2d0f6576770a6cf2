"""`prizelog decks legal`."""

from datetime import datetime
from typing import Annotated

import typer

from dashboard.cli.commands.decks.reading import decklists_in
from dashboard.cli.inputs import open_catalogue
from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import print_json, say, tell, warn
from dashboard.cli.status import finish
from eventstore.errors import InputError
from replay.words import plural

decks = typer.Typer()


@decks.command()
def legal(
    ctx: typer.Context,
    files: Annotated[list[str], typer.Argument(metavar="FILE...", help="Decklists, folders or zips of them, or -.")],
    format_: Annotated[
        str, typer.Option("--format", metavar="F", help="standard, expanded, glc, or a TOML file.")
    ] = "standard",
    date: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The day. By default today.")
    ] = None,
    in_person: Annotated[bool, typer.Option("--in-person", help="Go by the dates for tables, not Live's.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Check decklists against a format on a day.

    The status is 1 if any list is illegal. A card that is not known is named, and does not make its list illegal.
    """
    from replay.legality import ListChecker
    from replay.legality.checking import SYNC_HINT

    with open_library(ctx) as library:
        catalogue = open_catalogue(library)
    checker = ListChecker(format_, date and date.date(), catalogue, in_person=in_person)
    for doubt in checker.doubts():
        warn(doubt)
    illegal, unknown, read, unread = 0, False, 0, 0
    for file, decklist in decklists_in(files):
        if decklist is None:
            unread += 1
            continue
        faults = checker.faults(decklist.entries)
        read, illegal = read + 1, illegal + any(fault.illegal for fault in faults)
        unknown |= not all(fault.illegal for fault in faults)
        if not as_json:
            say("\n  ".join([f"{file}: {checker.summary(faults)}", *(fault.message for fault in faults)]))
        for fault in faults if as_json else ():
            print_json({"file": file, "card": fault.card or None, "problem": fault.message, "kind": fault.kind})
    if unknown and not catalogue:
        tell(SYNC_HINT)
    if read > 1:
        tell(f"{plural(read, 'list')} checked, and {illegal or 'none'} refused.")
    if not read:
        raise InputError("No decklist could be read.")
    finish(found=illegal or unread)
