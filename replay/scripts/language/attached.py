"""Actions on the cards that Pokémon hold: attaching, taking off and moving."""

from collections.abc import Sequence
from typing import Literal

from replay.engine import team
from replay.engine.actions import is_barred, takes_energy, tool_room
from replay.engine.cards import Card
from replay.engine.choices import Choice
from replay.engine.damage import is_spared
from replay.engine.energy import provided
from replay.engine.modifiers import modifiers
from replay.engine.state import Pokemon
from replay.engine.use import Use
from replay.scripts.language.control import Action
from replay.scripts.language.filters import ENERGY, Filter
from replay.scripts.language.piles import Target, note_taken, sending, zone_and_place
from replay.scripts.language.selectors import ALL, SELF, Amount, Pile, Pokemons, bounds, some
from replay.scripts.language.team import distinct, must_stay, one_by_one


class Attach(Action, frozen=True):
    """Attach cards from a pile: in any way among `to`, or with `One(…)` all to one. The takers are then `IT`."""

    cards: Pile
    amount: Amount = 1
    to: Pokemons = SELF
    different: Literal["types"] | None = None

    def _takes(self, use: Use, pokemon: Pokemon, card: Card, from_hand: bool) -> bool:
        if card.kind == "tool":
            return tool_room(use.state, pokemon) > 0
        barred = "energy" not in card.tags or (from_hand and is_barred(use.state, pokemon.seat, card))
        return not barred and takes_energy(use.state, pokemon, card, from_hand=from_hand)

    def possible(self, use: Use) -> bool:
        return self.cards.may_hold_any(use) and bool(self.to.all(use))

    def run(self, use: Use) -> None:
        zone, attached, given = self.cards.where(use)[1], list[Card](), list[Pokemon]()

        def options() -> list[Choice]:
            takers = given if given and self.to.choose == 1 else self.to.all(use)
            return [
                Choice("attach", card, pokemon, source=zone)
                for card in distinct(self.cards.cards(use))
                if not (self.different and any(card.types == other.types for other in attached))
                for pokemon in takers
                if self._takes(use, pokemon, card, zone == "hand")
            ]

        def carry_out(chosen: Choice) -> int:
            assert chosen.card and chosen.pokemon
            if is_spared(use, chosen.pokemon):
                return 0
            note_taken(use, self.cards, (chosen.card,))
            attached.append(chosen.card)
            given.extend(() if chosen.pokemon in given else (chosen.pokemon,))
            team.attach(use.state, chosen.pokemon, chosen.card, zone, use.cause)
            return 1

        one_by_one(use, *bounds(self.amount, use, hidden=self.cards.may_fail), options, carry_out)
        note_taken(use, self.cards, ())
        use.it = given

    def text(self) -> str:
        whom = self.to.one_text() if self.amount == 1 or self.to.is_particular else f"{self.to.text()} in any way"
        return self.cards.taking("attach", self.amount, f"to {whom}") + ", all of different types" * bool(
            self.different
        )


def _held(use: Use, pokemon: Pokemon, only: Filter) -> list[Card]:
    return [card for card in pokemon.attached if only.fits(use, card, pokemon)]


def _is_kept(use: Use, pokemon: Pokemon, card: Card) -> bool:
    guards = modifiers(use.state, "keeps_attached", pokemon, card=card) if pokemon.seat != use.owner else ()
    return any(use.kind in modifier.names for modifier, _ in guards)


def _attached_text(amount: Amount, only: Filter, source: Pokemons, *, units: bool = True) -> str:
    """An exact amount counts Energy, of which one card may provide several. Any other counts cards."""
    is_energy = all(kind.noun == "Energy card" or (kind.before and not kind.noun) for kind in only.kinds())
    counts_energy = (units and isinstance(amount, int)) or amount == ALL
    noun = "card" if not is_energy else "Energy" if counts_energy else "Energy card"
    return some(amount, only, f" from {source.one_text() if amount == 1 else source.text()}", noun)


