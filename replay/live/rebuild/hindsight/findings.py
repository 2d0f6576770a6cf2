"""What a search found: its best path with an id for each Pokémon, and the doubts that the other paths leave."""

from bisect import bisect_left
from functools import partial

from msgspec import Struct

from eventstore.values import Doubt
from replay.live.rebuild.hindsight.prices import WRONG_CARD
from replay.live.rebuild.hindsight.readings import Copy, Reading
from replay.live.rebuild.hindsight.search import Node, Search


class Findings(Struct):
    """The keys are indexes of acts.

    overflowed: Some readings were dropped for want of room.
    picks: The ids of the Pokémon that an act means.
    doubts: The other readings after an act.
    hps: The printed HP values that each Pokémon, under each of its names, may have.
    endured: The damage that is left on a Pokémon which a card saved from a Knock Out, by act and id.
    misfits: The acts that fit no reading.
    """

    faults: int
    overflowed: bool
    picks: dict[int, list[int]] = {}
    doubts: dict[int, tuple[Doubt, ...]] = {}
    hps: dict[tuple[int, str], int] = {}
    endured: dict[tuple[int, int], int] = {}
    misfits: set[int] = set()


def findings_of(search: Search) -> Findings:
    return _Tracer(search).run()


class _Tracer:
    """Follows the best path from the start."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._found = Findings(search.faults, bool(search.blurred))
        entrances = [index for index, act in enumerate(search.acts) if act.kind == "enter"]
        self._new_ids = {index: number for number, index in enumerate(entrances, 1)}
        self._in_play: dict[int, Copy] = {}

    def run(self) -> Findings:
        search, in_play = self._search, self._in_play
        steps, guesses = _steps(search), _guesses(search)
        unsure: set[int] = set()
        survivors: list[Node] = []
        doubts: tuple[Doubt, ...] = ()
        for index in search.indexes:
            if index in steps:
                best, survivors = steps[index]
                self._follow(best)
            families, guessed = search.blurred.get(index, ()), guesses.get(index, ())
            if families or guessed:
                unsure.update(key for key, copy in in_play.items() if copy.family in families or copy.name in guessed)
            if index in steps or guessed:
                readings = [node.reading for node in survivors]
                doubts = _doubts(in_play, readings, unsure) if len(readings) > 1 or unsure else ()
            self._found.doubts[index] = doubts
        return self._found

    def _follow(self, node: Node) -> None:
        index, found, before = node.index, self._found, node.parents[0]
        act = self._search.acts[index]
        picks = found.picks[index] = []
        for old, _ in node.changes:
            picks.append(self._id_of(old, picks) if old else self._new_ids[index])
        for pokemon, (old, new) in zip(picks, node.changes, strict=True):
            if new:
                self._in_play[pokemon] = new
                self._narrow(pokemon, new.name, new.hps)
                if act.kind == "survive" and old and new.damage < old.damage:
                    found.endured[index, pokemon] = new.damage
            elif old:
                del self._in_play[pokemon]
                if act.hit:
                    self._narrow(
                        pokemon, old.name, self._search.options.vitals.fell_at(old, before.reading, act.stadium)
                    )
        if node.faults - before.faults >= WRONG_CARD:
            found.misfits.add(index)

    def _id_of(self, wanted: Copy, taken: list[int]) -> int:
        for pokemon, copy in self._in_play.items():
            if copy == wanted and pokemon not in taken:
                return pokemon
        raise AssertionError("the best path changes only its own Pokémon")

    def _narrow(self, pokemon: int, name: str, hps: int) -> None:
        if hps:
            self._found.hps[pokemon, name] = self._found.hps.get((pokemon, name), hps) & hps or hps


def _steps(search: Search) -> dict[int, tuple[Node, list[Node]]]:
    """For each act that changed a reading, the best path's node and every node on a path that is as good."""
    best, survivors = search.ends[0], [node for node in search.ends if node.faults == search.faults]
    steps = {}
    while best.parents:
        steps[best.index] = best, survivors
        best, survivors = best.parents[0], list({parent: None for node in survivors for parent in node.parents})
    return steps


def _guesses(search: Search) -> dict[int, set[str]]:
    """The names that may have taken counters that were given to a side by a guess, by the act that shows it."""
    guesses: dict[int, set[str]] = {}
    for index, act in enumerate(search.acts):
        if act.guessed and act.kind in ("counters", "lift"):
            later = bisect_left(search.indexes, index)
            if later < len(search.indexes):
                guesses.setdefault(search.indexes[later], set()).add(act.name)
    return guesses


def _doubts(in_play: dict[int, Copy], readings: list[Reading], unsure: set[int]) -> tuple[Doubt, ...]:
    """For each Pokémon that some reading lacks, what the first such reading has in its place."""
    shown = [copy.look for copy in in_play.values()]
    everywhere = set(in_play.values()).intersection(*readings)
    others = {pokemon: in_play[pokemon] for pokemon in unsure if pokemon in in_play}
    # Each Pokémon that some reading may lack, with how many look as it does.
    suspects = [
        (pokemon, look, copies)
        for (pokemon, copy), look in zip(in_play.items(), shown, strict=True)
        if (copies := shown.count(look)) > 1 or copy not in everywhere
    ]
    for reading in readings:
        if not suspects:
            break
        looks = [copy.look for copy in reading]
        if lacked := [pokemon for pokemon, look, copies in suspects if looks.count(look) < copies]:
            suspects = [suspect for suspect in suspects if suspect[0] not in lacked]
            extra = [copy for copy, look in zip(reading, looks, strict=True) if looks.count(look) > shown.count(look)]
            for pokemon in lacked:
                others[pokemon] = max(extra, key=partial(_likeness, in_play[pokemon]), default=in_play[pokemon])
    return tuple(
        [Doubt(key, copy.name, copy.damage, copy.under, copy.attached) for key, copy in sorted(others.items())]
    )


def _likeness(copy: Copy, other: Copy) -> tuple[bool, ...]:
    same = other.family == copy.family, other.active == copy.active, other.name == copy.name
    return *same, other.attached == copy.attached, other.damage == copy.damage
