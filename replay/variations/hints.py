"""A hint: the solver's move where it finds Prize cards that are sure, and otherwise the sensible bot's."""

from typing import Literal, NamedTuple

from replay.play.bots.strategy import Sensible
from replay.play.bots.strategy.sure_lines import as_known, next_in_line
from replay.solver.solving import solve
from replay.variations.playing import Played
from replay.words import counted

_STEPS = 12_000  # The solver's bound. Few turns use it all, which takes some seconds.


class Hint(NamedTuple):
    """`option` is a place among the open question's options."""

    option: int
    by: Literal["solver", "bot"]
    why: str


def hint(played: Played, *, knows_deck: bool = False) -> Hint:
    """It goes by what the player can see, and so counts on no search, unless the player `knows_deck`."""
    ask, before = played.ask, played.before
    assert ask
    why = "The bot would play this."
    if before.phase == "turn" and before.seat == ask.seat:
        solution = solve(as_known(before, keep_deck=knows_deck), _STEPS)
        place = next_in_line(solution, ask, played.chosen)
        if place is not None and (solution.wins or solution.prizes):
            gain = "a win" if solution.wins else counted(solution.prizes, "Prize card")
            more = "" if solution.complete or solution.wins else " A longer search may find more."
            return Hint(place, "solver", f"The solver finds {gain} for sure this turn.{more}")
        if ask.question == "action":
            finder = "The solver" if solution.complete else "A short search"
            why = f"{why} {finder} finds no sure Prize card with the cards in sight."
    return Hint(ask.options.index(Sensible().choose(ask)), "bot", why)
