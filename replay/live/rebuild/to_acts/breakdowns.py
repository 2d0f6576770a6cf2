"""Damage stages, from a breakdown and from an attack line's sentences on Weakness and Resistance."""

from typing import get_args

from eventstore.values import DamageStage, Stage
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.to_acts.scope import Scope
from replay.live.statements import Detail, Statement

_ORDER: tuple[Stage, ...] = get_args(Stage)


def stages_of(hit: Statement, scope: Scope, cast: Cast) -> tuple[DamageStage, ...]:
    """The stages of one hit in a scene, as far as the log gives them."""
    details = _breakdown(hit, scope.lines) if "breakdown" in scope.kinds else []
    if not (details or hit.weakness or hit.resistance):
        return ()
    changes = [(_stage(detail, cast), detail.amount, detail.label) for detail in details]
    listed = {stage for stage, _, _ in changes}
    if hit.weakness and "weakness" not in listed:
        changes.append(("weakness", hit.weakness, hit.energy_type))
    if hit.resistance and "resistance" not in listed:
        changes.append(("resistance", -hit.resistance, hit.energy_type))
    changes.sort(key=lambda change: _ORDER.index(change[0]))  # Live does not list them in the order applied
    total = 0 if "base" in listed else hit.amount - sum(amount for _, amount, _ in changes)
    return tuple(DamageStage(stage, amount, total := total + amount, label) for stage, amount, label in changes)


def _breakdown(hit: Statement, lines: list[Statement]) -> list[Detail]:
    """A breakdown does not name its target. The first is the first hit's, and a later one is known by its total."""
    breakdowns = [line.details for line in lines if line.kind == "breakdown"]
    first = next(line for line in lines if line.kind in ("attacked", "damaged")) is hit
    fitting = breakdowns if first else [each for each in breakdowns[1:] if _total(each) == hit.amount]
    return [detail for detail in next(iter(fitting), ()) if detail.stage != "total"]


def _total(details: tuple[Detail, ...]) -> int | None:
    return next((detail.amount for detail in details if detail.stage == "total"), None)


def _stage(detail: Detail, cast: Cast) -> Stage:
    """A bullet does not say whose card it names. What lowers damage is the defender's, bar an Energy's drawback."""
    if detail.stage != "effect" and detail.stage != "total":
        return detail.stage
    if cast.printing(detail.label):
        drawback = cast.does(detail.label, "changes_damage_dealt")
    else:
        drawback = cast.is_energy(detail.label)
    return "attacker" if detail.amount >= 0 or drawback else "defender"
