"""`prizelog cards`: adding to the card catalogue, and which cards the engine plays."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import print_rows, progress, progress_bar, say, tell, warn
from eventstore.errors import InputError
from replay import Library
from replay.words import plural

app = typer.Typer()
cards = typer.Typer(no_args_is_help=True)
app.add_typer(cards, name="cards", help="Add to the card catalogue, and see which cards the engine plays.")


@cards.command()
def load(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="TCGdex's records as JSON Lines, gzipped or plain.")],
    replace: Annotated[bool, typer.Option("--replace", help="Drop the cards that were added before.")] = False,
) -> None:
    """Add a file's cards to the catalogue."""
    import replay.cards

    with open_library(ctx) as library:
        former = replay.cards.Catalogue.open(library.home).stamp
        with progress_bar("Reading cards"):
            catalogue = replay.cards.load(library.home, file, add=not replace)
        _improve_matches(library, len(catalogue), former)


@cards.command()
def sync(
    ctx: typer.Context,
    url: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Another GraphQL address for TCGdex.")] = None,
) -> None:
    """Add older and newer cards, and all cards' texts, from TCGdex over the internet."""
    import replay.cards

    with open_library(ctx) as library:
        former = replay.cards.Catalogue.open(library.home).stamp
        with progress_bar("Fetching cards, per cent", 100) as update:
            catalogue = replay.cards.sync(library.home, url, lambda share, _: update(round(100 * share), 100))
        _improve_matches(library, len(catalogue), former)


@cards.command()
def playable(
    ctx: typer.Context,
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", help="Decklists.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Say which cards of these decklists, or else of Standard, the engine plays in full."""
    from replay.cards import read_decklist
    from replay.play.playable import playable_in, playable_in_standard
    from replay.scripts.home_cards import HomeCards

    with open_library(ctx) as library:
        known = HomeCards(library.home)
    entries = [entry for file in files or () for entry in read_decklist(file).entries]
    found = playable_in(entries, known) if files else playable_in_standard(known)
    unplayable = [card for card in found if not card.playable]
    if as_json or files:
        print_rows((card._asdict() for card in found), as_json)
    elif unplayable:  # All of Standard would fill fifty screens.
        print_rows((card._asdict() for card in unplayable), as_json)
    where = "these lists" if len(files or ()) > 1 else "this list" if files else "Standard"
    (tell if as_json else say)(
        f"The engine plays {len(found) - len(unplayable):,} of the {plural(len(found), 'card')} of {where}."
    )
    if files and unplayable:
        raise typer.Exit(1)


@cards.command()
def show(
    ctx: typer.Context,
    name: Annotated[list[str], typer.Argument(metavar="NAME", help="A name, perhaps with a set and a number.")],
) -> None:
    """Print what a card is and what the engine has it do, as TOML that can start a script of your own."""
    from replay.scripts.home_cards import FOLDER, HomeCards
    from replay.scripts.notation.files import as_toml

    with open_library(ctx) as library:
        known = HomeCards(library.home)
        found = known.cards_meant_by(" ".join(name))
        if not found:
            raise InputError(f"No card is named {' '.join(name)!r}.{known.nearest(' '.join(name))}")
        say("\n".join(as_toml(card, known.with_texts(card)) for card in found).rstrip())
        if not library.read_only:
            (library.home / FOLDER).mkdir(exist_ok=True)
        tell(f"To change what a card does, save this as a .toml file in {library.home / FOLDER} and edit it.")


def _improve_matches(library: Library, size: int, former_stamp: int) -> None:
    from replay.importing.revising import is_reimport_due, reimport
    from replay.parallel import workers

    say(f"The catalogue has {plural(size, 'card')}.")
    if not is_reimport_due(library, former_stamp):
        say("They are the same as before, so no stored log is read again.")
        return
    statuses: Counter[str] = Counter()
    with workers() as executor:
        for result in progress(reimport(library, executor), "Reimporting", len(library.store.streams("source/"))):
            statuses[result.status] += 1
            if result.status == "refused":
                warn(f"{result.file} stays as it was: {result.reason}")
    if statuses:
        say(f"Read {plural(statuses.total(), 'stored log')} again with it, and updated {statuses['imported']:,}.")
