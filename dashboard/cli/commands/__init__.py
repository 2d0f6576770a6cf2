"""The commands. Every module here is found by itself, and exposes `app`, a `typer.Typer`.

    app = typer.Typer()

    @app.command()
    def tags(ctx: typer.Context, as_json: JsonOption = False) -> None:
        with open_library(ctx) as library:
            print_rows(({"match": entry.id, "tags": entry.tags} for entry in library.entries()), as_json)

The commands of `app` become commands of `prizelog`; `app.add_typer(group, name="rules")` adds a group.
A command is looked for first in the module of its name, then in the others, so keep heavy imports inside functions.
"""
