"""`prizelog tournament`. Its commands are in `dashboard.cli.tournament`."""

import typer

from dashboard.cli.tournament import fetching, handing_in, penalties, report, results

app = typer.Typer()
group = typer.Typer(no_args_is_help=True, help="Standings, audits and reports for a tournament's organiser.")
for part in (results, fetching, penalties, handing_in, report):
    group.add_typer(part.app)
app.add_typer(group, name="tournament")
