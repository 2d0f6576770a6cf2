"""`prizelog scoresheet`."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.output import say, tell
from eventstore.errors import InputError

app = typer.Typer()


@app.command()
def scoresheet(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")]) -> None:
    """Write a blank scoresheet for matches played on a table. Fill it in, then import it."""
    from replay.scoresheet import csv_template, xlsx_template

    template = {".csv": csv_template, ".xlsx": xlsx_template}.get(file.suffix.lower())
    if not template:
        raise InputError(f"Cannot tell what to write to {file}: its name must end in .xlsx or .csv.")
    if file.exists():
        raise InputError(f"{file} exists already, and may hold matches. Choose another name.")
    file.write_bytes(template())
    say(str(file))
    tell("Only the players and the winner are required. `prizelog import` reads the sheet once it is filled in.")
