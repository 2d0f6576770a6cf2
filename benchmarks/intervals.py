"""How often the impact's 95% intervals cover zero when a ruleset is compared with itself on different seeds.

    python benchmarks/intervals.py [--pool 2000] [--trials 4000] [--matches 100] [--json]

It plays one pool of pairs of matches, and each trial draws its pairs from that. Each pair is in the pool both ways
round, so the true change is exactly zero. A coverage is good to the `margin` that it prints: telling 95% from 93% takes
thousands of trials. An outcome that hardly ever happens, such as a tie, is covered more often than 95%.
"""

import argparse
import json
import random
from collections import defaultdict
from itertools import chain
from math import sqrt
from statistics import fmean

from replay.parallel import cores, map_chunks, workers
from replay.play import match_seeds, play_match
from replay.play.engine import pair_of
from replay.regress.measures import estimates, figures_of


def play_pair(seeds):
    """The figures of two matches between the same decks."""
    decks = pair_of(seeds[0], ())
    return tuple(figures_of(play_match(seed, decks=decks), decks) for seed in seeds)


def coverage(pool, trials, matches):
    chance, covered, false_alarms = random.Random(0), defaultdict(list), []
    pool = [*pool, *((after, before) for before, after in pool)]
    for _ in range(trials):
        measured = estimates(chance.choices(pool, k=matches))
        false_alarms.append(any(each.clear for each in measured))
        for each in measured:
            if each.low is not None:
                covered[each.measure.partition(":")[0]].append(each.low <= 0 <= each.high)
    return {
        "coverage": round(fmean(chain.from_iterable(covered.values())), 3),
        **{f"coverage_{name.lower().replace(' ', '_')}": round(fmean(hits), 3) for name, hits in covered.items()},
        "margin": round(2 * sqrt(0.95 * 0.05 / trials), 3),
        "trials_with_a_clear_verdict": round(fmean(false_alarms), 3),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--pool", type=int, default=2000, help="pairs of matches to play")
    parser.add_argument("--trials", type=int, default=4000)
    parser.add_argument("--matches", type=int, default=100, help="pairs of matches in a trial")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    seeds = zip(match_seeds(0, options.pool), match_seeds(1, options.pool), strict=True)
    with workers(options.jobs) as executor:
        pool = list(chain.from_iterable(map_chunks(play_pair, seeds, executor)))
    figures = coverage(pool, options.trials, options.matches)
    lines = (f"{name.replace('_', ' ')}: {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
