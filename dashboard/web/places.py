"""How the viewer points at a step."""

from msgspec import Struct

from eventstore.values import Count
from replay import Match
from replay.boards.doubts import steps_of_line


class Place(Struct, frozen=True):
    """A step. A rebuild renumbers the steps, so it is also told as the `nth` of its source line."""

    step: Count
    line: Count | None = None
    nth: Count = 0

    def step_in(self, match: Match) -> int:
        steps = [] if self.line is None else steps_of_line(match, self.line)
        return steps[min(self.nth, len(steps) - 1)] if steps else min(self.step, len(match) - 1)
