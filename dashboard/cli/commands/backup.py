"""`prizelog backup`."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.options import open_library
from dashboard.cli.output import say, warn
from dashboard.cli.status import finish
from replay.words import plural

app = typer.Typer()


@app.command()
def backup(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it. In a folder, it is named by date.")],
) -> None:
    """Copy every match, note, deck and tournament to one file, while the home stays in use.

    `restore FILE` reads it back. The status is 1 if the store is damaged.
    """
    from replay.backups import back_up

    with open_library(ctx) as library:
        made = back_up(library, file)
    say(f"Backed up {plural(made.matches, 'match', 'matches')} to {made.file}.")
    if made.digest and not made.problems:
        say(f"Digest: {made.digest}")
    for problem in made.problems:
        warn(f"The store is damaged, and so is the backup: {problem.problem}.")
    finish(found=made.problems)
