"""Choosing which readings to keep, when more fit the log so far than a search has room for.

The likeliest readings are much alike, so one later line can rule them all out. We therefore drop those that the next
retreat or Knock Out is sure to rule out, and keep a spread of the others beside the likeliest.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from random import Random
from typing import NamedTuple

from replay.boards.board import names
from replay.live.rebuild.acts import Act
from replay.live.rebuild.hindsight.readings import Copy, Reading, active_in

_LIKELIEST_SHARE = 4  # One reading in so many is kept for being likely, and the rest for being different.


class _Knockout(NamedTuple):
    """The cards that the next Knock Out lists, and those that the player's Pokémon gain and lose until then.

    of_the_active: It takes the Pokémon that is Active now.
    """

    cards: Counter[str]
    gained: Counter[str]
    lost: Counter[str]
    of_the_active: bool

    def may_take(self, copy: Copy) -> bool:
        held = Counter(copy.under + copy.attached)
        in_place = copy.active or not self.of_the_active
        return in_place and self.cards - held <= self.gained and held - self.cards <= self.lost


class Narrowing:
    """Chooses for one player. `indexes` are those of the acts that concern them."""

    def __init__(self, acts: Sequence[Act], indexes: Sequence[int]) -> None:
        # After each act: what the Active Pokémon must already hold of its Retreat Cost, and the next Knock Out.
        self._ahead: dict[int, tuple[Counter[str], _Knockout | None]] = {}
        owed: Counter[str] = Counter()
        knockout, following = None, ""
        for index in reversed(indexes):
            self._ahead[index], act = (owed, knockout), acts[index]
            owed, knockout = _owed_before(act, owed), _knockout_before(act, knockout, following)
            following = act.kind if act.kind not in ("survive", "turn", "settled") else following

    def keep(self, index: int, readings: Sequence[Reading], room: int) -> list[int]:
        """The places, in order, of the readings to keep after an act. They are given the likeliest first."""
        places = self._not_doomed(index, readings) or list(range(len(readings)))
        likeliest = -(-room // _LIKELIEST_SHARE)
        draw = Random(index).random  # Python promises the same numbers from this on every machine.
        by_cards: dict[object, list[int]] = {}
        for place in sorted(places[likeliest:], key=lambda _: draw()):
            cards = tuple(sorted([(copy.active, copy.name, copy.attached) for copy in readings[place]]))
            by_cards.setdefault(cards, []).append(place)
        in_turn = (place for place in chain.from_iterable(zip_longest(*by_cards.values())) if place is not None)
        return sorted([*places[:likeliest], *islice(in_turn, room - likeliest)])

    def _not_doomed(self, index: int, readings: Sequence[Reading]) -> list[int]:
        owed, knockout = self._ahead[index]
        places = list(range(len(readings)))
        if owed:
            actives = [active_in(reading) for reading in readings]
            able = {copy for copy in set(actives) if not copy or owed <= Counter(copy.attached)}
            places = [place for place in places if actives[place] in able]
        if knockout:
            victims = set(filter(knockout.may_take, set(chain.from_iterable(readings))))
            places = [place for place in places if not victims.isdisjoint(readings[place])] or places
        return places


def _owed_before(act: Act, owed: Counter[str]) -> Counter[str]:
    if act.kind == "retreat":
        return Counter(names(act.cards))
    if act.kind in ("switch", "promote", "restart"):
        return Counter()
    return owed - Counter(names(act.cards)) if act.kind == "attach" and act.spot != "bench" else owed


def _knockout_before(act: Act, knockout: _Knockout | None, following: str) -> _Knockout | None:
    """`following` is the kind of the player's next act. A promotion shows that it was the Active Pokémon that fell."""
    cards = Counter(names(act.cards))
    if act.kind == "knockout" and act.exact and not act.saved:
        return _Knockout(cards, Counter(), Counter(), of_the_active=following == "promote")
    if not knockout or act.kind in ("enter", "restart", "devolve"):  # These may make a Pokémon that fits.
        return None
    match act.kind:
        case "attach":
            taken = cards if act.source == "attached" else Counter()
            return knockout._replace(gained=knockout.gained + cards, lost=knockout.lost + taken)
        case "evolve":
            return knockout._replace(gained=knockout.gained + Counter([act.name]))
        case "detach":
            return knockout._replace(lost=knockout.lost + cards)
        case "retreat":
            return knockout._replace(lost=knockout.lost + cards, of_the_active=False)
        case "switch" | "promote":
            return knockout._replace(of_the_active=False)
    return knockout
