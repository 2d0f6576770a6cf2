"""How long `prizelog list` takes from start to exit, against a Python that does nothing.

    python benchmarks/startup.py [--matches 20] [--rounds 10] [--json]

They run in turn, with their bytecode cached as after an ordinary install. Each time is the best of the rounds.
`list` prints to a pipe, and `list_in_terminal` lays its table out as for a terminal.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from replay import Library
from replay.play import simulate


def seconds(arguments: list[str], environment: dict[str, str]) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], env=environment, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--matches", type=int, default=20)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        with Library(home) as library:
            simulate(library, options.matches)
        cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(folder, "bytecode"))}
        listing = ["-c", "from dashboard.cli import main; raise SystemExit(main())", "--home", str(home), "list"]
        runs = {
            "python": (["-c", "pass"], {}),
            "list": (listing, {}),
            "list_json": ([*listing, "--json"], {}),
            "list_in_terminal": (listing, {"TTY_COMPATIBLE": "1"}),
        }
        # The first round writes the bytecode.
        rounds = [
            [seconds(arguments, os.environ | cached | variables) for arguments, variables in runs.values()]
            for _ in range(options.rounds + 1)
        ]
    best = dict(zip(runs, map(min, zip(*rounds[1:], strict=True)), strict=True))
    figures = {f"{name}_ms": round(1000 * taken) for name, taken in best.items()}
    figures["startup_ratio"] = round(best["list"] / best["python"], 1)
    print(json.dumps(figures) if options.json else "\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
