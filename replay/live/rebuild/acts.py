"""An act is one thing that a log says happened. Each stage of the rebuilding settles more of its fields."""

from typing import Literal, NamedTuple

from msgspec import Struct

from eventstore.events import MatchEvent
from eventstore.values import Condition, DamageStage, Face, Spot, Zone

# Beside the piles: a Pokémon itself, a card attached to one, and the Stadium.
Area = Zone | Literal["play", "attached", "stadium"]

ActKind = Literal[
    "event",  # needs no working out: `event` is ready
    "turn",
    "restart",  # Sudden Death
    "out_of_cards",  # the deck is empty
    # Cards go from `source` to `target`.
    "draw", "move", "mulligan", "deal", "prizes", "trainer", "stadium", "enter", "evolve", "swap", "attach", "detach",
    # The Pokémon called `name` leaves with `cards`, or loses its top card. With no name, it is one of `count` cards.
    "leave", "knockout", "devolve",
    # Something else happens to the Pokémon called `name`.
    "retreat", "switch", "promote", "attack", "ability", "damage", "counters", "lift", "heal", "condition", "cure",
    "survive",  # the play is over, so every Pokémon still in play has less damage than HP
    "settled",  # a reviewer has said what one Pokémon looks like here
]  # fmt: skip

# The acts that change how a Pokémon stands.
CHANGING = frozenset(
    ("enter", "evolve", "devolve", "swap", "attach", "detach", "retreat", "switch", "promote",
     "damage", "counters", "lift", "heal", "knockout", "leave")
)  # fmt: skip


class Origin(NamedTuple):
    """Where an effect takes cards from, or whose Pokémon it puts counters on.

    whose: Counted from the effect's user. For `each`, the log shows the exporter's cards and hides the other's.
    spot: Which Pokémon give up an attached card, or take the counters.
    whole: The whole hand moves.
    """

    whose: Literal["own", "opponent", "each"]
    area: Area
    spot: Spot | None = None
    whole: bool = False


class Act(Struct, gc=False):
    """See `ActKind`. `seat` owns the cards or the Pokémon.

    user: Whose effect it is part of, and `scene` tells one use of an effect from the next.
    origins: What `seat` and `source` may be, most likely first. Acts with one `habit` are expected to agree.
    stated: How many of the origins the card's own effect gives. The others rest on the log's evidence alone.
    guessed: Another origin would do as well as the one that was taken.
    each: The effect reaches each Pokémon in turn, round after round.
    follows: It means the Pokémon that the act before it meant. With `together`, so does each of its cards.
    other: The second Pokémon or the move that a line names.
    spot: Where the Pokémon is, and `from_spot` is where the one that gives up a card is.
    loose: The line may well mean a Pokémon of another spot or name.
    with_pile: The effect exchanges a Pokémon for a card in a pile, even where both names are in play.
    once: A mark that the same Pokémon cannot get twice, and `apart` is one that it is unlikely to get twice.
        A mark lasts for the turn, or only for the play if it ends in a digit.
    holds: Cards that the Pokémon must have on it, since they changed its damage or answered the attack on it.
    needs: The type of Energy that a Pokémon must have to use this Ability.
    hit: The Pokémon that a Knock Out names took damage in the same play, so that must be what did it.
    spared: A card in play prevents these counters if the Pokémon is Benched.
    exact: `cards` is all that a leaving Pokémon held. It may also list the `saved` cards, which left it just before.
    """

    kind: ActKind
    line: int
    seat: int = 0
    cause: str = ""
    user: int = 0
    scene: int = 0
    event: MatchEvent | None = None
    inferred: bool = False
    # Cards
    count: int = 0
    cards: tuple[Face, ...] = ()
    source: Area | None = None
    target: Area | None = None
    attached_to: Zone = "discard"
    place: Literal["within", "top", "bottom"] = "within"
    reason: Literal["effect", "search", "turn", "opening_hand", "mulligan_bonus"] = "effect"
    whole: bool = False
    origins: tuple[Origin, ...] = ()
    habit: str = ""
    stated: int = 0
    guessed: bool = False
    each: bool = False
    follows: bool = False
    with_pile: bool = False
    together: bool = False
    # Pokémon
    name: str = ""
    other: str = ""
    spot: Spot | None = None
    from_spot: Spot | None = None
    loose: bool = False
    once: str = ""
    apart: str = ""
    holds: tuple[str, ...] = ()
    needs: str = ""
    hit: bool = False
    spared: bool = False
    exact: bool = True
    saved: tuple[Face, ...] = ()
    stadium: str = ""
    amount: int = 0
    condition: Condition | None = None
    stages: tuple[DamageStage, ...] = ()
    pokemon: int = 0  # the id of the one that a reviewer settled
