"""Tells the search which goals a state might still reach, and which actions can bring them nearer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from replay.engine.cards import Card
from replay.engine.choices import Choice
from replay.engine.state import Pokemon, State
from replay.scripts.language import Word
from replay.solver import piles
from replay.solver.arsenal import Arsenal
from replay.solver.attackers import Attack, Attacker, possible_attacks
from replay.solver.ceiling import NO_CEILING, Ceiling, ceiling
from replay.solver.powers import Power
from replay.solver.ranges import may_fit
from replay.solver.reading import attack_power, powers_of

# The modifiers that help to attack, or to do more damage.
_HELPFUL = {
    "hp", "types", "retreat", "free_retreat", "bench_size", "cost", "any_cost", "cost_is", "lent_attacks",
    "attack_twice", "attack_first_turn", "deals", "deals_to_any", "ignores_effects", "weakness_is", "weakness_times",
    "base_damage", "poison", "burn", "no_abilities", "no_tools", "more_energy", "evolves_at_once",
}  # fmt: skip
_HARMLESS = {"other", "switch", "hastens", "skips", "benches_any", "hurts_itself", "hurts_own"}


class Prospects:
    """With an `attacker`, only its attacks count. The other options are those of `Arsenal`."""

    def __init__(
        self,
        state: State,
        *,
        heads: bool = False,
        outs: Sequence[Card] = (),
        uses_deck: bool = True,
        attacker: Attacker | None = None,
    ) -> None:
        self._attacker = attacker
        self._state, self._heads, self._outs, self._uses_deck = state, heads, outs, uses_deck
        self._ceilings: dict[Attack | None, Ceiling] = {}

    @cached_property
    def _arsenal(self) -> Arsenal:
        return Arsenal(self._state, heads=self._heads, outs=self._outs, uses_deck=self._uses_deck)

    @cached_property
    def _passives(self) -> Arsenal:
        return Arsenal(self._state, heads=self._heads, only_passives=True)

    @cached_property
    def _attacks(self) -> list[Attack]:
        only, attacks = self._attacker, possible_attacks(self._arsenal)
        if only:
            attacks = (each for each in attacks if each.card is only.card and only.may_be(each.pokemon))
        return [each for each in attacks if _can_harm(each, self._heads)]

    def attackers(self, prizes: int) -> list[Attacker]:
        """Those that may take so many Prize cards or win, with the most promising first."""
        ranked = sorted(self._attacks, key=self._ceiling, reverse=True)
        fit = (each for each in ranked if (most := self._ceiling(each)).prizes >= prizes or most.wins)
        return list(dict.fromkeys(map(Attacker.of, fit)))

    def _ceiling(self, attack: Attack | None) -> Ceiling:
        if attack not in self._ceilings:
            self._ceilings[attack] = ceiling(self._arsenal, attack)
        return self._ceilings[attack]

    def ceiling(self, enough: Ceiling = NO_CEILING) -> Ceiling:
        """It looks no further once it has come to `enough`."""
        most = Ceiling(0, False)
        for attack in (*self._attacks, None):
            found = self._ceiling(attack)
            most = Ceiling(max(most.prizes, found.prizes), most.wins or found.wins)
            if most.prizes >= enough.prizes and most.wins >= enough.wins:
                break
        return most

    @property
    def draws(self) -> bool:
        """Whether a card of the deck can be turned up before the attack."""
        return self._arsenal.draws > 0

    def ceiling_after(self, action: Choice) -> Ceiling | None:
        """For an action that ends the turn, since little can follow it."""
        if action.verb not in ("attack", "pass"):
            return None
        attacker, move = action.pokemon, action.move
        return ceiling(self._passives, Attack(attacker, attacker.card, move) if attacker and move else None)

    def useful(self, actions: Sequence[Choice], prizes: int, *, guessing: bool) -> list[Choice]:
        """The actions that may serve to take so many Prize cards, or to win. `guessing` keeps only the likely ones."""
        attacks: Iterable[Attack] = (
            each for each in self._attacks if (most := self._ceiling(each)).prizes >= prizes or most.wins
        )
        if guessing:
            attacks = list(attacks)
            attackers, cards = {each.pokemon for each in attacks}, {each.card for each in attacks}
            return [action for action in actions if self._is_likely(action, attackers, cards)]
        kept = [action for action in actions if not self._only_cycles(self._power_of(action))]
        hand = self._arsenal.side.hand
        needed = len(kept) < len(actions) and any(piles.matters(asked, hand) for asked in self._asked(attacks))
        return list(actions) if needed else kept

    def _power_of(self, action: Choice) -> Power | None:
        """That of using an Ability, the Stadium, an Item or a Supporter."""
        card = action.card
        if card and (action.verb in ("ability", "use_stadium") or (action.verb == "play" and card.kind != "stadium")):
            powers = powers_of(card, self._arsenal.heads)
            return powers.abilities[action.move] if action.move else powers.played
        return None

    def _only_cycles(self, power: Power | None) -> bool:
        """Whether it does nothing but move cards between piles, and can bring no known card to hand."""
        return power is not None and not (power.passives or "other" in power.means or self._helps(power))

    def _asked(self, attacks: Iterable[Attack]) -> Iterator[piles.Asked]:
        """What each text that may bear on the turn asks about the piles."""
        state, arsenal = self._state, self._arsenal
        for attack in attacks:
            copies = "copies" in attack_power(attack.move, arsenal.heads).means
            yield frozenset([None]) if copies else piles.asked_by_move(attack.move)
        own = [card for each in arsenal.team for card in (each.card, *each.attached)]
        theirs = [card for each in state.sides[1 - state.seat].team() for card in (each.card, *each.attached)]
        at_hand = [*arsenal.cards, *filter(None, [state.stadium])]
        yield from map(piles.asked_by_passives, (*own, *theirs, *at_hand))
        yield piles.asked_by(
            word for each in state.effects if isinstance(each.passive, Word) for word in each.passive.walk()
        )
        for card in (*own, *at_hand, *(card for card in arsenal.side.discard if card.pile_powers)):
            powers = powers_of(card, arsenal.heads)
            yield from (
                piles.asked_by_move(move) for move, power in powers.abilities.items() if not self._only_cycles(power)
            )
            if not self._only_cycles(powers.played):
                yield piles.asked_when_played(card)
            if card.pile_powers or "anything" in arsenal.means:  # It may work once it is discarded.
                yield frozenset([None])

    def _is_likely(self, action: Choice, attackers: set[Pokemon | None], cards: set[Card]) -> bool:
        card, pokemon, active = action.card, action.pokemon, self._arsenal.side.active
        if power := self._power_of(action):
            return self._helps(power)
        if not card:
            return action.verb != "retreat" or action.to in attackers
        powers = powers_of(card.in_play or card, self._arsenal.heads)
        helps = any(map(self._helps, (powers.standing, powers.played, *powers.abilities.values())))
        if action.verb == "attach" and pokemon:
            has_use = any(any(power.harm) for power in powers_of(pokemon.card, False).abilities.values())
            fits = helps or bool(card.attacks) or card.kind != "tool"
            return fits and (pokemon in attackers or pokemon is active or has_use)
        if card.kind == "stadium":
            return helps or bool(self._state.stadium and self._state.stadium.passives)
        return helps or (card in cards and pokemon in attackers)

    def _helps(self, power: Power) -> bool:
        arsenal, side = self._arsenal, self._arsenal.side
        if any(power.harm) or power.more_prizes or power.means - {"other"} or (power.draws and arsenal.draws_known):
            return True
        if any(passive.topic in _HELPFUL for passive, _ in power.passives):
            return True
        for source in power.sources:
            if source.zone in ("hand", "looked", "those"):
                cards = side.hand if source.puts_in_play and source.zone != "looked" else []
            else:
                cards = arsenal.deck if source.zone == "deck" else side.pile(source.zone)  # type: ignore[arg-type]
                cards = [*cards, *side.hand] if source.puts_in_play and len(power.sources) > 1 else cards
            if any(card.kind and may_fit(source.only, card) for card in cards):
                return True
        return False


def _can_harm(attack: Attack, heads: bool) -> bool:
    power = attack_power(attack.move, heads)
    return any(power.harm) or bool(power.passives or power.more_prizes or power.means - _HARMLESS)
