"""Sums events into totals that can be compared, whatever their order and whichever copy of a Pokémon they name."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.boards.board import Board
from replay.boards.piles import ZONE_NAMES
from replay.follow.comparing import listed
from replay.follow.shown import from_piles
from replay.words import plural

What = Literal["damage", "counters", "healing", "condition", "switch", "cards", "detached", "shifted"]


class Item(NamedTuple):
    """One thing that is tallied for a player. `of` is a Pokémon's name, or "" for all, or else where cards go."""

    what: What
    seat: int
    of: str = ""


# For each item, how much of it there is: by a card's or a condition's name, or by "" where it has none.
Tally = dict[Item, Counter[str]]


def tally(events: Sequence[MatchEvent], names: Mapping[int, str]) -> Tally:
    """`names` has each Pokémon's name, by its id."""
    total: Tally = defaultdict(Counter)
    for event in events:
        for item, name, amount in entries(event, names):
            total[item][name] += amount
    return {item: +amounts for item, amounts in total.items() if +amounts}


def entries(event: MatchEvent, names: Mapping[int, str]) -> Iterator[tuple[Item, str, int]]:
    """What one event adds. Knock Outs, Prize cards and what Special Conditions do are left to other rules."""
    name = names.get(getattr(event, "pokemon", 0), "")
    match event:
        case e.DamageDealt():
            yield Item("damage", event.seat, name), "", event.amount
        case e.CountersPlaced() if not event.condition:
            yield from ((Item("counters", event.seat, whom), "", event.count) for whom in ("", name))
        case e.CountersMoved():
            whom = ("", names.get(event.to_pokemon, ""))
            yield from ((Item("counters", event.to_seat, each), "", event.count) for each in whom)
        case e.Healed():
            yield Item("healing", event.seat, name), "", event.amount
        case e.ConditionApplied():
            yield Item("condition", event.seat), event.condition.title(), 1
        case e.Switched():
            yield Item("switch", event.seat), "", 1
        case e.CardsDetached():
            yield from ((Item("detached", event.seat), card.name, 1) for card in event.cards)
        case e.AttachmentMoved():
            yield Item("shifted", event.seat), event.card.name, 1
    for seat, source, target, size, faces in from_piles(event) if event.cause else ():
        if source and source != target and not isinstance(event, e.PrizesTaken):
            item = Item(
                "cards", seat, f"{ZONE_NAMES[source]} {f'to the {ZONE_NAMES[target]}' if target else 'into play'}"
            )
            yield from ((item, face.name, 1) for face in faces)
            yield item, "", size - len(faces)


def in_words(item: Item, shown: Counter[str], allowed: Counter[str], board: Board) -> tuple[str, str]:
    """What the log shows, and what the card allows in its place."""
    player, count, most = board.player(item.seat), shown.total(), allowed.total()
    whom = f"{player}'s {item.of or 'Pokémon'}"
    if item.what in ("damage", "healing"):
        return f"{count} damage {'done to' if item.what == 'damage' else 'healed from'} {whom}", str(most or "none")
    if item.what == "counters":
        return f"{plural(count, 'damage counter')} put on {whom}", str(most or "none")
    if item.what == "condition":
        return f"{whom} left {' and '.join(shown)}", " and ".join(allowed) or "no Special Condition"
    if item.what == "switch":
        return f"{player}'s Active Pokémon switched{f' {count} times' * (count > 1)}", str(most or "no switch")
    way = {"detached": f"taken off {whom}", "shifted": f"moved between {whom}"}.get(item.what)
    way = way or f"going from {player}'s {item.of}"
    # Where the card would have moved as many as it can, the number is at fault. Otherwise it is the kind of card.
    if "" in shown or "" in allowed or count > most > 1:
        return f"{plural(count, 'card')} {way}", str(most or "none")
    return (
        f"{listed(shown)} {way}",
        f"only {listed(allowed & shown)}" if allowed & shown and count >= most else _instead(allowed, count),
    )


def _instead(allowed: Counter[str], count: int) -> str:
    return str(allowed.total()) if allowed.total() > count else "no such card"
