"""The most that something which an attack counts, such as Energy or cards in a pile, can come to in this turn."""

from math import inf

from replay.engine.cards import Card
from replay.engine.state import Pokemon
from replay.scripts import language as w
from replay.solver.arsenal import Arsenal
from replay.solver.attackers import units_of
from replay.solver.ranges import may_fit, reach

_TEAM_MAX = 9  # An Active Pokémon, and the largest Bench that a card allows.


def measure(arsenal: Arsenal, attacker: Pokemon | None, value: w.Value) -> float:
    sides, seat = arsenal.state.sides, arsenal.side.seat
    match value:
        case w.Pokemons():
            whom = reach(value, opposing=False)
            own = (
                _TEAM_MAX
                if any("pokemon" in card.tags or card.in_play for card in arsenal.cards)
                else len(arsenal.team)
            )
            counts = (own, len(sides[1 - seat].team()))
            return sum(
                min(count - (not whom.active), whom.most)
                for count, is_in in zip(counts, whom[:2], strict=True)
                if is_in
            )
        case w.Energy() | w.Attached():
            holders, only = (
                (value.on, value.only or w.ENERGY) if isinstance(value, w.Energy) else (value.to, value.only)
            )
            return _attached(arsenal, attacker, holders, only)
        case w.Pile(theirs=False, zone="hand" | "discard" | "lost_zone"):
            return _in_pile(arsenal, value)
        case w.Counters() if not arsenal.hurts:
            return sum(each.damage for each in arsenal.state.in_play()) // 10
        case w.Figure(name="prizes_taken" | "their_prizes_taken"):
            side = sides[seat ^ (value.name == "their_prizes_taken")]
            return side.prizes_taken + len(side.prizes) * arsenal.hurts
    return inf


def _attached(arsenal: Arsenal, attacker: Pokemon | None, whom: w.Pokemons, only: w.Filter | None) -> float:
    """Energy is counted in units, and any other card as one."""

    def size(cards: tuple[Card, ...] | list[Card]) -> int:
        return sum(len(units_of(card)) or 1 for card in cards if may_fit(only, card))

    them, total = reach(whom, opposing=False), 0.0
    if them.opposing:
        held = [size(each.attached) for each in arsenal.state.sides[1 - arsenal.side.seat].team()]
        total += sum(held) if them.most > 1 or "strips" in arsenal.means else max(held)
    if them.own:
        alone = whom.who in ("self", "my_active", "both_active") and "strips" not in arsenal.means
        total += sum(size(each.attached) for each in arsenal.team if not alone or each is attacker)
        total += size([card for card in arsenal.cards if card.kind == "tool"]) * _TEAM_MAX
        for taker, cards, count in arsenal.energy_supplies():
            if not alone or taker is None or taker is attacker:
                total += sum(sorted((size([card]) for card in cards), reverse=True)[: int(min(count, len(cards)))])
    return total


def _in_pile(arsenal: Arsenal, pile: w.Pile) -> float:
    side = arsenal.side
    if pile.only is None:
        fetched = sum(source.most for source, _ in arsenal.sources if source.zone != "hand" and not source.to)
        is_plain = pile.zone == "hand" and "replays" not in arsenal.means
        return len(side.hand) + arsenal.draws + fetched + len(side.prizes) * arsenal.hurts if is_plain else inf
    copies = dict.fromkeys(side.hand, 1.0) | arsenal.reached
    count = sum(max(n, side.hand.count(card)) for card, n in copies.items() if card.kind and may_fit(pile.only, card))
    if pile.zone == "hand":
        return count
    in_play = [card for each in arsenal.team for card in (each.card, *each.under, *each.attached)]
    others = (
        *(side.discard if pile.zone == "discard" else side.lost_zone),
        *in_play,
        *filter(None, (arsenal.state.stadium, arsenal.state.stadium_half)),
    )
    return count + sum(may_fit(pile.only, card) for card in others if card.kind)
