"""Actions on Pokémon and their cards: benching, evolving, attaching, switching and leaving play."""

from collections.abc import Callable, Sequence
from typing import Literal

from replay.engine import piles, team
from replay.engine.actions import is_barred, takes_energy, tool_room
from replay.engine.cards import Card
from replay.engine.choices import Choice, ask
from replay.engine.damage import is_spared
from replay.engine.energy import provided
from replay.engine.modifiers import bench_room, modifiers
from replay.engine.state import Pokemon
from replay.engine.use import Use
from replay.scripts.language.control import Action
from replay.scripts.language.filters import ENERGY, Filter, Named, described
from replay.scripts.language.piles import TARGET_WORDS, Target, note_taken, zone_and_place
from replay.scripts.language.selectors import ALL, MY_BENCH, SELF, Amount, Pile, Pokemons, amount_text, bounds


def _one_by_one(
    use: Use,
    least: int,
    most: int,
    options_now: Callable[[], Sequence[Choice]],
    carry_out: Callable[[Choice], int],
) -> None:
    """Have the player take one option at a time, each of which says how much it counts, and leave the sum in `DONE`."""
    done, picked = 0, list[Card]()
    while done < most and (options := options_now()):
        chosen = ask(use.state, use.seat, "effect", options if done < least else [*options, None], use, picked)
        if chosen is None or not (counts := carry_out(chosen)):
            break
        done += counts
        picked += [chosen.card] if chosen.card else []
    use.done = done


def _distinct(cards: Sequence[Card]) -> list[Card]:
    """In an order that gives away nothing of a deck's."""
    return sorted(set(cards), key=lambda card: card.label)


def _entrants(use: Use, pile: Pile) -> list[Card]:
    """The cards of a pile that may come into play. Some do so only by a text that names them."""
    named = pile.only.name if isinstance(pile.only, Named) else ""
    cards = (card for card in pile.cards(use) if "starts_only" not in card.exempt)
    return [card for card in cards if "by_effect_only" not in card.exempt or card.name == named]


class Bench(Action, frozen=True):
    """Put cards onto their owner's Bench. They are then `IT`. Say `BASIC` in the filter where the text does."""

    cards: Pile
    amount: Amount = 1

    def possible(self, use: Use) -> bool:
        return bench_room(use.state, self.cards.where(use)[0].seat) > 0 and self.cards.may_hold_any(use)

    def run(self, use: Use) -> None:
        state, (side, zone), benched = use.state, self.cards.where(use), list[Pokemon]()

        def options() -> list[Choice]:
            cards = _distinct(_entrants(use, self.cards)) if bench_room(state, side.seat) else []
            return [Choice("bench", card, source=zone, seat=side.seat) for card in cards]

        def carry_out(chosen: Choice) -> int:
            assert chosen.card
            note_taken(use, self.cards, (chosen.card,))
            benched.append(team.put_into_play(state, side.seat, chosen.card, zone, use.cause))
            return 1

        _one_by_one(use, *bounds(self.amount, use, hidden=self.cards.may_fail), options, carry_out)
        note_taken(use, self.cards, ())
        use.it = benched

    def text(self) -> str:
        return f"put {self.cards.some_text(self.amount)} onto the owner's Bench"


class Evolve(Action, frozen=True):
    """Evolve one Pokémon with a card from a pile. It is then `IT`.

    skip_stage: A Stage 2 goes straight onto its Basic Pokémon.
    waits: The Pokémon must be ready by the rules: not in your first turn, nor in the turn that it was played.
    """

    cards: Pile
    onto: Pokemons
    skip_stage: bool = False
    waits: bool = False

    def _ready(self, use: Use) -> list[Pokemon]:
        state = use.state
        early = self.waits and state.turn <= 2 and not state.rules.first_turn_evolution
        return [] if early else [each for each in self.onto.all(use) if not self.waits or each.entered != state.turn]

    def _options(self, use: Use) -> list[Choice]:
        zone, ready = self.cards.where(use)[1], self._ready(use)
        cards = self.cards.cards(use) if ready else ()
        return [
            Choice("evolve", card, pokemon, source=zone)
            for card in (dict.fromkeys(cards) if zone == "hand" else _distinct(cards))
            for pokemon in ready
            if pokemon.card.name == (card.first_stage if self.skip_stage else card.evolves_from)
            and "by_effect_only" not in card.exempt
            and not (zone == "hand" and is_barred(use.state, use.seat, card))
        ]

    def possible(self, use: Use) -> bool:
        return bool(self._ready(use) and self.cards.may_hold_any(use) if self.cards.is_hidden else self._options(use))

    def run(self, use: Use) -> None:
        def carry_out(chosen: Choice) -> int:
            assert chosen.card and chosen.pokemon
            note_taken(use, self.cards, (chosen.card,))
            team.evolve(use.state, chosen.pokemon, chosen.card, chosen.source, use.cause)
            use.it = (chosen.pokemon,)
            return 1

        _one_by_one(use, int(not self.cards.is_hidden), 1, lambda: self._options(use), carry_out)
        note_taken(use, self.cards, ())

    def text(self) -> str:
        how = ", skipping Stage 1" * self.skip_stage + ", if the rules on when to evolve allow it" * self.waits
        onto = self.onto.text() if self.onto.is_particular else f"1 of {self.onto.text()}"
        return f"evolve {onto} with {self.cards.some_text(1)}{how}"


