"""The steps of a match as the browser gets them, with their sentences and the source's own lines."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.records import SourceKept
from eventstore.values import DamageStage
from replay import Match
from replay.boards.fold import walk
from replay.review import Step, story, waterfall

_LINES_A_STEP_MAX = 12


def step_data(match: Match, steps: Sequence[Step]) -> list[dict[str, Any]]:
    """A row a step. `as` holds the sentence for a seat that could see less than `text` tells."""
    rows = [_row(step) for step in steps]
    for row, stages in zip(rows, _waterfalls(match, steps), strict=True):
        if stages:
            row["stages"] = msgspec.to_builtins(stages)
    for seat in (0, 1):
        for row, told in zip(rows, story(match, seat), strict=True):
            if told.text != row["text"]:
                row.setdefault("as", {})[str(seat)] = told.text
    return rows


def source_lines(steps: Sequence[Step], source: SourceKept) -> dict[str, str]:
    """Each line that has a step, with those under it that have none, such as a list of cards."""
    lines = re.split(r"\r\n?|\n", source.text)
    numbers = sorted({step.event.line for step in steps if step.event.line is not None})
    found = {}
    for number, following in zip(numbers, [*numbers[1:], source.first_line + len(lines)], strict=False):
        block = lines[max(number - source.first_line, 0) : max(following - source.first_line, 0)]
        found[str(number)] = "\n".join([line.strip() for line in block if line.strip()][:_LINES_A_STEP_MAX])
    return found


def _waterfalls(match: Match, steps: Sequence[Step]) -> Iterator[list[DamageStage]]:
    """Each step's stages. An attack's printed damage is that to the Active Pokémon, and only its first hit's."""
    printed = {(card.name, move.name): move.damage for card in match.header.cards for move in card.attacks}
    hits, base = {}, None
    for board, event in walk(match.events, match.id):
        if isinstance(event, e.AttackUsed):
            attacker = board.sides[event.seat].find(event.pokemon)
            base = printed.get((attacker.name, event.name)) if attacker else None
        elif isinstance(event, e.DamageDealt):
            active = board.sides[event.seat].active
            defending = active and active.id == event.pokemon and event.seat != board.turn_seat
            hits[board.step + 1], base = waterfall(event.stages, event.amount, base if defending else None), None
    return (hits.get(step.step, []) for step in steps)


def _row(step: Step) -> dict[str, Any]:
    event = step.event
    fields = {
        "step": step.step,
        "line": event.line,
        "turn": step.turn,
        "seat": getattr(event, "seat", None),
        "kind": event.__struct_config__.tag,
        "text": step.text,
        "leads": step.leads or None,
        "inferred": event.inferred or None,
        "pokemon": getattr(event, "pokemon", None),
        **_details(event),
    }
    return {name: value for name, value in fields.items() if value is not None}


def _details(event: MatchEvent) -> dict[str, Any]:
    """What the spotlight shows of an event."""
    match event:
        case e.TrainerPlayed() | e.StadiumPlayed():
            return {"name": event.card.name}
        case e.AttackUsed() | e.AbilityUsed() | e.StadiumUsed() | e.CardActivated() | e.KnockedOut():
            return {"name": event.name}
        case e.DamageDealt():
            return {"amount": event.amount}
        case e.CoinFlipped():
            return {"name": event.face}
        case e.PrizesTaken():
            return {"amount": event.count}
        case e.CardsDrawn() if event.reason == "turn":
            return {"kind": "turn_drawn"}
    return {}
