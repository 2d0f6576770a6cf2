"""Wins and Prize cards that were sure and were not taken, and the line that a loser could have tried for."""

from collections.abc import Iterator
from typing import NamedTuple

from eventstore import events as e
from eventstore.errors import InputError
from replay.advice.cautions import caution
from replay.advice.claims import as_position, checked, refereed, victims
from replay.advice.decks import DeckKnowledge
from replay.advice.results import Advice, Kind, Line
from replay.advice.situations import Situation
from replay.advice.turns import Turn
from replay.engine.state import State
from replay.follow.following import Following
from replay.solver.luck import best_gamble
from replay.solver.solving import Solution, solve
from replay.solver.wording import gamble_in_words
from replay.words import cards_named, counted

# The solver's steps for a line that needs luck, and for a choice once its turn has used up its own.
_LUCK_STEPS = 1_500
_FEWEST_STEPS = 100


class Judged(NamedTuple):
    """What was missed in a turn, if anything. `why_not` says why that may not be all, as a clause."""

    advice: Advice | None
    why_not: str = ""


class _Found(NamedTuple):
    situation: Situation
    solution: Solution
    more: int  # Prize cards, beyond those that the turn went on to take.


def judge_turn(following: Following, turn: Turn, deck: DeckKnowledge, steps: int = 2_400) -> Judged:
    """For a turn that was played out, or given up, and did not win. One choice may take half the steps."""
    found, why_not, most = list[_Found](), "", steps // 2
    # Any line from another choice is open at the fresh one before it. The last is there since it is the quickest.
    for step in sorted({*turn.fresh, *turn.choices[-1:]}, reverse=True):
        situation = Situation(following, step, deck.proved(step))
        if obstacle := situation.obstacle():
            why_not = obstacle
            continue
        taken = turn.prizes_after(step)
        beyond = taken + max((each.more for each in found), default=0)
        solution = solve(situation.state, max(min(most, steps), _FEWEST_STEPS), beyond=beyond)
        steps -= solution.steps
        if solution.events:
            found.append(_Found(situation, solution, solution.prizes - taken))
        why_not = why_not or "the search was cut short" * (not solution.complete)
        if solution.wins:
            break
    for each in reversed(found):
        claim = checked(each.situation, each.solution)
        if claim.line:
            return Judged(_advice(turn, each, claim.line, claim.doubt), "" if each.solution.wins else why_not)
        why_not = claim.doubt
    return Judged(None, why_not)


def _advice(turn: Turn, found: _Found, line: Line, doubt: str) -> Advice:
    situation, solution, more = found
    player, fallen = situation.board.player(turn.seat), victims(line.events, 0)
    by = f", by Knocking Out {cards_named(fallen)}" if fallen else ""
    if solution.wins:
        text = f"{player} had a sure win here{by}."
    else:
        taken = solution.prizes - more
        sure = counted(solution.prizes, "Prize card")
        text = f"{player} could have taken {sure} from here{by}, and took {taken or 'none'}."
        given = sum(each.count for each in line.events[line.first :] if isinstance(each, e.PrizesTaken) and each.seat)
        if given:
            text += f" That line gives {situation.board.player(1 - turn.seat)} {counted(given, 'Prize card')}."
    text += f" That rests on one reading: {doubt}." if doubt else situation.line_caveat()
    kind: Kind = "missed_win" if solution.wins else "missed_prizes"
    return Advice(kind, situation.step, turn.number, turn.seat, text, turn.last, line, max(more, 0))


def last_chance(following: Following, turn: Turn, deck: DeckKnowledge) -> Iterator[Advice]:
    """The best line that could have won with luck, from the start of a loser's last turn."""
    situation = Situation(following, turn.choices[0], deck.proved(turn.choices[0]))
    try:
        position = as_position(situation)
    except InputError:
        return
    unseen = deck.unseen(situation.state)
    gamble = best_gamble(situation.state, None, unseen, _LUCK_STEPS)
    if not gamble or gamble.chance == 1 or caution(situation, gamble.events, wins=True):
        return

    def holds(state: State) -> bool:
        other = best_gamble(state, None, unseen, _LUCK_STEPS)
        return other is not None and other.chance == gamble.chance

    if situation.weak_point(gamble.events, holds) or not (again := best_gamble(position, None, unseen, _LUCK_STEPS)):
        return
    if line := refereed(situation, position, again.events, branches=True):
        text = f"With luck, {situation.board.player(turn.seat)} had {gamble_in_words(again)}.{situation.line_caveat()}"
        yield Advice("lucky_win", situation.step, turn.number, turn.seat, text, turn.last, line)
