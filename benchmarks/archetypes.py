"""How often the namer agrees with Limitless on events that it has not learned from.

python benchmarks/archetypes.py SEASON_FOLDER LISTS_FOLDER [FOLDS]
"""

import random
import sys
import time
from collections import Counter
from pathlib import Path

from eventstore.values import DeckEntry
from replay.cards.archetypes import Namer
from replay.cards.archetypes.making import make, read_events, read_lists
from replay.cards.archetypes.profiles import CATCH_ALLS

SIZES = (60, 30, 20, 10)


def main(season: Path, lists: Path, folds: int) -> None:
    events, today, chance = read_events(season), read_lists(lists), random.Random(1)
    tallies = {size: Counter[str]() for size in SIZES}
    mistakes = Counter[tuple[str, str]]()
    for fold in range(folds):
        namer = Namer(make([event for at, event in enumerate(events) if at % folds != fold], today))
        for label, entries in (each for event in events[fold::folds] for each in event if each[0] not in CATCH_ALLS):
            cards = [DeckEntry(1, entry.name) for entry in entries for _ in range(entry.count)]
            for size, tally in tallies.items():
                seen, began = chance.sample(cards, min(size, len(cards))), time.process_time_ns()
                naming = namer.name(seen)
                right = naming.name == label
                tally.update(lists=1, right=right, sure=naming.sure, sure_and_right=naming.sure and right)
                tally["nanoseconds"] += time.process_time_ns() - began
                mistakes[label, naming.name] += size == 60 and not right
                if size < 60 and tally["lists"] % 20 == 0:
                    known = namer.cards.count(seen)
                    rest = namer.cards.count(namer.likely_list(seen)) - known
                    tally.update(guessed=rest.total(), there=(rest & (namer.cards.count(cards) - known)).total())
    print(f"{tallies[60]['lists']:,} classified lists of {len(events)} events, in {folds} folds by event")
    print("cards seen  best guess right  sure  right when sure  rest of the list right  ms a name")
    for size, tally in tallies.items():
        found = f"{tally['there'] / tally['guessed']:.1%}" if tally["guessed"] else ""
        print(
            f"{size:10}  {tally['right'] / tally['lists']:16.1%}  {tally['sure'] / tally['lists']:4.0%}"
            f"  {tally['sure_and_right'] / tally['sure']:15.1%}  {found:>22}"
            f"  {tally['nanoseconds'] / 1e6 / tally['lists']:9.1f}"
        )
    for (label, name), count in (+mistakes).most_common(12):
        print(f"{count} lists of {label} were called {name}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]) if sys.argv[3:] else 5)
