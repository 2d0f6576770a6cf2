"""Use every attack, Ability and Trainer card at least once, in positions made for it, and look for faults.

    python benchmarks/soak_cards.py [--tries N] [NAME…]

Each card gets a crowded, random table, on which players prefer that card and otherwise play at random. After every
step the engine must agree with the fold, keep all its cards, and satisfy the referee. The run names each text that
was never used, and exits with 1 if there is one, or any fault.
"""

import argparse
import sys
import traceback
from collections import Counter
from random import Random

from benchmarks.crowded_table import crowded_table
from benchmarks.engine_checks import Checker
from replay.engine.turns import step
from replay.scripts.pool import all_cards

TURNS = 3


def texts_of(card):
    """The names of the card's texts that a player uses, or that go off."""
    played = card.in_play or card
    acting = [each.name for each in played.abilities if each.script and (each.script.acts or _has_trigger(each.script))]
    return {*acting, *(attack.name for attack in card.attacks), *([card.name] if "pokemon" not in card.tags else [])}


def _has_trigger(script):
    return any(hasattr(passive, "may") for passive in script.passives)


def names_in(event):
    return getattr(event, "name", None), getattr(getattr(event, "card", None), "name", None)


def try_card(card, seed, wanted):
    """Play a few turns around a card, taking from `wanted` the texts that were used. Returns the faults."""
    state, opening = crowded_table(card, Random(f"{card.label} {seed}"), wanted)
    checker = Checker(state, opening)
    last_turn = state.turn + TURNS
    while state.phase not in ("over", "setup") and state.turn < last_turn and not checker.faults:
        step(state)
        checker.check()
    wanted -= {name for event in checker.events[len(opening) :] for name in names_in(event)}
    return checker.faults


def soak(cards, tries, report=print):
    """Returns the faults, and the texts that were never used."""
    faults, unused, used = Counter(), [], set()
    for card in cards:
        moves = {move.name: move.script for move in (*card.attacks, *(card.in_play or card).abilities)}
        wanted = {name for name in texts_of(card) if moves.get(name, card.script) not in used - {None}}
        for seed in range(tries):
            try:
                found = try_card(card, seed, wanted)
            except Exception:
                found = [traceback.format_exc(limit=-3)]
            for fault in found[:1]:
                faults[fault] += 1
                report(f"{card.label}, seed {seed}: {fault}")
            if found or not wanted:
                break
        unused += [f"{card.label}: {name}" for name in sorted(wanted)]
        used.update(moves.get(name, card.script) for name in texts_of(card) - wanted)
    return faults, unused


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--tries", type=int, default=400)
    options = parser.parse_args()
    cards = [card for _, card in all_cards() if not card.unscripted and card.name in (options.names or [card.name])]
    faults, unused = soak(cards, options.tries)
    print(*(f"Never used: {text}" for text in unused), sep="\n")
    print(f"{len(cards):,} cards, {faults.total()} faults, {len(unused)} texts never used")
    return int(bool(faults or unused))


if __name__ == "__main__":
    sys.exit(main())
