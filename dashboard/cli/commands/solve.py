"""`prizelog solve`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import plural, print_json, say, tell, warn
from dashboard.cli.status import finish
from eventstore.errors import InputError

if TYPE_CHECKING:
    from replay.engine.state import State

app = typer.Typer()


@app.command()
def solve(
    ctx: typer.Context,
    sources: Annotated[list[str], typer.Argument(metavar="FILE... | MATCH", help="Positions, or a match with --step.")],
    step: Annotated[int | None, typer.Option(metavar="N", help="Solve this step of a match.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="The most steps to search.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Find the most Prize cards that are sure this turn, and the line that takes them.

    Sure means whatever the coins, the order of the deck and the opponent's choices.
    """
    from replay.positions.reading import load_position

    if step is not None:
        if len(sources) > 1:
            raise InputError("--step goes with one match.")
        _solve(sources[0], *_at_step(ctx, sources[0], step), limit, as_json)
        return
    refused = 0
    for source in sources:
        try:
            if not Path(source).exists() and not Path(source).suffix:
                raise InputError(f"There is no file {source}. To solve a step of a match, add --step N.")
            _solve(source, load_position(source), ("Player", "Opponent"), limit, as_json)
        except InputError as error:
            if len(sources) == 1:
                raise
            warn(str(error) if source in str(error) else f"{source}: {error}")
            refused += 1
    finish(found=refused)


def _at_step(ctx: typer.Context, match: str, step: int) -> tuple["State", tuple[str, str]]:
    """The position as the player to move knew it, with that player's name first."""
    from replay.follow.following import Following
    from replay.positions.reading import read_position
    from replay.positions.writing import write_position

    with open_library(ctx) as library:
        loaded = library.load(match)
    following, asked = Following(loaded), loaded.board(step).step
    at, state = following.choice_step(asked), following.state_at(asked, known_only=True)
    if at != asked:
        tell(f"No player has an action to choose at step {asked}, so this is step {at}.")
    for doubt in following.doubts_at(at):
        warn(f"{doubt} The answer may rest on that.")
    players = loaded.header.players
    return read_position(write_position(state), "The position"), (players[state.seat], players[1 - state.seat])


def _solve(source: str, state: "State", players: tuple[str, str], limit: int | None, as_json: bool) -> None:
    from replay.positions.opening import opening_events
    from replay.solver import solving
    from replay.solver.telling import line_in_words

    opening = opening_events(state, players)  # It refuses a card with no script, on which no answer may rest.
    found = solving.solve(state, limit or solving.STEPS)
    line = line_in_words(opening, found.events)
    if as_json:
        row = {"position": source, "prizes": found.prizes, "wins": found.wins, "line": " ".join(line)}
        print_json(row | {"complete": found.complete})
        return
    prizes = plural(found.prizes, "Prize card")
    cut_short = " The search was cut short, so there may be more: --limit lets it go on." * (not found.complete)
    say(f"{source}: {prizes} for sure{', and a win' * found.wins}.{cut_short}")
    for number, action in enumerate(line, 1):
        say(f"  {number}. {action}")
    if found.branches:
        say("  This is one way in which it can go. Other coins, cards or replies may call for other plays.")
