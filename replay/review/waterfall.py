"""An attack's damage as stages that add up, whatever the source left out."""

from collections.abc import Sequence

from eventstore.values import DamageStage

UNEXPLAINED = "Other effects"


def waterfall(stages: Sequence[DamageStage], amount: int, printed: int | None = None) -> list[DamageStage]:
    """An attack's damage as stages that add up: the recorded ones, and a row for each gap between them."""
    if not stages and printed:
        stages = [DamageStage("base", printed, printed, "Printed damage")]
    rows: list[DamageStage] = []
    total = 0
    for stage in stages:
        start = stage.total - stage.change
        if start != total:
            gap = DamageStage("attacker", start - total, start, UNEXPLAINED)
            rows.append(gap if rows else DamageStage("base", start, start, "Starting damage"))
        rows.append(stage)
        total = stage.total
    if rows and max(total, 0) != amount:
        rows.append(DamageStage("defender", amount - total, amount, UNEXPLAINED))
    return rows
