"""The one damage calculation, for the referee, the engine and the `damage` command."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from eventstore.errors import InputError
from eventstore.values import DamageStage, Stage, TypeEffect
from replay.rules.errata import WEAKNESS_PATTERN
from replay.rules.ruleset import Ruleset

# What an effect adds, alone or with the name of the card behind it.
Modifier = int | tuple[int, str]

STAGE_NAMES: dict[Stage, str] = {
    "base": "Base damage",
    "attacker": "Effects on the attacker",
    "weakness": "Weakness",
    "resistance": "Resistance",
    "defender": "Effects on the defender",
}


class Calculation(NamedTuple):
    """An attack's damage, with each stage of working it out.

    stages: A line for the base damage and for each thing that was applied, as `DamageDealt` records them.
        The last total may be below 0; `damage` never is.
    stopped: The stage after which a total of 0 or less ended it, if one did.
    """

    damage: int
    stages: tuple[DamageStage, ...]
    stopped: Stage | None = None


class Explained(NamedTuple):
    """What one of the five stages did. `change` is None if it was not applied."""

    stage: Stage
    change: int | None
    total: int
    note: str


def calculate(
    ruleset: Ruleset,
    base: int,
    *,
    attacker: Sequence[Modifier] = (),
    weakness: str | None = None,
    resistance: str | None = None,
    defender: Sequence[Modifier] = (),
    bench: bool = False,
) -> Calculation:
    """Work out an attack's damage.

    weakness, resistance: What the defender prints against this attacker (`x2`, `+20`, `-30`), as `printed_against`
        gives it: None if it has none, and "" if the amount is the ruleset's.
    """
    total, stages = base, [DamageStage("base", base, base)]
    for stage in ruleset.damage_order:
        if stage == "attacker" or stage == "defender":
            for modifier in attacker if stage == "attacker" else defender:
                change, label = (modifier, "") if isinstance(modifier, int) else modifier
                total += change
                stages.append(DamageStage(stage, change, total, label))
        elif stage != "base" and not bench and (printed := weakness if stage == "weakness" else resistance) is not None:
            amount = amount_in_force(ruleset, stage, printed)
            change = change_by(amount, total)
            total += change
            stages.append(DamageStage(stage, change, total, amount))
        if total <= 0 and stage in ruleset.damage_stops:
            return Calculation(0, tuple(stages), stage)
    return Calculation(max(total, 0), tuple(stages))


def printed_against(types: Iterable[str], effects: Iterable[TypeEffect]) -> str | None:
    """The amount of a Pokémon's Weakness or Resistance to an attacker of these types, or None if it has none."""
    for effect in effects:
        if effect.type in types:
            return effect.amount
    return None


def amount_in_force(ruleset: Ruleset, stage: Stage, printed: str) -> str:
    """The amount of a Weakness or a Resistance, given what the card prints."""
    if printed and ruleset.type_amounts == "default":
        return printed
    return ruleset.weakness if stage == "weakness" else ruleset.resistance


def change_by(amount: str, total: int) -> int:
    """What an amount such as `x2` or `-30` adds to a total."""
    return total * (int(amount[1:]) - 1) if amount[0] == "x" else int(amount)


def read_amount(stage: Stage, text: str) -> str:
    """A Weakness or a Resistance as a person types it, in the form that `calculate` takes.

    The word `ruleset` stands for a card that prints no amount, so that the ruleset's own counts.
    """
    amount = text.strip().lower().translate(str.maketrans("×*−", "xx-", " "))
    if amount == "ruleset":
        return ""
    if stage == "weakness" and re.fullmatch(WEAKNESS_PATTERN, amount):
        return amount
    if stage == "resistance" and re.fullmatch(r"-?[0-9]{1,3}", amount):
        return f"-{amount.lstrip('-')}"
    example = "x2 or +20" if stage == "weakness" else "-30"
    raise InputError(f"{text!r} is not a {STAGE_NAMES[stage]}: write it like {example}, or `ruleset` for its own.")


def explain(ruleset: Ruleset, calculation: Calculation, *, bench: bool = False) -> list[Explained]:
    """Each of the five stages in the ruleset's order, with what it did or why it did nothing."""
    rows: list[Explained] = []
    total, stopped = 0, False
    for stage in ruleset.damage_order:
        lines = [line for line in calculation.stages if line.stage == stage]
        if lines:
            total, note = lines[-1].total, _applied(ruleset, lines)
        elif stopped:
            note = "not reached"
        else:
            note = "skipped on the Bench" if bench and stage in ("weakness", "resistance") else "none"
        change = sum(line.change for line in lines) if lines else None
        if stage == calculation.stopped:
            note, stopped = f"{note}; 0 or less ends the calculation", True
        rows.append(Explained(stage, change, total, note))
    return rows


def _applied(ruleset: Ruleset, lines: list[DamageStage]) -> str:
    if lines[0].stage == "base":
        return "the attack's number and its own text"
    if lines[0].stage in ("weakness", "resistance"):
        amount, own = lines[0].label, amount_in_force(ruleset, lines[0].stage, "")
        if ruleset.type_amounts == "fixed":
            return f"{amount}, whatever the card prints"
        return amount if amount == own else f"{amount} as printed, not the ruleset's {own}"
    return ", ".join(f"{line.change:+} {line.label}".rstrip() for line in lines)
