"""How often the impact's 95% intervals cover zero when a ruleset is compared with itself on different seeds.

    python benchmarks/intervals.py [--trials 100] [--matches 100] [--json]

No two trials share a seed. An outcome that hardly ever happens, such as a tie, is covered more often than 95%.
"""

import argparse
import json
from collections import defaultdict
from statistics import fmean

from replay.parallel import cores, workers
from replay.regress import measure_impact


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--matches", type=int, default=100, help="pairs of matches in a trial")
    parser.add_argument("--jobs", type=int, default=cores())
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    covered, false_alarms = defaultdict(list), []
    with workers(options.jobs) as pool:
        for trial in range(options.trials):
            impact = measure_impact(
                "standard", "standard", options.matches, 2 * trial, seed_after=2 * trial + 1, executor=pool
            )
            false_alarms.append(any(each.clear for each in impact.estimates))
            for each in impact.estimates:
                if each.low is not None:
                    covered[each.measure.partition(":")[0]].append(each.low <= 0 <= each.high)
    every = [hit for hits in covered.values() for hit in hits]
    figures = {
        "intervals": len(every),
        "coverage": round(fmean(every), 3),
        "trials_with_a_clear_verdict": round(fmean(false_alarms), 3),
        **{f"coverage_{name.lower().replace(' ', '_')}": round(fmean(hits), 3) for name, hits in covered.items()},
    }
    lines = (f"{name.replace('_', ' ')}: {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
