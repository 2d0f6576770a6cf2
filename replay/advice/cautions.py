"""Signs, anywhere in a match, that the engine's picture of a step is wrong.

Hindsight never makes a claim, but it may withdraw one: an attack that really did less than the engine expects shows an
effect that we do not know of.
"""

from collections.abc import Sequence

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.advice.situations import Situation
from replay.engine.cards import UNKNOWN
from replay.scripts import language as w

_GAPS = (e.LineUnread, e.LineContradicted)


def caution(situation: Situation, line: Sequence[MatchEvent], *, wins: bool) -> str:
    """Why this line should not be claimed, as a clause, if there is a reason. Its events have the state's ids."""
    why = situation.obstacle() or _later_in_the_round(situation)
    if why or not wins:
        return why
    return _at_any_time(situation) or _maybe_newer(situation, line) or _reinforcements(situation, line)


def _later_in_the_round(situation: Situation) -> str:
    following, step = situation.following, situation.step
    last = max(at for at, board in enumerate(following.boards) if board.turn <= situation.board.turn + 1)
    if any(isinstance(event, _GAPS) for event in following.events[step : last + 1]):
        return "a line of the log was not understood"
    missed = [miss for miss in following.misses if step <= miss.step <= last]
    return f"the engine could not follow step {missed[0].step}" if missed else ""


def _at_any_time(situation: Situation) -> str:
    """A lost line may have healed or moved anything. A Pokémon that the engine once got wrong may be another card."""
    following = situation.following
    if any(isinstance(event, _GAPS) for event in following.events[: situation.step]):
        return "a line of the log was not understood"
    in_play = {each.id for each in situation.state.in_play()}
    for each in following.plays:
        if each.miss and any(getattr(event, "pokemon", None) in in_play for event in each.play.events):
            return f"the engine could not follow step {each.miss.step}"
    return ""


def _maybe_newer(situation: Situation, line: Sequence[MatchEvent]) -> str:
    """In a log with cards that the catalogue lacks, the importer vouches for no number of a Pokémon that has no id."""
    following, header = situation.following, situation.following.events[0]
    assert isinstance(header, e.MatchStarted)
    unvouched = {each.name for each in header.cards if not (each.hp or each.types or each.retreat is not None)}
    for event in line:
        if isinstance(event, e.KnockedOut) and event.name in unvouched:
            victim = situation.board.sides[event.seat].find(event.pokemon)
            if victim and not following.printings.has_id(event.seat, victim.card):
                return f"{event.name} may be a newer card than any that we know"
    return ""


def _reinforcements(situation: Situation, line: Sequence[MatchEvent]) -> str:
    """The solver gives the opponent nothing from their unknown cards, but a last Pokémon may call others from them."""
    ending, theirs = line[-1], situation.state.sides[1 - situation.seat]
    if isinstance(ending, e.MatchEnded) and "prizes" in ending.reasons:
        return ""
    for card in (card for each in theirs.team() for card in (each.card, *each.attached)):
        words = (word for passive, _, _ in card.passives if isinstance(passive, w.When) for word in passive.walk())
        if any(isinstance(word, w.Bench) for word in words) and UNKNOWN in (*theirs.deck, *theirs.hand):
            return f"{card.name} may put more Pokémon on the Bench"
    return ""
