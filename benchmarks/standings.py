"""Standings for 400 and for 4,000 players over 14 Swiss rounds, with ties, byes and drops.

    python benchmarks/standings.py [--players 400 4000] [--rounds 14] [--json]

Each time is the best of five, in CPU seconds. `growth` is a time for each player, over that of the smallest event:
1 is linear.
"""

import argparse
import gc
import json
import random
import tempfile
import time

from replay import Library
from replay.files import Upload, walk
from replay.files.sheets.writing import write_csv
from replay.tournament import Standings, import_tournament, load_tiebreakers, load_tournament


def results_sheet(players, rounds):
    chance = random.Random(players)
    points = {f"Player {number}": 0 for number in range(players)}
    rows = [("Round", "Table", "Player 1", "Player 2", "Winner", "Dropped")]
    for round_ in range(1, rounds + 1):
        field = sorted(points, key=lambda player: (-points[player], chance.random()))
        if len(field) % 2:
            points[field[-1]] += 3
            rows.append((round_, "", field.pop(), "Bye"))
        for table, pair in enumerate(zip(field[::2], field[1::2], strict=True), 1):
            winner = chance.choices([*pair, "Tie"], [45, 45, 10])[0]
            for player in pair:
                points[player] += 3 if player == winner else winner == "Tie"
            leaver = pair[1] if winner == pair[0] and chance.random() < 0.1 else ""
            points.pop(leaver, None)
            rows.append((round_, table, *pair, winner, leaver))
    return Upload("results.csv", write_csv(rows))


def best_time(work, times=5):
    def once():
        gc.collect()
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(times))


def measure(players, rounds):
    sheet = results_sheet(players, rounds)
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        importing = best_time(lambda: import_tournament(library, walk([sheet]), event="Benchmark"), times=1)
        tournament, limitless = load_tournament(library, "benchmark"), load_tiebreakers("limitless")
        assert len(Standings(tournament).rows) == players
        return {
            "import (once)": importing,
            "load": best_time(lambda: load_tournament(library, "benchmark")),
            "standings, tom": best_time(lambda: Standings(tournament)),
            "standings, limitless": best_time(lambda: Standings(tournament, rules=limitless)),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", default=[400, 4000])
    parser.add_argument("--rounds", type=int, default=14)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    times = {players: measure(players, options.rounds) for players in sorted(options.players)}
    fewest = min(times)
    for work in times[fewest]:
        for players, seconds in ((players, each[work]) for players, each in times.items()):
            growth = seconds / players / (times[fewest][work] / fewest)
            row = {"work": work, "players": players, "seconds": round(seconds, 4), "growth": round(growth, 2)}
            print(
                json.dumps(row)
                if options.json
                else f"{work:22}{players:7,} players {seconds:8.3f} s   growth {growth:.2f}"
            )


if __name__ == "__main__":
    main()
