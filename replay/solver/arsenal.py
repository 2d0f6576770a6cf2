"""Lists every text that the player to move might still use in this turn, assuming that no play rules out another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import inf

from replay.engine.actions import is_barred
from replay.engine.cards import Card, Move
from replay.engine.modifiers import at_work
from replay.engine.state import Pokemon, State
from replay.engine.triggers import VSTAR
from replay.engine.use import Use
from replay.scripts.language import Modify, Value
from replay.solver.powers import NO_HARM, NO_POWER, Means, Power, Source
from replay.solver.ranges import is_settled, may_fit, reach, span
from replay.solver.reading import passive_power, powers_of

_ROUNDS = 3
_HASTE = ("evolves_at_once", "evolves_first_turn", "evolves_as")
# A passive, whether it speaks to the opponent, and the Pokémon or the card out of play that has it.
Held = tuple[Modify, bool, Pokemon | Card | None]


class Arsenal:
    """heads: Luck counts. Otherwise coins land tails, and each card drawn is an unknown one while there is any.
    outs: Cards that an unknown one of the deck may turn out to be.
    uses_deck: Without it, the deck's cards are left out, so that this is only a guess.
    only_passives: Nothing more is played or used.

    reached: The cards that may be in the hand in this turn, with how many times. cards: Those that may be played.
    """

    def __init__(
        self,
        state: State,
        *,
        heads: bool,
        outs: Sequence[Card] = (),
        uses_deck: bool = True,
        only_passives: bool = False,
    ) -> None:
        self.state, self.side, self.heads = state, state.sides[state.seat], heads
        self.team = self.side.team()
        self.harm, self.more_prizes, self.draws = NO_HARM, 0.0, 0.0
        self.means: set[Means] = set()
        self.sources: list[tuple[Source, Pokemon | Card | None]] = []
        self.passives: dict[str, list[Held]] = {}
        self.reached: dict[Card, float] = {}
        self.cards: dict[Card, float] = {}
        self.deck = [card for card in (*self.side.deck, *outs) if card.kind] if uses_deck else []
        self._unknown = len(self.side.deck) + len(outs) - len(self.deck)
        self._add_table()
        if not only_passives:
            self._add_abilities()
            self._add_cards()

    def _add(self, power: Power, holder: Pokemon | Card | None = None, times: float = 1) -> None:
        if power is NO_POWER or not times:
            return
        power = power if times == 1 else power.repeated(times)
        if power.harm != NO_HARM:
            self.harm = self.harm.plus(power.harm)
        self.more_prizes += power.more_prizes
        self.draws += power.draws
        self.means |= power.means
        self.sources += [(source, holder) for source in power.sources]
        for passive, opposing in power.passives:
            self.passives.setdefault(passive.topic, []).append((passive, opposing, holder))

    def _add_table(self) -> None:
        state, heads = self.state, self.heads
        for pokemon in state.in_play():
            for card in (pokemon.card, *pokemon.attached):
                if card.passives:
                    self._add(powers_of(card, heads, pokemon.seat != state.seat).standing, pokemon)
        if state.stadium:
            self._add(powers_of(state.stadium, heads, state.stadium_owner != state.seat).standing)
        for effect in state.effects:
            if effect.waits_for is None:
                self._add(passive_power(effect.passive, heads, effect.seat != state.seat))

    def _add_abilities(self) -> None:
        state = self.state
        for pokemon in self.team:
            for card in (pokemon.card, *pokemon.attached):
                for ability, power in powers_of(card, self.heads).abilities.items() if card.powers else ():
                    self._add(power, pokemon, self._uses(ability, 1, pokemon.id))
        for card in dict.fromkeys(self.side.discard):
            for ability, power in powers_of(card, self.heads).abilities.items() if card.pile_powers else ():
                self._add(power, card, self._uses(ability, self.side.discard.count(card)))
        if state.stadium and not state.stadium_used:
            self._add(powers_of(state.stadium, self.heads).played)

    def _uses(self, ability: Move, copies: float, pokemon: int | None = None) -> float:
        limit, used = ability.script.limit if ability.script else "none", self.state.used
        if limit == "turn":
            return copies * ((pokemon, ability.name) not in used)
        if limit == "name":
            return (-self.side.seat, ability.name) not in used
        return inf if limit == "none" else (VSTAR if limit == "vstar" else ability.name) not in self.side.spent

    def _add_cards(self) -> None:
        """Each card that is added may lead to others, so go on until none is."""
        counted, rounds = None, 0
        while counted != (counted := (len(self.sources), len(self.means), len(self.passives), self.draws, self.harm)):
            self.reached, rounds = self._within_reach(), rounds + 1
            for card, copies in self.reached.items():
                if copies > self.cards.get(card, 0) and self._is_playable(card):
                    # A card that keeps leading back to more of itself has no limit.
                    endless = card in self.cards and rounds > _ROUNDS
                    self._add_card(card, inf if endless else copies - self.cards.get(card, 0))

    def _add_card(self, card: Card, copies: float) -> None:
        is_new, powers = card not in self.cards, powers_of(card.in_play or card, self.heads)
        self.cards[card] = self.cards.get(card, 0) + copies
        if card.kind == "supporter" and self.state.rules.supporters_per_turn == 1:
            copies = is_new
        self._add(powers.standing, card, copies)
        self._add(powers.played, card, copies)
        for ability, power in powers.abilities.items():
            self._add(power, card, self._uses(ability, copies))

    def _within_reach(self) -> dict[Card, float]:
        side, found = self.side, Counter[Card]([card for card in self.side.hand if card.kind])
        found.update([card for card in side.prizes if card.kind] if self.hurts else self._taken("prizes", side.prizes))
        found.update(self.deck if self.draws_known else self._taken("deck", self.deck))
        found.update(self._taken("discard", side.discard))
        found.update(self._taken("lost_zone", side.lost_zone))
        found.update(self._taken("attached", [card for pokemon in self.team for card in pokemon.attached]))
        copies: dict[Card, float] = dict(found)
        in_play = [card for pokemon in self.team for card in (pokemon.card, *pokemon.under, *pokemon.attached)]
        if "replays" in self.means:
            return dict.fromkeys([*copies, *in_play], inf)
        taking_back = [source for source, _ in self.sources if source.zone == "discard" and not source.to]
        for card in dict.fromkeys([*copies, *in_play]) if taking_back else ():
            if self._may_be_discarded_after_use(card):
                again = sum(source.most for source in taking_back if may_fit(source.only, card))
                copies[card] = copies.get(card, 0) + again
        return copies

    def _may_be_discarded_after_use(self, card: Card) -> bool:
        if "pokemon" not in card.tags or "hurts_own" in self.means or "bench_size" in self.passives:
            return True
        if any(each.card is card and self.may_lose_hp(each, card) for each in self.team):
            return True
        return any("hurts_itself" in power.means for power in powers_of(card, self.heads).abilities.values())

    @property
    def draws_known(self) -> bool:
        """Whether a known card of the deck may be drawn."""
        side = self.side
        return self.draws > (0 if self.heads or side.top_known or side.bottom_known else self._unknown)

    def _taken(self, zone: str, cards: Sequence[Card]) -> list[Card]:
        filters = [source.only for source, _ in self.sources if source.zone == zone]
        return [card for card in cards if card.kind and any(may_fit(only, card) for only in filters)] if filters else []

    def _is_playable(self, card: Card) -> bool:
        state = self.state
        if card.kind == "supporter" and state.supporters_played == state.rules.supporters_per_turn:
            return False
        if card.kind in ("item", "supporter"):
            locks = at_work(state).get("no_play", ())
            if locks and all(use.kind == "attack" for _, use in locks) and is_barred(state, state.seat, card):
                return False
            return self._may_hold(getattr(card.script, "when", None), card)
        if card.evolves_from and not card.pile_powers and "by_effect_only" not in card.exempt:
            return (
                self.evolves_freely
                or "benches_any" in self.means
                or any(self.evolves(each, card) for each in self.team)
            )
        return True

    @property
    def hurts(self) -> bool:
        """Whether a Pokémon of either side may be hurt or Knocked Out before the attack."""
        return any(self.harm) or "hp" in self.passives or not self.means.isdisjoint(("hurts_itself", "hurts_own"))

    def may_lose_hp(self, pokemon: Pokemon, card: Card) -> bool:
        """Whether a change of HP may Knock Out one of the player's own Pokémon, once it is this card."""
        return "hp" in self.passives and pokemon.damage >= card.hp - self.lowering("hp", pokemon, card)

    def _may_hold(self, condition: Value | None, card: Card) -> bool:
        if condition is None or not is_settled(condition, prizes_change=self.hurts):
            return True
        return bool(condition.value(Use(self.state, self.side.seat, self.side.seat, card, None, card.name, "rule")))

    @property
    def evolves_freely(self) -> bool:
        return not self.means.isdisjoint(("hastens", "replays")) or any(topic in self.passives for topic in _HASTE)

    def evolves(self, pokemon: Pokemon, card: Card) -> bool:
        """Whether a Pokémon may become this card in this turn."""
        name = pokemon.card.name
        if self.evolves_freely:
            return name in (card.evolves_from, card.first_stage) or not self.passives.keys().isdisjoint(["evolves_as"])
        fits = name == card.evolves_from or (name == card.first_stage and "skips" in self.means)
        return fits and pokemon.entered != self.state.turn

    def energy_supplies(self) -> Iterator[tuple[Pokemon | None, list[Card], float]]:
        """Each way to attach Energy: the one Pokémon that gets it or else None, the cards, and how many of them."""
        state, side, limit = self.state, self.side, self.state.rules.energy_per_turn
        held = [card for card, n in self.cards.items() if "energy" in card.tags for _ in range(int(min(n, 20)))]
        yield None, held, inf if isinstance(limit, str) else limit - state.energy_played
        attached = [card for pokemon in self.team for card in pokemon.attached]
        # Whatever can be drawn or looked at is among the cards that may be held.
        piles = {
            "hand": [],
            "looked": [],
            "attached": attached,
            "discard": [*side.discard, *attached],
            "deck": self.deck,
        }
        for source, holder in self.sources:
            if source.to:
                pile = piles.get(source.zone, [*self.deck, *side.discard, *side.lost_zone, *attached])
                cards = [card for card in (*held, *pile) if "energy" in card.tags and may_fit(source.only, card)]
                yield holder if source.to.who == "self" and isinstance(holder, Pokemon) else None, cards, source.most

    def bearing_on(self, topic: str, pokemon: Pokemon | None, card: Card, *, own: bool = True) -> list[Modify]:
        """The modifiers that may bear on a Pokémon once it is this card. None is one that is not in play yet."""
        found = []
        for passive, opposing, holder in self.passives.get(topic, ()):
            if passive.on.who == "self" and isinstance(holder, Pokemon):
                may_move = "strips" in self.means and all(passive is not each[0] for each in holder.card.passives)
                if holder is not pokemon and not may_move:
                    continue
            elif (
                passive.on.who == "self"
                and isinstance(holder, Card)
                and "pokemon" in holder.tags
                and holder is not card
            ):
                continue
            whom = reach(passive.on, opposing=opposing)
            if (whom.own if own else whom.opposing) and may_fit(passive.on.only, card):
                if not (opposing or self._may_hold(passive.when, card)):
                    continue
                found.append(passive)
        return found

    def raising(
        self, topic: str, pokemon: Pokemon | None, card: Card, other: Card | None = None, *, own: bool = True
    ) -> float:
        """The most that modifiers may add. `other` is the other party, which they may ask about."""
        found = self.bearing_on(topic, pokemon, card, own=own) if topic in self.passives else ()
        return sum([max(span(each.amount)[1], 0) for each in found if not other or may_fit(each.against, other)])

    def lowering(self, topic: str, pokemon: Pokemon | None, card: Card, *, own: bool = True) -> float:
        return sum([max(-span(each.amount)[0], 0) for each in self.bearing_on(topic, pokemon, card, own=own)])

    def all_raising(self, topic: str) -> float:
        return sum([max(span(each.amount)[1], 0) for each, _, _ in self.passives.get(topic, ())])
