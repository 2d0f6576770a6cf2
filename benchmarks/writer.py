"""How many workers the single writer can keep busy.

    python benchmarks/writer.py [--matches 2000] [--stored 1000000] [--json]

For simulating and for importing, it times a worker's part of a match, and then the writer's: handing out tasks to a
Dask cluster on 127.0.0.1, taking the results and storing them, and for a log also reading its file. The cluster's two
workers have the results ready, so the writer never waits for the work. Its time is by the wall clock, since the disk is
part of it, and includes the scheduler's, which shares its process. The store's indexes already hold `--stored` matches.
Tasks are as large as in a long job. The logs are the samples, each time with another player.
"""

import argparse
import json
import os
import tempfile
import time
import warnings
from functools import partial
from operator import getitem
from pathlib import Path

from distributed import LocalCluster
from soak_crashes import write_logs

from eventstore import codec
from replay import Library
from replay.files import walk
from replay.home.filing import prepare
from replay.importing.batch import TASK_FILES
from replay.importing.reading import ImportOptions, read_file
from replay.importing.storing import store
from replay.live.autosaver import facts_by_footer
from replay.parallel import map_chunks, workers
from replay.parallel.cluster import GROWTH_MAX
from replay.play import match_seeds, play_match
from replay.play.simulation import TASK_MATCHES

LOCAL = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def fill(home, matches):
    """Empty batches under random ids make the indexes as large as real ones, in a fraction of the time."""
    nothing = codec.pack(codec.encode([]))
    with Library(home) as library, library.store.transaction():
        for match in (os.urandom(10).hex() for _ in range(matches)):
            library.store.append_packed(f"match/{match}", nothing, 0)
            library.store.append_packed(f"about/{match}", nothing, 0)
            library.store.index(f"about/{match}", f"opening/{match}")


def write(results, keep, task, home, address):
    """The seconds that it takes to fetch the results, in tasks of this size, and to store each task's in one commit."""
    with Library(home) as library, workers(cluster=address) as cluster:
        wanted = [0] * task + [*range(len(results))]
        chunks = map_chunks(partial(getitem, results), wanted, cluster, chunk_size=task, ahead=64)
        next(chunks)  # Sending the results out is no part of it.
        began = time.perf_counter()
        for chunk in chunks:
            with library.store.transaction():
                for result in chunk:
                    keep(library, result)
        return time.perf_counter() - began


def bytes_stored(results, keep, home):
    with Library(home) as library, library.store.transaction():
        for result in results:
            keep(library, result)
    return library.store.path.stat().st_size


def measure(name, work, keep, task, home, address, sending=0.0):
    results, working = timed(work)
    writing = sending + write(results, keep, task * GROWTH_MAX, home, address)
    return {
        f"{name}_worker_a_second": round(len(results) / working),
        f"{name}_writer_a_second": round(len(results) / writing),
        f"{name}_workers_max": round(working / writing),
        f"{name}_bytes_a_match": bytes_stored(results, keep, home.with_name(name)) // len(results),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--stored", type=int, default=1_000_000)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    warnings.filterwarnings("ignore", "Sending large graph")  # the ready results
    with (
        tempfile.TemporaryDirectory() as scratch,
        LocalCluster(n_workers=2, scheduler_kwargs={"dashboard": False}, **LOCAL) as cluster,
    ):
        home, logs = Path(scratch, "home"), write_logs(Path(scratch, "logs"), options.matches)
        fill(home, options.stored)
        _, sending = timed(lambda: [facts_by_footer(file, file.text()) for file in walk([logs])])

        def play():
            return [prepare(play_match(seed)) for seed in match_seeds(0, options.matches)]

        def read():
            return [read_file(file, ImportOptions(), None)[0] for file in walk([logs])]

        figures = measure("simulate", play, Library.file, TASK_MATCHES, home, cluster.scheduler_address)
        figures |= measure("import", read, store, TASK_FILES, home, cluster.scheduler_address, sending)
    print(json.dumps(figures) if options.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
