"""The engine's long run: seeded matches of the practice decks under each ruleset held to every check.

    python -m benchmarks.soak_engine [--matches 1000] [--seed 0] [--jobs J] [RULESET…]

It exits with 1 if a check fails, or if something that should occur under a ruleset never does. The tests run the same
checks on a few dozen matches.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from itertools import chain

from benchmarks.engine_checks import play_checked
from eventstore import codec
from eventstore import events as e
from replay.parallel import cores, map_chunks, workers
from replay.play import Recipe, match_seeds, play_again
from replay.play.engine import PLAYERS, RECIPE_VERSION, deal, pair_of
from replay.rules import BUILT_IN, load_ruleset, parse_ruleset

PRERELEASE = parse_ruleset('extends = "standard"\ndeck_size = 40\nprizes = 4', "prerelease")
# The random bot reaches what a sensible one avoids.
PAIRINGS = (("sensible", "sensible"), ("sensible", "random"), ("sensible", "sensible"), ("random", "random"))
CONDITIONS = ("asleep", "burned", "confused", "paralyzed", "poisoned")


def expected(ruleset):
    """What a long run under a ruleset must come across."""
    return {"prizes", "no_pokemon", "deck_out", "double knock out", *CONDITIONS, *["frozen"] * ruleset.frozen}


def occurrences(events):
    seen, fallen = set(events[-1].reasons), set()
    for event in events:
        fallen = fallen | {event.seat} if isinstance(event, e.KnockedOut) else set()
        if len(fallen) == 2:
            seen.add("double knock out")
        if isinstance(event, e.ConditionApplied):
            seen.add(event.condition)
        if isinstance(event, e.SuddenDeathStarted):
            seen.add("sudden death")
    return seen


def examine(ruleset, seed):
    """What is wrong with a seed's match, and what occurred in it."""
    bots, shuffle = PAIRINGS[seed % len(PAIRINGS)], "ten_piles" if seed % 5 == 4 else "uniform"
    recipe = Recipe(seed, pair_of(seed, ()), bots, shuffle, RECIPE_VERSION)
    events, faults = play_checked(deal(recipe, ruleset, PLAYERS), bots)
    stored = codec.unpack(codec.pack(codec.encode(events)))
    if not faults and play_again(stored) != (events, None):
        faults.append("its own decisions do not give it again")
    return [f"{ruleset.name}, seed {seed}: {fault}" for fault in faults], set() if faults else occurrences(events)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="*", default=[*BUILT_IN, PRERELEASE])
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    failed = False
    with workers(options.jobs) as pool:
        for ruleset in map(load_ruleset, options.rulesets):
            faults, seen = [], Counter()
            chunks = map_chunks(partial(examine, ruleset), match_seeds(options.seed, options.matches), pool)
            for found, occurred in chain.from_iterable(chunks):
                faults += found[:1]
                seen.update(occurred)
            faults += [f"{ruleset.name}: no match had {missing}" for missing in sorted(expected(ruleset) - set(seen))]
            tally = ", ".join(f"{what} {count}" for what, count in sorted(seen.items()))
            print(f"{ruleset.name}: {len(faults)} faults in {options.matches} matches; {tally}", flush=True)
            print(*faults[:10], sep="\n", end="\n" * bool(faults))
            failed = failed or bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
