"""Use every attack, Ability, Trainer and Energy card at least once, in positions made for it, and look for faults.

    python -m benchmarks.soak_cards [--tries N] [NAME…]

Each card gets a crowded, random table, on which players prefer that card and otherwise play at random. After every
step the engine must agree with the fold, keep all its cards, and satisfy the referee. The run names each text that
was never used, and exits with 1 if there is one, or any fault.

A text is used when, on that very card, its actions are carried out, its trigger goes off, or its modifier bears on a
question that the engine asks. Cards that share a wording share its script, which need only be used once.
"""

import argparse
import sys
import traceback
from contextlib import ExitStack, contextmanager
from random import Random
from unittest.mock import patch

from benchmarks.crowded_table import crowded_table, playable
from benchmarks.engine_checks import Checker
from replay.engine import attacks, team
from replay.engine.turns import step
from replay.scripts.language import Modify, Script, When

TURNS = 3
TRIES = 3000


def texts_of(card):
    """A card's scripts by the name that a `Use` gives them. An attack with no text has None."""
    texts = {move.name: move.script for move in (*card.attacks, *(card.in_play or card).abilities)}
    if "pokemon" not in card.tags:
        texts.setdefault(card.name, card.script)
    # A text that only sets a rule aside, as for set-up, has nothing to carry out.
    return {name: script for name, script in texts.items() if not script or script.kind == "attack" or _does(script)}


def _does(script):
    return script.acts or script.passives or script.others


@contextmanager
def watching():
    """Gives a set that fills with the card and the name of each text that is used."""
    used = set()

    def watch(owner, method, text_of):
        real = getattr(owner, method)

        def watched(*arguments):
            result = real(*arguments)
            if result is not False:  # A modifier that does not reach.
                card, name = text_of(*arguments)
                used.add((card.in_piles or card, name))
            return result

        return patch.object(owner, method, watched)

    def of_use(_, use, *others):
        return use.card, use.cause

    with ExitStack() as patches:
        for owner, method in ((Script, "run"), (Script, "provided"), (When, "run"), (Modify, "reaches")):
            patches.enter_context(watch(owner, method, of_use))
        patches.enter_context(watch(attacks, "carry_out", lambda use, attack: (use.card, attack.name)))
        patches.enter_context(watch(team, "attach", lambda _, __, card, *how: (card, _if_only_energy(card))))
        yield used


def _if_only_energy(card):
    """A card that does nothing but provide Energy, or lend an attack, is used by being attached."""
    return "" if card.passives else card.name


def try_card(card, seed, wanted):
    """Play a few turns around a card, taking from `wanted` the texts that were used. Returns the faults."""
    state, opening = crowded_table(card, Random(f"{card.label} {seed}"), wanted)
    checker = Checker(state, opening)
    last_turn = state.turn + TURNS
    with watching() as used:
        while state.phase not in ("over", "setup") and state.turn < last_turn and not checker.faults:
            step(state)
            checker.check()
    is_half = "two_halves" in card.exempt  # One half of such a Stadium speaks for both.
    wanted -= {name for each, name in used if each is card or (is_half and each.name == card.name)}
    wanted -= {attack.name for attack in card.attacks if card.kind == "tool" and attack.name in {n for _, n in used}}
    return checker.faults


def soak(cards, tries=TRIES):
    """Yields a line for each fault, and for each text that was never used."""
    used = set()
    for card in cards:
        texts = texts_of(card)
        wanted = {name for name, script in texts.items() if not script or script.fingerprint not in used}
        for seed in range(tries):
            try:
                faults = try_card(card, seed, wanted)
            except Exception:
                faults = [traceback.format_exc(limit=-3)]
            if faults:
                yield f"{card.label}, seed {seed}: {faults[0]}"
            if not wanted:
                break
        yield from (f"{card.label}: {name} was never used" for name in sorted(wanted))
        used.update(
            each.fingerprint for name, each in texts.items() if each and each.fingerprint and name not in wanted
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--tries", type=int, default=TRIES, help="the most tables for one card")
    options = parser.parse_args()
    cards = [card for card in playable() if card.name in (options.names or [card.name])]
    problems = 0
    for line in soak(cards, options.tries):
        print(line, flush=True)
        problems += 1
    print(f"{len(cards):,} cards, {problems} faults and unused texts")
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
