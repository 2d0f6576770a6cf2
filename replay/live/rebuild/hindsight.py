"""Which Pokémon each act means, for one player: a beam search over the readings, judged by the whole log.

The readings that survive are those on a path with the fewest faults. A Pokémon is certain where they all agree.
The search is bounded by a count of readings, never by a clock, so every machine gets the same match.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from eventstore.values import Doubt
from replay.live.rebuild.acts import Act
from replay.live.rebuild.readings import WRONG_CARD, WRONG_HP, Changes, Copy, Options, Reading, changed, concerns


class Beam(Struct, frozen=True):
    """`width` bounds the readings with the fewest faults, and `spares` those kept with up to `slack` more."""

    width: int
    spares: int = 0
    slack: int = 0


NARROW, WIDE = Beam(100), Beam(600, spares=60, slack=WRONG_CARD)
WIDEST = Beam(4000, spares=60, slack=WRONG_CARD)
# When all the searches of one log have done this much, each keeps a single reading and marks the rest uncertain.
WORK_MAX = 10_000_000  # The hardest real log takes 500,000.
_SINGLE = Beam(1)


class _Node(Struct, eq=False):
    """A reading after one act. `parents` holds every reading that leads to it with as few faults, the best first."""

    reading: Reading
    faults: int = 0
    dislike: int = 0
    changes: Changes = ()
    parents: "list[_Node]" = []


class Hindsight(Struct):
    """What the search found. The keys are indexes of acts.

    picks: The ids of the Pokémon that an act means.
    doubts: The other readings after an act.
    hps: The printed HP values that each Pokémon, under each of its names, may have.
    endured: The damage that is left on a Pokémon which a card saved from a Knock Out, by act and id.
    misfits: The acts that fit no reading.
    overflowed: Some readings were dropped for want of room.
    """

    faults: int
    overflowed: bool
    picks: dict[int, list[int]] = {}
    doubts: dict[int, tuple[Doubt, ...]] = {}
    hps: dict[tuple[int, str], int] = {}
    endured: dict[tuple[int, int], int] = {}
    misfits: set[int] = set()


def look_back(acts: Sequence[Act], seat: int, options: Options) -> Hindsight:
    """Search narrowly, and widen only if that fails."""
    search = _Search(acts, seat, options, NARROW)
    if (search.faults or search.blurred) and options.work < WORK_MAX:
        wider = _Search(acts, seat, options, WIDE)
        search = wider if wider.faults <= search.faults else search
    return search.trace()


def look_again(found: Hindsight, acts: Sequence[Act], seat: int, options: Options) -> Hindsight:
    """The last resort, which takes seconds: no reading fits, and the right one may have been dropped."""
    if found.faults < WRONG_HP or not found.overflowed or options.work >= WORK_MAX:
        return found
    search = _Search(acts, seat, options, WIDEST)
    return search.trace() if search.faults < found.faults else found


def _family(copy: Copy) -> str:
    return copy.under[0] if copy.under else copy.name


class _Search:
    """`blurred` holds, for each act that left no room for all its readings, the families that they differed in."""

    def __init__(self, acts: Sequence[Act], seat: int, options: Options, beam: Beam) -> None:
        self._acts, self._seat, self._options, self._beam = acts, seat, options, beam
        self._indexes = [index for index, act in enumerate(acts) if concerns(act, seat)]
        self.blurred: dict[int, set[str]] = {}
        self._last = [_Node(())]
        for index, following in zip(self._indexes, [*self._indexes[1:], 0], strict=False):
            self._last = self._pruned(index, self._advance(acts[index], acts[following].follows))
        self.faults = self._last[0].faults

    def _advance(self, act: Act, followed: bool) -> list[_Node]:
        nodes: dict[Reading, _Node] = {}
        for parent in self._last:
            for changes, faults, dislike in self._options.of(act, parent.reading, followed):
                reading = changed(parent.reading, changes) if changes else parent.reading
                faults, dislike = faults + parent.faults, dislike + parent.dislike
                node = nodes.get(reading)
                if node is None or faults < node.faults:
                    nodes[reading] = _Node(reading, faults, dislike, changes, [parent])
                elif faults == node.faults and dislike < node.dislike:
                    node.dislike, node.changes = dislike, changes
                    node.parents.insert(0, parent)
                elif faults == node.faults:
                    node.parents.append(parent)
        return list(nodes.values())

    def _pruned(self, index: int, nodes: list[_Node]) -> list[_Node]:
        if len(nodes) == 1:
            return nodes
        nodes.sort(key=lambda node: (node.faults, node.dislike))
        beam, fewest = self._beam if self._options.work < WORK_MAX else _SINGLE, nodes[0].faults
        best = [node for node in nodes if node.faults == fewest]
        spares = [node for node in nodes[len(best) :][: beam.spares] if node.faults <= fewest + beam.slack]
        if len(best) > beam.width:
            everywhere = set(best[0].reading).intersection(*(node.reading for node in best))
            self.blurred[index] = {_family(copy) for node in best for copy in node.reading if copy not in everywhere}
        return best[: beam.width] + spares

    def trace(self) -> Hindsight:
        """Follow the best path from the start, giving each Pokémon its id."""
        found = Hindsight(self.faults, bool(self.blurred))
        new_ids = {index: number for number, index in enumerate(_entrances(self._acts), 1)}
        in_play: dict[int, Copy] = {}
        unsure: set[int] = set()
        guesses = self._guesses()
        for index, (node, survivors) in zip(self._indexes, self._survivors(), strict=True):
            act, before = self._acts[index], node.parents[0].reading
            picks = found.picks[index] = []
            for old, _ in node.changes:
                alike = (pokemon for pokemon, copy in in_play.items() if copy == old and pokemon not in picks)
                picks.append(next(alike) if old else new_ids[index])
            for pokemon, (old, new) in zip(picks, node.changes, strict=True):
                if new:
                    in_play[pokemon] = new
                    _narrow(found.hps, (pokemon, new.name), new.hps)
                    if act.kind == "survive" and old and new.damage < old.damage:
                        found.endured[index, pokemon] = new.damage
                elif old:
                    del in_play[pokemon]
                    _narrow(found.hps, (pokemon, old.name), self._options.fell_at(act, old, before) if act.hit else 0)
            if node.faults - node.parents[0].faults >= WRONG_CARD:
                found.misfits.add(index)
            families, guessed = self.blurred.get(index, ()), guesses.get(index, ())
            if families or guessed:
                unsure.update(key for key, copy in in_play.items() if _family(copy) in families or copy.name in guessed)
            found.doubts[index] = _doubts(in_play, survivors, unsure) if len(survivors) > 1 or unsure else ()
        return found

    def _guesses(self) -> dict[int, set[str]]:
        """The names that may have taken counters that were given to a side by a guess, by the act that shows it."""
        guesses: dict[int, set[str]] = {}
        for index, act in enumerate(self._acts):
            if act.guessed and act.kind in ("counters", "lift"):
                later = bisect_left(self._indexes, index)
                at = self._indexes[later] if later < len(self._indexes) else -1
                guesses.setdefault(at, set()).add(act.name)
        return guesses

    def _survivors(self) -> list[tuple[_Node, list[_Node]]]:
        """For each act, the best path's reading and every reading that is as good."""
        best, survivors = self._last[0], [node for node in self._last if node.faults == self.faults]
        layers = []
        while best.parents:
            layers.append((best, survivors))
            best, survivors = best.parents[0], list(dict.fromkeys(each for node in survivors for each in node.parents))
        return layers[::-1]


