"""Working recorded damage out again, and finding the stage at which it goes wrong."""

from msgspec import Struct
from msgspec.structs import replace

from eventstore.events import DamageDealt
from eventstore.values import CardFacts, DamageStage, Stage
from replay.boards.board import Pokemon
from replay.rules.card_index import CardIndex
from replay.rules.damage import STAGE_NAMES, Calculation, amount_in_force, calculate, change_by, printed_against
from replay.rules.ruleset import Ruleset
from replay.rules.table import Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Verdict

_TYPE_STAGES: tuple[Stage, ...] = ("weakness", "resistance")
_UNKNOWN = "?"


class _Inputs(Struct, frozen=True):
    """What goes into a calculation."""

    base: int
    attacker: tuple[int, ...] = ()
    defender: tuple[int, ...] = ()
    weakness: str | None = None
    resistance: str | None = None

    def under(self, ruleset: Ruleset) -> Calculation:
        return calculate(
            ruleset, self.base, attacker=self.attacker, defender=self.defender,
            weakness=self.weakness, resistance=self.resistance,
        )  # fmt: skip


class _Printed(Struct, frozen=True):
    """What the cards say of a hit. None is an unknown base, but no Weakness or Resistance."""

    base: int | None
    weakness: str | None
    resistance: str | None


def audit(table: Table, event: DamageDealt) -> dict[str, Verdict]:
    """A verdict for `base`, `effects`, `weakness`, `resistance`, `order` and `stop`. At most one is a breach."""
    if table.damage_verdicts[0] != (table.board.step, event):
        table.damage_verdicts = (table.board.step, event), _audit(table, event)
    return table.damage_verdicts[1]


def _audit(table: Table, event: DamageDealt) -> dict[str, Verdict]:
    target = table.board.sides[event.seat].find(event.pokemon)
    if not target or table.turn.confusion == "tails":
        return {}
    now = _printed(table, table.cards, event, target)
    then = now if table.printed is table.cards else _printed(table, table.printed, event, target)
    recorded = _from_stages(table, event, then) or _from_amount(table, event, then)
    if recorded is None:
        return dict.fromkeys(("base", "effects", *_TYPE_STAGES), NOT_CHECKED)
    due, verdicts = _corrected(table, recorded, now, then)
    expected = due.under(table.ruleset)
    if expected.damage != event.amount:
        part, why, keys = _blame(table, event, target, recorded, due, expected)
        message = (
            f"{table.title(event.seat, target)} took {event.amount} damage, and must take {expected.damage}: {why}."
        )
        unconfirmed = part == "stop" and f"damage_stops.{expected.stopped}" in table.ruleset.unconfirmed
        verdicts[part] = not table.game.board_in_doubt and Breach(
            message,
            event.amount,
            expected.damage,
            keys,
            unconfirmed,
            pokemon=target.id,
            more_damage=expected.damage - event.amount,
        )
    return verdicts


def _printed(table: Table, cards: CardIndex, event: DamageDealt, target: Pokemon) -> _Printed:
    turn = table.turn
    if event.seat == turn.seat or target is not table.board.sides[event.seat].active:
        return _Printed(None, None, None)
    if not turn.attack:
        return _Printed(None, _UNKNOWN, _UNKNOWN)
    attack = turn.attack if cards is table.cards else cards.attack(turn.attacker, turn.attack.name)
    attacker, defender = cards.pokemon(turn.attacker), cards.pokemon(target.name)
    base = None if turn.hits else attack.damage
    return _Printed(base, _against(attacker, defender, "weakness"), _against(attacker, defender, "resistance"))


def _against(attacker: CardFacts, defender: CardFacts, stage: Stage) -> str | None:
    effects = defender.weaknesses if stage == "weakness" else defender.resistances
    if effects is None or (effects and not attacker.types):
        return _UNKNOWN
    return printed_against(attacker.types or (), effects)


def _from_stages(table: Table, event: DamageDealt, then: _Printed) -> _Inputs | None:
    """The inputs of a calculation that was recorded in full. Live's breakdowns count only if they add up."""
    changes: dict[Stage, list[int]] = {}
    for line in event.stages:
        changes.setdefault(line.stage, []).append(line.change)
    if "base" not in changes:
        return None
    weakness = _shown(table, event, "weakness", then.weakness) if "weakness" in changes else None
    resistance = _shown(table, event, "resistance", then.resistance) if "resistance" in changes else None
    attacker, defender = tuple(changes.get("attacker", ())), tuple(changes.get("defender", ()))
    inputs = _Inputs(sum(changes["base"]), attacker, defender, weakness, resistance)
    return None if table.live and inputs.under(table.played_under).damage != event.amount else inputs


def _line(event: DamageDealt, stage: Stage) -> DamageStage | None:
    return next((line for line in event.stages if line.stage == stage), None)


def _shown(table: Table, event: DamageDealt, stage: Stage, printed: str | None) -> str | None:
    """The Weakness or Resistance that the record shows: as printed if that explains it, else as the bare change."""
    line = _line(event, stage)
    if line is None:
        return None
    if printed is None or printed == _UNKNOWN:  # Every card in Live prints its amount, so no default is at work.
        printed = amount_in_force(table.played_under, stage, "") if table.live else ""
    amount = amount_in_force(table.played_under, stage, printed)
    if table.live:  # Its totals are not to be trusted, and it caps Resistance at the damage there is.
        explained = stage == "weakness" or line.change == int(amount) or not event.amount
    else:
        explained = line.change == change_by(amount, line.total - line.change)
    return printed if explained else f"{line.change:+}"


