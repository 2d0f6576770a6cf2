"""The acts of Setup, much of which a log leaves out or prints out of turn."""

from collections.abc import Iterator

from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import Face
from replay.live.rebuild.acts import Act
from replay.live.statements import Statement


class Setup:
    """One game's Setup, given all its lines."""

    def __init__(self, lines: list[Statement], prizes: int) -> None:
        self._lines, self._prizes = lines, prizes
        self._hands = {line.seat: line for line in lines if line.kind == "opening_hand"}
        self._shown: dict[int | None, list[Statement]] = {0: [], 1: []}
        self._totals: dict[int | None, int] = {0: 0, 1: 0}
        self._taken = [0, 0]
        seat = None
        for line in lines:
            if line.kind == "mulligans":
                seat = line.seat
                self._totals[seat] = max(self._totals[seat], line.count)
            elif line.kind == "mulligan_shown" and seat is not None:
                self._shown[seat].append(line)

    def opening_hands(self, line: Statement) -> Iterator[Act]:
        """The hand that the log prints is the first one drawn, even if it was then rejected.

        Some logs have no line for the other player's hand, which is then drawn here too.
        """
        seat = line.seat or 0
        yield self._draw(line, seat, line.cards if not self._kept_hand(seat) else ())
        if 1 - seat not in self._hands and any(each.seat == 1 - seat and each.place for each in self._lines):
            self._hands[1 - seat] = replace(line, seat=1 - seat, cards=())
            yield self._draw(line, 1 - seat, (), inferred=True)

    def mulligans(self, line: Statement) -> Iterator[Act]:
        """The counts are running totals."""
        seat = line.seat or 0
        for number in range(self._taken[seat], line.count):
            shown = self._shown[seat][number] if number < len(self._shown[seat]) else line
            cards = shown.cards if shown is not line else ()
            yield Act("mulligan", shown.line, seat, cards=cards, source="hand", target="deck", whole=True)
            yield Act("event", shown.line, event=e.Shuffled(seat, line=shown.line, inferred=True))
            last = number + 1 == self._totals[seat]
            yield self._draw(shown, seat, self._kept_hand(seat) if last else (), inferred=True)
        self._taken[seat] = max(self._taken[seat], line.count)

    def deal(self, line: int) -> Iterator[Act]:
        """Prize cards go down once both players have an Active Pokémon."""
        if {each.seat for each in self._lines if each.kind == "played" and each.place == "active"} == {0, 1}:
            for seat in (0, 1):
                yield Act("deal", line, seat, count=self._prizes, source="deck", target="prizes", inferred=True)

    def _kept_hand(self, seat: int | None) -> tuple[Face, ...]:
        """The printed hand, if there were mulligans and it is not the first that was rejected."""
        hand, shown = self._hands.get(seat), self._shown[seat]
        differs = hand and shown and sorted(card.name for card in hand.cards) != sorted(c.name for c in shown[0].cards)
        return hand.cards if hand and differs else ()

    def _draw(self, line: Statement, seat: int, cards: tuple[Face, ...], *, inferred: bool = False) -> Act:
        count = len(cards) or (self._hands[seat].count if seat in self._hands else 0)
        act = Act("draw", line.line, seat, count=count, cards=cards, source="deck", target="hand")
        act.reason, act.inferred = "opening_hand", inferred
        return act
