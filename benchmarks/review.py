"""How well and how fast the solver and the review do on real logs and on puzzles, on one core.

    python -m benchmarks.review SHARED [--every N] [--parts reviews turns puzzles]

A real turn is solved from after its last draw, search or coin, as its player knew it, and must never come to fewer
Prize cards than they took. Where it does, but a Prize card came to hand or the opponent promoted in the middle of the
turn, neither of which was sure, it is judged from after that. Each figure of time is CPU time.
It exits with 1 if a turn comes to fewer, or a puzzle is wrong.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
import tomllib
from pathlib import Path

import psutil

from eventstore import events as e
from replay import Library
from replay.advice.decks import DeckKnowledge
from replay.advice.reviewing import review_match
from replay.advice.situations import Situation
from replay.advice.turns import turns_of
from replay.files import walk
from replay.follow.following import Following
from replay.importing import import_files
from replay.positions.reading import load_position
from replay.solver.solving import STEPS, solve


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def needs_luck(event):
    """Whether it turns up a card or a coin."""
    from_deck = getattr(event, "source", "") == "deck"
    return from_deck or isinstance(event, e.CardsDrawn | e.CoinFlipped)


def was_not_sure(event, seat):
    return isinstance(event, e.PrizesTaken) or (isinstance(event, e.Promoted) and event.seat != seat)


def real_turns(name, match, limit):
    """For each turn: its name, whether its answer is complete and enough, and the time."""
    following = Following(match)
    decks = [DeckKnowledge(following, seat) for seat in (0, 1)]
    for turn in turns_of(following):
        luck = max((step for step, event in enumerate(turn.events, turn.first) if needs_luck(event)), default=0)
        # Where the attack itself draws or flips, the turn has no choice after its luck, and the last one is timed.
        step = next((step for step in turn.choices if step >= luck), turn.choices[-1] if turn.choices else None)
        situation = step and Situation(following, step, decks[turn.seat].proved(step))
        if situation and not situation.obstacle():
            found, seconds = timed(solve, situation.state, limit)
            enough = step < luck or found.prizes >= turn.prizes_after(step)
            between = range(step + 1, turn.choices[-1] + 1)
            if not enough and (gifts := [at for at in between if was_not_sure(match.events[at], turn.seat)]):
                later = next(at for at in turn.choices if at >= gifts[-1])
                state = Situation(following, later, decks[turn.seat].proved(later)).state
                enough = solve(state, limit).prizes >= turn.prizes_after(later)
            yield f"{name} step {step}", found.complete, enough, seconds


def puzzles(folder):
    for file in sorted(folder.glob("*.toml")):
        answer = tomllib.loads(file.read_text(encoding="utf-8"))["answer"]
        found, seconds = timed(solve, load_position(file))
        yield file.stem, found.complete, (found.prizes, found.wins) == (answer["prizes"], answer["wins"]), seconds


def summary(results):
    seconds = sorted(each[3] for each in results)
    return {
        "count": len(results),
        "complete": round(statistics.fmean(each[1] for each in results), 3),
        "median_s": round(statistics.median(seconds), 3),
        "p95_s": round(seconds[int(0.95 * len(seconds))], 2),
        "wrong": [each[0] for each in results if not each[2]],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth log")
    parser.add_argument("--limit", type=int, default=STEPS, help="the solver's steps for a real turn")
    parser.add_argument("--parts", nargs="+", default=["reviews", "turns", "puzzles"])
    options = parser.parse_args()
    logs = [log for folder in ("logs", "more") for log in sorted((options.shared / "live" / folder).glob("*.txt"))]
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        rows = list(import_files(library, walk(logs[:: options.every])))
        matches = [(Path(row.file).stem, library.load(match)) for row in rows for match in row.matches]
    figures = {}
    if "reviews" in options.parts:
        seconds, memory = [], 0
        for _, match in matches:
            seconds.append(timed(review_match, match)[1])
            memory = max(memory, psutil.Process().memory_info().rss)
        middle, most = round(statistics.median(seconds), 1), round(max(seconds), 1)
        figures["reviews"] = {"count": len(seconds), "median_s": middle, "max_s": most, "mb": memory // 10**6}
    if "turns" in options.parts:
        figures["turns"] = summary([each for named in matches for each in real_turns(*named, options.limit)])
    if "puzzles" in options.parts:
        figures["puzzles"] = summary(list(puzzles(options.shared / "positions" / "puzzles")))
    print(json.dumps(figures, indent=2))
    return int(any(part.get("wrong") for part in figures.values()))


if __name__ == "__main__":
    sys.exit(main())
