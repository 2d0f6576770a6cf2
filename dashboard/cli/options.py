"""The arguments and options that commands share."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

import typer

from eventstore.errors import InputError
from replay.home.entry import seat_named
from replay.home.library import Library, home_path

RULESET_HELP = "A built-in ruleset's id, or the path of a TOML file."
_DAY = ["%Y-%m-%d"]

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines, one object a row.")]
MatchArgument = Annotated[str, typer.Argument(metavar="MATCH", help="A match's id, or a unique prefix of it.")]
ViewOption = Annotated[str, typer.Option("--view", metavar="PLAYER", help="Keep to what this player could see.")]
StepOption = Annotated[int, typer.Option(metavar="N", help="Counted from 0, or back from -1, the last.")]
RulesetOption = Annotated[str, typer.Option("--ruleset", metavar="RULESET", help=RULESET_HELP)]
CardsOption = Annotated[
    list[Path] | None, typer.Option("--cards", metavar="FILE", help="A TOML file of more cards for the decks.")
]
PositionOption = Annotated[
    Path | None,
    typer.Option("--position", metavar="FILE", help="Start from this position, with `you` in the first seat."),
]
SinceOption = Annotated[datetime | None, typer.Option(formats=_DAY, metavar="YYYY-MM-DD", help="The first day.")]
UntilOption = Annotated[datetime | None, typer.Option(formats=_DAY, metavar="YYYY-MM-DD", help="The last day.")]
BotOption = Annotated[
    Literal["sensible", "searching"],
    typer.Option("--bot", help="Who plays both seats. The searching bot is stronger, and ten times slower."),
]
JobsOption = Annotated[
    int | None,
    typer.Option("--jobs", min=1, metavar="J", help="Processes to work on. By default, every core if that pays."),
]
ClusterOption = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Work on the Dask cluster of this scheduler.")
]
PortOption = Annotated[
    int | None, typer.Option(min=1, max=65535, metavar="N", help="The port to serve the dashboard at.")
]


def home_of(ctx: typer.Context) -> Path:
    """`--home`, else PRIZELOG_HOME, else the platform's user data folder."""
    return home_path(ctx.find_root().params.get("home"))


def open_library(ctx: typer.Context) -> Library:
    return Library(home_of(ctx))


def seat_of(players: Sequence[str], name: str) -> int:
    if (seat := seat_named(players, name)) is not None:
        return seat
    raise InputError(f"{name!r} did not play in this match: its players are {' and '.join(players)}.")
