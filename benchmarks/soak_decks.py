"""Seeded matches between real decklists, by sensible and random players, each held to the fold and the referee.

    python -m benchmarks.soak_decks [--matches 10000] [--seed 0] [--jobs J] [LISTS…]

LISTS are decklists, folders of them, or Limitless's `standings.json` files. Without any, the built-in real decks play.
Every match must end, and at the end of every turn each player must hold the 60 cards of their list. It exits with 1 if
a check fails, and names any list that the engine cannot play.
"""

import argparse
import json
import sys
import traceback
from collections import Counter
from functools import cache, partial
from itertools import chain
from pathlib import Path
from random import Random

from benchmarks.engine_checks import play_checked
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import read_decklist
from replay.parallel import cores, map_chunks, workers
from replay.play import Deck, Recipe, standard_decks
from replay.play.engine import PLAYERS, RECIPE_VERSION, deal
from replay.play.real_lists import lines_of
from replay.rules import load_ruleset
from replay.scripts.home_cards import HomeCards

# The random bot reaches what a sensible one avoids.
PAIRINGS = (("sensible", "sensible"), ("sensible", "random"), ("random", "sensible"), ("random", "random"))


def lists_in(path):
    if path.is_dir():
        for file in sorted([*path.rglob("*.txt"), *path.rglob("standings.json")]):
            yield from lists_in(file)
    elif path.suffix != ".json":
        yield read_decklist(path).entries
    elif json.loads(path.with_name("details.json").read_bytes())["format"] == "STANDARD":
        for player in json.loads(path.read_bytes()):
            lines = chain.from_iterable((player.get("decklist") or {}).values())
            if entries := tuple(DeckEntry(each["count"], each["name"], each["set"], each["number"]) for each in lines):
                yield entries


@cache
def decks_in(paths):
    """The decks that the engine can play, and why it cannot play the others."""
    decks, refused = [], Counter()
    lists = chain.from_iterable(map(lists_in, paths)) if paths else (deck.entries for deck in standard_decks().values())
    for entries in dict.fromkeys(lists):
        try:
            deck = Deck("of a list", lines_of("of a list", entries, HomeCards())[0], real=True)
            decks.append(deck.fitted(60, {}))
        except InputError as error:
            refused[str(error)] += 1
    return decks, refused


def examine(paths, seed):
    """What is wrong with a seed's match, how it ended, and which bot won, if they differ."""
    bots, decks = PAIRINGS[seed % len(PAIRINGS)], tuple(Random(seed).choices(decks_in(paths)[0], k=2))
    try:
        dealt = deal(Recipe(seed, decks, bots, "uniform", RECIPE_VERSION), load_ruleset("standard"), PLAYERS)
        events, faults = play_checked(dealt, bots)
    except Exception:
        faults = [traceback.format_exc(limit=-3)]
    if faults or "turn_limit" in events[-1].reasons:
        return f"Seed {seed}: {(faults or ['it has no end'])[0]}", "fault", None
    return "", events[-1].reasons[0], bots[events[-1].winner] if bots[0] != bots[1] else None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lists", nargs="*", type=Path)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    paths, seeds = tuple(options.lists), range(options.seed, options.seed + options.matches)
    decks, refused = decks_in(paths)
    print(f"{len(decks):,} different lists", *(f"{count} refused: {why}" for why, count in refused.items()), sep="\n")
    endings, wins = Counter(), Counter()
    with workers(options.jobs) as pool:
        for fault, ending, won in chain.from_iterable(map_chunks(partial(examine, paths), seeds, pool)):
            endings[ending] += 1
            wins[won] += 1
            if fault:
                print(fault, flush=True)
    print(", ".join(f"{ending}: {count:,}" for ending, count in endings.most_common()))
    print(f"Against the random bot, the sensible one won {wins['sensible']:,} and lost {wins['random']:,}.")
    return int(bool(endings["fault"] or refused))


if __name__ == "__main__":
    sys.exit(main())
