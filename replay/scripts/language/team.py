"""Actions on Pokémon: benching, evolving, switching and leaving play."""

from collections.abc import Callable, Sequence
from typing import Literal

from replay.engine import piles, team
from replay.engine.actions import is_barred
from replay.engine.cards import Card
from replay.engine.choices import Choice, ask
from replay.engine.damage import is_spared
from replay.engine.modifiers import bench_room, modifiers
from replay.engine.state import Pokemon
from replay.engine.use import Use
from replay.scripts.language.control import Action
from replay.scripts.language.english import OWNERS
from replay.scripts.language.filters import Named
from replay.scripts.language.piles import Target, note_taken, sending, zone_and_place
from replay.scripts.language.selectors import MY_BENCH, Amount, Pile, Pokemons, bounds


def one_by_one(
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


def distinct(cards: Sequence[Card]) -> list[Card]:
    """In an order that gives away nothing of a deck's."""
    return sorted(set(cards), key=lambda card: card.label)


def _entrants(use: Use, pile: Pile) -> list[Card]:
    """The cards of a pile that may come into play. Some do so only by a text that names them."""
    named = pile.only.name if isinstance(pile.only, Named) else ""
    pokemon = (card for card in pile.cards(use) if "pokemon" in card.tags or card.in_play)
    cards = (card for card in pokemon if "starts_only" not in card.exempt)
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
            cards = distinct(_entrants(use, self.cards)) if bench_room(state, side.seat) else []
            return [Choice("bench", card, source=zone, seat=side.seat) for card in cards]

        def carry_out(chosen: Choice) -> int:
            assert chosen.card
            note_taken(use, self.cards, (chosen.card,))
            benched.append(team.put_into_play(state, side.seat, chosen.card, zone, use.cause))
            return 1

        one_by_one(use, *bounds(self.amount, use, hidden=self.cards.may_fail), options, carry_out)
        note_taken(use, self.cards, ())
        use.it = benched

    def text(self) -> str:
        return self.cards.taking("put", self.amount, f"onto {self.cards.owner_text()} Bench")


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
            for card in (dict.fromkeys(cards) if zone == "hand" else distinct(cards))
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

        one_by_one(use, int(not self.cards.is_hidden), 1, lambda: self._options(use), carry_out)
        note_taken(use, self.cards, ())

    def text(self) -> str:
        waiting = " (not in your first turn, nor in the turn that it came into play)" * self.waits
        onto = f"onto {self.onto.one_text()} to evolve it"
        return self.cards.taking("put", 1, onto + ", skipping Stage 1" * self.skip_stage + waiting)


class Devolve(Action, frozen=True):
    """Take off the top card."""

    pokemon: Pokemons
    to: Literal["hand", "deck", "discard"] = "hand"

    def possible(self, use: Use) -> bool:
        return any(pokemon.under for pokemon in self.pokemon.all(use))

    def run(self, use: Use) -> None:
        use.done = 0
        for pokemon in self.pokemon.targets(use, lambda each: Choice("devolve", pokemon=each), lambda each: each.under):
            if not is_spared(use, pokemon) and not must_stay(use, pokemon, self.to):
                team.devolve(use.state, pokemon, self.to, use.cause)
                use.done += 1

    def text(self) -> str:
        return f"devolve {self.pokemon.each_text()}, and {sending('its top card', self.to, self.pokemon.owner_text())}"


class Swap(Action, frozen=True):
    """Exchange a Pokémon's top card for one in a pile, where the old card goes. Damage, cards and effects stay."""

    pokemon: Pokemons
    cards: Pile

    def possible(self, use: Use) -> bool:
        return bool(self.pokemon.all(use)) and self.cards.may_hold_any(use)

    def run(self, use: Use) -> None:
        zone = self.cards.where(use)[1]

        def options() -> list[Choice]:
            cards = distinct(_entrants(use, self.cards))
            return [Choice("swap", card, each, source=zone) for card in cards for each in self.pokemon.all(use)]

        def carry_out(chosen: Choice) -> int:
            assert chosen.card and chosen.pokemon
            team.swap(use.state, chosen.pokemon, chosen.card, zone, use.cause)
            use.it = (chosen.pokemon,)
            return 1

        one_by_one(use, int(not self.cards.is_hidden), 1, options, carry_out)
        note_taken(use, self.cards, ())

    def text(self) -> str:
        return self.cards.taking("exchange", 1, f"for {self.pokemon.one_text()}, keeping all that is on it")


def must_stay(use: Use, pokemon: Pokemon, target: Target) -> bool:
    return target == "hand" and bool(modifiers(use.state, "stays_out_of_hand", pokemon))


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
        return f"switch {self.to.one_text()} into the Active Spot"


class Remove(Action, frozen=True):
    """Take Pokémon out of play, with the cards under them, and with no Knock Out.

    attached_to: Where the attached cards go, if not along with it.
    """

    pokemon: Pokemons
    to: Target = "hand"
    attached_to: Literal["discard"] | None = None

    def possible(self, use: Use) -> bool:
        return any(not must_stay(use, each, self.to) for each in self.pokemon.all(use))

    def run(self, use: Use) -> None:
        use.done, (zone, place) = 0, zone_and_place(self.to)
        for pokemon in self.pokemon.targets(use, lambda each: Choice("remove", pokemon=each, target=self.to)):
            if not must_stay(use, pokemon, self.to) and not is_spared(use, pokemon):
                team.remove(use.state, pokemon, zone, self.attached_to or zone, use.cause, place)
                use.done += 1

    def text(self) -> str:
        whom, owner = self.pokemon.each_text(), self.pokemon.owner_text()
        if self.attached_to:
            return f"{sending(whom, self.to, owner)}, and discard its attached cards"
        return sending(f"{whom}, with all attached cards,", self.to, owner)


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
        return self.cards.taking("put", 1, "in the place of this Pokémon, which is discarded with its cards")


class RemoveStadium(Action, frozen=True):
    to: Literal["discard", "lost_zone", "hand"] = "discard"

    def possible(self, use: Use) -> bool:
        return use.state.stadium is not None

    def run(self, use: Use) -> None:
        use.done = int(self.possible(use))
        if use.done:
            team.remove_stadium(use.state, self.to, use.cause)

    def text(self) -> str:
        return sending("the Stadium in play", self.to, OWNERS)
