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
    read_only: Annotated[bool, typer.Option("--read-only", help="Let no page change anything.")] = False,
    address: Annotated[
        str, typer.Option(metavar="IP", help="An address of this machine. Any but loopback needs --read-only.")
    ] = "127.0.0.1",
) -> None:
    """Serve the dashboard until Ctrl-C."""
    from dashboard.web.launch import serve

    serve(home_of(ctx), port, open_browser=browser, read_only=read_only, address=address)
