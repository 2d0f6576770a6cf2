"""`prizelog review` and `prizelog odds`: the replay page's analysis, in the terminal."""

from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.options import JsonOption, MatchArgument, StepOption, open_library, seat_of
from dashboard.cli.output import Row, print_rows, say, tell, warn
from eventstore.errors import InputError
from replay import view

if TYPE_CHECKING:
    from replay.advice.results import Line

app = typer.Typer()


@app.command()
def review(
    ctx: typer.Context,
    match: MatchArgument,
    threats: Annotated[bool, typer.Option("--threats", help="Add each turn's threats and ways to win.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Review a match: wins and Prize cards that were missed, with their lines, and its turning points."""
    from replay.advice.kept_reviews import KeptReviews
    from replay.review import second_looks, turning_points

    with open_library(ctx) as library:
        loaded, found = library.load(match), KeptReviews(library).review(match)
    moments = [*turning_points(loaded), *(each for each in second_looks(loaded) if each.kind == "close_call")]
    rows = [_row(each.step, each.turn, each.kind, each.text) for each in moments]
    rows += [_row(each.step, each.turn, each.kind, each.text, each.line) for each in found.advice]
    for outlook in found.outlooks if threats else ():
        said = [*(("threat", each.text) for each in outlook.threats), *(("way", each.text) for each in outlook.ways)]
        rows += [_row(outlook.step, outlook.turn, *each) for each in (*said, ("doubt", outlook.doubt)) if each[1]]
    rows.sort(key=lambda row: row["step"])
    empty = "This match has no turning point, and nothing else stands out."
    print_rows(rows, as_json, columns=["step", "turn", "kind", "text"], empty=empty)
    for row in () if as_json else (row for row in rows if row["line"] and row["kind"] != "exposed"):
        say(f"\nFrom step {row['step']}: {row['text']}")
        for number, action in enumerate(row["line"], 1):
            say(f"  {number}. {action}")
    for limit in found.limits:
        tell(limit)


def _row(step: int, turn: int, kind: str, text: str, line: "Line | None" = None) -> Row:
    return {"step": step, "turn": turn, "kind": kind, "text": text, "line": line.words if line else []}


@app.command()
def odds(
    ctx: typer.Context,
    match: MatchArgument,
    step: StepOption = -1,
    draws: Annotated[int, typer.Option(min=1, metavar="N", help="How many cards are drawn.")] = 1,
    player: Annotated[str, typer.Option(metavar="NAME", help="Whose deck it is. By default yours.")] = "",
    as_json: JsonOption = False,
) -> None:
    """List what is left of a decklist at a step, and the chance of drawing each card, as its player knew it."""
    from dashboard.cli.inputs import open_catalogue
    from replay.cards.deck_check import check_deck
    from replay.review import cards_left, draw_chance, visible_cards
    from replay.review.odds import misfit

    with open_library(ctx) as library:
        entry, loaded, catalogue = library.entry(match), library.load(match), open_catalogue(library)
    seat = seat_of(entry.summary.players, player) if player else entry.me or 0
    if seat not in entry.decks or not entry.decks[seat].cards or not loaded.has_board:
        raise InputError(
            f"Odds need a match with a board, and {entry.summary.players[seat]}'s decklist. "
            "`prizelog decks assign` adds one."
        )
    board, decklist = view(loaded.board(step), seat), entry.decks[seat].cards
    if fault := misfit(loaded, check_deck(loaded, seat, decklist, catalogue), catalogue):
        whose = "" if seat == entry.me else " --player NAME"
        advice = (
            f"{fault.message} `prizelog decks check {entry.id}{whose}` compares the two, "
            f"and `prizelog decks assign {entry.id} DECK{whose}` names the deck that was played."
        )
        if fault.grave:
            raise InputError(advice)
        warn(advice)
    visible = visible_cards(board, seat)
    left = cards_left(loaded, decklist, catalogue)(visible)
    unseen, draws = board.deck_size - visible.total(), min(draws, board.sides[seat].deck.count)
    rows = ({"card": name, "left": count, "chance": draw_chance(count, unseen, draws)} for name, count in left.items())
    print_rows(rows, as_json, empty="Every card of the list is in sight.")
