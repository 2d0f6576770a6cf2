"""How long judging stored matches again takes, against merely replaying them, and paired seeds against `simulate`.

    python benchmarks/regress.py [--matches 10000] [--seeds 1000] [--json]

Judging and replaying both list the home and load each match. The seeds are of two real decks, and their results are
kept as for resuming, while `simulate` stores its matches. All is in one process. Each time is the processor's, and the
best of `--rounds`.
"""

import argparse
import json
import tempfile
import time
from functools import partial

from msgspec.structs import replace

from replay import Library
from replay.parallel import cores
from replay.play import simulate
from replay.regress import judge_again
from replay.regress.bans import Ban
from replay.regress.field import field_of
from replay.regress.impact import Measurement
from replay.rules import load_ruleset, parse_ruleset

STANDARD = load_ruleset("standard")
CHANGES = {
    "bench_of_3": replace(STANDARD, bench_size=3),
    "flat_resistance": replace(STANDARD, resistance="-20", type_amounts="fixed"),
    "sun_moon": load_ruleset("sun-moon"),
    "wizards": load_ruleset("wizards"),
}
DECKS = ("Dragapult Dusknoir", "Mega Lucario")
ERRATUM = 'extends = "standard"\ncards."Dragapult ex".attacks."Phantom Dive".script = "Spread(4, THEIR_BENCH)"'


def replay(library):
    for entry in library.entries():
        library.load(entry.id).board()


def seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def paired_times(seeds):
    """Each round has a new home, or it would only resume the last."""
    with tempfile.TemporaryDirectory() as folder, Library(folder) as library:
        field, home = field_of(DECKS), library.home
        measurements = {
            "rule": Measurement(STANDARD, CHANGES["bench_of_3"], field, home=home),
            "erratum": Measurement(STANDARD, parse_ruleset(ERRATUM, "erratum"), field, home=home),
            "ban": Ban(["Budew"]).measurement(field, home=home),
        }
        simulate(library, 5, seed=1, decks=DECKS)  # So that nobody is charged with loading the cards.
        times = {"simulate": seconds(partial(simulate, library, seeds, decks=DECKS))}
        return times | {name: seconds(partial(each.run, seeds)) for name, each in measurements.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seeds", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        simulate(library, options.matches, jobs=cores())
        works = {"replay": partial(replay, library)}
        works |= {name: partial(judge_again, library, STANDARD, after) for name, after in CHANGES.items()}
        rounds = [{name: seconds(work) for name, work in works.items()} for _ in range(options.rounds)]
    best = {name: min(times[name] for times in rounds) for name in works}
    figures = {"matches": options.matches, "replay_seconds": round(best["replay"], 2)}
    figures |= {f"{name}_ratio": round(best[name] / best["replay"], 2) for name in CHANGES}
    rounds = [paired_times(options.seeds) for _ in range(options.rounds)]
    best = {name: min(times[name] for times in rounds) for name in rounds[0]}
    simulating = best.pop("simulate")
    figures |= {"seeds": options.seeds, "simulate_seconds": round(simulating, 2)}
    figures |= {f"paired_{name}_ratio": round(taken / simulating, 2) for name, taken in best.items()}
    lines = (f"{name.replace('_', ' ')}: {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
