"""What a Pokémon's surviving, or being Knocked Out, shows of its HP."""

from msgspec.structs import replace

from replay.live.rebuild.hindsight.prices import ODD, UNPRINTED_HP, WRONG_HP
from replay.live.rebuild.hindsight.readings import Changes, Copy, Reading
from replay.live.rebuild.hit_points import ANY_HP, HitPoints, above, highest, hp_set, least_above

_Outcome = tuple[Copy | None, int, int]  # the Pokémon if it has changed, with the fault and the dislike


class Vitals:
    def __init__(self, hit_points: HitPoints) -> None:
        self._hp = hit_points
        # Readings share most of their Pokémon, and so do one play and the next.
        self._outcomes: dict[tuple[str, tuple[str, ...]], dict[Copy, _Outcome]] = {}

    def survive(self, reading: Reading, stadium: str) -> tuple[Changes, int, int]:
        """How a reading changes, and at what price, given that all its Pokémon outlived a play."""
        helpers = self._hp.helpers(reading)
        outcomes = self._outcomes.setdefault((stadium, helpers), {})
        changes: Changes = ()
        faults = dislikes = 0
        for copy in reading:
            if copy.damage or copy.marks:
                if not (outcome := outcomes.get(copy)):
                    outcome = outcomes[copy] = self._outcome(copy, helpers, stadium)
                new, fault, dislike = outcome
                faults, dislikes = faults + fault, dislikes + dislike
                if new:
                    changes += ((copy, new),)
        return changes, faults, dislikes

    def _outcome(self, copy: Copy, helpers: tuple[str, ...], stadium: str) -> _Outcome:
        bonus = max(self._hp.bonuses(copy.name, copy.attached, helpers, stadium)) if copy.damage else 0
        survivor, fault = self._survivor(copy, bonus)
        new = None if survivor == copy else survivor
        return (new, 0, UNPRINTED_HP) if fault and self._hp.is_doubtful(copy.name) else (new, fault, 0)

    def _survivor(self, copy: Copy, bonus: int) -> tuple[Copy, int]:
        """A Pokémon as its surviving shows it to be, and the fault if no likely printing could have."""
        copy = replace(copy, marks=tuple([mark for mark in copy.marks if not mark[-1].isdigit()]))
        net = copy.damage - bonus
        if hps := above(copy.hps, net):
            return replace(copy, hps=hps), 0
        if self._hp.endures(copy.name):
            hp = highest(copy.hps)
            return replace(copy, damage=hp + bonus - 10, hps=hp_set([hp])), ODD
        rarer = above(hp_set(self._hp.ever_printed(copy.name)), net)
        return replace(copy, hps=rarer or above(ANY_HP, net) or least_above(net)), WRONG_HP

    def lethal(self, copy: Copy, reading: Reading, stadium: str) -> int:
        """The printed HP values for which a Pokémon's damage is enough to Knock it Out."""
        bonuses = self._hp.bonuses(copy.name, copy.attached, self._hp.helpers(reading), stadium)
        return copy.hps ^ above(copy.hps, copy.damage - min(bonuses))

    def fell_at(self, copy: Copy, reading: Reading, stadium: str) -> int:
        """As `lethal`, but if no likely printing fits, the sturdiest other one that does."""
        if likely := self.lethal(copy, reading, stadium):
            return likely
        rarer = self.lethal(replace(copy, hps=hp_set(self._hp.ever_printed(copy.name))), reading, stadium)
        return rarer and hp_set([highest(rarer)])
