"""Following a line that the solver has proved, from what the player can see."""

from collections import Counter
from collections.abc import Sequence

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.boards.board import names
from replay.engine.cards import UNKNOWN, Card
from replay.engine.choices import Ask, Choice
from replay.engine.state import Pokemon, State
from replay.solver.solving import Solution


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


def next_in_line(solution: Solution, ask: Ask, chosen: Sequence[Choice | None]) -> int | None:
    """The place of the option that goes on with the line's first action, after these choices within it, if any does."""
    keys = [_key(option) for option in ask.options]
    plan, done = Counter(map(_key, solution.first)), Counter(map(_key, chosen))
    # The solver picks in one fixed order, and is not asked where that leaves one option. Its events show those.
    events = [event for event in solution.events if ask.use and event.cause == ask.use.cause]
    plan |= Counter({_key(each): _times_taken(each, events) for each in (*chosen, *ask.options)})
    return next((keys.index(key) for key in plan - done if key in keys), None) if done <= plan else None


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


def _key(choice: Choice | None) -> object:
    """What makes two options the same, though they name the Pokémon of different copies of the table."""
    if choice is None:
        return None
    ids = [pokemon and pokemon.id for pokemon in (choice.pokemon, choice.to)]
    return choice.verb, choice.card, choice.move, *ids, choice.amount, choice.paid, choice.source, id(choice.action)
