"""Reviewing a whole match."""

from collections.abc import Mapping, Sequence

from eventstore import events as e
from eventstore.values import DeckEntry
from replay.advice.decks import DeckKnowledge
from replay.advice.missed import judge_turn, last_chance
from replay.advice.results import Advice, Outlook, Review
from replay.advice.situations import Situation
from replay.advice.threats import dangers, exposure
from replay.advice.turns import Turn, turns_of
from replay.advice.unplayed import unused
from replay.advice.ways_to_win import shortest_way
from replay.boards.match import Match
from replay.follow.following import Following
from replay.scripts.home_cards import HomeCards
from replay.words import listed

# Bounds on the solver's steps, which keep a review to a few seconds.
_MATCH_STEPS = 20_000
_TURN_STEPS = 2_000
_NEAR_A_WIN = 3  # Prize cards left


def review_match(
    match: Match, known: HomeCards | None = None, decks: Mapping[int, Sequence[DeckEntry]] | None = None
) -> Review:
    """known: The cards that a name may mean. decks: The lists that were played, by seat, where they are known."""
    if not match.has_board:
        return Review()
    following = Following(match, known)
    turns, winner = list(turns_of(following)), following.boards[-1].winner
    knowledge = [DeckKnowledge(following, seat, (decks or {}).get(seat, ())) for seat in (0, 1)]
    open_hands, advice, outlooks, limits = _open_hands(match), list[Advice](), list[Outlook](), dict[str, list[int]]()
    share = min(_MATCH_STEPS // max(sum(_weight(following, turn) for turn in turns), 1), _TURN_STEPS)
    for at, turn in enumerate(turns):
        if not turn.choices:
            continue
        outlook, exposed = _outlook(following, turn, turns[at - 1] if at else None)
        outlooks.append(outlook)
        advice += exposed
        if not _was_played_out(following, turn):
            continue
        missed, why_not = judge_turn(following, turn, knowledge[turn.seat], share * _weight(following, turn))
        advice += filter(None, [missed])
        if why_not:
            limits.setdefault(why_not, []).append(turn.number)
        if turn.seat in open_hands and not turn.ending:
            advice += unused(following, turn)
        is_last = winner == 1 - turn.seat and all(later.seat != turn.seat for later in turns[at + 1 :])
        if is_last and turn.seat in open_hands and not (missed and missed.kind == "missed_win"):
            advice += last_chance(following, turn, knowledge[turn.seat])
    advice.sort(key=lambda each: each.step)
    return Review(advice, outlooks, [_limit(why, numbers) for why, numbers in limits.items()])


def _weight(following: Following, turn: Turn) -> int:
    """A turn in which a win may be near is searched further."""
    return 2 if following.boards[turn.first].sides[turn.seat].prizes.count <= _NEAR_A_WIN else 1


def _open_hands(match: Match) -> set[int]:
    """The players whose draws the match shows. A log shows only those of the player who saved it."""
    draws = [event for event in match.events if isinstance(event, e.CardsDrawn) and event.reason == "opening_hand"]
    return {0, 1} - {draw.seat for draw in draws if len(draw.cards) < draw.count or draw.inferred}


def _was_played_out(following: Following, turn: Turn) -> bool:
    """Whether its player had all of it, or gave it up, and did not win in it."""
    if ending := turn.ending:
        return ending.winner == 1 - turn.seat and "timeout" not in ending.reasons
    if _wins_at_the_next_draw(following, turn):
        return False
    return turn.last + 1 < len(following.events) and not any(
        isinstance(each, e.SuddenDeathStarted) for each in turn.events
    )


def _wins_at_the_next_draw(following: Following, turn: Turn) -> bool:
    """Ending the turn was then a win too."""
    end, last = following.boards[turn.last], following.boards[-1]
    return last.winner == turn.seat and last.turn <= end.turn + 1 and not end.sides[1 - turn.seat].deck.count


def _outlook(following: Following, turn: Turn, before: Turn | None) -> tuple[Outlook, list[Advice]]:
    step, players = turn.choices[0], following.match.header.players
    plain = Situation(following, step, hand=())
    ways = shortest_way(plain.state, 0, players[0]), shortest_way(plain.state, 1, players[1])
    if obstacle := plain.obstacle():
        return Outlook(turn.first, turn.last, turn.number, turn.seat, [], ways, f"No threat is given: {obstacle}."), []
    threats, exposed, doubts = [], list[Advice](), []
    for danger in dangers(following, step):
        threats.append(danger.threat)
        doubts.append(plain.doubt_about(danger.solution.events))
        if danger.threat.wins and before and before.seat != turn.seat and not exposed:
            exposed += filter(None, [exposure(before, danger)])
            doubts.append("The log leaves doubts on which that win may rest." * (not exposed and not doubts[-1]))
    doubt = " ".join(dict.fromkeys(filter(None, doubts)))
    return Outlook(turn.first, turn.last, turn.number, turn.seat, threats, ways, doubt), exposed


def _limit(why: str, numbers: Sequence[int]) -> str:
    return f"There may have been more in turn{'s' * (len(numbers) > 1)} {listed(list(map(str, numbers)))}: {why}."
