"""Which Pokémon may come to use which attack in this turn, and with how much Energy."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from replay.engine.cards import Card, Move
from replay.engine.choices import Choice
from replay.engine.energy import lacking
from replay.engine.state import Pokemon, Side
from replay.scripts.language import Provides, Selector
from replay.solver.arsenal import Arsenal
from replay.solver.ranges import may_fit

_UNITS_MAX = 6  # No attack costs more.


class Attack(NamedTuple):
    """pokemon: None for one that is not in play yet. card: What it is by then."""

    pokemon: Pokemon | None
    card: Card
    move: Move


class Attacker(NamedTuple):
    """A Pokémon to build a turn around: its id, or None if it is not in play yet, and the card that it attacks as."""

    id: int | None
    card: Card

    @classmethod
    def of(cls, attack: Attack) -> "Attacker":
        return cls(attack.pokemon.id if attack.pokemon else None, attack.card)

    def may_be(self, pokemon: Pokemon | None) -> bool:
        if self.id is None:
            return pokemon is None or pokemon.card is self.card
        return pokemon is not None and pokemon.id == self.id

    def is_served_by(self, choice: Choice | None, side: Side) -> bool:
        """False where Energy or the Active Spot goes to another. The Active Pokémon may need Energy to retreat."""
        taker = choice and (choice.to or choice.pokemon)
        if not (choice and taker) or taker.seat != side.seat or self.may_be(taker):
            return True
        return choice.verb not in ("switch", "promote") and (
            taker is side.active or choice.verb not in ("attach", "shift")
        )


def possible_attacks(arsenal: Arsenal) -> Iterator[Attack]:
    entrants = [card.in_play or card for card in arsenal.cards if "pokemon" in card.tags or card.in_play]
    of_tools = [attack for card in arsenal.cards if card.kind == "tool" for attack in card.attacks]
    forms = {each: [each.card, *(card for card in entrants if arsenal.evolves(each, card))] for each in arsenal.team}
    if "replays" in arsenal.means:
        forms = {each: [*cards, *each.under] for each, cards in forms.items()}
    any_stage = arsenal.evolves_freely or "benches_any" in arsenal.means
    new = [card for card in entrants if any_stage or not card.evolves_from]
    energy = _Energy(arsenal)
    may_switch = _may_switch(arsenal, forms, energy)
    for pokemon, cards in (*forms.items(), (None, new)):
        held = [attack for card in pokemon.attached for attack in card.attacks] if pokemon else []
        for card in cards:
            if pokemon is arsenal.side.active or may_switch or "from_bench" in card.exempt:
                lending = arsenal.bearing_on("lent_attacks", pokemon, card)
                lent = [attack for each in lending if each.of for attack in attacks_among(arsenal, each.of)]
                units, waived = energy.units(pokemon), _waived(arsenal, pokemon, card)
                for attack in (*card.attacks, *held, *of_tools, *lent):
                    if lacking(units, attack.cost) <= waived and _is_time_for(arsenal, attack):
                        yield Attack(pokemon, card, attack)


def _is_time_for(arsenal: Arsenal, attack: Move) -> bool:
    if arsenal.state.turn > 1 or arsenal.state.rules.first_turn_attack or "attack_first_turn" in arsenal.passives:
        return True
    return attack.script is not None and "first_turn" in attack.script.exempt


def attacks_among(arsenal: Arsenal, whose: Selector) -> list[Move]:
    """The attacks of the cards that a selector may come to mean."""
    sides, who, only = arsenal.state.sides, getattr(whose, "who", ""), getattr(whose, "only", None)
    team = [] if who.startswith("their") else arsenal.team
    team = team if who in ("mine", "my_bench") else [*team, *sides[1 - arsenal.side.seat].team()]
    cards = [*(card for each in team for card in (each.card, *each.under)), *arsenal.reached]
    if not who:
        cards += [*arsenal.deck, *(card for side in sides for card in (*side.hand, *side.discard, *side.deck))]
    return [attack for card in dict.fromkeys(cards) if may_fit(only, card) for attack in card.attacks]


def _may_switch(arsenal: Arsenal, forms: dict[Pokemon, list[Card]], energy: "_Energy") -> bool:
    state, active = arsenal.state, arsenal.side.active
    if not active or not arsenal.means.isdisjoint(("switch", "hurts_itself", "hurts_own")):
        return True
    if any(arsenal.may_lose_hp(active, card) for card in forms[active]):
        return True
    return state.retreats != state.rules.retreats_per_turn and any(
        card.retreat - arsenal.lowering("retreat", active, card) <= len(energy.units(active))
        or arsenal.bearing_on("free_retreat", active, card)
        for card in forms[active]
    )


def _waived(arsenal: Arsenal, pokemon: Pokemon | None, card: Card) -> float:
    """How many symbols of a cost may go unpaid."""
    if arsenal.bearing_on("cost_is", pokemon, card):
        return inf
    return arsenal.lowering("cost", pokemon, card) + arsenal.raising("any_cost", pokemon, card)


@cache
def units_of(card: Card) -> tuple[str, ...]:
    """The most that a card provides."""
    if card.units or card.kind != "special_energy":
        return card.units
    ways = [each for each in getattr(card.script, "others", ()) if isinstance(each, Provides)]
    return (" ".join(each.type for each in ways),) * max((each.units for each in ways), default=1)


def _best_of(cards: Sequence[Card], count: float) -> tuple[str, ...]:
    """The most that so many of these cards provide."""
    provided = [units for card in cards if (units := units_of(card))]
    if not provided:
        return ()
    unit = " ".join(sorted({units[0] for units in provided}))
    return (unit,) * int(min(min(count, len(provided)) * max(map(len, provided)), _UNITS_MAX))


class _Energy:
    """The most Energy that each Pokémon may come to have."""

    def __init__(self, arsenal: Arsenal) -> None:
        self._moves_on = "strips" in arsenal.means
        self._supplies = [
            (taker, _best_of(cards, count)) for taker, cards, count in arsenal.energy_supplies() if cards and count
        ]

    def units(self, pokemon: Pokemon | None) -> tuple[str, ...]:
        units = tuple([unit for each in pokemon.attached for unit in units_of(each)]) if pokemon else ()
        for taker, more in self._supplies:
            units += more if taker is None or taker is pokemon or self._moves_on else ()
        return units
