"""Comparing what a checkup did about a Special Condition with what the rules call for, a step at a time."""

from eventstore import events as e
from eventstore.values import CoinFace, Condition
from replay.rules import demands
from replay.rules.table import CheckupEntry, Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Verdict
from replay.words import plural_or_no

CheckupEvent = e.CountersPlaced | e.CoinFlipped | e.ConditionsEnded
_FACES: tuple[CoinFace, ...] = ("heads", "tails")


def checkup_entry(table: Table, event: CheckupEvent, condition: Condition) -> CheckupEntry | None:
    """What this event adds to the checkup of a condition."""
    if isinstance(event, e.ConditionsEnded):
        at_checkup = table.board.phase == "checkup" or not table.live
        return "ends" if at_checkup and not event.cause and condition in event.cured else None
    if event.condition != condition:
        return None
    return event.count if isinstance(event, e.CountersPlaced) else event.face


def _steps_due(treatment: demands.Treatment, face: CoinFace) -> list[CheckupEntry]:
    counters, ends = treatment.after(face if treatment.flip else None)
    entries: list[CheckupEntry | None] = [
        treatment.counters, face if treatment.flip else None, counters, "ends" if ends else None,
    ]  # fmt: skip
    return [entry for entry in entries if entry]


def _follows(table: Table, entries: list[CheckupEntry], due_steps: list[CheckupEntry]) -> bool:
    if table.live:  # Live does not print every step.
        return all(entry in due_steps for entry in entries)
    return entries == due_steps[: len(entries)]


def _told(entries: list[CheckupEntry]) -> str:
    words = {"ends": "recovery", "heads": "a flip of heads", "tails": "a flip of tails"}
    told = (plural_or_no(entry, "damage counter") if isinstance(entry, int) else words[entry] for entry in entries)
    return ", then ".join(told) or "nothing"


def audit_checkup(table: Table, event: CheckupEvent | e.TurnStarted, condition: Condition) -> Verdict:
    """Judge a step of the checkup, or as a turn starts, whether the checkup before it was complete."""
    if not table.game.afflicted and type(event) is e.TurnStarted:
        return None
    if not isinstance(event, e.TurnStarted):
        entry = checkup_entry(table, event, condition)
        return None if entry is None else _treated(table, event.seat, condition, entry)
    verdict = None
    for seat, side in enumerate(table.board.sides):
        if side.active and condition in side.active.conditions and not isinstance(verdict, Breach):
            verdict = None if (seat, condition) in table.turn.afflicted_late else _treated(table, seat, condition, None)
    return verdict


def _treated(table: Table, seat: int, condition: Condition, entry: CheckupEntry | None) -> Verdict:
    """Judge the next step of a condition's checkup, or with no `entry`, whether its checkup is complete."""
    pokemon, earlier = table.board.sides[seat].active, table.turn.checkup.get((seat, condition), [])
    if not pokemon or condition not in pokemon.conditions:
        message = f"{table.player(seat)}'s Active Pokémon was treated as {condition.title()}, which it is not."
        return NOT_CHECKED if table.game.board_in_doubt else Breach(message, parameters=())
    entries = earlier if entry is None else [*earlier, entry]
    treatment = demands.treatment(table, seat, pokemon.id, condition)
    flipped = [face for face in _FACES if face in entries]
    allowed = [_steps_due(treatment, face) for face in flipped or _FACES]
    if not any(_follows(table, earlier, due_steps) for due_steps in allowed):
        return None  # That was found at its own step.
    if any(entries == due_steps if entry is None else _follows(table, entries, due_steps) for due_steps in allowed):
        return KEPT
    usual = entry == getattr(table.played_under, "burn_counters" if condition == "burned" else "poison_counters")
    if (table.live and entry is None) or table.game.board_in_doubt or table.speaks("extra_turn"):
        return NOT_CHECKED
    if table.speaks("checkup") and not (usual and table.played_under is not table.ruleset):
        return NOT_CHECKED
    had, due = _told(entries), _told(allowed[-1])
    if not flipped:
        due = due.replace("a flip of tails, then", "a flip, then on tails").replace("a flip of tails", "a flip")
    message = f"The checkup gave {table.title(seat, pokemon)}, which is {condition.title()}, {had}. It calls for {due}."
    counters = treatment.counters or treatment.after(flipped[0] if flipped else None)[0]
    more = 10 * (counters - entry) if counters and isinstance(entry, int) else 0
    return Breach(message, had, due, pokemon=pokemon.id, more_damage=more)
