"""`prizelog follow` and `prizelog position`: the engine on recorded matches."""

from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.junit import JunitOption, MatchCases, place
from dashboard.cli.options import JsonOption, MatchArgument, StepOption, open_library
from dashboard.cli.output import Row, print_rows, progress, say, tell, warn
from dashboard.cli.status import Status, finish
from eventstore.errors import InputError, PrizelogError
from replay.words import plural

if TYPE_CHECKING:
    from replay.follow.following import Following

app = typer.Typer()


@app.command()
def follow(
    ctx: typer.Context,
    matches: Annotated[
        list[str] | None, typer.Argument(metavar="[MATCH]...", help="Ids, or unique prefixes. By default every match.")
    ] = None,
    junit: JunitOption = None,
    as_json: JsonOption = False,
) -> None:
    """Have the engine follow recorded matches, and say where it cannot.

    An action is followed if the engine allows it, and its own rules and scripts then give the match's next board. The
    exit status is 1 if any is not.
    """
    from replay.follow.following import Following
    from replay.scripts.home_cards import HomeCards

    rows, failed, cases = [], False, MatchCases(junit, "follow")
    with open_library(ctx) as library:
        ids = list(dict.fromkeys(map(library.resolve, matches))) if matches else library.ids()
        known = HomeCards(library.home)
        known.mended()  # A mistake in a user's script is refused once, and not for each match.
        for match in progress(ids, "Following"):
            try:
                following = Following(library.load(match), known)
            except PrizelogError as error:  # One damaged match does not keep the others from being followed.
                tell(f"Error: {match} was not followed: {error}")
                cases.add_error(match, error)
                failed = True
            else:
                rows.append(_row(following))
                cases.add(following.match, [_sentence(miss) for miss in rows[-1]["misses"]])
    print_rows(rows, as_json, columns=["match", "actions", "followed", "unscripted"])
    misses = [(row["match"], miss) for row in rows for miss in row["misses"]]
    if misses and not as_json:
        say("")
        for match, miss in misses:
            say(f"{match}, {_sentence(miss)}")
    summary = _summary(rows)
    tell(summary if ids else "There are no matches yet. Try `prizelog import`.")
    cases.write(summary)
    if failed:
        raise typer.Exit(Status.COULD_NOT_RUN)
    finish(found=misses)


def _sentence(miss: Row) -> str:
    return f"{place(miss['step'], miss['line'])}, {miss['action']}: {miss['why']}."


def _row(following: "Following") -> Row:
    return {
        "match": following.match.id,
        "actions": following.actions,
        "followed": following.followed,
        "unscripted": following.unscripted,
        "reread": following.reread,
        "misses": [miss._asdict() for miss in following.misses],
    }


def _summary(rows: list[Row]) -> str:
    actions, followed, unscripted = (sum(row[key] for row in rows) for key in ("actions", "followed", "unscripted"))
    if not actions:
        return "There is no action to follow. A scoresheet shows no cards."
    text = f"The engine followed {followed:,} of {plural(actions, 'action')} ({1000 * followed // actions / 10}%)."
    return f"{text} A card with no script bears on {unscripted:,} of the rest." if unscripted else text


@app.command()
def position(ctx: typer.Context, match: MatchArgument, step: StepOption = -1) -> None:
    """Print a moment of a match as a position, as the player to move knew it.

    A position is a TOML file, which `play --position` and `simulate --position` start from.
    """
    from replay.follow.following import Following
    from replay.positions.reading import read_position
    from replay.positions.writing import write_position
    from replay.scripts.home_cards import HomeCards

    with open_library(ctx) as library:
        loaded, known = library.load(match), HomeCards(library.home)
    following, asked = Following(loaded, known), loaded.board(step).step
    at, state = following.choice_step(asked), following.state_at(asked, known_only=True)
    text = write_position(state)
    say(text.rstrip())
    tell(
        f"This is step {at}, with {loaded.header.players[state.seat]} to move."
        + " No player has an action to choose at the step that you gave." * (at != asked)
    )
    for doubt in following.doubts_at(at):
        warn(doubt)
    try:
        read_position(text, "The position", find=known.find_card)
    except InputError as error:
        warn(f"It cannot be played on from. {error}")
