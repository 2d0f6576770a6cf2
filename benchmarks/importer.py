"""How fast and how well battle logs are rebuilt.

    python benchmarks/importer.py LOGS CARDS [--scorer score_live.py]

The first figure is that of a new process, whose tables and look-ups are all cold. The second reads each log
again, and so finds every line and card remembered.

LOGS is a folder of logs and CARDS a catalogue file. With the scorer, it also counts the logs that pass every check when
the scripts, and then the cards' texts too, are taken away, which is how logs with new cards would fare.
"""

import argparse
import importlib.util
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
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
    arguments = parser.parse_args()
    files = list(walk([arguments.logs]))
    with tempfile.TemporaryDirectory() as home:
        with ProcessPoolExecutor(1, get_context("spawn")) as other:  # Loading here would warm this process up.
            other.submit(cards.load, Path(home), arguments.cards).result()
        catalogue = cards.Catalogue.open(Path(home))
        speed(files, catalogue)
        if arguments.scorer:
            accuracy(arguments.scorer, files, catalogue)


if __name__ == "__main__":
    main()
