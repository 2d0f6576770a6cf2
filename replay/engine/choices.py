"""What the engine asks, of a player or of chance."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, TypeVar

from msgspec import Struct

from eventstore import events as e
from eventstore.values import CoinFace, Condition, Ending, Zone
from replay.engine.cards import Card, Move
from replay.engine.modifiers import on_player
from replay.engine.state import Pokemon, State

if TYPE_CHECKING:
    from replay.engine.use import Use

CHANCE = 2  # The seat that coins and shuffled cards are asked of.

Question = Literal[
    "toss", "turn_order", "prizes", "mulligan_bonus", "active", "bench", "action", "effect", "promotion", "chance"
]  # fmt: skip
Verb = Literal[
    # A turn's actions. The first three also serve effects, which give a `source`.
    "bench", "evolve", "attach", "play", "use_stadium", "ability", "retreat", "attack", "pass",
    # To cards
    "move", "detach", "shift", "swap",
    # To a Pokémon. `pick` leaves it to `action` to say what for.
    "damage", "counters", "move_counters", "heal", "switch", "promote", "remove", "knock_out", "devolve", "pick",
    # Whether, which and how many
    "yes", "reflip", "copy", "name", "number",
    # Set-up and chance
    "call", "first", "start", "coin", "card",
]  # fmt: skip


class Choice(Struct, frozen=True, eq=False, gc=False, repr_omit_defaults=True):
    """One option. Its verb says which of the other fields it has.

    to: The Pokémon that gets something from `pokemon`, or takes its place.
    amount: Damage, damage counters or a number. For chance, how many of the equally likely outcomes this is.
    given: Where something is shared out one piece at a time, the pieces that this Pokémon has been given so far.
    seat: Whose cards are moved, or who goes first.
    action: The piece of script that will be carried out.
    """

    verb: Verb
    card: Card | None = None
    pokemon: Pokemon | None = None
    to: Pokemon | None = None
    move: Move | None = None
    amount: int = 0
    given: int = 0
    paid: tuple[Card, ...] = ()
    source: Zone = "hand"
    target: str = ""
    seat: int = 0
    word: str = ""
    action: object = None


Option = TypeVar("Option", bound=Choice | None)


class Ask(Struct, frozen=True, eq=False):
    """A question with its options. None is to do nothing, or no more.

    use: The text that asks, if one does.
    picked: Several cards are picked one at a time. These are picked so far.
    """

    state: State
    seat: int
    question: Question
    options: Sequence[Choice | None]
    use: "Use | None" = None
    picked: Sequence[Card] = ()


class Stopped(Exception):
    """Raised by a chooser to end the match where no rule does, as for a concession."""

    def __init__(self, winner: int | None, reason: Ending) -> None:
        self.winner, self.reason = winner, reason


class Chooser:
    """Answers for both players, and for chance. A subclass need only have `choose`, which chance is then asked through.

    in_order: Offer several picks in one fixed order, so that a search does not meet the same set twice.
    """

    in_order = False
    shuffle_method: Literal["unknown", "uniform", "ten_piles"] = "unknown"

    def choose(self, ask: Ask) -> Choice | None:
        """One of `ask.options`."""
        raise NotImplementedError

    def coin(self, state: State, seat: int) -> CoinFace | None:
        """None if it lands out of sight."""
        return "heads" if ask(state, CHANCE, "chance", _COIN) is _COIN[0] else "tails"

    def toss(self, state: State) -> tuple[int, CoinFace]:
        """Who calls the opening flip, and how it lands."""
        return 0, self.coin(state, 0) or "heads"

    def card(self, state: State, seat: int, zone: Zone, cards: Sequence[Card]) -> Card:
        """Which of these face-down cards is taken."""
        options = [Choice("card", card, amount=n, source=zone, seat=seat) for card, n in Counter(cards).items()]
        card = ask(state, CHANCE, "chance", options).card
        assert card
        return card

    def shuffle(self, state: State, seat: int, cards: Sequence[Card]) -> list[Card] | None:
        """The cards in a new order, or None to leave that open until each card is reached."""
        return None


_COIN = (Choice("coin", amount=1, word="heads"), Choice("coin", amount=1, word="tails"))


def ask(
    state: State,
    seat: int,
    question: Question,
    options: Sequence[Option],
    use: "Use | None" = None,
    picked: Sequence[Card] = (),
) -> Option:
    """A player's choice. They are not asked where there is none."""
    if len(options) == 1:
        return options[0]
    return state.chooser.choose(Ask(state, seat, question, options, use, picked))  # type: ignore[return-value]


def flip(state: State, seat: int, cause: str = "", condition: Condition | None = None) -> bool:
    """Flip a coin, and say whether it is heads."""
    while True:
        face = "tails" if on_player(state, "coins_are_tails", seat) else state.chooser.coin(state, seat)
        if state.record:
            state.record(e.CoinFlipped(seat, face, condition, cause=cause))
        if face:
            return face == "heads"
