"""The arguments and options that commands share."""

from pathlib import Path
from typing import Annotated

import typer

from replay.library import Library, default_home

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines, one object a row.")]
MatchArgument = Annotated[str, typer.Argument(metavar="MATCH", help="A match's id, or a unique prefix of it.")]
PortOption = Annotated[
    int | None, typer.Option(min=1, max=65535, metavar="N", help="The port on 127.0.0.1 to serve the dashboard at.")
]


def home_of(ctx: typer.Context) -> Path:
    """`--home`, else PRIZELOG_HOME, else the platform's user data folder."""
    return Path(ctx.find_root().params.get("home") or default_home()).expanduser()


def open_library(ctx: typer.Context) -> Library:
    return Library(home_of(ctx))
