"""The engine on real decks, beside the first engine's `play_match` on its own decks, in one run on one core.

    python benchmarks/engine.py [--rounds 10] [--json]

The first engine is commit e6af64f, unpacked from git into a process of its own. The two take turns, and are timed by
processor time. `playout_ratio` is for random play with no events, and `match_ratio` for the sensible bot with events.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
import time
import timeit
import tracemalloc
from contextlib import contextmanager
from pathlib import Path

from replay.engine.state import new_state
from replay.engine.turns import play_out, step
from replay.play import Recipe, play_match, standard_decks
from replay.play.bots.strategy import Sensible
from replay.play.dice import Dice, RandomPlayout
from replay.play.engine import BOTS, PLAYERS, deal, pair_of
from replay.rules import load_ruleset

RELEASED = "e6af64f"
ROUND_MATCHES = 40
# It plays a round of matches for each line that it is sent, and answers with the seconds.
FIRST_ENGINE = f"""
import sys, time
from replay.play import play_match
play_match(0)
for line in sys.stdin:
    began = time.process_time()
    for seed in range(int(line), int(line) + {ROUND_MATCHES}):
        play_match(seed)
    print(time.process_time() - began, flush=True)
"""


@contextmanager
def first_engine():
    """Gives a function that plays a round from a seed, and returns its seconds."""
    command = ["git", "archive", RELEASED, "eventstore", "replay"]
    archive = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, check=False)
    if archive.returncode:
        raise SystemExit(f"This needs a git checkout that has commit {RELEASED}.")
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, "-c", FIRST_ENGINE], cwd=folder, **pipes) as process:

            def play_round(seed):
                print(seed, file=process.stdin, flush=True)
                return float(process.stdout.readline())

            yield play_round


class Contenders:
    def __init__(self):
        self.rules, self.decks = load_ruleset("standard"), list(standard_decks().values())
        pairs = (pair_of(seed, self.decks) for seed in range(200))
        self.lists = [deal(Recipe(0, pair, BOTS, "uniform"), self.rules, PLAYERS).decklists for pair in pairs]
        self.actions = 0

    def playout(self, seed):
        lists = self.lists[seed % len(self.lists)]
        state = new_state(self.rules, lists, RandomPlayout(seed))
        play_out(state)
        self.actions += state.actions

    def match(self, seed):
        play_match(seed, self.rules, self.decks)

    def in_mid_game(self):
        """The state at the start of turn 8 of a sensible match that lasts so long."""
        for seed, lists in enumerate(self.lists):
            chooser, bots = Dice(seed, lists), (Sensible(), Sensible())
            chooser.choose = lambda ask, bots=bots: bots[ask.seat].choose(ask)
            state = new_state(self.rules, lists, chooser)
            while state.turn < 8 and state.phase != "over":
                step(state)
            if state.phase != "over":
                return state
        raise SystemExit("No match reached turn 8.")


def timed(play, seed):
    began = time.process_time()
    for each in range(seed, seed + ROUND_MATCHES):
        play(each)
    return time.process_time() - began


def measure(rounds):
    if hasattr(os, "sched_setaffinity"):  # The first engine's process inherits it.
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    ours, seconds = Contenders(), dict.fromkeys(("first", "playout", "match"), 0.0)
    ours.match(0)
    with first_engine() as play_round:
        for seed in range(0, rounds * ROUND_MATCHES, ROUND_MATCHES):
            seconds["first"] += play_round(seed)
            seconds["playout"] += timed(ours.playout, seed)
            seconds["match"] += timed(ours.match, seed)
    matches, peaks = rounds * ROUND_MATCHES, []
    copies = timeit.repeat(ours.in_mid_game().copy, timer=time.process_time, number=10_000, repeat=5)
    for seed in range(10):
        tracemalloc.start()
        ours.match(seed)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    return {
        "playout_ratio": round(seconds["first"] / seconds["playout"], 2),
        "match_ratio": round(seconds["first"] / seconds["match"], 2),
        "first_engine_matches_a_second": round(matches / seconds["first"], 1),
        "playouts_a_second": round(matches / seconds["playout"], 1),
        "actions_a_playout": round(ours.actions / matches),
        "matches_a_second": round(matches / seconds["match"], 1),
        "copy_microseconds": round(sorted(copies)[2] * 100, 2),
        "match_megabytes": round(max(peaks) / 2**20, 2),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=10, help=f"of {ROUND_MATCHES} matches for each contender")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    figures = measure(options.rounds)
    lines = (f"{name.replace('_', ' ')}: {figure}" for name, figure in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
