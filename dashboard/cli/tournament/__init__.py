"""The commands of `prizelog tournament`, and what they share.

`results` has those for results and standings, `fetching` for Limitless, `penalties` for what judges give, `handing_in`
for logs and decklists, and `report` for publishing.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.options import open_library
from dashboard.cli.output import tell
from replay.released.paths import keep_importable

if TYPE_CHECKING:
    from replay.tournament import Tournament

keep_importable({f"{__name__}.desk": f"{__name__}.handing_in"})

_DETAILS_MAX = 20
NOT_STORED = "That was a dry run, so nothing is stored."

IdArgument = Annotated[str, typer.Argument(metavar="ID", help="A tournament's id, a unique prefix of it, or its name.")]
PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id, name or alias.")]
RoundArgument = Annotated[int, typer.Argument(metavar="ROUND")]
TableArgument = Annotated[str, typer.Argument(metavar="TABLE", help="A table's number, or one of its players.")]
AsOfOption = Annotated[int | None, typer.Option("--round", metavar="N", help="As of this round, and not the last.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="Say what would change, and change nothing.")]
SiteOption = Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder, or that of an earlier site.")]
FullNamesOption = Annotated[bool, typer.Option("--full-names", help="Do not shorten surnames.")]
TiebreakersOption = Annotated[
    str,
    typer.Option(
        metavar="T",
        help="tom, handbook, limitless, limitless-2021, limitless-tie-loses, pokedata, or a TOML file. "
        "By default, the file's own.",
    ),
]


def tell_effects(before: "Tournament", after: "Tournament", verb: str = "became") -> None:
    """Say what a command changed, on standard error."""
    from replay.tournament.change_notes import by_title, change_notes

    for title, details in by_title(change_notes(before, after, verb), _DETAILS_MAX).items():
        tell(f"  {title}: {details[0]}" if len(details) == 1 else f"  {title}:")
        for detail in details if details[1:] else ():
            tell(f"    {detail}")


def load(ctx: typer.Context, tournament: str) -> "Tournament":
    from replay.tournament import load_tournament

    with open_library(ctx) as library:
        return load_tournament(library, tournament)