def _entrances(acts: Sequence[Act]) -> list[int]:
    return [index for index, act in enumerate(acts) if act.kind == "enter"]


def _narrow(hps: dict[tuple[int, str], int], key: tuple[int, str], values: int) -> None:
    if values:
        hps[key] = hps.get(key, values) & values or values


def _doubts(in_play: dict[int, Copy], survivors: list[_Node], unsure: set[int]) -> tuple[Doubt, ...]:
    """For each Pokémon that some surviving reading lacks, what that reading has in its place."""
    shown = [copy.look for copy in in_play.values()]
    agreed = {pokemon: (copy.look, shown.count(copy.look)) for pokemon, copy in in_play.items()}
    others: dict[int, Copy] = {}
    for node in survivors:
        looks = [copy.look for copy in node.reading]
        for pokemon in [pokemon for pokemon, (look, copies) in agreed.items() if looks.count(look) < copies]:
            instead = (copy for copy in node.reading if looks.count(copy.look) > shown.count(copy.look))
            others[pokemon] = max(instead, key=partial(_likeness, in_play[pokemon]), default=in_play[pokemon])
            del agreed[pokemon]
    others = {pokemon: copy for pokemon, copy in in_play.items() if pokemon in unsure} | others
    return tuple(Doubt(key, copy.name, copy.damage, copy.under, copy.attached) for key, copy in sorted(others.items()))


def _likeness(copy: Copy, other: Copy) -> tuple[bool, ...]:
    same = _family(other) == _family(copy), other.active == copy.active, other.name == copy.name
    return *same, other.attached == copy.attached, other.damage == copy.damage
