"""The Prize race, and which Knock Out paid for each Prize."""

from typing import NamedTuple

from msgspec import Struct

from eventstore import events as e
from replay.boards.board import Board
from replay.boards.fold import apply, start, walk
from replay.boards.match import Match
from replay.cards.names import prize_value


class Standing(NamedTuple):
    """The Prizes that each seat has left after a step. `taker` is the seat that took some there, if one did."""

    step: int
    turn: int
    left: tuple[int, int]
    taker: int | None = None
    taken: int = 0

    def lead(self, seat: int) -> int:
        return self.left[1 - seat] - self.left[seat]


class Knockout(Struct):
    """A Knock Out, and the Prizes that `taker` got for it. Prizes that no Knock Out paid for have no `pokemon`.

    by: The Pokémon or card that did it.
    cause: The attack, Ability or Special Condition.
    """

    step: int
    turn: int
    taker: int
    pokemon: str
    by: str
    cause: str
    prizes: int = 0


def prize_race(match: Match) -> list[Standing]:
    """The standing once the Prizes are dealt, and after each change."""
    board, race = start(match.header, match.id), list[Standing]()
    for event in match.events[1:]:
        apply(board, event, match.id)
        left = prizes_left(board)
        if isinstance(event, e.PrizesTaken):
            race.append(Standing(board.step, board.turn, left, event.seat, event.count))
        elif len(race) > 1 and race[-1].taker is None and race[-1].turn == board.turn and left == race[-2].left:
            race.pop()  # A card was only swapped with a Prize.
        elif all(left) and (not race or left != race[-1].left):
            race.append(Standing(board.step, board.turn, left))
    return race


def prize_map(match: Match) -> list[Knockout]:
    """Every Knock Out, in order, with the Prizes taken for it."""
    worth = {card.name: card.prizes for card in match.header.cards}
    knockouts: list[Knockout] = []
    for board, event in walk(match.events, match.id):
        step, turn = board.step + 1, board.turn
        if isinstance(event, e.KnockedOut):
            knockouts.append(Knockout(step, turn, 1 - event.seat, event.name or "Pokémon", event.by, event.cause))
        elif isinstance(event, e.PrizesTaken):
            recent = [each for each in knockouts if each.taker == event.seat and each.turn == turn]
            if not recent:
                recent = [Knockout(step, turn, event.seat, "", "", event.cause)]
                knockouts += recent
            unpaid = [
                (each, worth.get(each.pokemon) or prize_value(each.pokemon)) for each in recent if not each.prizes
            ]
            _pay(event.count, unpaid, recent[-1])
    return knockouts


def _pay(count: int, unpaid: list[tuple[Knockout, int]], last: Knockout) -> None:
    """Give Prizes to the Knock Out that is worth just that many, or else share them out in order."""
    for knockout, worth in [pair for pair in unpaid if pair[1] == count][:1] or unpaid:
        knockout.prizes = min(worth, count)
        count -= knockout.prizes
        last = knockout
    last.prizes += count


def prizes_left(board: Board) -> tuple[int, int]:
    return board.sides[0].prizes.count, board.sides[1].prizes.count
