"""`prizelog chances`: the win chance at the start of each turn."""

import typer

from dashboard.cli.options import JsonOption, MatchArgument, open_library
from dashboard.cli.output import print_rows, say

app = typer.Typer()


@app.command()
def chances(ctx: typer.Context, match: MatchArgument, as_json: JsonOption = False) -> None:
    """Estimate the win chance at the start of each turn, from that board alone, and name the largest swings."""
    from replay.chances import largest_swings, turn_chances

    with open_library(ctx) as library:
        loaded = library.load(match)
    players, turns = loaded.header.players, turn_chances(loaded)
    rows = [
        {"step": each.step, "turn": each.turn, "player": players[each.seat]}
        | {"chance": round(each.chance, 4) if as_json else f"{each.chance:.0%}"}
        for each in turns
    ]
    why_none = "No turn was started in this match." if loaded.has_board else "A scoresheet has no board to judge."
    print_rows(rows, as_json, empty=why_none)
    if not as_json:
        for swing in largest_swings(turns, players):
            say(f"Turn {swing.turn}: {swing.text}")
