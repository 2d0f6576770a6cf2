"""A `Use` is one attack, Ability or Trainer being carried out or considered: by whom, and with what so far."""

from collections.abc import Sequence

from msgspec import Struct

from eventstore.values import Zone
from replay.engine.cards import Card, Move, TextKind
from replay.engine.state import Pokemon, Side, State


class Use(Struct, eq=False):
    """Who is using what, and what the text has chosen and done so far.

    seat: The player whom the text calls "you". While it has the opponent do something, that is not `owner`.
    pokemon: The Pokémon that has the text, or that holds the card.
    cause: The name that events give for it.
    in_hand: It is only being weighed, so its card is still in the hand.
    bound: The Pokémon that a lasting effect is on.
    by_print: It goes by printed types, since it decides whether an Ability that changes them works.
    it: The Pokémon last chosen, or the one that a passive is asked about.
    those, those_in: The cards last moved, and the seat and pile where they are now.
    looked: The cards of a deck that are being looked at, with whose they are and whether they are its last.
    done: How much the last action did, such as cards discarded or heads flipped.
    more_prizes: What it adds to the Prize cards for the Knock Out that set it off.
    spent: The cards that went to the discard pile to use it, which it cannot take back.
    attack, copied: The attack whose text this is, and those that copied it.
    afterwards: The triggers that the attack has set off, which wait for its end.
    """

    state: State
    seat: int
    owner: int
    card: Card
    pokemon: Pokemon | None
    cause: str
    kind: TextKind
    in_hand: bool = False
    bound: Pokemon | None = None
    by_print: bool = False
    it: Sequence[Pokemon] = ()
    those: Sequence[Card] = ()
    those_in: tuple[int, Zone] = (0, "discard")
    looked: Sequence[Card] = ()
    looked_seat: int = 0
    looked_under: bool = False
    done: int = 0
    heads: int = 0
    more_prizes: int = 0
    spent: tuple[Card, ...] = ()
    attack: Move | None = None
    copied: tuple[Move, ...] = ()
    afterwards: "tuple[tuple[object, Use], ...]" = ()

    @property
    def side(self) -> Side:
        return self.state.sides[self.seat]

    @property
    def by(self) -> str:
        """Who is credited with a Knock Out that this brings about."""
        return self.pokemon.card.name if self.pokemon and self.kind in ("attack", "ability") else self.cause

    def copy(self) -> "Use":
        use: Use = self.__copy__()  # type: ignore[attr-defined]
        return use
