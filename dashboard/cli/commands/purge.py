"""`prizelog purge`."""

import sys
from typing import Annotated

import typer

from dashboard.cli.options import open_library
from dashboard.cli.output import say
from eventstore.errors import InputError
from replay.words import plural

app = typer.Typer()


@app.command()
def purge(
    ctx: typer.Context,
    matches: Annotated[list[str], typer.Argument(metavar="MATCH...", help="Ids, or unique prefixes.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete matches for good, with their logs and notes.

    This cannot be undone, and the same log will not be imported again. `remove` only takes a match out of view.
    """
    from dashboard.stats import purging

    with open_library(ctx) as library:
        doomed = library.to_purge(matches)
        if not yes and not sys.stdin.isatty():
            raise InputError("A purge cannot be undone, so it needs --yes.")
        if not yes and not typer.confirm(f"Delete {', '.join(doomed)} for good?", err=True):
            say("Nothing was purged.")
            return
        say(f"Purged {plural(len(purging.purge(library, doomed)), 'match', 'matches')}.")
