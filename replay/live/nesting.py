"""Works out which statements were sub-lines, in a log that has lost its marks."""

from replay.live.statements import Statement

__all__ = ["restore_nesting"]

_ALWAYS_SUB = frozenset(
    {"mulligan_shown", "drew_and_played", "devolved", "discarded", "moved", "shuffled_in", "shuffled", "revealed"}
    | {"switched", "damaged", "breakdown", "counters_placed", "counters_moved", "healed", "condition_applied"}
    | {"chose", "damage_prevented", "effect_prevented"}
)


def restore_nesting(statements: list[Statement]) -> None:
    for said in statements:
        said.sub = said.kind in _ALWAYS_SUB