class Devolve(Action, frozen=True):
    """Take off the top card."""

    pokemon: Pokemons
    to: Literal["hand", "deck", "discard"] = "hand"

    def possible(self, use: Use) -> bool:
        return any(pokemon.under for pokemon in self.pokemon.all(use))

    def run(self, use: Use) -> None:
        use.done = 0
        for pokemon in self.pokemon.targets(use, lambda each: Choice("devolve", pokemon=each), lambda each: each.under):
            if not is_spared(use, pokemon) and not _stays(use, pokemon, self.to):
                team.devolve(use.state, pokemon, self.to, use.cause)
                use.done += 1

    def text(self) -> str:
        return f"devolve {self.pokemon.each_text()}, putting the top card {TARGET_WORDS[self.to]}"


class Swap(Action, frozen=True):
    """Exchange a Pokémon's top card for one in a pile, where the old card goes. Damage, cards and effects stay."""

    pokemon: Pokemons
    cards: Pile

    def possible(self, use: Use) -> bool:
        return bool(self.pokemon.all(use)) and self.cards.may_hold_any(use)

    def run(self, use: Use) -> None:
        zone = self.cards.where(use)[1]

        def options() -> list[Choice]:
            cards = _distinct(_entrants(use, self.cards))
            return [Choice("swap", card, each, source=zone) for card in cards for each in self.pokemon.all(use)]

        def carry_out(chosen: Choice) -> int:
            assert chosen.card and chosen.pokemon
            team.swap(use.state, chosen.pokemon, chosen.card, zone, use.cause)
            use.it = (chosen.pokemon,)
            return 1

        _one_by_one(use, int(not self.cards.is_hidden), 1, options, carry_out)
        note_taken(use, self.cards, ())

    def text(self) -> str:
        whom = self.pokemon.text() if self.pokemon.is_particular else f"1 of {self.pokemon.text()}"
        return f"exchange {whom} with {self.cards.some_text(1)}, keeping all that is on it"


