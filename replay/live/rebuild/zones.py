"""Decides whose cards each act moves, and from which pile, by seeking the guess that the log contradicts least."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from replay.live.rebuild.acts import Act, Origin
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.ledger import Choices, Ledger

READINGS_MAX = 250
ACTS_READ_MAX = 250_000  # in all the readings, so that only a log far longer than any match gets fewer
_NEARBY_ACTS = 60
_COUNTERS = ("counters", "lift")

Change = tuple[str | int, Origin]


class Zones:
    """A local search: change one choice at a time, and keep a change that leaves less to explain."""

    def __init__(self, script: Sequence[Act], cast: Cast, deck_size: int) -> None:
        self._script, self._cast, self._deck_size = script, cast, deck_size
        self._readings_left = min(READINGS_MAX, ACTS_READ_MAX // max(len(script), 1))
        self.choices: Choices = {}
        self.ledger = self.read({})
        while self.ledger.cost and self._readings_left > 0 and self._improve():
            pass

    def read(self, choices: Choices, *, explore: bool = False) -> Ledger:
        self._readings_left -= 1
        return Ledger(self._script, self._cast, self._deck_size, choices, explore=explore)

    def guesses_about_pokemon(self) -> list[Change]:
        """The other choices for guesses that change what is in play, which only a closer look can settle."""
        changes = {
            (act.habit or index, origin): None
            for index, origins in self.ledger.options.items()
            for act in [self._script[index]]
            if not act.stated
            for origin in origins
            if {origin.area, self.ledger.taken[index].area} & {"play", "attached"} or act.kind == "attach"
        }
        return list(changes)

    def _improve(self) -> bool:
        best = None
        for (key, origin), doubt in self._changes():
            if self._readings_left <= 0 or (best and best[0] <= doubt):
                break
            choices = {**self.choices, key: origin}
            ledger = self.read(choices)
            if ledger.cost + doubt < (best[0] if best else self.ledger.cost):
                best = ledger.cost + doubt, choices, ledger
        if best:
            _, self.choices, self.ledger = best
        return best is not None

    def _changes(self) -> Iterator[tuple[Change, int]]:
        """Changes that might help, each with how much it must gain to be believed, the most likely first."""
        ledger = self.read(self.choices, explore=True)
        first, last = ledger.trouble[0], ledger.trouble[-1]
        doubts: dict[Change, int] = {}
        # The ledger keeps no damage, so giving counters to the other side can only help lines about counters.
        counters_matter = any(self._script[index].kind in _COUNTERS for index in ledger.trouble)
        for index in sorted(ledger.options, key=lambda index: abs(index - first)):
            act = self._script[index]
            if act.kind in _COUNTERS and not counters_matter:
                continue
            for origin in ledger.options[index] if index <= last else ():
                unusual = (origin.whose != act.origins[0].whose) + 4 * bool(act.stated)
                if act.habit:
                    doubts.setdefault((act.habit, origin), unusual)
                if ledger.trouble[bisect_left(ledger.trouble, index)] - index <= _NEARBY_ACTS:
                    doubts[index, origin] = unusual + 3
        yield from sorted(doubts.items(), key=lambda item: item[1])
