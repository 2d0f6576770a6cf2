"""The engine's long run: seeded matches under each ruleset, each held to every check.

    python benchmarks/soak_engine.py [--matches 1000] [--seed 0] [--jobs J] [RULESET…]

It exits with 1 if a check fails, or if something that should occur under a ruleset never does. The tests run the same
checks on a few dozen matches.
"""

import argparse
import sys
from collections import Counter
from functools import partial
from itertools import chain

from eventstore import codec
from eventstore import events as e
from replay import Match
from replay.boards.board import ZONES
from replay.parallel import cores, map_chunks, workers
from replay.play import match_seeds, play_again, play_match
from replay.rules import BUILT_IN, judge, load_ruleset, parse_ruleset

PRERELEASE = parse_ruleset('extends = "standard"\ndeck_size = 40\nprizes = 4', "prerelease")
# The random bot reaches what a sensible one avoids.
PAIRINGS = (("sensible", "sensible"), ("sensible", "random"), ("sensible", "sensible"), ("random", "random"))
CONDITIONS = ("asleep", "burned", "confused", "paralyzed", "poisoned")


def expected(ruleset):
    """What a long run under a ruleset must come across."""
    return {"prizes", "no_pokemon", "deck_out", "double knock out", *CONDITIONS, *["frozen"] * ruleset.frozen}


def cards_of(board, seat):
    side, stadium = board.sides[seat], board.stadium
    faces = [face for zone in ZONES for face in side.pile(zone).known]
    faces += [face for pokemon in side.in_play for face in (pokemon.card, *pokemon.under, *pokemon.attached)]
    faces += [stadium.card] if stadium and stadium.owner == seat else []
    unnamed = sum(side.pile(zone).count - len(side.pile(zone).known) for zone in ZONES)
    return sorted(face.name for face in faces), unnamed


def faults_of(match, engine_boards, ruleset):
    yield from (f"step {finding.step}: {finding.message}" for finding in judge(match).findings)
    lists = {}
    for board, engines in zip(match.boards(), engine_boards, strict=True):
        if board != engines:
            yield f"step {board.step}: the replayed board is not the engine's"
        for seat in (0, 1):
            names, unnamed = cards_of(board, seat)
            if len(names) + unnamed != ruleset.deck_size or (names and names != lists.setdefault(seat, names)):
                yield f"step {board.step}: seat {seat} does not hold its {ruleset.deck_size} cards"
    if not board.finished:
        yield "it has no end"
    if play_again(match.events) != (list(match.events), None):
        yield "its own decisions do not give it again"


def occurrences(events):
    seen, fallen = set(events[-1].reasons), set()
    for event in events:
        fallen = fallen | {event.seat} if isinstance(event, e.KnockedOut) else set()
        if len(fallen) == 2:
            seen.add("double knock out")
        if isinstance(event, e.ConditionApplied):
            seen.add(event.condition)
        if isinstance(event, e.SuddenDeathStarted):
            seen.add("sudden death")
    return seen


def examine(ruleset, seed):
    """What is wrong with a seed's match, and what occurred in it."""
    boards, live = [], []

    def watch(board, event):
        live[:] = [board]
        boards.append(board.copy())

    shuffle = "ten_piles" if seed % 5 == 4 else "uniform"
    events = play_match(seed, ruleset, bots=PAIRINGS[seed % len(PAIRINGS)], shuffle=shuffle, watch=watch)
    stored = Match(codec.unpack(codec.pack(codec.encode(events))))
    faults = [f"{ruleset.name}, seed {seed}, {fault}" for fault in faults_of(stored, boards[1:] + live, ruleset)]
    return faults, occurrences(events)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="*", default=[*BUILT_IN, PRERELEASE])
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    failed = False
    with workers(options.jobs) as pool:
        for ruleset in map(load_ruleset, options.rulesets):
            faults, seen = [], Counter()
            chunks = map_chunks(partial(examine, ruleset), match_seeds(options.seed, options.matches), pool)
            for found, occurred in chain.from_iterable(chunks):
                faults += found[:1]
                seen.update(occurred)
            faults += [f"{ruleset.name}: no match had {missing}" for missing in sorted(expected(ruleset) - set(seen))]
            tally = ", ".join(f"{what} {count}" for what, count in sorted(seen.items()))
            print(f"{ruleset.name}: {len(faults)} faults in {options.matches} matches; {tally}", flush=True)
            print(*faults[:10], sep="\n", end="\n" * bool(faults))
            failed = failed or bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
