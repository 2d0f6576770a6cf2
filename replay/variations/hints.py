"""A hint: the solver's move where it finds Prize cards that are sure, and otherwise the sensible bot's."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.boards.board import names
from replay.engine.cards import UNKNOWN, Card
from replay.engine.choices import Choice
from replay.engine.state import Pokemon, State
from replay.play.bots.strategy import Sensible
from replay.solver.solving import solve
from replay.variations.playing import Played
from replay.words import counted

_STEPS = 12_000  # The solver's bound. A hint should come in under a second.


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
        # The solver picks in one fixed order, and is not asked where that leaves one option. Its events show those.
        events = [event for event in solution.events if ask.use and event.cause == ask.use.cause]
        plan |= Counter({_key(each): _times_taken(each, events) for each in (*played.chosen, *ask.options)})
        wanted = [key for key in plan - done if key in keys] if done <= plan else []
        if wanted and (solution.wins or solution.prizes):
            gain = "a win" if solution.wins else counted(solution.prizes, "Prize card")
            more = "" if solution.complete or solution.wins else " A longer search may find more."
            return Hint(keys.index(wanted[0]), "solver", f"The solver finds {gain} for sure this turn.{more}")
        if ask.question == "action":
            finder = "The solver" if solution.complete else "A short search"
            why = f"{why} {finder} finds no sure Prize card with the cards in sight."
    return Hint(ask.options.index(Sensible().choose(ask)), "bot", why)


def _times_taken(choice: Choice | None, events: Sequence[MatchEvent]) -> int:
    """How often these events pick a card, or give a Pokémon a share of damage counters."""
    times = 0
    for event in events if choice else ():
        match choice, event:
            case Choice("counters", pokemon=Pokemon(id=target), amount=amount), e.CountersPlaced() if amount:
                times += event.count // amount * (event.pokemon == target)
            case Choice("move", Card(name=name), source=source), e.CardsMoved() | e.CardsDrawn():
                times += names(event.cards).count(name) * (source == getattr(event, "source", "deck"))
    return times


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
    return choice.verb, choice.card, choice.move, *ids, choice.amount, choice.paid, choice.source, id(choice.action)
