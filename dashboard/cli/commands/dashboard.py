"""`prizelog dashboard`."""

from typing import Annotated

import typer

from dashboard.cli.options import PortOption, home_of

app = typer.Typer()


@app.command()
def dashboard(
    ctx: typer.Context,
    port: PortOption = None,
    browser: Annotated[bool, typer.Option(help="Open the dashboard in your browser.")] = True,
) -> None:
    """Serve the dashboard on 127.0.0.1, until Ctrl-C."""
    from dashboard.web.launch import serve

    serve(home_of(ctx), port, open_browser=browser)
