"""`prizelog puzzles`: the wins and Prize cards that you missed, to find again."""

from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, MatchArgument, open_library
from dashboard.cli.output import print_rows, say, tell
from replay.words import plural

app = typer.Typer()
puzzles = typer.Typer(no_args_is_help=True)
app.add_typer(puzzles, name="puzzles", help="List, show and tick off the puzzles from your own matches.")

Turn = Annotated[int, typer.Argument(metavar="TURN", min=1, help="As `puzzles list` gives it.")]


@puzzles.command("list")
def list_puzzles(ctx: typer.Context, as_json: JsonOption = False) -> None:
    """List the turns in which you missed a win or a Prize card, in the matches that have been reviewed."""
    from replay.advice.puzzles import own_puzzles, unreviewed

    with open_library(ctx) as library:
        found, due = own_puzzles(library), unreviewed(library)
    print_rows((each._asdict() for each in found), as_json, empty="There is no puzzle yet.")
    if due:
        tell(f"{plural(len(due), 'match has', 'matches have')} no review yet. `prizelog reviews` makes them.")


@puzzles.command()
def show(
    ctx: typer.Context,
    match: MatchArgument,
    turn: Turn,
    line: Annotated[bool, typer.Option("--line", help="Print the answer instead.")] = False,
) -> None:
    """Print a puzzle's position, which `prizelog play --position` can open."""
    from replay.advice.puzzles import prizes_to_take, puzzle_at

    with open_library(ctx) as library:
        advice, loaded = puzzle_at(library, match, turn), library.load(match)
    assert advice.line
    goal = "Win" if advice.kind == "missed_win" else f"Take {plural(prizes_to_take(loaded, advice), 'Prize card')}"
    tell(f"{goal} in this turn.")
    say("\n".join(advice.line.words) if line else advice.line.position.rstrip("\n"))


@puzzles.command()
def mark(
    ctx: typer.Context,
    match: MatchArgument,
    turn: Turn,
    unsolved: Annotated[bool, typer.Option("--unsolved", help="Take the mark back.")] = False,
) -> None:
    """Mark a puzzle as solved, or as unsolved again."""
    from replay.advice.puzzles import mark_solved, puzzle_at

    with open_library(ctx) as library:
        if turn not in library.entry(match).solved_turns:
            puzzle_at(library, match, turn)
        mark_solved(library, match, turn, not unsolved)
    tell(f"The puzzle of turn {turn} is marked as {'unsolved' if unsolved else 'solved'}.")
