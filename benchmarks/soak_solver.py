"""Hold the solver's ceiling against turns that were played: none may take more Prize cards than it allowed.

    python -m benchmarks.soak_solver [--matches 2000] [--tables 3] [LISTS…]

The turns are those of bots with real lists, as for `soak_decks`, and of crowded tables around every card, as for
`soak_cards`. It exits with 1 if a ceiling was too low.
"""

import argparse
import sys
from pathlib import Path
from random import Random

from benchmarks.crowded_table import crowded_table, playable
from benchmarks.soak_cards import TURNS, texts_of
from benchmarks.soak_decks import decks_in
from replay.engine.turns import step
from replay.play import Recipe
from replay.play.bots.loading import make_bot
from replay.play.engine import PLAYERS, RECIPE_VERSION, deal
from replay.play.table import Table
from replay.positions.writing import write_position
from replay.rules import load_ruleset
from replay.solver.prospects import Prospects

_BOTS = ("sensible", "sensible")


def too_low(state, turns, *, heads):
    """Plays on, and yields each position whose turn went beyond its ceiling. Without `heads`, coins land tails."""
    if not heads:
        state.chooser.coin = lambda *_: "tails"
    last_turn, promised = state.turn + turns, []
    while state.phase not in ("over", "setup") and state.turn < last_turn:
        seat, side = state.seat, state.sides[state.seat]
        if state.phase == "start":
            promised = []
        elif state.phase == "turn" and not state.attacks:
            promised.append((state.copy(), Prospects(state, heads=heads).ceiling()))
        step(state)
        won = bool(state.outcome) and state.outcome.winner == seat and state.outcome.reasons != ("turn_limit",)
        for before, most in promised:
            if side.prizes_taken - before.sides[seat].prizes_taken > most.prizes or won > most.wins:
                yield f"{most} was too low for:\n{write_position(before)}"
                return


def around_cards(cards, tables):
    for card in cards:
        for seed in range(tables):
            state, _ = crowded_table(card, Random(f"{card.label} {seed}"), set(texts_of(card)))
            yield from too_low(state, TURNS, heads=bool(seed % 2))


def in_matches(decks, matches):
    rules = load_ruleset("standard")
    for seed in range(matches):
        pair = tuple(Random(seed).choices(decks, k=2))
        dealt = deal(Recipe(seed, pair, _BOTS, "uniform", RECIPE_VERSION), rules, PLAYERS)
        state = Table(dealt, list(map(make_bot, _BOTS))).state
        step(state)
        yield from too_low(state, 40, heads=bool(seed % 2))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", type=Path)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--tables", type=int, default=4, help="for each card")
    options = parser.parse_args()
    faults = 0
    for checks in (
        in_matches(decks_in(tuple(options.lists))[0], options.matches),
        around_cards(playable(), options.tables),
    ):
        for fault in checks:
            print(fault, flush=True)
            faults += 1
    print(f"{faults} ceilings were too low")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
