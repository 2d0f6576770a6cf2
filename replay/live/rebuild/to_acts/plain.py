"""The lines that are events just as they stand, with no card or Pokémon to work out."""

from collections.abc import Iterator

from eventstore import events as e
from replay.live.rebuild.acts import Act
from replay.live.rebuild.plays.scenes import name_in
from replay.live.rebuild.to_acts.cursor import Cursor
from replay.live.statements import Statement


def plain(at: Cursor, line: Statement) -> Iterator[Act]:
    seat = at.scope.user if line.seat is None or (line.sub and at.scope.shared) else line.seat
    match line.kind:
        case "shuffled" if line.place in ("deck", "hand", "prizes"):
            yield at.event(line, e.Shuffled, seat, line.place)
        case "toss_called":
            yield at.event(line, e.TossCalled, seat, line.coin or "heads")
        case "toss_won":
            yield at.event(line, e.TossWon, seat)
        case "turn_ended" | "timed_out":
            yield at.event(line, e.TurnEnded, seat, line.kind == "timed_out")
        case "checkup":
            yield at.event(line, e.CheckupStarted)
        case "revealed":
            yield at.event(line, e.CardsRevealed, seat, line.cards)
        case "activated":
            yield at.event(line, e.CardActivated, line.name)
        case "chose":
            yield at.event(line, e.OptionChosen, seat, line.name)
        case "flipped":  # the log gives how many were heads, and not their order
            for coin in range(line.count):
                yield at.event(line, e.CoinFlipped, seat, "heads" if coin < line.amount else "tails")
        case "damage_prevented" | "effect_prevented":
            yield at.event(line, e.EffectPrevented, line.kind.removesuffix("_prevented"), name_in(line))
        case "power_spent":
            yield at.event(line, e.PowerSpent, seat, line.name)
        case "unread":
            yield Act("event", line.line, event=e.LineUnread(line.text, line=line.line))
        case "breakdown" | "mulligan_shown" | "mulligan_bonus":
            pass  # part of another line's act
        case _:
            yield at.event(line, e.Remarked, line.text)
