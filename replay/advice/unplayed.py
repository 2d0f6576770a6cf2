"""Finds each turn's unused Energy attachment, Supporter and attack, and whether the player had one to use."""

from collections.abc import Iterator

from eventstore import events as e
from replay.advice.results import Advice
from replay.advice.situations import Situation
from replay.advice.turns import Turn
from replay.engine.actions import legal_actions
from replay.engine.cards import Card
from replay.follow.following import Following
from replay.words import listed


def unused(following: Following, turn: Turn) -> Iterator[Advice]:
    """For a turn that was played out, by a player whose whole hand is known."""
    sides = [following.boards[step].sides[turn.seat] for step in turn.choices]
    if not sides or any(len(side.hand.known) < side.hand.count for side in sides):
        return
    situations = [Situation(following, step) for step in turn.choices]
    last, rules = situations[-1], situations[-1].state.rules
    hands = [following.printings.card(turn.seat, face) for side in sides for face in side.hand.known]
    options = [action for each in situations if not each.obstacle() for action in legal_actions(each.state)]
    end = next(each.after for each in following.plays if each.play.first > last.step)
    may_support = end.turn > 1 or (rules.first_turn_supporter and rules.first_turn_trainers)
    held, lacked = [], []
    for tag, noun, verb, is_unused in (
        ("energy", "Energy", "attach", not end.energy_played),
        ("supporter", "Supporter", "play", may_support and not end.supporters_played),
    ):
        names = dict.fromkeys(
            each.card.name for each in options if each.verb == verb and each.card and tag in each.card.tags
        )
        if is_unused and names:
            held.append(
                f"held {listed(list(names))} and {'made no attachment' if verb == 'attach' else 'played no Supporter'}"
            )
        elif is_unused and not any(_may_be(card, tag) for card in hands):
            lacked.append(f"no {noun}")
    if not any(
        isinstance(event, e.AttackUsed | e.CoinFlipped) for event in following.events[last.step + 1 : turn.last + 1]
    ):
        attacks = [each.move.name for each in legal_actions(last.state) if each.verb == "attack" and each.move]
        active = last.board.sides[turn.seat].active
        if (
            attacks
            and active
            and not last.obstacle()
            and not last.doubt_about([e.AttackUsed(turn.seat, active.id, "")])
        ):
            held.append(f"could have used {' or '.join(attacks)} and did not attack")
    player = last.board.player(turn.seat)
    if held:
        yield Advice("held", last.step, turn.number, turn.seat, f"{player} {'; '.join(held)}.", turn.last)
    if lacked:
        yield Advice("lacked", last.step, turn.number, turn.seat, f"{player} had {listed(lacked)} in hand.", turn.last)


def _may_be(card: Card, tag: str) -> bool:
    return card.kind is None or tag in card.tags