def _from_amount(table: Table, event: DamageDealt, then: _Printed) -> _Inputs | None:
    """The simplest inputs that fit a record of the final damage, with at most Live's word on Weakness or Resistance."""
    if not table.live:
        if then.base is None or _UNKNOWN in (then.weakness, then.resistance):
            return None
        plain = _Inputs(then.base, weakness=then.weakness, resistance=then.resistance)
        bent = any(map(table.speaks, ("damage", *_TYPE_STAGES)))
        return None if bent and plain.under(table.played_under).damage != event.amount else plain
    weakness, resistance = (_shown(table, event, stage, getattr(then, stage)) for stage in _TYPE_STAGES)
    doubled, resisted = _line(event, "weakness"), _line(event, "resistance")
    unresisted = event.amount - (resisted.change if resisted else 0)
    before = doubled.change if doubled else unresisted  # Every Weakness in Live doubles.
    base = before if then.base is None else then.base
    attacker, defender = before - base, unresisted - 2 * before if doubled else 0
    if attacker < 0 and not doubled:
        attacker, defender = 0, attacker
    inputs = _Inputs(base, (attacker,) * bool(attacker), (defender,) * bool(defender), weakness, resistance)
    return inputs if inputs.under(table.played_under).damage == event.amount else None


def _corrected(table: Table, recorded: _Inputs, now: _Printed, then: _Printed) -> tuple[_Inputs, dict[str, Verdict]]:
    """The inputs as the cards have them, and which of them could be checked."""
    due = recorded
    verdicts: dict[str, Verdict] = {"base": now.base is not None, "effects": KEPT, "stop": KEPT, "order": KEPT}
    if now.base is not None and now.base != recorded.base:
        if then.base != recorded.base and table.live and table.speaks("damage"):
            verdicts["base"] = NOT_CHECKED
        else:
            due = replace(due, base=now.base)
    if recorded.attacker or recorded.defender:
        if not table.speaks("damage"):
            due = replace(due, attacker=(), defender=())
        verdicts["effects"] = NOT_CHECKED  # How much a card adds is in its text.
    elif table.live and now.base is None:
        verdicts["effects"] = verdicts["stop"] = verdicts["order"] = NOT_CHECKED
    for stage in _TYPE_STAGES:
        printed, shown = getattr(now, stage), getattr(recorded, stage)
        verdicts[stage] = printed == shown or not (printed == _UNKNOWN or table.speaks(stage))
        if verdicts[stage] and printed != shown:
            due = replace(due, **{stage: printed})
    return due, verdicts


def _blame(
    table: Table, event: DamageDealt, target: Pokemon, recorded: _Inputs, due: _Inputs, expected: Calculation
) -> tuple[str, str, tuple[str, ...]]:
    """The part of the calculation that is at fault, why, and the ruleset's keys behind it."""
    ruleset, turn = table.ruleset, table.turn
    if due.base != recorded.base and turn.attack:
        keys = table.errata(turn.attacker, "damage", turn.attack.name)
        return "base", f"{turn.attack.name} does {due.base}", keys
    for stage in _TYPE_STAGES:
        if found := _blame_type(table, target, stage, recorded, due):
            return stage, *found
    if (due.attacker, due.defender) != (recorded.attacker, recorded.defender):
        return "effects", "no card in play changes it", ()
    lines = event.stages if _line(event, "base") and not table.live else recorded.under(table.played_under).stages
    if max(lines[-1].total, 0) == event.amount:
        order = tuple(dict.fromkeys(line.stage for line in lines))
        in_order = order == tuple(stage for stage in ruleset.damage_order if stage in order)
        if not in_order:
            return "order", f"the order is {', '.join(ruleset.damage_order)}", ("damage_order",)
        if expected.stopped:
            return "stop", f"it ends at 0 or less after {STAGE_NAMES[expected.stopped].lower()}", ("damage_stops",)
        if not event.amount:
            return "stop", "the calculation does not end early here", ("damage_stops",)
    if not event.stages and not table.live and turn.attack:
        return *_blame_amount(table, event, due, turn.attack.name), ()
    return "effects", "that is what the stages add up to", ()


def _blame_amount(table: Table, event: DamageDealt, due: _Inputs, attack: str) -> tuple[str, str]:
    """With only the final damage on record, name the stage that was left out, or else give the whole calculation."""
    amounts = {
        stage: f"its {STAGE_NAMES[stage]} is {amount_in_force(table.ruleset, stage, printed)}"
        for stage in _TYPE_STAGES
        if (printed := getattr(due, stage)) is not None
    }
    for stage, words in amounts.items():
        if replace(due, **{stage: None}).under(table.ruleset).damage == event.amount:
            return stage, words
    return "effects", f"{attack} does {due.base}, and {' and '.join(amounts.values()) or 'nothing changes it'}"


def _blame_type(
    table: Table, target: Pokemon, stage: Stage, recorded: _Inputs, due: _Inputs
) -> tuple[str, tuple[str, ...]] | None:
    had, has = getattr(recorded, stage), getattr(due, stage)
    was = None if had is None else amount_in_force(table.played_under, stage, had) if had == has or not had else had
    now = None if has is None else amount_in_force(table.ruleset, stage, has)
    if was == now or (had is None and not recorded.under(table.played_under).damage):
        return None
    keys = table.errata(target.name, "weaknesses" if stage == "weakness" else "resistances")
    keys += table.errata(table.turn.attacker, "types") if table.turn.attacker else ()
    if now is None:
        return f"no {STAGE_NAMES[stage]} applies", keys
    return f"its {STAGE_NAMES[stage]} is {now}", keys or ((stage, "type_amounts") if has else (stage,))
