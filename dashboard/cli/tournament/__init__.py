"""The commands of `prizelog tournament`, and what they share.

`results` has those for results and standings, `desk` for logs and decklists, and `report` for publishing.
"""

from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.options import open_library

if TYPE_CHECKING:
    from replay.tournament import Tournament

IdArgument = Annotated[str, typer.Argument(metavar="ID", help="A tournament's id, a unique prefix of it, or its name.")]
PlayerArgument = Annotated[str, typer.Argument(metavar="PLAYER", help="A player's id, name or alias.")]
RoundArgument = Annotated[int, typer.Argument(metavar="ROUND")]
TableArgument = Annotated[str, typer.Argument(metavar="TABLE", help="A table's number, or one of its players.")]
AsOfOption = Annotated[int | None, typer.Option("--round", metavar="N", help="As of this round, and not the last.")]
TiebreakersOption = Annotated[
    str,
    typer.Option(
        metavar="T",
        help="tom, handbook, limitless, limitless-2021, pokedata, or a TOML file. By default, the file's own.",
    ),
]


def load(ctx: typer.Context, tournament: str) -> "Tournament":
    from replay.tournament import load_tournament

    with open_library(ctx) as library:
        return load_tournament(library, tournament)
