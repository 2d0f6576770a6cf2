"""What a text can count. Each adds up over all the Pokémon that it is given."""

from typing import Literal

from replay.engine.cards import Card
from replay.engine.energy import cost_of, energy_of, provided
from replay.engine.modifiers import bench_room, retreat_cost, types_of
from replay.engine.state import Happening, Pokemon
from replay.engine.use import Use
from replay.rules.errata import EnergyType
from replay.scripts.language.english import whose
from replay.scripts.language.filters import Description, Filter, described
from replay.scripts.language.selectors import Pokemons, Selector
from replay.scripts.language.values import Value


class Energy(Value, frozen=True):
    """Units of Energy: all, or those that can be of a type. `only` narrows the cards that provide them."""

    on: Pokemons
    type: EnergyType | None = None
    only: Filter | None = None

    def value(self, use: Use) -> int:
        return sum(
            not self.type or self.type in unit
            for pokemon in self.on.all(use)
            for card in pokemon.attached
            if not self.only or self.only.fits(use, card, pokemon)
            for unit in provided(use.state, pokemon, card)
        )

    def text(self) -> str:
        return f"the amount of {self.unit()}"

    def unit(self) -> str:
        source = f" from {described(self.only, 'cards')}" if self.only else ""
        return f"{f'{self.type.title()} ' if self.type else ''}Energy{source} attached to {self.on.text()}"

    def amounts_to(self, amount: str) -> str:
        return f"there is {amount} {self.unit()}"

    def denial(self) -> str:
        return self.amounts_to("no")


class Counters(Value, frozen=True):
    on: Pokemons

    def value(self, use: Use) -> int:
        return sum(pokemon.damage for pokemon in self.on.all(use)) // 10

    def text(self) -> str:
        return f"the number of damage counters on {self.on.text()}"

    def unit(self) -> str:
        return f"damage counter on {self.on.text()}"


class HpLeft(Value, frozen=True):
    of: Pokemons

    def value(self, use: Use) -> int:
        return sum(pokemon.hp - pokemon.damage for pokemon in self.of.all(use))

    def text(self) -> str:
        return f"the remaining HP of {self.of.text()}"


class LeastHpLeft(Value, frozen=True):
    among: Pokemons

    def value(self, use: Use) -> int:
        return min((pokemon.hp - pokemon.damage for pokemon in self.among.all(use)), default=0)

    def text(self) -> str:
        return f"the least remaining HP among {self.among.text()}"


class RetreatCost(Value, frozen=True):
    of: Pokemons

    def value(self, use: Use) -> int:
        return sum(retreat_cost(use.state, pokemon) for pokemon in self.of.all(use))

    def text(self) -> str:
        return f"the Retreat Cost of {self.of.text()}"

    def unit(self) -> str:
        return f"Energy in {self.text()}"


class Conditions(Value, frozen=True):
    on: Pokemons

    def value(self, use: Use) -> int:
        return sum(len(pokemon.conditions) for pokemon in self.on.all(use))

    def text(self) -> str:
        return f"the number of Special Conditions on {self.on.text()}"

    def unit(self) -> str:
        return f"Special Condition on {self.on.text()}"


def _types_or_names(use: Use, what: Literal["types", "names"], among: Selector) -> set[str]:
    if what == "names":
        return {card.name for card in among.cards(use)}
    if isinstance(among, Pokemons):
        return {each for pokemon in among.all(use) for each in types_of(use.state, pokemon)}
    return {each for card in among.cards(use) for each in card.types}


class Shares(Filter, frozen=True):
    """A card that has the name, or a type, of one of some other cards or Pokémon."""

    what: Literal["types", "names"]
    among: Selector

    def fits(self, use: Use, card: Card, pokemon: Pokemon | None) -> bool:
        own = card.types if self.what == "types" else (card.name,)
        return not _types_or_names(use, self.what, self.among).isdisjoint(own)

    def words(self) -> Description:
        return Description(after=(f"with the same {self.what[:-1]} as any of {self.among.text()}",))


class BenchRoom(Value, frozen=True):
    theirs: bool = False

    def value(self, use: Use) -> int:
        return bench_room(use.state, use.seat ^ self.theirs)

    def text(self) -> str:
        return f"the number of free places on {whose(self.theirs)} Bench"

    def claim(self) -> str:
        return f"{whose(self.theirs)} Bench is not full"


class Different(Value, frozen=True):
    """How many different types, or names, there are among some cards or Pokémon."""

    what: Literal["types", "names"]
    among: Selector

    def value(self, use: Use) -> int:
        return len(_types_or_names(use, self.what, self.among))

    def text(self) -> str:
        return f"the number of different {self.what} among {self.among.text()}"

    def unit(self) -> str:
        return f"different {self.what[:-1]} among {self.among.text()}"


