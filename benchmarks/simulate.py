"""How fast matches are simulated and stored, and how well the sensible bot plays.

    python benchmarks/simulate.py [--matches 2000] [--json]

Each run fills an empty home with the same matches. The time on two cores includes starting the processes.
"""

import argparse
import json
import tempfile
import time

from replay import Library
from replay.play import match_seeds, play_match, simulate


def run(matches, jobs):
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        began = time.process_time()
        done = simulate(library, matches, jobs=jobs)
        return done, time.process_time() - began, [entry.id for entry in library.entries()]


def sensible_share(matches):
    """The share of matches that it wins against the random bot, from each seat in turn."""
    seats = (("sensible", "random"), ("random", "sensible"))
    return (
        sum(play_match(seed, bots=seats[seed % 2])[-1].winner == seed % 2 for seed in match_seeds(1, matches)) / matches
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    play_match(0)
    (one, processor, ids), (two, _, ids_on_two) = run(options.matches, 1), run(options.matches, 2)
    if ids != ids_on_two:
        raise SystemExit("Two cores gave other matches than one.")
    figures = {
        "matches_a_second": round(one.matches / one.seconds, 1),
        "matches_a_processor_second": round(one.matches / processor, 1),
        "events_a_match": round(one.events / one.matches),
        "speed_up_on_two": round(one.seconds / two.seconds, 2),
        "sensible_beats_random": round(sensible_share(max(options.matches // 2, 1)), 3),
    }
    lines = (f"{name.replace('_', ' ')}: {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