class Detach(Action, frozen=True):
    """Take attached cards off: from among `on` in any way, or with `One(…)` all from the same. They are then `THOSE`.

    units: Count Energy and not cards, so that one Double Turbo Energy meets "2 Energy". `DONE` is always cards.
    """

    on: Pokemons = SELF
    amount: Amount = 1
    only: Filter = ENERGY
    to: Target = "discard"
    units: bool = True

    def _size(self, use: Use, pokemon: Pokemon, card: Card) -> int:
        return max(len(provided(use.state, pokemon, card)), 1) if self.units and isinstance(self.amount, int) else 1

    def possible(self, use: Use) -> bool:
        return any(_held(use, each, self.only) and not must_stay(use, each, self.to) for each in self.on.all(use))

    def payable(self, use: Use) -> bool:
        sizes = (self._size(use, each, card) for each in self.on.all(use) for card in _held(use, each, self.only))
        return sum(sizes) >= (1 if self.amount == ALL else max(bounds(self.amount, use)[0], 1))

    def run(self, use: Use) -> None:
        taken: list[tuple[Pokemon, Card]] = []

        def take(pokemon: Pokemon, cards: Sequence[Card]) -> bool:
            cards = [card for card in cards if self.to != "discard" or not _is_kept(use, pokemon, card)]
            if not cards or must_stay(use, pokemon, self.to) or is_spared(use, pokemon):
                return False
            if use.kind == "attack" and pokemon is use.pokemon and self.to == "discard":
                for card in cards:
                    use.afterwards += tuple(team.own_triggers(use.state, pokemon, card, "this_discarded"))
            team.detach(use.state, pokemon, cards, zone_and_place(self.to)[0], use.cause, zone_and_place(self.to)[1])
            taken.extend((pokemon, card) for card in cards)
            return True

        def options() -> list[Choice]:
            holders = [taken[0][0]] if taken and self.on.choose == 1 else self.on.all(use)
            cards = ((each, card) for each in holders for card in dict.fromkeys(_held(use, each, self.only)))
            return [Choice("detach", card, each, target=self.to) for each, card in cards]

        def carry_out(chosen: Choice) -> int:
            assert chosen.card and chosen.pokemon
            size = self._size(use, chosen.pokemon, chosen.card)
            return size * take(chosen.pokemon, (chosen.card,))

        if self.amount == ALL:
            for pokemon in self.on.targets(use, lambda each: Choice("pick", pokemon=each, action=self)):
                take(pokemon, _held(use, pokemon, self.only))
        else:
            one_by_one(use, *bounds(self.amount, use), options, carry_out)
        use.those, use.done = [card for _, card in taken], len(taken)
        if taken:
            use.those_in = taken[0][0].seat, zone_and_place(self.to)[0]
            use.it = list(dict.fromkeys(each for each, _ in taken)) if self.on.choose else use.it

    def text(self) -> str:
        return sending(_attached_text(self.amount, self.only, self.on, units=self.units), self.to, self.on.owner_text())


class MoveEnergy(Action, frozen=True):
    """Move attached cards between one player's Pokémon. `One(…)` keeps to one giver, or to one taker, which is `IT`."""

    source: Pokemons
    to: Pokemons
    amount: Amount = 1
    only: Filter = ENERGY

    def _options(self, use: Use, moved: Sequence[Choice] = ()) -> list[Choice]:
        givers = [moved[0].pokemon] if moved and self.source.choose == 1 else self.source.all(use)
        takers = [moved[0].to] if moved and self.to.choose == 1 else self.to.all(use)
        return [
            Choice("shift", card, giver, taker)
            for giver in givers
            if giver
            for card in dict.fromkeys(_held(use, giver, self.only))
            # A card that has just arrived does not move on, or there would be no end to it.
            if giver.attached.count(card) > sum(each.to is giver and each.card is card for each in moved)
            for taker in takers
            if taker and taker is not giver and taker.seat == giver.seat
        ]

    def possible(self, use: Use) -> bool:
        return bool(self._options(use))

    def run(self, use: Use) -> None:
        moved: list[Choice] = []

        def carry_out(chosen: Choice) -> int:
            giver, taker, card = chosen.pokemon, chosen.to, chosen.card
            assert giver and taker and card
            if is_spared(use, giver):
                return 0
            size = max(len(provided(use.state, giver, card)), 1) if isinstance(self.amount, int) else 1
            if is_spared(use, taker):  # It has left its Pokémon, and has nowhere to go.
                team.detach(use.state, giver, (card,), "discard", use.cause)
            else:
                team.shift(use.state, giver, taker, card, use.cause)
            moved.append(chosen)
            return size

        one_by_one(use, *bounds(self.amount, use), lambda: self._options(use, moved), carry_out)
        use.it = list(dict.fromkeys(each.to for each in moved if each.to)) or use.it

    def text(self) -> str:
        whom = self.to.one_text() if self.amount == 1 or self.to.is_particular else f"{self.to.text()} in any way"
        return f"move {_attached_text(self.amount, self.only, self.source)} to {whom}"
