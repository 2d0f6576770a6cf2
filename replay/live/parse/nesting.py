"""Works out which statements were sub-lines, in a log that has lost its marks.

Most kinds are always one or the other. Attaching and evolving can be a player's own action or a card's effect, and
there the neighbouring lines give only a good guess.
"""

from replay.live.statements import Statement

__all__ = ["restore_nesting"]

_EFFECTS = frozenset(
    {"mulligan_shown", "drew_and_played", "devolved", "discarded", "shuffled_in", "shuffled", "revealed", "switched"}
    | {"damaged", "breakdown", "counters_placed", "counters_moved", "healed", "condition_applied", "chose"}
    | {"damage_prevented", "effect_prevented"}
)
_BUILDING = ("attached", "evolved")
# What follows an effect's attachments and shows them to be that, since attaching from the hand causes none of it.
_CLOSING = ("drew", "shuffled", "moved", "counters_placed", "healed", "breakdown")


def restore_nesting(statements: list[Statement]) -> None:
    closed = _closed_runs(statements)
    parent = previous = statements[0]
    in_checkup = False
    for said, is_closed in zip(statements, closed, strict=True):
        if said.kind in ("checkup", "turn"):
            in_checkup = said.kind == "checkup"
        if said.kind in _BUILDING:
            said.sub = _builds_by_effect(said, parent, previous, is_closed)
        else:
            said.sub = _is_effect(said, parent, previous, in_checkup)
        parent, previous = parent if said.sub else said, said


def _closed_runs(statements: list[Statement]) -> list[bool]:
    """For each statement, whether the run of attachments or evolutions that it is in ends with a closing effect."""
    closed, closing = [], False
    for said in reversed(statements):
        if said.kind not in _BUILDING:
            closing = said.kind in _CLOSING
        closed.append(closing)
    return closed[::-1]


def _has_effects(said: Statement) -> bool:
    return said.kind in ("used", "attacked", "activated", "remark") or (said.kind == "played" and not said.place)


def _builds_by_effect(said: Statement, parent: Statement, previous: Statement, closed: bool) -> bool:
    if not _has_effects(parent):
        return False
    if closed or parent.kind == "attacked":
        return True
    # An effect is seldom used for nothing, and one that builds does so first, or after a choice or a cost.
    if previous is parent or previous.kind == "chose" or (previous.kind == "flipped" and previous.amount):
        return True
    return previous.sub and previous.kind == said.kind == "attached" and previous.cards == said.cards


def _is_effect(said: Statement, parent: Statement, previous: Statement, in_checkup: bool) -> bool:
    match said.kind:
        case "drew":
            return previous.kind != "turn"
        case "detached":
            return said.count > 1 or parent.kind == "retreated" or previous.kind == "discarded" or _has_effects(parent)
        case "moved":
            # A Pokémon that goes to the Lost Zone when Knocked Out has a line of its own.
            return said.place != "lost_zone" or parent.kind not in ("knocked_out", "activated")
        case "flipped" | "condition_ended":
            return not in_checkup or _has_effects(parent)
        case "attacked":
            return parent.kind == "used" and previous.kind in ("breakdown", "chose")
    return said.kind in _EFFECTS
