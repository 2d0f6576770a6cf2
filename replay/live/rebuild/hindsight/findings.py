"""What a search found: its best path with an id for each Pokémon, and the doubts that the other paths leave."""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from eventstore.values import Doubt
from replay.live.rebuild.hindsight.prices import WRONG_CARD
from replay.live.rebuild.hindsight.readings import Copy
from replay.live.rebuild.hindsight.search import Node, Search
from replay.live.rebuild.hindsight.settlings import is_as_settled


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
    """Look-alikes get their ids by chance, so two may exchange them, for a settled Pokémon to be the one meant."""
    exchanges: list[_Exchange] = []
    while True:
        tracer = _Tracer(search, exchanges)
        found = tracer.run()
        if not tracer.wanted or tracer.wanted in exchanges:
            return found
        exchanges.append(tracer.wanted)


class _Exchange(NamedTuple):
    """Two Pokémon that are alike before the act at `at`, and take each other's course from there on."""

    at: int
    one: int
    other: int


class _Tracer:
    """Follows the best path from the start. `wanted` is the first exchange that a settling still needs."""

    def __init__(self, search: Search, exchanges: list[_Exchange]) -> None:
        self._search, self._exchanges = search, exchanges
        self.wanted: _Exchange | None = None
        self._has_settlings = any(search.acts[index].kind == "settled" for index in search.indexes)
        self._history: dict[int, dict[int, Copy]] = {}  # the Pokémon before each act, kept only for settlings
        self._settled_at: dict[int, int] = {}
        self._paths: dict[Node, dict[int, Copy]] = {}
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
            if self._has_settlings:
                self._exchange(index)
            if index in steps:
                best, survivors = steps[index]
                self._follow(best)
            families, guessed = search.blurred.get(index, ()), guesses.get(index, ())
            if families or guessed:
                unsure.update(key for key, copy in in_play.items() if copy.family in families or copy.name in guessed)
            if is_settling := search.acts[index].kind == "settled":
                unsure -= self._settle(index)
            if index in steps or guessed or is_settling:
                doubts = _doubts(in_play, survivors, unsure, self._ids_on_path) if len(survivors) > 1 or unsure else ()
            self._found.doubts[index] = doubts
        return self._found

    def _exchange(self, index: int) -> None:
        """Of two look-alikes, an act means the one that comes first, so they exchange their places in that order."""
        for _, one, other in (each for each in self._exchanges if each.at == index):
            if self._in_play.get(one) == self._in_play.get(other):
                order = [{one: other, other: one}.get(key, key) for key in self._in_play]
                self._in_play.update([(key, self._in_play.pop(key)) for key in order])
        self._history[index] = self._in_play.copy()

    def _settle(self, index: int) -> set[int]:
        """The Pokémon that a settling fits. They are certain for as long as they have looked so."""
        act = self._search.acts[index]
        fitting = {key for key, copy in self._in_play.items() if is_as_settled(copy, act)}
        for pokemon in fitting:
            for earlier, after in reversed(list(pairwise(self._history))):
                if not (copy := self._history[after].get(pokemon)) or not is_as_settled(copy, act):
                    break
                vague = Doubt(pokemon, copy.name, copy.damage, copy.under, copy.attached)
                self._found.doubts[earlier] = tuple(each for each in self._found.doubts[earlier] if each != vague)
        if act.pokemon and act.pokemon not in fitting and not self.wanted:
            self.wanted = next(filter(None, (self._last_alike(act.pokemon, each) for each in sorted(fitting))), None)
        self._settled_at[act.pokemon] = index
        return fitting

    def _last_alike(self, one: int, other: int) -> _Exchange | None:
        """Where two Pokémon could last exchange their courses, without undoing an earlier settling of either."""
        since = max(self._settled_at.get(one, -1), self._settled_at.get(other, -1))
        alike = (at for at, copies in self._history.items() if one in copies and copies[one] == copies.get(other))
        at = max(alike, default=-1)
        return _Exchange(at, one, other) if at > since else None

    def _follow(self, node: Node) -> None:
        index, found, before = node.index, self._found, node.parents[0]
        act = self._search.acts[index]
        picks = found.picks[index] = []
        for old, _ in node.changes:
            picks.append(_id_of(self._in_play, old, picks) if old else self._new_ids[index])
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

    def _ids_on_path(self, node: Node) -> dict[int, Copy]:
        """The Pokémon of any reading by their ids, which its own best path gives them."""
        path = []
        while node.parents and node not in self._paths:
            path.append(node)
            node = node.parents[0]
        copies = self._paths.get(node, {})
        for step in reversed(path):
            before, copies = copies, copies.copy()
            picks: list[int] = []
            for old, new in step.changes:
                picks.append(_id_of(before, old, picks) if old else self._new_ids[step.index])
                if new:
                    copies[picks[-1]] = new
                else:
                    del copies[picks[-1]]
            self._paths[step] = copies
        return copies

    def _narrow(self, pokemon: int, name: str, hps: int) -> None:
        if hps:
            self._found.hps[pokemon, name] = self._found.hps.get((pokemon, name), hps) & hps or hps


def _id_of(in_play: dict[int, Copy], wanted: Copy, taken: list[int]) -> int:
    for pokemon, copy in in_play.items():
        if copy == wanted and pokemon not in taken:
            return pokemon
    raise AssertionError("a path changes only its own Pokémon")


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


def _doubts(
    in_play: dict[int, Copy], nodes: list[Node], unsure: set[int], ids_of: Callable[[Node], dict[int, Copy]]
) -> tuple[Doubt, ...]:
    """For each Pokémon that some reading lacks, what the first such reading has in its place."""
    shown = [copy.look for copy in in_play.values()]
    everywhere = set(in_play.values()).intersection(*[node.reading for node in nodes])
    others = {pokemon: in_play[pokemon] for pokemon in unsure if pokemon in in_play}
    # Each Pokémon that some reading may lack, with how many look as it does.
    suspects = [
        (pokemon, look, copies)
        for (pokemon, copy), look in zip(in_play.items(), shown, strict=True)
        if (copies := shown.count(look)) > 1 or copy not in everywhere
    ]
    for node in nodes:
        if not suspects:
            break
        reading = node.reading
        looks = [copy.look for copy in reading]
        if lacked := [pokemon for pokemon, look, copies in suspects if looks.count(look) < copies]:
            suspects = [suspect for suspect in suspects if suspect[0] not in lacked]
            extra = [copy for copy, look in zip(reading, looks, strict=True) if looks.count(look) > shown.count(look)]
            for pokemon in lacked:
                likest = partial(_likeness, in_play[pokemon])
                itself = ids_of(node).get(pokemon) if len(extra) > 1 else None
                if not (itself and itself in extra and itself.active == in_play[pokemon].active):
                    itself = max(extra, key=likest, default=in_play[pokemon])
                others[pokemon] = itself
    return tuple(
        [Doubt(key, copy.name, copy.damage, copy.under, copy.attached) for key, copy in sorted(others.items())]
    )


def _likeness(copy: Copy, other: Copy) -> tuple[bool, ...]:
    same = other.family == copy.family, other.active == copy.active, other.name == copy.name
    return *same, other.attached == copy.attached, other.damage == copy.damage
