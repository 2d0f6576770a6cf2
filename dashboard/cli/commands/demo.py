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
    from replay.tournament.streams import tournaments

    with open_library(ctx) as library, progress_bar("Adding samples") as update:
        matches, simulated = add_all_samples(library, simulated, update)
        has_events = any(event.settings.sample for event in tournaments(library))
    say(f"{len(matches)} sample matches and {simulated:,} simulated ones are in {library.home}.")
    tell(_things_to_try(with_metagame=has_events))
    if not no_dashboard:
        from dashboard.web.launch import serve

        serve(library.home, port)


def _things_to_try(*, with_metagame: bool) -> str:
    from replay.samples import ERRATUM, ERRATUM_DECK, MISSED_WIN_MATCH

    change = f'--from standard --to "{ERRATUM}" --deck "{ERRATUM_DECK}" --field built-in --matches 300'
    lines = [
        "Try these, on the first page of `prizelog dashboard` or by command:",
        f"  A missed win  prizelog review {MISSED_WIN_MATCH[:6]}",
        *(["  A metagame    prizelog meta decks --source sample"] if with_metagame else []),
        f"  An erratum    prizelog regress impact {change}",
    ]
    return "\n".join(lines)
