"""`prizelog decks`. Each module here adds its commands to the group."""

import typer

from dashboard.cli.commands.decks import legal, naming, saved, trial

app = typer.Typer()
decks = typer.Typer(no_args_is_help=True)
app.add_typer(decks, name="decks", help="Keep your decks, check and test a list, and see what was in your Prizes.")
for module in (saved, legal, naming, trial):
    decks.add_typer(module.decks)
