"""`prizelog deck-names`."""

from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, MatchArgument, open_library, seat_of
from dashboard.cli.output import print_rows, say

app = typer.Typer()
group = typer.Typer(no_args_is_help=True, help="Correct and merge the names that statistics give to decks.")
app.add_typer(group, name="deck-names")


@group.command("list")
def list_merges(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """List the names that are counted under another."""
    from dashboard.stats import merges

    with open_library(ctx) as library:
        rows = [{"name": name, "counted_as": to} for name, to in merges(library).items()]
    print_rows(rows, as_json, empty="No deck has been merged or renamed.")


@group.command()
def merge(
    ctx: typer.Context,
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    into: Annotated[str, typer.Option(metavar="NAME", help="The name to count them under, which may be new.")],
) -> None:
    """Count decks under another name, in past and future matches."""
    from dashboard.stats import merge_decks

    with open_library(ctx) as library:
        merge_decks(library, names, into)
    say(f"Now counted as {into}: {', '.join(names)}.")


@group.command()
def unmerge(ctx: typer.Context, name: str) -> None:
    """Count a deck under its own name again, along with the decks that were merged into it."""
    from dashboard.stats import unmerge_deck

    with open_library(ctx) as library:
        unmerge_deck(library, name)
    say(f"{name} is counted under its own name again.")


@group.command()
def undo(ctx: typer.Context) -> None:
    """Take back the latest merge or renaming. Run it again for the one before."""
    from dashboard.stats.deck_names import undo_merge

    with open_library(ctx) as library:
        undone = undo_merge(library)
    say(f"No longer counting {undone}.")


@group.command("set")
def set_name(ctx: typer.Context, match: MatchArgument, player: str, name: str) -> None:
    """Correct the name of one player's deck in one match. An empty name lets it be inferred again."""
    from dashboard.stats import name_deck

    with open_library(ctx) as library:
        players = library.entry(match).summary.players
        player = players[seat_of(players, player)]
        name_deck(library, match, player, name)
    say(f"{player} played {name}." if name.strip() else f"The name of {player}'s deck is inferred again.")
