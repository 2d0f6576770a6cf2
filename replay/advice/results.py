"""What the review of a match says. It is plain data, which can be kept and sent to a browser."""

from typing import Literal

from msgspec import Struct

from eventstore.events import MatchEvent

VERSION = 4  # Raise it when a match would be reviewed otherwise, so that kept reviews are made again.

Kind = Literal[
    "missed_win",  # A win was sure, and the turn ended without it.
    "missed_prizes",  # More Prize cards were sure than the turn took.
    "lucky_win",  # In the loser's last turn, a line would have won with luck.
    "exposed",  # The turn left the opponent's last Prize cards within their reach.
    "held",  # The player could have attached Energy, played a Supporter or attacked, and did not.
    "lacked",  # They did not, and had none to play.
]
Help = Literal["nothing", "energy", "gust"]


class Line(Struct, frozen=True):
    """A way to play the rest of a turn, which the engine has played and the referee has passed.

    position: Where it starts, as `prizelog position` writes it. Its deck names only cards that were surely there.
    events: A match of its own, with the player to move in seat 0. It lays the position out, and the line is `first` on.
    words: A sentence or two for each action.
    branches: Chance or the opponent has a say, so that this is one way in which it can go.
    """

    position: str
    events: list[MatchEvent]
    first: int
    words: list[str]
    branches: bool = False


class Advice(Struct, frozen=True):
    """One fact about the player in `seat`, which belongs at `step`, and is known from the step `known_from` on.

    prizes: For a line that was missed, the Prize cards that it takes beyond those that the turn took.
    """

    kind: Kind
    step: int
    turn: int
    seat: int
    text: str
    known_from: int
    line: Line | None = None
    prizes: int = 0


class Threat(Struct, frozen=True):
    """What the board of the player to move is sure to Knock Out, with nothing from the hand or with one card."""

    needs: Help
    victims: list[str]
    prizes: int
    wins: bool
    text: str


class Way(Struct, frozen=True):
    """A player's shortest way to their last Prize card. `attacks` is None if nothing in play does a known damage."""

    targets: list[str]
    attacks: int | None
    text: str


class Outlook(Struct, frozen=True):
    """The board as `seat` begins a turn, judged by what both players can see. It holds from `step` to `last_step`.

    threats: What `seat` can do in this turn, which their opponent faced as they ended their own.
    ways: By seat.
    doubt: A sentence on what could make these wrong, if anything could.
    """

    step: int
    last_step: int
    turn: int
    seat: int
    threats: list[Threat]
    ways: tuple[Way, Way]
    doubt: str = ""


class Review(Struct, frozen=True):
    """limits: Sentences on which turns could not be judged in full, and why."""

    advice: list[Advice] = []
    outlooks: list[Outlook] = []
    limits: list[str] = []
