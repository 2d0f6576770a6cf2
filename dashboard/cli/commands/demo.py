"""`prizelog demo`."""

from typing import Annotated

import typer

from dashboard.cli.options import PortOption, open_library
from dashboard.cli.output import progress_bar, say, tell

app = typer.Typer()


@app.command()
def demo(
    ctx: typer.Context,
    no_dashboard: Annotated[bool, typer.Option("--no-dashboard", help="Only add the samples.")] = False,
    port: PortOption = None,
    simulated: Annotated[int, typer.Option(min=0, metavar="N", help="How many simulated matches to add.")] = 200,
) -> None:
    """Add sample matches, simulated ones, a tournament and a metagame, and open the dashboard.

    Samples never count in your own statistics. Running this again adds nothing twice, and restores removed samples.
    With --simulated under 100, the tournament and the metagame are left out.
    """
    from replay.samples.everything import add_all_samples

    with open_library(ctx) as library, progress_bar("Adding samples") as update:
        matches, simulated = add_all_samples(library, simulated, update)
    say(f"{len(matches)} sample matches and {simulated:,} simulated ones are in {library.home}.")
    if no_dashboard:
        tell(f"Try `prizelog list`, `prizelog show {matches[-1][:6]} --step 150` or `prizelog dashboard`.")
    else:
        from dashboard.web.launch import serve

        serve(library.home, port)
