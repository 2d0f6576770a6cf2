"""`prizelog solve`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import Row, print_json, say, tell, warn
from dashboard.cli.status import finish
from eventstore.errors import InputError
from replay.words import plural

if TYPE_CHECKING:
    from replay.engine.cards import Card
    from replay.engine.state import State
    from replay.home.library import Library
    from replay.scripts.home_cards import HomeCards

app = typer.Typer()


class _Position(NamedTuple):
    """players: The one to move first. unseen: The rest of their list, where that is known."""

    state: "State"
    players: tuple[str, str] = ("Player", "Opponent")
    unseen: "Sequence[Card]" = ()
    doubts: Sequence[str] = ()


@app.command()
def solve(
    ctx: typer.Context,
    sources: Annotated[list[str], typer.Argument(metavar="FILE... | MATCH", help="Positions, or a match with --step.")],
    step: Annotated[int | None, typer.Option(metavar="N", help="Solve this step of a match.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, metavar="N", help="The most steps to search.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Find the most Prize cards that are sure this turn, the line that takes them, and the best line that needs luck.

    Sure means whatever the coins, the order of the deck and the opponent's choices.
    """
    from replay.positions.reading import load_position
    from replay.scripts.home_cards import HomeCards

    if step is not None and len(sources) > 1:
        raise InputError("--step goes with one match.")
    with open_library(ctx) as library:
        known = HomeCards(library.home)
        at_step = None if step is None else _at_step(library, known, sources[0], step)
    refused = 0
    for source in sources:
        try:
            if not (at_step or Path(source).exists() or Path(source).suffix):
                raise InputError(f"There is no file {source}. To solve a step of a match, add --step N.")
            row = _answer(at_step or _Position(load_position(source, find=known.find_card)), limit)
        except InputError as error:
            if len(sources) == 1:
                raise
            warn(str(error) if source in str(error) else f"{source}: {error}")
            refused += 1
        else:
            _print(source, row, as_json)
    finish(found=refused)


def _at_step(library: "Library", known: "HomeCards", match: str, step: int) -> _Position:
    """The position as the player to move knew it."""
    from replay.advice.claims import as_position
    from replay.advice.decks import DeckKnowledge
    from replay.advice.situations import Situation
    from replay.follow.following import Following

    loaded = library.load(match)
    following, asked, players = Following(loaded, known), loaded.board(step).step, loaded.header.players
    at, seat = following.choice_step(asked), following.state_at(asked).seat
    if at != asked:
        tell(f"No player has an action to choose at step {asked}, so this is step {at}.")
    deck = library.entry(match).decks.get(seat)
    knowledge = DeckKnowledge(following, seat, deck.cards if deck else ())
    situation = Situation(following, at, knowledge.proved(at))
    unseen = knowledge.unseen(situation.state)
    return _Position(as_position(situation), (players[seat], players[1 - seat]), unseen, following.doubts_at(at))


def _answer(position: _Position, limit: int | None) -> Row:
    from replay.positions.opening import opening_events
    from replay.solver import luck, solving
    from replay.solver.wording import gamble_in_words, line_in_words

    state = position.state
    opening = opening_events(state, position.players)  # It refuses a card with no script, on which no answer may rest.
    found = solving.solve(state, limit or solving.STEPS)
    gamble = luck.best_gamble(state, found, position.unseen, limit // 10 if limit else luck.STEPS)
    return {
        "prizes": found.prizes,
        "wins": found.wins,
        "line": line_in_words(opening, found.events),
        "complete": found.complete,
        "branches": found.branches,
        "doubts": list(position.doubts),
        "with_luck": gamble
        and {
            "text": gamble_in_words(gamble),
            "prizes": gamble.prizes,
            "wins": gamble.prizes is None,
            "chance": float(gamble.chance),
            "outs": gamble.outs,
            "line": line_in_words(opening, gamble.events),
            "complete": gamble.complete,
        },
    }


def _print(source: str, row: Row, as_json: bool) -> None:
    for doubt in row["doubts"]:
        warn(f"{doubt} The answer may rest on that.")
    gamble = row["with_luck"]
    if as_json:
        lucky = gamble and gamble | {"line": " ".join(gamble["line"])}
        print_json({"position": source, **row, "line": " ".join(row["line"]), "with_luck": lucky})
        return
    cut_short = " The search was cut short, so there may be more: --limit lets it go on." * (not row["complete"])
    say(f"{source}: {plural(row['prizes'], 'Prize card')} for sure{', and a win' * row['wins']}.{cut_short}")
    _print_line(row["line"], branches=row["branches"])
    if gamble:
        say(f"With luck: {gamble['text']}.{' There may be a better chance.' * (not gamble['complete'])}")
        _print_line(gamble["line"], branches=True)


def _print_line(actions: Sequence[str], *, branches: bool) -> None:
    for number, action in enumerate(actions, 1):
        say(f"  {number}. {action}")
    if branches:
        say("  This is one way in which it can go. Other coins, cards or replies may call for other plays.")
