"""How importing tournaments grows with their number, and each metagame report's time and peak memory afterwards.

    python -m benchmarks.metagame [--events 1000] [--players 100] [--json]

The events are invented, and written as Limitless's three documents. A tenth of them is imported into one home, and all
into another. Each figure is of a whole `prizelog` command in a fresh process, with Python's start and its imports.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from dashboard.stats.metagame.reading import REPORTS
from replay.cards import format_decklist
from replay.samples.metagame import Lists, invented_event, typical_lists
from replay.tournament import Standings, Tournament

REPEATS = 3
REGULARS_A_SEAT = 50


def write_event(event: Tournament, number: int, folder: Path) -> None:
    places = {row.player_id: row.place for row in Standings(event).rows}
    phases = [{"phase": 1, "type": "SWISS"}, {"phase": 2, "type": "SINGLE_ELIMINATION"}]
    details: dict[str, object] = {
        "id": f"{number:024x}",
        "game": "PTCG",
        "name": event.name,
        "date": event.day,
        "format": "STANDARD",
    }
    details |= {"players": len(places), "organizer": {"id": number % 2, "name": event.organiser}, "phases": phases}
    standings = [
        {
            "player": player,
            "name": event.name_of(player),
            "placing": places[player],
            "deck": {"name": deck.name},
            "decklist": {
                "pokemon": [
                    {"count": line.count, "name": line.name, "set": line.set_code, "number": line.number}
                    for line in deck.cards
                ]
            },
        }
        for player, deck in event.decks.items()
    ]
    pairings = [
        {"phase": 1 + each.cut, "round": each.round, "table": int(each.table), "winner": each.result.winner or 0}
        | dict(zip(("player1", "player2"), each.players, strict=True))
        for each in event.tables()
    ]
    folder.mkdir(parents=True)
    for name, document in (("details", details), ("standings", standings), ("pairings", pairings)):
        (folder / f"{name}.json").write_text(json.dumps(document), encoding="utf-8")


def write_events(folder: Path, numbers: range, players: int, lists: Lists) -> None:
    for number in numbers:
        event = invented_event(
            number, players, date(2026, 1, 1) + timedelta(number % 365), lists, REGULARS_A_SEAT * players
        )
        write_event(event, number, folder / str(number))


def run(home: Path, *arguments: object) -> dict[str, float]:
    """A command's time on the clock and on the processor, and its peak memory."""
    command = [sys.executable, "-m", "dashboard.cli", "--home", str(home), *map(str, arguments)]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"It failed: {' '.join(command)}")
    seconds = {"seconds": time.perf_counter() - began, "cpu_seconds": used.ru_utime + used.ru_stime}
    return {name: round(value, 2) for name, value in seconds.items()} | {"megabytes": used.ru_maxrss // 1000}


def measure(folder: Path, events: int, players: int) -> Iterator[dict[str, Any]]:
    lists, tenth, home = typical_lists(), events // 10, folder / "home"
    write_events(folder / "all" / "tenth", range(tenth), players, lists)
    write_events(folder / "all" / "rest", range(tenth, events), players, lists)
    write_events(folder / "one", range(events, events + 1), players, lists)
    few = run(folder / "small-home", "tournament", "import", folder / "all" / "tenth")
    yield {"what": f"import {tenth}", **few}
    many = run(home, "tournament", "import", folder / "all")
    yield {"what": f"import {events}", **many, "cpu_ratio": round(many["cpu_seconds"] / few["cpu_seconds"], 1)}
    (own := folder / "list.txt").write_text(format_decklist(next(iter(lists.values()))), encoding="utf-8")
    regular = json.loads((folder / "all" / "tenth" / "0" / "standings.json").read_bytes())[0]["player"]
    options = {"differences": ["--list", str(own)], "practice": ["--player", regular]}
    yield {"what": "meta, which only lists the reports", **run(home, "meta")}
    for name in REPORTS:
        runs = [run(home, "meta", name, *options.get(name, [])) for _ in range(REPEATS)]
        yield {"what": f"meta {name}", **sorted(runs, key=lambda each: each["cpu_seconds"])[REPEATS // 2]}
    yield {"what": "import one more", **run(home, "tournament", "import", folder / "one")}
    yield {"what": "meta decks after it", **run(home, "meta", "decks")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=1000)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for row in measure(Path(folder), options.events, options.players):
            print(json.dumps(row) if options.json else ", ".join(f"{k} {v}" for k, v in row.items()), flush=True)


if __name__ == "__main__":
    main()