_FIGURES = {
    "done": "that amount",
    "heads": "the number of heads",
    "prizes_taken": "the number of Prize cards that you have taken",
    "their_prizes_taken": "the number of Prize cards that your opponent has taken",
    "turn": "the turn's number, counting both players' turns",
    "extra_energy": "the amount of Energy on this Pokémon beyond this attack's cost",
    "my_turn": "1 in your turn, else 0",
}
_CLAIMS = {"done": "you do", "heads": "you get any heads", "my_turn": "it is your turn"}
_DENIALS = {"done": "you do not", "heads": "you get no heads", "my_turn": "it is your opponent's turn"}
_UNITS = {
    "done": "one",
    "heads": "heads",
    "prizes_taken": "Prize card that you have taken",
    "their_prizes_taken": "Prize card that your opponent has taken",
}
_TURNS = {
    "at most 2": "it is either player's first turn",
    "exactly 2": "it is the first turn of the player who goes second",
    "more than 2": "it is neither player's first turn",
}


class Figure(Value, frozen=True):
    name: Literal["done", "heads", "prizes_taken", "their_prizes_taken", "turn", "extra_energy", "my_turn"]

    def value(self, use: Use) -> int:
        name, state = self.name, use.state
        if name == "done" or name == "heads":
            return use.done if name == "done" else use.heads
        if name == "turn" or name == "my_turn":
            return state.turn if name == "turn" else int(state.seat == use.seat)
        if name != "extra_energy":
            return state.sides[use.seat ^ (name == "their_prizes_taken")].prizes_taken
        attack = use.copied[0] if use.copied else use.attack
        if not (use.pokemon and attack):
            return 0
        cost, waived = cost_of(state, use.pokemon, attack)
        return len(energy_of(state, use.pokemon)) - max(len(cost) - waived, 0)

    def text(self) -> str:
        return _FIGURES[self.name]

    def claim(self) -> str:
        return _CLAIMS.get(self.name) or super().claim()

    def denial(self) -> str:
        return _DENIALS.get(self.name) or super().denial()

    def unit(self) -> str:
        return _UNITS.get(self.name, "")

    def amounts_to(self, amount: str) -> str:
        if self.name == "heads":
            return f"you get {amount} heads"
        if self.name == "extra_energy":
            return f"this Pokémon has {amount} Energy beyond this attack's cost"
        return _TURNS[amount] if self.name == "turn" and amount in _TURNS else super().amounts_to(amount)


# `DONE` is the number of cards that the last action moved, counters that it put, Pokémon that it reached, and so on.
# In a trigger that answers damage, it starts as that damage.
DONE, HEADS, EXTRA_ENERGY, MY_TURN = Figure("done"), Figure("heads"), Figure("extra_energy"), Figure("my_turn")
PRIZES_TAKEN, THEIR_PRIZES_TAKEN = Figure("prizes_taken"), Figure("their_prizes_taken")
TURN = Figure("turn")  # In your own turn, `TURN <= 2` is your first, and `TURN.equals(2)` your first if you go second.

_HAPPENINGS: dict[Happening, str] = {
    "played": "were played from the hand",
    "evolved": "evolved",
    "attacked": "attacked",
    "became_active": "went from the Bench to the Active Spot",
    "healed": "were healed",
    "damaged": "took damage from an attack",
    "knocked_out": "were Knocked Out",
    "felled": "were Knocked Out by an attack's damage",
    "took_prizes": "Prize cards were taken",
}
_TURNS_AGO = {"this_turn": 0, "their_last_turn": 1, "my_last_turn": 2}


class Happened(Value, frozen=True):
    """How often something happened to your cards in a recent turn. For `damaged` and `took_prizes`, how much.

    what: `played` is about Items, Supporters and Stadiums.
    only: What the card was then.
    to: Only if it is one of these Pokémon now.
    attack: For `attacked`, the attack's name.
    theirs: Ask it of your opponent's cards instead.
    """

    what: Happening
    turn: Literal["this_turn", "their_last_turn", "my_last_turn"] = "this_turn"
    only: Filter | None = None
    to: Pokemons | None = None
    attack: str = ""
    theirs: bool = False

    def value(self, use: Use) -> int:
        turn, seat = use.state.turn - _TURNS_AGO[self.turn], use.seat ^ self.theirs
        found = [each for each in use.state.history if each.what == self.what and each.turn == turn]
        ids = {pokemon.id for pokemon in self.to.all(use)} if self.to and found else ()
        return sum(
            each.amount
            for each in found
            if (each.pokemon in ids if self.to else each.seat == seat)
            and self.attack in ("", each.name)
            and (not self.only or self.only.fits(use, each.card, None))
        )

    def _clause(self) -> str:
        whose = "your opponent's" if self.theirs else "your"
        noun = (
            "" if self.what == "took_prizes" else described(self.only, "cards" if self.what == "played" else "Pokémon")
        )
        subject = self.to.text() if self.to else f"{whose} {noun}".rstrip()
        turn = {"this_turn": "this turn", "their_last_turn": "your opponent's last turn"}.get(
            self.turn, "your last turn"
        )
        what = _HAPPENINGS[self.what].replace("were", "was" if self.to and self.to.is_particular else "were")
        return f"{subject} {what}{f' with {self.attack}' * bool(self.attack)} during {turn}"

    def text(self) -> str:
        return f"how {'much' if self.what == 'damaged' else 'many of'} {self._clause()}"

    def claim(self) -> str:
        return self._clause() if self.to else f"any of {self._clause()}"

    def denial(self) -> str:
        return f"it is not so that {self.claim()}"
