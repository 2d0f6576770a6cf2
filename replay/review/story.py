"""A match as a reviewer steps through it: sentences, grouped into actions."""

from msgspec import Struct

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Face
from replay.boards.fold import start, walk
from replay.boards.match import Match
from replay.review.sentences import sentence

_BOOKKEEPING = (e.DoubtsChanged, e.HpChanged)
# These stand by themselves even when a card caused them.
_HEADLINES = (e.KnockedOut, e.PrizesTaken, e.Promoted, e.CardActivated, e.TurnEnded, e.MatchEnded)
# These belong to the action before them even when they name no cause.
_DETAILS = (
    e.Shuffled, e.CoinFlipped, e.DamageDealt, e.CountersPlaced, e.CountersMoved, e.Healed, e.ConditionApplied,
    e.ConditionsEnded, e.EffectPrevented, e.OptionChosen, e.PowerSpent, e.CardsDetached, e.StadiumRemoved,
    e.LineContradicted,
)  # fmt: skip


class Step(Struct):
    """One step of a match as a reviewer reads it: an event, with its sentence.

    through: The last step that goes with it, since events that only keep the books are no steps of their own.
    leads: It begins an action, such as playing a card. The steps up to the next that leads are its effects.
    """

    step: int
    through: int
    event: MatchEvent
    turn: int
    text: str
    leads: bool


def story(match: Match, reader: int | None = None) -> list[Step]:
    """The steps of a match, as told to one seat, or with everything known."""
    steps = [Step(0, 0, match.header, 0, sentence(start(match.header), match.header), leads=True)]
    for board, event in walk(match.events, match.id):
        step = board.step + 1
        if isinstance(event, _BOOKKEEPING):
            steps[-1].through = step
        else:
            turn = event.turn if isinstance(event, e.TurnStarted) else board.turn
            leads = isinstance(event, _HEADLINES) or not (event.cause or isinstance(event, _DETAILS))
            steps.append(Step(step, step, event, turn, sentence(board, event, reader), leads))
    return steps


def faces_in(event: MatchEvent) -> list[Face]:
    """The cards that an event shows."""
    if isinstance(event, e.MatchStarted):
        return []
    if isinstance(event, e.KnockedOut):
        return [Face(event.name)]
    card = getattr(event, "card", None)
    return [*([card] if card else []), *getattr(event, "cards", ()), *getattr(event, "paid", ())]
