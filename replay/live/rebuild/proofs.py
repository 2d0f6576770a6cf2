"""The faces that later lines prove a hidden pile held."""

from collections import Counter
from collections.abc import Sequence

from eventstore.values import Zone
from replay.board import names
from replay.live.rebuild.acts import Act


def proofs(acts: Sequence[Act], zone: Zone) -> dict[int, Counter[str]]:
    """For each act that moves unnamed cards in or out of a zone, the cards that its owner must hold there afterwards.

    Going backwards, a card that leaves was there before, until it is seen to arrive or may be an unnamed arrival.
    """
    proved: dict[int, Counter[str]] = {}
    needed: list[Counter[str]] = [Counter(), Counter()]
    for index in reversed(range(len(acts))):
        act = acts[index]
        if act.kind == "restart":
            needed = [Counter(), Counter()]
        if zone not in (act.source, act.target):
            continue
        need, cards, unnamed = needed[act.seat], names(act.cards), act.count - len(act.cards)
        if act.kind in ("leave", "knockout", "devolve"):
            cards, unnamed = [act.name, *cards], 0 if act.exact else need.total()
        elif unnamed:
            proved[index] = +need
        if act.target == zone:
            need.subtract(cards)
            need = Counter({name: copies - unnamed for name, copies in need.items() if copies > unnamed})
        if act.source == zone:
            need = Counter(cards) if act.whole else need + Counter(cards)
        needed[act.seat] = need
    return proved
