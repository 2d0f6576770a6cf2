"""The lines that are events just as they stand, with no card or Pokémon to work out."""

from collections.abc import Iterator
from typing import Any

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.live.rebuild.plays import name_in
from replay.live.rebuild.scope import Scope
from replay.live.statements import Statement


def told(line: Statement, scope: Scope) -> Iterator[MatchEvent]:
    seat = scope.user if line.seat is None or (line.sub and scope.shared) else line.seat
    source: dict[str, Any] = {"line": line.line, "cause": scope.cause if line.sub else ""}
    match line.kind:
        case "toss_called":
            yield e.TossCalled(seat, line.coin or "heads", **source)
        case "toss_won":
            yield e.TossWon(seat, **source)
        case "turn_ended" | "timed_out":
            yield e.TurnEnded(seat, line.kind == "timed_out", **source)
        case "checkup":
            yield e.CheckupStarted(**source)
        case "shuffled" if line.place == "deck" or line.place == "hand" or line.place == "prizes":
            yield e.Shuffled(seat, line.place, **source)
        case "revealed":
            yield e.CardsRevealed(seat, line.cards, **source)
        case "activated":
            yield e.CardActivated(line.name, **source)
        case "chose":
            yield e.OptionChosen(seat, line.name, **source)
        case "flipped":  # the log gives how many were heads, and not their order
            for coin in range(line.count):
                yield e.CoinFlipped(seat, "heads" if coin < line.amount else "tails", **source)
        case "damage_prevented" | "effect_prevented":
            yield e.EffectPrevented("damage" if line.kind == "damage_prevented" else "effect", name_in(line), **source)
        case "power_spent":
            yield e.PowerSpent(seat, line.name, **source)
        case "unread":
            yield e.LineUnread(line.text, line=line.line)
        case "breakdown" | "mulligan_shown" | "mulligan_bonus":
            pass  # part of another line's act
        case _:
            yield e.Remarked(line.text, **source)
