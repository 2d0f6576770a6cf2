"""A solution's line in words."""

from collections.abc import Sequence

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.boards.match import Match
from replay.review.story import story
from replay.solver.luck import Gamble
from replay.words import counted, listed

_NOT_WORTH_TELLING = (e.Shuffled, e.CardActivated, e.CheckupStarted)


def line_in_words(opening: Sequence[MatchEvent], line: Sequence[MatchEvent]) -> list[str]:
    """One string for each action, with its effects. `opening` are the events that lay the position out."""
    actions: list[str] = []
    for step in story(Match([*opening, *line])):
        if step.step >= len(opening) and not isinstance(step.event, _NOT_WORTH_TELLING):
            actions += [step.text] if step.leads or not actions else [f"{actions.pop()} {step.text}"]
    return actions


def gamble_in_words(gamble: Gamble) -> str:
    """As in "a win with any of 5 outs (2 Boss's Orders and 3 Switch), 64%"."""
    gain = "a win" if gamble.prizes is None else counted(gamble.prizes, "Prize card")
    percent = 100 * gamble.chance
    chance = "under 1%" if percent < 1 else "over 99%" if percent > 99 else f"{round(percent)}%"
    outs = sum(gamble.outs.values())
    cards = listed([f"{count} {name}" for name, count in sorted(gamble.outs.items())]) if outs else ""
    return (
        f"{gain} with {f'any of {outs} outs' if outs > 1 else 'one out'} ({cards}), {chance}"
        if outs
        else f"{gain}, {chance}"
    )
