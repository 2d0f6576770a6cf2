"""Seeded matches between real decklists, by sensible and random players, each held to the fold and the referee.

    python -m benchmarks.soak_decks [--matches 10000] [--seed 0] [--jobs J] [LISTS…]

LISTS are decklists, folders of them, or Limitless's `standings.json` files. Without any, the built-in real decks play.
Every match must end, and at the end of every turn each player must hold the 60 cards of their list. It exits with 1 if
a check fails, and names any list that the engine cannot play.
"""

import argparse
import json
import sys
import traceback
from collections import Counter
from functools import cache, partial
from itertools import chain
from pathlib import Path
from random import Random

from benchmarks.engine_checks import Checker
from eventstore import events as e
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import read_decklist
from replay.engine.state import new_state
from replay.engine.turns import step
from replay.parallel import cores, map_chunks, workers
from replay.play import standard_decks
from replay.play.bots.judgement import Sensible
from replay.play.dice import RandomPlayers
from replay.rules import load_ruleset
from replay.scripts.facts import facts_of
from replay.scripts.pool import find_card

# Whether each seat is sensible. The random player reaches what a sensible one avoids.
PAIRINGS = ((True, True), (True, False), (False, True), (False, False))


class Players(RandomPlayers):
    def __init__(self, seed, decks, sensible):
        super().__init__(seed, decks)
        self._bots = [Sensible() if each else None for each in sensible]

    def choose(self, ask):
        bot = self._bots[ask.seat]
        return bot.choose(ask) if bot else super().choose(ask)


def lists_in(path):
    if path.is_dir():
        for file in sorted([*path.rglob("*.txt"), *path.rglob("standings.json")]):
            yield from lists_in(file)
    elif path.suffix != ".json":
        yield read_decklist(path).entries
    elif json.loads(path.with_name("details.json").read_bytes())["format"] == "STANDARD":
        for player in json.loads(path.read_bytes()):
            lines = chain.from_iterable((player.get("decklist") or {}).values())
            if entries := tuple(DeckEntry(each["count"], each["name"], each["set"], each["number"]) for each in lines):
                yield entries


@cache
def decks_in(paths):
    """The decks that the engine can play, and why it cannot play the others."""
    decks, refused = [], Counter()
    lists = chain.from_iterable(map(lists_in, paths)) if paths else (deck.entries for deck in standard_decks().values())
    for entries in dict.fromkeys(lists):
        try:
            deck = tuple(card for entry in entries for card in [find_card(entry)] * entry.count)
        except InputError as error:
            refused[str(error)] += 1
            continue
        if unscripted := [card.label for card in deck if card.unscripted]:
            refused[f"{unscripted[0]} has no script"] += 1
        else:
            decks.append(deck)
    return decks, refused


def examine(paths, seed):
    """What is wrong with a seed's match, how it ended, and whether a sensible player beat a random one."""
    rules, sensible = load_ruleset("standard"), PAIRINGS[seed % len(PAIRINGS)]
    decks = tuple(Random(seed).choices(decks_in(paths)[0], k=2))
    state = new_state(rules, decks, Players(seed, decks, sensible))
    checker = Checker(
        state, [e.MatchStarted(("A", "B"), "simulated", rules=rules.values(), cards=facts_of(sum(decks, ())))]
    )
    try:
        while state.phase != "over" and not checker.faults:
            step(state)
            if state.turn and state.phase in ("start", "over"):
                checker.check()
    except Exception:
        checker.faults.append(traceback.format_exc(limit=-3))
    if checker.faults or "turn_limit" in state.outcome.reasons:
        return f"Seed {seed}: {(checker.faults or ['it has no end'])[0]}", "fault", None
    winner, uneven = state.outcome.winner, sensible[0] != sensible[1]
    return "", state.outcome.reasons[0], sensible[winner] if uneven else None


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lists", nargs="*", type=Path)
    parser.add_argument("--matches", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=cores())
    options = parser.parse_args()
    paths, seeds = tuple(options.lists), range(options.seed, options.seed + options.matches)
    decks, refused = decks_in(paths)
    print(f"{len(decks):,} different lists", *(f"{count} refused: {why}" for why, count in refused.items()), sep="\n")
    endings, wins = Counter(), Counter()
    with workers(options.jobs) as pool:
        for fault, ending, won in chain.from_iterable(map_chunks(partial(examine, paths), seeds, pool)):
            endings[ending] += 1
            wins[won] += 1
            if fault:
                print(fault, flush=True)
    print(", ".join(f"{ending}: {count:,}" for ending, count in endings.most_common()))
    print(f"The sensible player won {wins[True]:,} of {wins[True] + wins[False]:,} matches against the random one.")
    return int(bool(endings["fault"] or refused))


if __name__ == "__main__":
    sys.exit(main())
