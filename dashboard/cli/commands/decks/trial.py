"""`prizelog decks test`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.inputs import open_catalogue, read_deck
from dashboard.cli.options import BotOption, ClusterOption, JobsOption, JsonOption, open_library
from dashboard.cli.output import print_rows, progress_bar, say, tell, warn
from dashboard.cli.status import Status, finish
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay import Library
from replay.home.decks import find_deck, versions_of

if TYPE_CHECKING:
    from replay.trials import Findings, Trial

decks = typer.Typer()

_LIST = "A decklist's file, - for standard input, a saved deck (NAME or NAME@VERSION), or a built-in Standard deck."
_NEED = "A combination to draw, such as 'Dreepy + 2 Fire Energy or Crispin'. It may be given several times."


@decks.command("test")
def test_list(
    ctx: typer.Context,
    first: Annotated[str, typer.Argument(metavar="LIST", help=_LIST)],
    second: Annotated[str, typer.Argument(metavar="[OTHER]", help="Another version, to compare with it.")] = "",
    need: Annotated[list[str] | None, typer.Option(metavar="CARDS", help=_NEED)] = None,
    turn: Annotated[int, typer.Option(min=0, max=20, metavar="N", help="The last turn to give draw odds for.")] = 3,
    matches: Annotated[
        int, typer.Option(min=0, max=1_000_000, metavar="N", help="Matches to simulate. 0 gives only the exact odds.")
    ] = 1000,
    against: Annotated[
        list[str] | None, typer.Option(metavar="LIST", help="An opponent. By default, each built-in Standard deck.")
    ] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same matches.")] = 0,
    bot: BotOption = "sensible",
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Give a list's exact odds, how early a bot attacks with it, and what a swap of cards changes.

    A run that is stopped goes on when the command is given again. The status is 1 if the engine cannot play a list,
    which then gets only its exact odds.
    """
    from replay.trials import Odds, Trial, parse_combination, tables
    from replay.trials.trial import MATCHES_MIN

    if 0 < matches < MATCHES_MIN:
        raise InputError(f"It takes at least {MATCHES_MIN} matches to measure anything. 0 gives only the exact odds.")
    with open_library(ctx) as library:
        catalogue, home = open_catalogue(library), library.home
        versions = [_read(library, source) for source in (first, second) if source]
        rivals = [_read(library, source) for source in against or ()]
    odds = [Odds.of(entries, catalogue) for _, entries in versions]
    names = {name: None for each in odds for name in each.copies}
    combinations = [parse_combination(text, names, catalogue) for text in need or ()]
    if as_json:
        print_rows(tables.exact_rows(odds, combinations, turn), as_json)
    else:
        if second:
            say(f"From {versions[0][0]} to {versions[1][0]}: {tables.swapped(*odds) or 'the same names'}.\n")
        for title, rows in tables.exact_tables(odds, combinations, turn):
            print_rows(rows, as_json, title=title)
            say("")
    explain = tell if as_json else say
    explain("\n".join([tables.DRAWS_ALONE, *tables.stand_in_notes([each for _, cards in versions for each in cards])]))
    if not matches:
        return
    try:
        trial = Trial(versions, rivals, seed, bot=bot, home=home)
    except InputError as error:
        warn(f"Nothing is simulated. {error}")
        finish(found=True)
    findings = _run(trial, matches, jobs, cluster)
    if as_json:
        print_rows(tables.played_rows(findings), as_json)
    else:
        title, rows = tables.played_table(findings)
        say("")
        print_rows(rows, as_json, title=title)
        say("")
    explain(
        "\n".join([*tables.conclusion(findings), tables.how_simulated(findings, [each.name for each in trial.rivals])])
    )


def _read(library: Library, source: str) -> tuple[str, tuple[DeckEntry, ...]]:
    """A list's name and cards. A file hides a saved deck of its name, and that hides a built-in one."""
    from replay.play.pool import deck_named

    if source != "-" and not Path(source).is_file():
        numbered = None if versions_of(library, source) else re.fullmatch(r"(.+)@(\d{1,6})", source)
        if numbered or versions_of(library, source):
            saved = find_deck(library, numbered[1], int(numbered[2])) if numbered else find_deck(library, source)
            return f"{saved.name}@{saved.version}", saved.cards
        if (built_in := deck_named(source)) and built_in.real:
            return built_in.name, built_in.entries
        if not Path(source).exists():
            raise InputError(f"There is no file, saved deck or built-in Standard deck named {source!r}.")
    return Path(source).stem, read_deck(Path(source), library)


def _run(trial: "Trial", matches: int, jobs: int | None, cluster: str | None) -> "Findings":
    from replay.parallel import workers

    if 0 < (done := trial.done()) < matches:
        tell(f"Going on from {done:,} of {matches:,} matches.")
    try:
        with workers(jobs, cluster) as pool, progress_bar("Playing") as update:
            return trial.run(matches, pool, update)
    except KeyboardInterrupt:
        tell(f"Stopped after {trial.done():,} of {matches:,} matches. The same command goes on from there.")
        raise typer.Exit(Status.INTERRUPTED) from None
