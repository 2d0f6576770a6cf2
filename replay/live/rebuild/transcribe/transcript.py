"""The events written so far, with the board that they make. Nothing is written that the fold would refuse."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from msgspec.structs import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Doubt, Face, Zone
from replay.boards.fold import ReplayError, apply, start
from replay.boards.piles import ZONE_NAMES, remove_named
from replay.live.rebuild.acts import Act, Area
from replay.live.rebuild.holdings import lacking

_DONORS: tuple[Zone, ...] = ("deck", "discard", "hand", "lost_zone")


class Transcript:
    """`act` is the act being written. Its line, cause and `inferred` go on each event."""

    def __init__(self, header: e.MatchStarted) -> None:
        self.events: list[MatchEvent] = [header]
        self.board = start(header)
        self.act = Act("event", header.line or 0)
        self.doubts: list[tuple[Doubt, ...]] = [(), ()]

    def write(
        self, kind: Callable[..., MatchEvent], *fields: Any, cause: str | None = None, inferred: bool | None = None
    ) -> None:
        act = self.act
        cause = act.cause if cause is None else cause
        inferred = act.inferred or act.guessed if inferred is None else inferred
        self.add(kind(*fields, line=act.line, cause=cause, inferred=inferred))

    def add(self, event: MatchEvent) -> None:
        """Write an event, or else the reason why it cannot apply."""
        if self.act.line < (self.board.line or 0):  # It was put off until after later lines, and takes their number.
            event = replace(event, line=self.board.line)
        try:
            apply(self.board, event)
        except ReplayError as error:
            self.contradict(error.problem.partition(", ")[2])
        else:
            self.events.append(event)

    def contradict(self, problem: str) -> None:
        self.add(e.LineContradicted(problem, line=self.act.line))

    def set_doubts(self, seat: int, doubts: tuple[Doubt, ...]) -> None:
        if doubts != self.doubts[seat]:
            self.doubts[seat] = doubts
            self.write(e.DoubtsChanged, seat, doubts, cause="", inferred=False)

    def raise_doubts(self, seat: int, doubts: tuple[Doubt, ...]) -> None:
        """Add to the doubts, if that makes a Pokémon in play uncertain."""
        side, current = self.board.sides[seat], {doubt.pokemon: doubt for doubt in self.doubts[seat]}
        if any(doubt.pokemon not in current and side.find(doubt.pokemon) for doubt in doubts):
            merged = current | {doubt.pokemon: doubt for doubt in doubts}
            self.set_doubts(seat, tuple(merged[key] for key in sorted(merged) if side.find(key)))

    def supply(self, seat: int, source: Area | None, count: int, cards: Sequence[Face]) -> None:
        """See that a pile can give what a line takes from it. If the log contradicts itself, say so."""
        side, zone = self.board.sides[seat], cast("Zone", source)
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
            spare = side.hand.known.copy()
            for card in cards:
                remove_named(spare, card.name)
            self.write(e.CardsMoved, seat, "hand", "deck", surplus, tuple(spare[:surplus]), inferred=True)
