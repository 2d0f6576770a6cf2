"""`prizelog cards`: filling the card catalogue."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.options import open_library
from dashboard.cli.output import plural, progress, progress_bar, say, warn
from replay import Library

app = typer.Typer()
cards = typer.Typer(no_args_is_help=True)
app.add_typer(cards, name="cards", help="Fill the card catalogue, which gives HP and types.")


@cards.command()
def load(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="TCGdex's records as JSON Lines, gzipped or plain.")],
    replace: Annotated[bool, typer.Option("--replace", help="Drop the cards that the file does not have.")] = False,
) -> None:
    """Add a file's cards to the catalogue."""
    import replay.cards

    with open_library(ctx) as library:
        with progress_bar("Reading cards"):
            catalogue = replay.cards.load(library.home, file, add=not replace)
        _improve_matches(library, len(catalogue))


@cards.command()
def sync(
    ctx: typer.Context,
    url: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Another GraphQL address for TCGdex.")] = None,
) -> None:
    """Fill the catalogue from TCGdex, over the internet."""
    import replay.cards

    with open_library(ctx) as library:
        with progress_bar("Fetching cards, per cent", 100) as update:
            catalogue = replay.cards.sync(library.home, url, lambda share, _: update(round(100 * share), 100))
        _improve_matches(library, len(catalogue))


def _improve_matches(library: Library, size: int) -> None:
    say(f"The catalogue has {plural(size, 'card')}.")
    if kept := len(library.store.streams("source/")):
        from replay.importing import reimport

        statuses: Counter[str] = Counter()
        for result in progress(reimport(library), "Reimporting", kept):
            statuses[result.status] += 1
            if result.status == "refused":
                warn(f"{result.file} stays as it was: {result.reason}")
        say(f"Read {plural(statuses.total(), 'stored log')} again with it, and updated {statuses['imported']:,}.")
