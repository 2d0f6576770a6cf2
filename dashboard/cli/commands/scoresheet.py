"""`prizelog scoresheet` and `prizelog correct`."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.files import check_new_file, write_file
from dashboard.cli.inputs import walk_arguments
from dashboard.cli.options import MatchArgument, open_library
from dashboard.cli.output import say, tell, warn
from eventstore.errors import InputError
from replay.home.filing import Filing

app = typer.Typer()


@app.command()
def scoresheet(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")],
    match: Annotated[str, typer.Option("--from", metavar="MATCH", help="Fill it in with this match, to correct.")] = "",
) -> None:
    """Write a blank scoresheet for matches played on a table. Fill it in, then import it."""
    from replay.scoresheet import csv_template, xlsx_template
    from replay.scoresheet.stored import stored_sheet
    from replay.scoresheet.template import filled_sheet

    suffix = check_new_file(file, ".xlsx", ".csv")
    if match:
        with open_library(ctx) as library:
            write_file(file, filled_sheet(stored_sheet(library, match), suffix))
        tell(f"Change it, then run `prizelog correct {match} {file}`.")
    else:
        write_file(file, csv_template() if suffix == ".csv" else xlsx_template())
        tell("Only the players and the winner are required. `prizelog import` reads the sheet once it is filled in.")


@app.command()
def correct(
    ctx: typer.Context,
    match: MatchArgument,
    corrected: Annotated[str, typer.Argument(metavar="FILE|MATCH", help="A sheet of one match, or a stored match.")],
) -> None:
    """Let a corrected scoresheet count in place of a stored one. It takes over the notes and tags."""
    from replay.scoresheet.correcting import correct_scoresheet
    from replay.scoresheet.game import oddity

    with open_library(ctx) as library:
        old = library.entry(match)
        is_file = not corrected.isalnum() or Path(corrected).exists()
        new = correct_scoresheet(library, old.id, _only_match(corrected, old.summary.ruleset) if is_file else corrected)
        if odd := oddity(library.load(new).events):
            warn(odd)
    if new == old.id:
        say("The sheet says the same as the stored match, so nothing was changed.")
    else:
        say(f"Match {old.id} is now {new}. `prizelog correct {new} {old.id}` takes that back.")


def _only_match(path: str, ruleset: str) -> Filing:
    from replay.scoresheet import read_scoresheets

    filings = []
    for file in walk_arguments([path]):
        if file.problem:
            raise InputError(f"{file.name}: {file.problem}")
        filings += read_scoresheets(file.name, file.data, ruleset=ruleset)
    if len(filings) != 1:
        raise InputError(f"{path} has {len(filings)} matches, and a correction takes one.")
    return filings[0]
