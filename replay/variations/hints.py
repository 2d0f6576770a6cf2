"""A hint: the solver's move where it finds Prize cards that are sure, and otherwise the sensible bot's."""

from collections import Counter
from typing import Literal, NamedTuple

from replay.engine.cards import UNKNOWN
from replay.engine.choices import Choice
from replay.engine.state import State
from replay.play.bots.strategy import Sensible
from replay.review.words import counted
from replay.solver.solving import solve
from replay.variations.playing import Played

_STEPS = 4000  # The solver's bound. A hint should come in well under a second.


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
        keys = [_key(option) for option in ask.options]
        plan, done = Counter(map(_key, solution.first)), Counter(map(_key, played.chosen))
        # The solver picks several cards in one fixed order, and a person in any.
        wanted = [key for key in plan - done if key in keys] if done <= plan else []
        if wanted and (solution.wins or solution.prizes):
            gain = "a win" if solution.wins else counted(solution.prizes, "Prize card")
            return Hint(keys.index(wanted[0]), "solver", f"The solver finds {gain} for sure this turn.")
        if ask.question == "action":
            finder = "The solver" if solution.complete else "A short search"
            why = f"{why} {finder} finds no sure Prize card with the cards in sight."
    return Hint(ask.options.index(Sensible().choose(ask)), "bot", why)


def as_known(state: State, *, keep_deck: bool = False) -> State:
    """A copy without the faces that the player to move cannot see, and without any deck's order."""
    state = state.copy()
    for side in state.sides:
        is_mover = side.seat == state.seat
        side.ordered, side.top_known, side.bottom_known = False, 0, 0
        side.prizes = [*side.face_up, *[UNKNOWN] * (len(side.prizes) - len(side.face_up))]
        side.deck = side.deck if keep_deck and is_mover else [UNKNOWN] * len(side.deck)
        side.hand = side.hand if is_mover else [UNKNOWN] * len(side.hand)
    return state


def _key(choice: Choice | None) -> object:
    """What makes two options the same, though they name the Pokémon of different copies of the table."""
    if choice is None:
        return None
    ids = [pokemon and pokemon.id for pokemon in (choice.pokemon, choice.to)]
    return choice.verb, choice.card, choice.move, *ids, choice.amount, choice.paid, choice.action and id(choice.action)
