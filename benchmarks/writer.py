"""How many workers the single writer can keep busy.

    python benchmarks/writer.py [--matches 300] [--json]

For simulating and for importing, it times a worker's part of a match and the writer's part. The writer's is unpickling
the result and storing it, with `SHARING` matches to a commit, and for a log also reading its file. It is timed by the
wall clock, since waiting for the disk is part of it. The logs are simulated matches written as battle logs, each
against another opponent, and read with no catalogue. Dask's own cost for each task is left out.
"""

import argparse
import json
import pickle
import tempfile
import time
from pathlib import Path

from replay import Library, Match
from replay.files import walk
from replay.filing import prepare
from replay.importing.reading import ImportOptions, read_file
from replay.importing.storing import store
from replay.live.autosaver import facts_by_footer
from replay.live.write import write_log
from replay.play import match_seeds, play_match

SHARING = 20


def timed(work, items):
    began = time.perf_counter()
    results = [work(item) for item in items]
    return results, time.perf_counter() - began


def measure(name, work, items, keep, home, sending=0.0):
    results, working = timed(lambda item: pickle.dumps(work(item)), items)
    with Library(home) as library:

        def commit(first):
            with library.store.transaction():
                for result in results[first : first + SHARING]:
                    keep(library, pickle.loads(result))

        writing = sending + timed(commit, range(0, len(results), SHARING))[1]
    return {
        f"{name}_worker_a_second": round(len(items) / working),
        f"{name}_writer_a_second": round(len(items) / writing),
        f"{name}_workers_max": round(working / writing),
        f"{name}_bytes_a_match": library.store.path.stat().st_size // len(items),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    seeds = match_seeds(0, options.matches)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        figures = measure("simulate", lambda seed: prepare(play_match(seed)), seeds, Library.file, folder / "played")
        logs = [folder / f"{seed}.txt" for seed in seeds]
        for seed, log in zip(seeds, logs, strict=True):
            log.write_text(write_log(Match(play_match(seed, players=("Red", f"Rival{seed}"))), 0), encoding="utf-8")
        _, sending = timed(lambda log: [facts_by_footer(file, file.text()) for file in walk([log])], logs)
        files, home = list(walk(logs)), folder / "imported"
        figures |= measure(
            "import", lambda file: read_file(file, ImportOptions(), None)[0], files, store, home, sending
        )
    print(json.dumps(figures) if options.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