class Attach(Action, frozen=True):
    """Attach cards from a pile: in any way among `to`, or with `One(…)` all to one. The takers are then `IT`."""

    cards: Pile
    amount: Amount = 1
    to: Pokemons = SELF
    different: Literal["types"] | None = None

    def _takes(self, use: Use, pokemon: Pokemon, card: Card, from_hand: bool) -> bool:
        if card.kind == "tool":
            return tool_room(use.state, pokemon) > 0
        barred = from_hand and is_barred(use.state, pokemon.seat, card)
        return not barred and takes_energy(use.state, pokemon, card, from_hand=from_hand)

    def possible(self, use: Use) -> bool:
        return self.cards.may_hold_any(use) and bool(self.to.all(use))

    def run(self, use: Use) -> None:
        zone, attached, given = self.cards.where(use)[1], list[Card](), list[Pokemon]()

        def options() -> list[Choice]:
            takers = given if given and self.to.choose == 1 else self.to.all(use)
            return [
                Choice("attach", card, pokemon, source=zone)
                for card in _distinct(self.cards.cards(use))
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

        _one_by_one(use, *bounds(self.amount, use, hidden=self.cards.may_fail), options, carry_out)
        note_taken(use, self.cards, ())
        use.it = given

    def text(self) -> str:
        how = ", in any way" * (not self.to.is_particular) + ", all of different types" * bool(self.different)
        return f"attach {self.cards.some_text(self.amount)} to {self.to.text()}{how}"


def _held(use: Use, pokemon: Pokemon, only: Filter) -> list[Card]:
    return [card for card in pokemon.attached if only.fits(use, card, pokemon)]


def _stays(use: Use, pokemon: Pokemon, target: Target) -> bool:
    return target == "hand" and bool(modifiers(use.state, "stays_out_of_hand", pokemon))


def _is_kept(use: Use, pokemon: Pokemon, card: Card) -> bool:
    guards = modifiers(use.state, "keeps_attached", pokemon, card=card) if pokemon.seat != use.owner else ()
    return any(use.kind in modifier.names for modifier, _ in guards)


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
        return any(_held(use, each, self.only) and not _stays(use, each, self.to) for each in self.on.all(use))

    def payable(self, use: Use) -> bool:
        sizes = (self._size(use, each, card) for each in self.on.all(use) for card in _held(use, each, self.only))
        return sum(sizes) >= (1 if self.amount == ALL else max(bounds(self.amount, use)[0], 1))

    def run(self, use: Use) -> None:
        taken: list[tuple[Pokemon, Card]] = []

        def take(pokemon: Pokemon, cards: Sequence[Card]) -> bool:
            cards = [card for card in cards if self.to != "discard" or not _is_kept(use, pokemon, card)]
            if not cards or _stays(use, pokemon, self.to) or is_spared(use, pokemon):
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
            _one_by_one(use, *bounds(self.amount, use), options, carry_out)
        use.those, use.done = [card for _, card in taken], len(taken)
        if taken:
            use.those_in = taken[0][0].seat, zone_and_place(self.to)[0]
            use.it = list(dict.fromkeys(each for each, _ in taken)) if self.on.choose else use.it

    def text(self) -> str:
        counting_units = self.units and self.only == ENERGY
        cards = "Energy" if counting_units else described(self.only, "card" if self.amount == 1 else "cards")
        return f"put {amount_text(self.amount)} {cards} from {self.on.text()} {TARGET_WORDS[self.to]}"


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

        _one_by_one(use, *bounds(self.amount, use), lambda: self._options(use, moved), carry_out)
        use.it = list(dict.fromkeys(each.to for each in moved if each.to)) or use.it

    def text(self) -> str:
        cards = described(self.only, "card" if self.amount == 1 else "cards")
        return f"move {amount_text(self.amount)} {cards} from {self.source.text()} to {self.to.text()}"


class Switch(Action, frozen=True):
    """Bring up one of these Benched Pokémon, which you choose. The one that goes to the Bench is then `IT`.

    To have the opponent choose, write `Opponent(Switch())`, which is then an effect on their Active Pokémon.
    """

    to: Pokemons = MY_BENCH

    def _benched(self, use: Use) -> list[Pokemon]:
        return [each for each in self.to.all(use) if each is not use.state.sides[each.seat].active]

    def possible(self, use: Use) -> bool:
        return bool(self._benched(use))

    def run(self, use: Use) -> None:
        benched, use.done = self._benched(use), 0
        if not benched:
            return
        active, pushed_out = use.state.sides[benched[0].seat].active, use.seat != use.owner
        if active and pushed_out and is_spared(use, active):
            return
        chosen = ask(use.state, use.seat, "effect", [Choice("switch", pokemon=each) for each in benched], use).pokemon
        assert chosen
        if pushed_out or not is_spared(use, chosen):
            team.switch(use.state, chosen, use.cause)
            use.done, use.it = 1, (active,) if active else ()

    def text(self) -> str:
        return f"switch {'' if self.to.is_particular else '1 of '}{self.to.text()} into the Active Spot"


class Remove(Action, frozen=True):
    """Take Pokémon out of play, with the cards under them, and with no Knock Out.

    attached_to: Where the attached cards go, if not along with it.
    """

    pokemon: Pokemons
    to: Target = "hand"
    attached_to: Literal["discard"] | None = None

    def possible(self, use: Use) -> bool:
        return any(not _stays(use, each, self.to) for each in self.pokemon.all(use))

    def run(self, use: Use) -> None:
        use.done, (zone, place) = 0, zone_and_place(self.to)
        for pokemon in self.pokemon.targets(use, lambda each: Choice("remove", pokemon=each, target=self.to)):
            if not _stays(use, pokemon, self.to) and not is_spared(use, pokemon):
                team.remove(use.state, pokemon, zone, self.attached_to or zone, use.cause, place)
                use.done += 1

    def text(self) -> str:
        cards = "discarding its attached cards" if self.attached_to else "with its attached cards"
        return f"put {self.pokemon.each_text()} {TARGET_WORDS[self.to]}, {cards}"


class Replace(Action, frozen=True):
    """Discard this Pokémon with all its cards, and put one from a pile in its spot."""

    cards: Pile

    def possible(self, use: Use) -> bool:
        return self.cards.may_hold_any(use)

    def run(self, use: Use) -> None:
        state, old, (side, zone) = use.state, use.pokemon, self.cards.where(use)
        least, most = bounds(1, use, hidden=self.cards.may_fail)
        cards = piles.pick(
            state, use.seat, "effect", _entrants(use, self.cards), least, most,
            lambda card: Choice("bench", card, source=zone, seat=side.seat), use,
        )  # fmt: skip
        note_taken(use, self.cards, cards)
        if cards and old:
            was_active = old is side.active
            team.remove(state, old, "discard", "discard", use.cause)
            team.put_into_play(state, side.seat, cards[0], zone, use.cause, "active" if was_active else "bench")
        use.done = len(cards)

    def text(self) -> str:
        return f"discard this Pokémon with its cards, and put {self.cards.some_text(1)} in its spot"


class RemoveStadium(Action, frozen=True):
    to: Literal["discard", "lost_zone", "hand"] = "discard"

    def possible(self, use: Use) -> bool:
        return use.state.stadium is not None

    def run(self, use: Use) -> None:
        use.done = int(self.possible(use))
        if use.done:
            team.remove_stadium(use.state, self.to, use.cause)

    def text(self) -> str:
        return f"put the Stadium in play {TARGET_WORDS[self.to]}"
