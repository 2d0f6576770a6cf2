"""Other ways to read Pokémon of one name, which a log does not tell apart."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from eventstore.events import MatchEvent
from eventstore.values import Face
from replay.boards.board import Board, Pokemon, names
from replay.boards.doubts import other_reading
from replay.boards.fold import ReplayError, apply
from replay.engine.state import State


def other_boards(board: Board, events: Sequence[MatchEvent]) -> Iterator[list[Board]]:
    """For each other reading of a board that some events fit: the board before each of them, and the last."""
    for other in readings_of(board):
        boards = [other]
        try:
            for event in events:
                boards.append(boards[-1].copy())
                apply(boards[-1], event)
        except ReplayError:
            continue
        yield boards


def readings_of(board: Board) -> Iterator[Board]:
    """One uncertain Pokémon as its doubt has it, or two of one line with their damage and cards shared otherwise."""
    for seat, side in enumerate(board.sides):
        team = side.in_play
        uncertain = [at for at, pokemon in enumerate(team) if pokemon.doubt]
        for at in uncertain:
            if (doubt := other_reading(team[at])) and doubt.name == team[at].name:
                other = board.copy()
                pokemon = other.sides[seat].in_play[at]
                pokemon.damage, pokemon.attached = doubt.damage, list(map(Face, doubt.attached))
                yield other
        for pair in combinations(uncertain, 2):
            if team[pair[0]].name == team[pair[1]].name:
                other = board.copy()
                first, second = (other.sides[seat].in_play[at] for at in pair)
                first.damage, second.damage = second.damage, first.damage
                first.attached, second.attached = second.attached, first.attached
                yield other
        for giver, taker in permutations(uncertain, 2):
            if basic_of(team[giver]) == basic_of(team[taker]):
                for card in dict.fromkeys(team[giver].attached):
                    other = board.copy()
                    other.sides[seat].in_play[giver].attached.remove(card)
                    other.sides[seat].in_play[taker].attached.append(card)
                    yield other


def basic_of(pokemon: Pokemon) -> str:
    return (*pokemon.under, pokemon.card)[0].name


def other_memories(memory: State, boards: Sequence[Board]) -> Iterator[State]:
    """The memory with the turn so far of two look-alikes exchanged: when each came, and which Abilities it has used.

    `boards` are those of this turn. On one of them both must be uncertain, or be Benched and look the same.
    """
    pairs = {
        (first.id, second.id)
        for board in boards
        for first, second in permutations(board.sides[memory.seat].in_play, 2)
        if first.id < second.id and _may_be_confused(first, second, board.sides[memory.seat].active)
    }
    for ids in sorted(pairs):
        state = memory.copy()
        first, second = map(state.find, ids)
        if first and second and first.card.name == second.card.name:
            first.entered, second.entered = second.entered, first.entered
            exchanged = dict((ids, ids[::-1]))
            state.used = tuple((exchanged.get(id_, id_), name) for id_, name in state.used)
            yield state


def _may_be_confused(first: Pokemon, second: Pokemon, active: Pokemon | None) -> bool:
    if first.name != second.name:
        return False
    looks = [(each.damage, sorted(names(each.under + each.attached)), each is active) for each in (first, second)]
    return looks[0] == looks[1] or bool(first.doubt and second.doubt)
