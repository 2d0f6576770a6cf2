"""How a sensible player sizes up the Pokémon and the cards in front of them. Worth is counted in points of damage.

It looks only at what its player may know: the table, the discard piles, their own hand and list, and piles' sizes.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter

from replay.engine.attacks import attack_use, attacks_of, is_allowed, is_forbidden, is_stuck
from replay.engine.cards import Card, Move
from replay.engine.energy import EVERY_TYPE, energy_of, lacking, short_of
from replay.engine.modifiers import bench_room, retreat_cost
from replay.engine.state import Pokemon, State
from replay.engine.use import Use
from replay.play.bots.strategy.deck_roles import NO_ROLE, Role, bench_copiers, roles
from replay.play.bots.strategy.play_order import refills_hand

PRIZE_WORTH = 110
WINNING = 2000
_label = attrgetter("label")


class BoardValues:
    """One decision's view of the table. `weigh` says what an attack is worth as the table stands."""

    def __init__(self, state: State, seat: int, weigh: Callable[["BoardValues", Use, Move], float]) -> None:
        self.state, self.seat, self.side, self.other = state, seat, state.sides[seat], state.sides[1 - seat]
        self._roles, self._weigh = roles(self.side.decklist), weigh
        self._best_attacks: dict[Pokemon, float] = {}
        self._unseen: list[Card] | None = None

    def role(self, card: Card) -> Role:
        return self._roles.get(card, NO_ROLE)

    def unseen(self) -> list[Card]:
        """The cards of our list that are in the deck or among the Prize cards, in an order that tells nothing."""
        if self._unseen is None:
            self._unseen = sorted(self.side.deck + self.side.prizes, key=_label)
        return self._unseen

    def can_spare(self, cards: int) -> bool:
        """Whether the deck would still last the game without so many cards."""
        return len(self.side.deck) - cards >= 3 + 1.5 * len(self.side.prizes)

    # Pokémon

    def damage_worth(self, pokemon: Pokemon, damage: float) -> float:
        """What it is worth to do this much to a Pokémon. On our own, that is less than nothing."""
        left, ours = pokemon.hp - pokemon.damage, pokemon.seat == self.seat
        if left <= 0:
            return 0
        if damage < left:
            worth = damage * (0.6 + 0.4 * damage / left)
        else:
            taker, loser = (self.other, self.side) if ours else (self.side, self.other)
            last = pokemon.card.prizes >= len(taker.prizes) or not loser.bench
            worth = WINNING if last else 0.6 * left + 15 * len(pokemon.attached) + PRIZE_WORTH * pokemon.card.prizes
        return -worth if ours else worth

    def attack_worth(self, pokemon: Pokemon, attack: Move) -> float:
        return self._weigh(self, attack_use(self.state, pokemon, attack), attack)

    def best_attack(self, pokemon: Pokemon) -> float:
        """The worth of the best attack that one of our Pokémon has the Energy for."""
        worth = self._best_attacks.get(pokemon)
        if worth is None:
            self._best_attacks[pokemon] = 0  # An attack that attaches Energy asks for the best attacks in turn.
            worth = self._best_attacks[pokemon] = self._best_attack(pokemon, energy_of(self.state, pokemon))
        return worth

    def _best_attack(self, pokemon: Pokemon, units: tuple[str, ...]) -> float:
        state, best = self.state, 0.0
        for attack in attacks_of(state, pokemon):
            if short_of(state, pokemon, attack, units) or is_forbidden(state, pokemon, attack):
                continue
            if is_allowed(use := attack_use(state, pokemon, attack), attack):
                best = max(best, self._weigh(self, use, attack))
        return best

    def best_attack_with(self, pokemon: Pokemon, card: Card) -> float:
        return self._best_attack(pokemon, energy_of(self.state, pokemon) + units_of(card))

    def best_attack_now(self) -> float:
        active = self.side.active
        if not active or is_stuck(active, when_frozen=True):
            return 0
        return self.best_attack(active) * (0.5 if "confused" in active.conditions else 1)

    def gain_by_switching(self, benched: Pokemon) -> float:
        return self.best_attack(benched) - self.best_attack_now()

    def gain_by_paying_retreat(self, units: int) -> float:
        """What it is worth to bring the Active Pokémon so much nearer to retreating for a better attacker."""
        active, state = self.side.active, self.state
        if not (active and self.side.bench):
            return 0
        missing = retreat_cost(state, active) - len(energy_of(state, active))
        return max(*map(self.gain_by_switching, self.side.bench), 0) * min(units / missing, 1) if missing > 0 else 0

    def worth_as_target(self, benched: Pokemon) -> float:
        """What our Active Pokémon could do if this opposing one were in the Active Spot."""
        other, active = self.other, self.side.active
        if not (active and other.active) or is_stuck(active, when_frozen=True):
            return 0
        place = other.bench.index(benched)
        other.bench[place], other.active = other.active, benched
        try:
            return self._best_attack(active, energy_of(self.state, active))
        finally:
            other.bench[place], other.active = benched, other.bench[place]

    def worth_as_active(self, pokemon: Pokemon) -> float:
        """How good one of our Pokémon would be in the Active Spot."""
        in_hand = (card for card in dict.fromkeys(self.side.hand) if "energy" in card.tags)
        soon = max((self.best_attack_with(pokemon, card) for card in in_hand), default=0) if pokemon.attached else 0
        at_risk = 12 * pokemon.card.prizes + 6 * pokemon.card.retreat + 10 * bool(pokemon.card.abilities)
        return max(self.best_attack(pokemon), 0.8 * soon) + (pokemon.hp - pokemon.damage) / 20 - at_risk

    def energy_need(self, pokemon: Pokemon, units: tuple[str, ...]) -> float:
        """How much one of our Pokémon would gain by this Energy."""
        held, best, active = energy_of(self.state, pokemon), 0.0, pokemon is self.side.active
        for cost, worth in self.role(pokemon.card).costs:
            if (before := lacking(held, cost)) and (after := lacking(held + units, cost)) < before:
                best = max(best, worth * (before - after) / (2 + after) * (1.2 if active else 1))
        if active:
            best = max(best, self.gain_by_paying_retreat(len(units)))
        if not best:
            return 12 if active and len(held) < pokemon.card.retreat else 1 / (1 + len(held))
        return best * (1 - 0.5 * pokemon.damage / pokemon.hp)

    # Cards

    def worth_on_bench(self, card: Card) -> float:
        """How much we would like a Basic Pokémon on the Bench, from below 0 to about 10."""
        role, team = self.role(card), self.side.team()
        copies = sum((pokemon.under[0] if pokemon.under else pokemon.card).name == card.name for pokemon in team)
        worth = (2 + role.power / 45 + 2 * role.helps) / (1 + copies * (0.4 if role.power > 150 else 1))
        worth += 5 * self._would_lend(card) - 3 * (copies >= 3)
        return worth + 6 * (len(team) < 2) - 0.25 * len(team) * (card.prizes > 1) - 3.5 * (len(team) >= 5)

    def _would_lend(self, card: Card) -> bool:
        """Whether it has a better attack than any on the Bench, for a Pokémon of ours that copies them from there."""
        for borrower, among in bench_copiers(self.side.decklist):
            use = Use(self.state, self.seat, self.seat, borrower, None, "", "attack")
            if not among.only or among.only.fits(use, card, None):
                return _best_damage([card]) > _best_damage(among.cards(use))
        return False

    def worth_in_hand(self, card: Card, picked: Sequence[Card] = ()) -> float:
        """How much we would like a card in our hand, from 0 to about 10."""
        side, state = self.side, self.state
        held = side.hand.count(card) + picked.count(card)
        if card.kind == "basic":
            worth = self.worth_on_bench(card) if bench_room(state, self.seat) else 1
        elif "pokemon" in card.tags:
            ready = sum(pokemon.card.name in (card.evolves_from, card.first_stage) for pokemon in side.team())
            direct = any(pokemon.card.name == card.evolves_from for pokemon in side.team())
            worth = 2.5 if held >= ready else 8 + self.role(card).power / 200 if direct else 5
        elif "energy" in card.tags:
            others = sum("energy" in each.tags and each is not card for each in (*side.hand, *picked))
            need = max((self.energy_need(pokemon, units_of(card)) for pokemon in side.team()), default=0)
            worth = (3 + min(need / 12, 6)) / (1 + others / 2)
        elif refills_hand(card):
            worth = 4 if any(refills_hand(each) and each is not card for each in side.hand) else 7
        else:
            worth = 4
        return max(worth, 1) / (1 + held / 2)

    def cost_to_discard(self, card: Card) -> float:
        """What it costs to part with a card that is in the hand."""
        hand = self.side.hand
        if card not in hand:
            return self.worth_in_hand(card)
        place = hand.index(card)
        del hand[place]
        try:
            return self.worth_in_hand(card)
        finally:
            hand.insert(place, card)


def _best_damage(cards: Sequence[Card]) -> int:
    return max((attack.damage for card in cards for attack in card.attacks), default=0)


def units_of(card: Card) -> tuple[str, ...]:
    """A Special Energy whose script decides is taken at its word."""
    return card.units or ((EVERY_TYPE,) if "energy" in card.tags else ())
