"""A solution's line in words."""

from collections.abc import Sequence

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.boards.match import Match
from replay.review.story import story

_NOT_WORTH_TELLING = (e.Shuffled, e.CardActivated, e.CheckupStarted)


def line_in_words(opening: Sequence[MatchEvent], line: Sequence[MatchEvent]) -> list[str]:
    """One string for each action, with its effects. `opening` are the events that lay the position out."""
    actions: list[str] = []
    for step in story(Match([*opening, *line])):
        if step.step >= len(opening) and not isinstance(step.event, _NOT_WORTH_TELLING):
            actions += [step.text] if step.leads or not actions else [f"{actions.pop()} {step.text}"]
    return actions
