"""A followed match, cut into its turns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.follow.following import Followed, Following
from replay.follow.plays import IN_A_TURN

# After any of these, the player may know more than before.
_NEWS = (e.CardsDrawn, e.CoinFlipped, e.Shuffled, e.PrizesTaken, e.CardsRevealed, e.Promoted)


class Turn(NamedTuple):
    """One player's turn, with its Checkup.

    choices: The steps at which they had an action to choose.
    fresh: Those of them that begin the turn, or follow something that they could not have foreseen.
    """

    number: int
    seat: int
    first: int
    events: Sequence[MatchEvent]
    choices: list[int]
    fresh: list[int]

    @property
    def last(self) -> int:
        return self.first + len(self.events) - 1

    @property
    def ending(self) -> e.MatchEnded | None:
        return next((event for event in self.events if isinstance(event, e.MatchEnded)), None)

    def prizes_after(self, step: int) -> int:
        later = self.events[step + 1 - self.first :]
        return sum(each.count for each in later if isinstance(each, e.PrizesTaken) and each.seat == self.seat)


def turns_of(following: Following) -> Iterator[Turn]:
    plays = following.plays
    starts = [at for at, each in enumerate(plays) if each.play.kind in ("start", "position", "deal")]
    for start, end in zip(starts, [*starts[1:], len(plays)], strict=True):
        first, board = plays[start].play.first, following.boards[plays[start].play.last]
        if plays[start].play.kind != "deal" and board.turn_seat is not None:
            choices, fresh = _choices(following, plays[start:end])
            events = following.events[first : plays[end - 1].play.last + 1]
            yield Turn(board.turn, board.turn_seat, first, events, choices, fresh)


def _choices(following: Following, plays: Sequence[Followed]) -> tuple[list[int], list[int]]:
    choices, fresh, has_news = [], [], True
    for each, later in zip(plays, [*plays[1:], None], strict=True):
        play = each.play
        has_news = has_news or any(isinstance(event, _NEWS) for event in play.events)
        # A player who concedes in their turn has had a choice too.
        chooses = later.play.kind in IN_A_TURN if later else play.is_cut_short and each.after.phase == "turn"
        if chooses and not each.after.attacks and all(side.active for side in following.boards[play.last].sides):
            choices.append(play.last)
            fresh += [play.last] * has_news
            has_news = False
    return choices, fresh
