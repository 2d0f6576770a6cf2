"""A beam search over one player's readings. It is bounded by counts, so every machine gets the same match."""

from collections.abc import Sequence
from itertools import pairwise
from operator import attrgetter

from msgspec import Struct

from replay.live.rebuild.acts import CHANGING, Act
from replay.live.rebuild.hindsight.narrowing import Narrowing
from replay.live.rebuild.hindsight.options import KINDS, NO_CHANGE, Option, Options
from replay.live.rebuild.hindsight.readings import Changes, Reading, changed

# When all the searches of one log have done this much, each keeps a single reading and marks the rest uncertain.
WORK_MAX = 3_000_000  # The hardest real log takes 300,000.
# So does a side with more Pokémon than this. The largest Bench that a card gives is 8.
POKEMON_MAX = 16
# Dropping readings leaves their Pokémon uncertain for good, so a search that keeps dropping them gains little by its
# width. After so many acts that did, it keeps a tenth as many.
_OVERFLOWS_MAX = 4
_WIDTH_DIVISOR = 10

_price = attrgetter("faults", "dislike")


class Beam(Struct, frozen=True):
    """`width` bounds the readings with the fewest faults, and `spares` those kept with up to `slack` more.

    strict: The search gives up once every reading has a fault.
    """

    width: int
    spares: int = 0
    slack: int = 0
    strict: bool = False


_SINGLE = Beam(1)


class Node(Struct, eq=False, gc=False):
    """A reading after the act at `index`.

    parents: Every reading that leads to it with as few faults, the best first.
    """

    index: int
    reading: Reading
    faults: int = 0
    dislike: int = 0
    changes: Changes = ()
    parents: "list[Node]" = []


class Search:
    """One search, which runs as it is made.

    indexes: Those of the acts that concern the player.
    ends: The readings after the last of them, the best first. An act that changes no reading adds no nodes.
    blurred: For each act that left no room for all its readings, the families that they differed in.
    """

    def __init__(self, acts: Sequence[Act], seat: int, options: Options, beam: Beam) -> None:
        self.acts, self.options, self._beam = acts, options, beam
        self.indexes = _concerning(acts, seat)
        self.blurred: dict[int, set[str]] = {}
        self._narrowing: Narrowing | None = None
        self.ends = [Node(-1, ())]
        followed = _followed(acts, self.indexes)
        for index in self.indexes:
            found = options.of(acts[index], [node.reading for node in self.ends], index in followed)
            if found.count([NO_CHANGE]) < len(found):
                nodes = self._advanced(index, found)
                self.ends = self._pruned(index, nodes) if len(nodes) > 1 else nodes
                if beam.strict and self.ends[0].faults:
                    break

    @property
    def faults(self) -> int:
        return self.ends[0].faults

    def _advanced(self, index: int, found: list[list[Option]]) -> list[Node]:
        nodes: dict[Reading, Node] = {}
        strict = self._beam.strict
        for parent, options in zip(self.ends, found, strict=True):
            for changes, faults, dislike in options:
                if faults and strict and nodes:
                    continue
                reading = changed(parent.reading, changes) if changes else parent.reading
                faults, dislike = faults + parent.faults, dislike + parent.dislike
                node = nodes.get(reading)
                if node is None or faults < node.faults:
                    nodes[reading] = Node(index, reading, faults, dislike, changes, [parent])
                elif faults == node.faults and dislike < node.dislike:
                    node.dislike, node.changes = dislike, changes
                    node.parents.insert(0, parent)
                elif faults == node.faults:
                    node.parents.append(parent)
        return list(nodes.values())

    def _pruned(self, index: int, nodes: list[Node]) -> list[Node]:
        nodes.sort(key=_price)
        affordable = self.options.work < WORK_MAX and len(nodes[0].reading) <= POKEMON_MAX
        beam, fewest = self._beam if affordable else _SINGLE, nodes[0].faults
        best = [node for node in nodes if node.faults == fewest]
        spares = [node for node in nodes[len(best) : len(best) + beam.spares] if node.faults <= fewest + beam.slack]
        width = beam.width if len(self.blurred) < _OVERFLOWS_MAX else max(beam.width // _WIDTH_DIVISOR, 1)
        if len(best) > width:
            readings = [set(node.reading) for node in best]
            self.blurred[index] = {copy.family for copy in set.union(*readings) - set.intersection(*readings)}
            self._narrowing = self._narrowing or Narrowing(self.acts, self.indexes)
            best = [best[place] for place in self._narrowing.keep(index, [node.reading for node in best], width)]
        return best + spares


def _followed(acts: Sequence[Act], indexes: Sequence[int]) -> set[int]:
    """The acts whose Pokémon the next change is about as well."""
    changes = [index for index in indexes if acts[index].kind in CHANGING]
    return {index for index, following in pairwise(changes) if acts[following].follows}


def _concerning(acts: Sequence[Act], seat: int) -> list[int]:
    """The acts that bear on how a player's Pokémon stand, less the checks that could find nothing new."""
    indexes = []
    checked: dict[str, str] = {}  # the checks since the last change, each with the Stadium that it was made under
    for index, act in enumerate(acts):
        if act.kind == "turn" or (act.kind == "survive" and act.seat == seat):
            if checked.get(act.kind) != act.stadium:
                checked[act.kind] = act.stadium
                indexes.append(index)
        elif act.kind == "ability" and not act.needs:
            continue
        elif act.kind in KINDS and (act.seat == seat or act.kind == "restart"):
            indexes.append(index)
            if act.kind != "attack":
                checked.clear()
        elif act.guessed and act.kind in ("counters", "lift"):  # they may have been this player's
            checked.clear()
    return indexes
