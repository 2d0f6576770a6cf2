"""The Prize race, and which Knock Out paid for each Prize."""

from typing import NamedTuple

from msgspec import Struct

from eventstore import events as e
from replay.boards.board import Board
from replay.boards.fold import apply, start
from replay.boards.match import Match
from replay.cards.names import prize_value

_MOVES = (e.TurnStarted, e.CheckupStarted, e.TrainerPlayed, e.StadiumUsed, e.AbilityUsed, e.AttackUsed)
_BEAR_ON_PRIZES = frozenset({e.KnockedOut, e.PrizesTaken, *_MOVES})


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
    """Every Knock Out, in order, with the Prizes taken for it. Review and statistics both credit Prizes by this.

    Prizes pay for the Knock Outs since the last move. If there were none, as after Lt. Surge's Bargain, the Prizes
    are listed by themselves, with that move as their cause.
    """
    knockouts: list[Knockout] = []
    claims = [_Claim(match, seat) for seat in (0, 1)]
    turn, move = 0, ""
    for step, event in enumerate(match.events):
        if type(event) not in _BEAR_ON_PRIZES:
            continue
        if isinstance(event, e.KnockedOut):
            taker = 1 - event.seat
            if not match.has_board:  # A scoresheet gives each Knock Out its own Prizes.
                claims[taker].settle()
            knockouts.append(Knockout(step, turn, taker, event.name or "Pokémon", event.by, event.cause))
            claims[taker].knockouts.append((knockouts[-1], event))
        elif isinstance(event, e.PrizesTaken):
            if claims[event.seat].knockouts:
                claims[event.seat].takes[step] = event.count
            elif event.count:
                knockouts.append(Knockout(step, turn, event.seat, "", "", event.cause or move, event.count))
        else:
            for claim in claims:
                # An Ability that a Knock Out sets off comes before its Prizes are taken.
                if claim.takes or not isinstance(event, e.AbilityUsed | e.CheckupStarted):
                    claim.settle()
            turn = event.turn if isinstance(event, e.TurnStarted) else turn
            move = event.card.name if isinstance(event, e.TrainerPlayed) else getattr(event, "name", "")
    for claim in claims:
        claim.settle()
    return knockouts


class _Claim:
    """One player's Knock Outs since the last move, and the Prizes that they have taken for them, by step."""

    def __init__(self, match: Match, seat: int) -> None:
        self._match, self._seat = match, seat
        self.knockouts: list[tuple[Knockout, e.KnockedOut]] = []
        self.takes: dict[int, int] = {}

    def settle(self) -> None:
        """Share the Prizes among the Knock Outs, and start afresh."""
        if self.takes:
            for (knockout, _), prizes in zip(self.knockouts, self._shares(), strict=True):
                knockout.prizes = prizes
        self.knockouts.clear()
        self.takes.clear()

    def _shares(self) -> list[int]:
        taken = sum(self.takes.values())
        if len(self.knockouts) == 1:
            return [taken]
        shares = [self._worth(event.name) for _, event in self.knockouts]
        if sum(shares) == taken:
            return shares
        if len(self.takes) == len(shares):
            return list(self.takes.values())
        if taken > sum(shares) or self._match.board(max(self.takes)).sides[self._seat].prizes.count:
            # A card changed the number. Such cards, like Legacy Energy, speak of a Knock Out by an attack's damage.
            changed = max(range(len(shares)), key=lambda at: (self.knockouts[at][1].how == "attack", shares[at]))
            shares[changed] = max(shares[changed] + taken - sum(shares), 0)
        for at, worth in enumerate(shares):  # Where the Prizes run out, the earlier Knock Outs have them.
            shares[at] = min(worth, taken)
            taken -= shares[at]
        return shares

    def _worth(self, name: str) -> int:
        facts = next((card for card in self._match.header.cards if card.name == name), None)
        return prize_value(name) if facts is None or facts.prizes is None else facts.prizes


def prizes_left(board: Board) -> tuple[int, int]:
    return board.sides[0].prizes.count, board.sides[1].prizes.count
