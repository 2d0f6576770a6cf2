"""`prizelog show`."""

import typer

from dashboard.cli.options import JsonOption, MatchArgument, StepOption, ViewOption, open_library, seat_of
from dashboard.cli.output import print_json
from dashboard.cli.terminal import console
from replay import view

app = typer.Typer()


@app.command()
def show(
    ctx: typer.Context,
    match: MatchArgument,
    step: StepOption = -1,
    viewer: ViewOption = "",
    as_json: JsonOption = False,
) -> None:
    """Print a match's board, at its end or at a step."""
    with open_library(ctx) as library:
        loaded, near, source = library.load(match), library.entry(match).me or 0, library.source(match)
    board = loaded.board(step)
    if viewer:
        near = seat_of(loaded.header.players, viewer)
        board, source = view(board, near), None  # The log's own line may name a card that this player did not see.
    if as_json:
        print_json(board.as_dict())
    else:
        from dashboard.cli.board import draw_board

        terminal = console()
        terminal.print(draw_board(loaded, board, near, source, terminal.width))
