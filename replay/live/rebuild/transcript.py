"""The events written so far, with the board that they make. Nothing is written that the fold would refuse."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Face, Zone
from replay.board import Pile
from replay.fold import ReplayError, apply, start
from replay.live.rebuild.acts import Act
from replay.live.rebuild.ledger import lacking
from replay.piles import ZONE_NAMES, remove_named

_DONORS: tuple[Zone, ...] = ("deck", "discard", "hand", "lost_zone")


class Transcript:
    """`act` is the act being written. Its line, cause and doubt go on each event."""

    def __init__(self, header: e.MatchStarted) -> None:
        self.events: list[MatchEvent] = [header]
        self.board = start(header)
        self.act = Act("event", header.line or 0)

    @property
    def line(self) -> int:
        """A step that is put off until after later lines takes their number, so that lines never go backwards."""
        return max(self.act.line, self.board.line or 0)

    def write(self, kind: Any, *fields: Any, **named: Any) -> bool:
        named = {"cause": self.act.cause, "inferred": self.act.inferred or self.act.guessed, **named}
        return self.add(kind(*fields, line=self.line, **named))

    def add(self, event: MatchEvent) -> bool:
        """Write an event, or else the reason why it cannot apply."""
        if event.line != self.line:
            event = replace(event, line=self.line)
        try:
            apply(self.board, event)
        except ReplayError as error:
            self.contradict(error.problem.partition(", ")[2])
            return False
        self.events.append(event)
        return True

    def contradict(self, problem: str) -> None:
        self.add(e.LineContradicted(problem, line=self.line))

    def supply(self, seat: int, zone: Zone, count: int, cards: Sequence[Face]) -> None:
        """See that a pile can give what a line takes from it. If the log contradicts itself, say so."""
        side = self.board.sides[seat]
        for card in lacking(side.pile(zone), count, cards):
            self.contradict(f"{side.player}'s {ZONE_NAMES[zone]} should hold {card.name if card else 'another card'}")
            wanted = (card,) if card else ()
            donors = (donor for donor in _DONORS if donor != zone and (card or donor == "deck"))
            if donor := next((donor for donor in donors if not lacking(side.pile(donor), 1, wanted)), None):
                self.write(e.CardsMoved, seat, donor, zone, 1, wanted, inferred=True)

    def trim_hand(self, seat: int, count: int, cards: Sequence[Face]) -> None:
        """Before a whole hand moves, put back what the log shows that it did not hold."""
        side = self.board.sides[seat]
        if (surplus := side.hand.count - count) > 0:
            self.contradict(f"{side.player}'s hand should hold {count} cards, not {side.hand.count}")
            spare = Pile(0, side.hand.known.copy())
            for card in cards:
                remove_named(spare.known, card.name)
            self.write(e.CardsMoved, seat, "hand", "deck", surplus, tuple(spare.known[:surplus]), inferred=True)
