"""`prizelog scoresheet`."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.files import check_new_file, write_file
from dashboard.cli.output import tell

app = typer.Typer()


@app.command()
def scoresheet(file: Annotated[Path, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")]) -> None:
    """Write a blank scoresheet for matches played on a table. Fill it in, then import it."""
    from replay.scoresheet import csv_template, xlsx_template

    is_csv = check_new_file(file, ".xlsx", ".csv") == ".csv"
    write_file(file, csv_template() if is_csv else xlsx_template())
    tell("Only the players and the winner are required. `prizelog import` reads the sheet once it is filled in.")
