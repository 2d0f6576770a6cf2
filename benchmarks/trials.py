"""Two versions of a real deck on paired seeds, beside `simulate` on the same decks, and what the pairing gains.

    python benchmarks/trials.py [--rounds 5]

The two take turns on one core, and are timed by processor time. The swap is one Rare Candy for one Judge.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import variance

from msgspec.structs import replace

from replay import Library
from replay.play import simulate, standard_decks
from replay.trials.playing import play_seed
from replay.trials.trial import Attack

ROUND_SEEDS = 60


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    deck, rival = standard_decks()["Dragapult Dusknoir"], standard_decks()["N's Zoroark"]
    candy = next(line for line in deck.cards if line.startswith("Rare Candy"))
    other = replace(deck, cards=deck.cards | {candy: deck.cards[candy] - 1, "Judge": 1})
    play_seed([deck, other], [rival], 0)  # which loads the scripts
    played, paired, simulated = [], 0, 0
    with tempfile.TemporaryDirectory() as home, Library(Path(home)) as library:
        for number in range(rounds):
            began = time.process_time()
            played += [play_seed([deck, other], [rival], number * ROUND_SEEDS + each) for each in range(ROUND_SEEDS)]
            middle = time.process_time()
            simulate(library, ROUND_SEEDS, seed=number, decks=[deck, rival])
            paired, simulated = paired + middle - began, simulated + time.process_time() - middle
    print(f"{len(played)} paired seeds take {paired / simulated:.2f} times as long as as many simulated matches")
    measures = {"wins": lambda each: each.won, "Dragapult ex by turn 3": Attack("Dragapult ex", 3, "first").happened_in}
    for name, measure in measures.items():
        before, after = ([int(measure(versions[place])) for versions in played] for place in (0, 1))
        gain = (variance(before) + variance(after)) / variance([b - a for a, b in zip(before, after, strict=True)])
        print(f"For {name}, unpaired seeds would need {gain:.1f} times the matches for the same interval")


if __name__ == "__main__":
    main()
