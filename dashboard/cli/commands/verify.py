"""`prizelog verify`."""

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import print_rows
from dashboard.cli.status import finish

app = typer.Typer()


@app.command()
def verify(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """Check every hash chain and replay every match."""
    with open_library(ctx) as library:
        rows = (problem._asdict() for problem in library.verify())
        finish(found=print_rows(rows, as_json, empty="Every hash chain holds, and every match replays."))
