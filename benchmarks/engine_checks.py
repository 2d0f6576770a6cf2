"""What must hold after every step of the engine, by the fold and the referee, which know nothing of its state."""

from collections import Counter

from replay.boards.board import ZONES, names
from replay.boards.fold import apply, start
from replay.engine.turns import step
from replay.play.bots import make_bot
from replay.play.table import Table
from replay.rules import Referee


class Checker:
    """Records a state's events from now on. `opening` are the events that led up to it, which are not judged."""

    def __init__(self, state, opening):
        self.state, self.events, self.faults = state, [opening[0]], []
        self.board = start(opening[0])
        self._referee = Referee(opening[0], self.board, state.rules)
        for event in opening[1:]:
            self._referee.note(event)
            self._apply(event)
        self._referee.judgement.findings.clear()
        self._cards = [_cards_of(state, side) for side in state.sides]
        state.record = self._record

    def _record(self, event):
        self._referee.see(event)
        self._apply(event)

    def _apply(self, event):
        apply(self.board, event)
        self.events.append(event)

    def check(self):
        state, findings = self.state, self._referee.judgement.findings
        self.faults += [f"{finding.rule}: {finding.message}" for finding in findings]
        findings.clear()
        for side, folded in zip(state.sides, self.board.sides, strict=True):
            if _cards_of(state, side) != self._cards[side.seat]:
                self.faults.append(f"{folded.player} has other cards than before, at step {self.board.step}")
            if state.phase == "setup":  # Sudden Death has begun, and the fold knows no deck until it is shuffled.
                continue
            ours, theirs = _as_engine_has_it(side), _as_fold_has_it(folded)
            self.faults += [
                f"{key}: only the engine has {_beyond(ours[key], theirs[key])}, "
                f"and only the fold {_beyond(theirs[key], ours[key])}"
                for key in ours
                if ours[key] != theirs[key]
            ]


def play_checked(dealt, bots):
    """Play a whole match, checking it at the end of every turn. Returns its events and its faults."""
    state = Table(dealt, [make_bot(bot) for bot in bots]).state
    checker = Checker(state, [dealt.header])
    while state.phase != "over" and not checker.faults:
        step(state)
        if state.turn and state.phase in ("start", "over"):
            checker.check()
    return checker.events, checker.faults


def _beyond(these, those):
    return list(Counter(map(str, these)) - Counter(map(str, those)))


def _cards_of(state, side):
    cards = [card for zone in ZONES for card in side.pile(zone)]
    cards += (card.in_piles or card for each in side.team() for card in (each.card, *each.under, *each.attached))
    if state.stadium_owner == side.seat:
        cards += filter(None, (state.stadium, state.stadium_half))
    return sorted(map(id, cards))


def _as_engine_has_it(side):
    team = [
        (each.id, each.card.name, each.damage, each.hp, each.conditions, sorted(card.name for card in each.attached))
        for each in side.team()
    ]
    return {zone: sorted(card.name for card in side.pile(zone)) for zone in ZONES} | {"team": team}


def _as_fold_has_it(side):
    team = [
        (each.id, each.name, each.damage, each.hp, each.conditions, sorted(names(each.attached)))
        for each in side.in_play
    ]
    return {zone: sorted(names(side.pile(zone).known)) for zone in ZONES} | {"team": team}
