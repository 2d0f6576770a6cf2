"""`prizelog remove`."""

from typing import Annotated

import typer

from dashboard.cli.options import open_library
from dashboard.cli.output import say
from eventstore.errors import InputError
from replay.words import plural

app = typer.Typer()

_MATCHES = typer.Argument(metavar="MATCH...", help="Ids, or unique prefixes.")


@app.command()
def remove(
    ctx: typer.Context,
    matches: Annotated[list[str] | None, _MATCHES] = None,
    samples: Annotated[bool, typer.Option("--samples", help="Remove every sample match.")] = False,
) -> None:
    """Take matches out of view and out of statistics.

    They stay stored: `list --all` shows them, and `restore` brings them back.
    """
    if not matches and not samples:
        raise InputError("Name the matches to remove, or give --samples.")
    with open_library(ctx) as library:
        removed = {entry.id for entry in map(library.entry, matches or []) if not entry.removed}
        library.remove(sorted(removed))
        if samples:
            from replay.samples import remove_samples

            removed.update(remove_samples(library))
    say(f"Removed {plural(len(removed), 'match', 'matches')}.")
