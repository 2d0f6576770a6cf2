"""`prizelog simulate`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.options import (
    CardsOption,
    ClusterOption,
    JobsOption,
    JsonOption,
    PositionOption,
    RulesetOption,
    home_of,
    open_library,
)
from dashboard.cli.output import print_json, print_rows, progress_bar, say, tell
from eventstore.errors import InputError
from replay.home.library import home_path
from replay.words import plural

if TYPE_CHECKING:
    from replay.play import Deck, Simulated

app = typer.Typer()


class Shuffle(StrEnum):
    uniform = "uniform"
    ten_piles = "ten-piles"


@app.command()
def simulate(
    ctx: typer.Context,
    matches: Annotated[int, typer.Option(min=0, max=1_000_000_000, metavar="N", help="How many to play.")] = 100,
    ruleset: RulesetOption = "standard",
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same matches.")] = 0,
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    decks: Annotated[
        list[str] | None,
        typer.Option(
            "--deck",
            metavar="DECK",
            help="A decklist, a built-in deck or a TOML file. One meets the built-in decks of its kind, two meet each"
            " other, and more are paired by lot. With none, the practice decks play.",
        ),
    ] = None,
    cards: CardsOption = None,
    position: PositionOption = None,
    bots: Annotated[
        list[str] | None,
        typer.Option(
            "--bot",
            metavar="BOT",
            help="sensible, searching, random, FILE.py:CLASS or MODULE:CLASS. Once, or once for each seat.",
        ),
    ] = None,
    shuffle: Annotated[Shuffle, typer.Option(help="How decks are shuffled.")] = Shuffle.uniform,
    list_decks: Annotated[bool, typer.Option("--list-decks", help="List the built-in decks, and stop.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Play matches between bots, and store them.

    Simulated matches are labelled as such, and stay out of your own statistics. Running the same seed again stores
    nothing new.
    """
    from replay import play
    from replay.parallel import workers
    from replay.play.from_position import load_start
    from replay.rules import load_ruleset

    if list_decks:
        built_in = (*play.built_in_decks().values(), *play.standard_decks().values())
        rows = ({"deck": d.name, "plays": d.description, "cards": "real" if d.real else "practice"} for d in built_in)
        print_rows(rows, as_json)
        return
    bots = bots or ["sensible"]
    if len(bots) > 2:
        raise InputError("A match has two seats: give --bot once for both, or once for each.")
    seats = (bots[0], bots[-1])
    home = home_path(home_of(ctx))
    if position and (decks or cards):
        raise InputError("With --position, the cards are those of the position.")
    rules = None if ruleset == "standard" else load_ruleset(ruleset)
    start = load_start(position, home, rules) if position else None
    own = [card for file in cards or () for card in play.load_cards(file)]
    field = [
        deck
        for source in decks or (play.built_in_decks() if own else ())
        for deck in play.load_decks(source, own, home=home)
    ]
    with open_library(ctx) as library, workers(jobs, cluster) as executor, progress_bar("Playing", matches) as update:
        run = play.simulate(
            library, matches, ruleset, seed, executor=executor, decks=field, bots=seats,
            shuffle="uniform" if shuffle == Shuffle.uniform else "ten_piles", progress=update, start=start,
        )  # fmt: skip
    if decks and not own and not field[0].real and any(Path(each).suffix not in ("", ".toml") for each in decks):
        tell("These are practice decks, whose attacks are invented. To play real cards, give their sets and numbers.")
    if start and start.unknown:
        tell(
            f"The hands and decks hold {plural(start.unknown, 'unknown card')}, which nobody can play, so these "
            "matches say little of who would win. List the cards in the position to change that."
        )
    if as_json:
        print_json(run._asdict() | {"seconds": round(run.seconds, 3)})
    else:
        _print_run(run, seats, field)


def _print_run(run: "Simulated", bots: tuple[str, str], decks: Sequence["Deck"]) -> None:
    from replay.play.engine import PLAYERS

    say(f"Played {plural(run.matches, 'match', 'matches')} ({plural(run.events, 'event')}) in {run.seconds:.1f} s.")
    for seat, wins in enumerate(run.wins if run.matches else ()):
        deck = f", {decks[seat].name}" if seat < len(decks) <= 2 else ""  # More than two are paired by lot.
        say(f"{PLAYERS[seat]} ({bots[seat]}{deck}) won {wins:,}, or {wins / run.matches:.0%}.")
    if known := run.matches - run.new:
        tell(f"{known:,} of them {'was' if known == 1 else 'were'} stored already. Another --seed gives other matches.")
