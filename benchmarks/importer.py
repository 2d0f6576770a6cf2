"""How fast and how well battle logs are rebuilt.

    python benchmarks/importer.py LOGS CARDS [--scorer score_live.py] [--against CHECKOUT]

The first figure is that of a new process, whose tables and look-ups are all cold. The second reads each log
again, and so finds every line and card remembered.

LOGS is a folder of logs and CARDS a catalogue file. With the scorer, it also counts the logs that pass every check when
the scripts, and then the cards' texts too, are taken away, which is how logs with new cards would fare.

With a checkout of another version, it also runs `prizelog import --jobs 1` there and here in turn, and compares the
CPU time of the whole command.
"""

import argparse
import importlib.util
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from unittest import mock

from replay import Match, cards
from replay.files import walk
from replay.importing.reading import ImportOptions, read_file
from replay.live.parse import parse_logs
from replay.live.rebuild import cast, rebuild
from replay.parallel import map_chunks
from replay.rules import load_ruleset


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def speed(files, catalogue):
    def read(file):  # as `import --jobs 1` does
        list(map_chunks(partial(read_file, options=ImportOptions(catalogue=catalogue), usual_deck=None), [file]))

    cold = [seconds(read, file) for file in files]
    warm = [min(seconds(read, file) for _ in range(3)) for file in files]
    slowest = max(range(len(files)), key=cold.__getitem__)
    print(f"logs a second on one core: {len(files) / sum(cold):.0f} at first, {len(files) / sum(warm):.0f} once warm")
    print(f"slowest log: {files[slowest].base_name}, {cold[slowest]:.2f} s")


def command_seconds(checkout, home, *arguments):
    before = os.times()
    command = [sys.executable, "-m", "dashboard.cli", "--home", home, *arguments]
    subprocess.run(command, cwd=checkout, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def compare(other, logs, card_file, rounds=5):
    checkouts = other.resolve(), Path(__file__).resolve().parents[1]
    for title, synced in (("with nothing set up", False), ("with the whole catalogue", True)):
        with tempfile.TemporaryDirectory() as folder:
            homes = [Path(folder, name) for name in ("other", "here")]
            times = []
            for checkout, home in zip(checkouts, homes, strict=True):
                if synced:
                    command_seconds(checkout, home, "cards", "load", card_file.resolve())
            for _ in range(rounds):
                for events in Path(folder).glob("*/events.sqlite*"):
                    events.unlink()
                arguments = "import", "--jobs", "1", logs.resolve()
                times.append([command_seconds(*each, *arguments) for each in zip(checkouts, homes, strict=True)])
        ratios = sorted(there / here for there, here in times)
        there, here = map(median, zip(*times, strict=True))
        print(f"{title}: {here:.1f} s here and {there:.1f} s there, {median(ratios):.2f} of its speed", end=" ")
        print(f"({ratios[0]:.2f} to {ratios[-1]:.2f})")


def whole_logs(scorer, files, catalogue, table):
    printed, passed = scorer.Catalogue.load(), 0
    for file in files:
        match = Match(rebuild(parse_logs(file.text())[0], catalogue, load_ruleset(), table=table))
        scored = scorer.Scorer(Path(file.name), printed)
        scored.run([board.as_dict() for board in match.boards()])
        passed += all(ok for _, _, ok, _ in scored.results)
    return f"{passed} of {len(files)} logs pass every check"


def accuracy(path, files, catalogue):
    spec = importlib.util.spec_from_file_location("scorer", path)
    scorer = sys.modules["scorer"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(scorer)
    print("with the scripts:", whole_logs(scorer, files, catalogue, None))
    print("with the texts in their place:", whole_logs(scorer, files, catalogue, {}))
    with mock.patch.object(cast, "effect_of", return_value=None):
        print("with neither:", whole_logs(scorer, files, catalogue, {}))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("logs", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("--scorer", type=Path)
    parser.add_argument("--against", type=Path)
    arguments = parser.parse_args()
    files = list(walk([arguments.logs]))
    with tempfile.TemporaryDirectory() as home:
        with ProcessPoolExecutor(1, get_context("spawn")) as other:  # Loading here would warm this process up.
            other.submit(cards.load, Path(home), arguments.cards).result()
        catalogue = cards.Catalogue.open(Path(home))
        speed(files, catalogue)
        if arguments.scorer:
            accuracy(arguments.scorer, files, catalogue)
    if arguments.against:
        compare(arguments.against, arguments.logs, arguments.cards)


if __name__ == "__main__":
    main()
