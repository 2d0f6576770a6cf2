"""Who gets the credit for a Knock Out, and which copy of a Pokémon is taken to have used an Ability."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from replay.boards.board import Pokemon
from replay.live.rebuild.acts import Act


class Harm(NamedTuple):
    """How a Pokémon was last harmed, by which Pokémon or card, and with which move."""

    how: Literal["attack", "counters", "condition", "effect"]
    by: str
    cause: str


class Credit:
    """`attacker` is the Pokémon that made the last move, if that was an attack."""

    def __init__(self) -> None:
        self._users: dict[str, str] = {}  # the Pokémon that last used each Ability
        self.start_turn()

    def start_turn(self) -> None:
        self._harms: dict[int, Harm] = {}
        self._used: set[tuple[int, str]] = set()
        self.note_move("", "")

    def note_move(self, by: str, move: str, attacker: Pokemon | None = None) -> None:
        self._by, self._move, self.attacker = by, move, attacker

    def choose_user(self, act: Act, copies: list[Pokemon], named_next: Collection[int]) -> int | None:
        """The log never says which copy used an Ability. Take a fresh one, and one that the effect goes on to name."""
        self._users[act.other] = act.name
        if not copies:
            return None
        user = min(copies, key=lambda each: ((each.id, act.other) in self._used, each.id not in named_next)).id
        self._used.add((user, act.other))
        return user

    def note_harm(self, pokemon: int, act: Act) -> None:
        if act.condition:
            self._harms[pokemon] = Harm("condition", "", act.condition)
        elif act.kind == "counters":
            by = self._by if act.cause == self._move else self._users.get(act.cause, act.cause)
            self._harms[pokemon] = Harm("counters", by, act.cause)
        else:
            self._harms[pokemon] = Harm("attack" if act.kind == "damage" else "effect", self._by, act.cause)

    def forget_harm(self, pokemon: int) -> None:
        self._harms.pop(pokemon, None)

    def for_knockout(self, pokemon: int) -> Harm:
        return self._harms.pop(pokemon, None) or Harm("effect", self._by, self._move)
