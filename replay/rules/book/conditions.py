"""Special Conditions and the checkup."""

from eventstore import events as e
from replay.boards.board import Pokemon
from replay.rules import demands
from replay.rules.checkup_audit import CheckupEvent, audit_checkup, checkup_entry
from replay.rules.table import Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Verdict, rule
from replay.words import plural_or_no

_CHECKUP_EVENTS = (e.CountersPlaced, e.CoinFlipped, e.ConditionsEnded)


@rule("special-condition", e.ConditionApplied, parameters="frozen", guide="I44 I45")
def special_condition(table: Table, event: e.ConditionApplied) -> Verdict:
    """Only an Active Pokémon gets a Special Condition, and Frozen only where the ruleset has it. Asleep, Confused,
    Frozen and Paralyzed replace one another."""
    side, name = table.board.sides[event.seat], event.condition.title()
    if not (pokemon := side.find(event.pokemon)):
        return None
    if event.condition == "frozen" and not table.ruleset.frozen:
        return Breach(f"{table.title(event.seat, pokemon)} became Frozen, and these rules have no such condition.")
    if pokemon is not side.active:
        return Breach(f"{table.title(event.seat, pokemon)} became {name} on the Bench.", parameters=())
    for kept in demands.replaced_by(event.condition, pokemon):
        if kept not in event.cured:
            message = f"{table.title(event.seat, pokemon)} became {name}, and must stop being {kept.title()}."
            return Breach(message, parameters=())
    return KEPT


@rule("conditions-end", e.Evolved, e.Retreated, e.Switched, guide="I29 I37", effects=True, procedure=True)
def conditions_end(table: Table, event: e.Evolved | e.Retreated | e.Switched) -> Verdict:
    """A Pokémon loses its Special Conditions when it evolves or goes to the Bench."""
    side, evolving = table.board.sides[event.seat], isinstance(event, e.Evolved)
    pokemon = side.find(event.pokemon) if evolving else side.active
    if not pokemon or not pokemon.conditions:
        return None
    kept = next((condition for condition in pokemon.conditions if condition not in event.cured), None)
    if kept is None:
        return KEPT
    if evolving and (table.live or table.speaks("checkup")):  # Live prints the recovery as a line of its own.
        return NOT_CHECKED
    return Breach(
        f"{table.title(event.seat, pokemon)} stayed {kept.title()} on {'evolving' if evolving else 'the Bench'}."
    )


@rule(
    "confused-attack",
    *(e.DamageDealt, e.CountersPlaced),
    parameters="confusion_penalty confusion_damage weakness resistance type_amounts cards",
    guide="I45 J18",
    procedure=True,
)
def confused_attack(table: Table, event: e.DamageDealt | e.CountersPlaced) -> Verdict:
    """A Confused Pokémon flips to attack. On tails the attack fails, and it takes the ruleset's penalty instead."""
    turn = table.turn
    attacker = None if turn.seat is None else table.board.sides[turn.seat].active
    if turn.seat is None or not attacker:
        return None
    if isinstance(event, e.CountersPlaced):
        return _penalty(table, event, attacker, "counters", 10 * event.count) if event.condition == "confused" else None
    if turn.confusion == "tails" and event.pokemon == attacker.id:
        return _penalty(table, event, attacker, "damage", event.amount)
    if "confused" not in attacker.conditions or table.game.afflicted.get((attacker.id, "confused")) == turn.number:
        return None
    if turn.confusion == "heads":
        return KEPT
    if table.live and not turn.confusion:
        return NOT_CHECKED
    return Breach(
        f"{table.title(turn.seat, attacker)} did damage while Confused without flipping heads.", parameters=()
    )


def _penalty(table: Table, event: e.DamageDealt | e.CountersPlaced, pokemon: Pokemon, how: str, taken: int) -> Verdict:
    ruleset, usual = table.ruleset, table.played_under
    as_damage = ruleset.confusion_penalty == "damage"
    due = demands.confusion_damage(table, pokemon).damage if as_damage else ruleset.confusion_damage
    if taken == due and how == ruleset.confusion_penalty:
        return KEPT
    if taken != usual.confusion_damage and table.speaks("checkup"):
        return NOT_CHECKED
    took, takes = (f"{n} damage" if way == "damage" else plural_or_no(n // 10, "damage counter")
                   for way, n in ((how, taken), (ruleset.confusion_penalty, due)))  # fmt: skip
    keys = ("confusion_penalty", "confusion_damage", "weakness", "resistance", "type_amounts")
    changed = [key for key in keys if getattr(ruleset, key) != getattr(usual, key)]
    behind = [key for key in changed if key in keys[:2]] or (changed if as_damage else []) or keys[:2]
    message = f"{table.title(event.seat, pokemon)} took {took} for Confusion, and must take {takes}."
    return Breach(message, took, takes, tuple(behind), pokemon=pokemon.id, more_damage=due - taken)


@rule("confused-retreat", e.Retreated, e.RetreatFailed, parameters="confused_retreat", guide="I45 J18", procedure=True)
def confused_retreat(table: Table, event: e.Retreated | e.RetreatFailed) -> Verdict:
    """Where the ruleset says so, a Confused Pokémon pays to retreat and then flips: on tails it stays Active."""
    pokemon, failed = table.board.sides[event.seat].find(event.pokemon), isinstance(event, e.RetreatFailed)
    if not pokemon or not (failed or "confused" in pokemon.conditions):
        return None
    title, face = table.title(event.seat, pokemon), table.turn.confusion
    if table.ruleset.confused_retreat == "normal" or "confused" not in pokemon.conditions:
        return Breach(f"{title} flipped to retreat, and needs no flip.", "flip", "no flip") if failed or face else KEPT
    if face == ("tails" if failed else "heads"):
        return KEPT
    if face:
        return Breach(f"{title} {'failed to retreat' if failed else 'retreated'} on {face}.", parameters=())
    return Breach(f"{title} is Confused, and must flip to retreat.", "no flip", "flip")


@rule("poison", *_CHECKUP_EVENTS, e.TurnStarted, parameters="poison_counters", guide="I44", procedure=True)
def poison(table: Table, event: CheckupEvent | e.TurnStarted) -> Verdict:
    """A Poisoned Pokémon gets the ruleset's damage counters at every checkup."""
    return audit_checkup(table, event, "poisoned")


@rule("burn", *_CHECKUP_EVENTS, e.TurnStarted, parameters="burn burn_counters", guide="I45", procedure=True)
def burn(table: Table, event: CheckupEvent | e.TurnStarted) -> Verdict:
    """A Burned Pokémon gets a flip and damage counters at every checkup, in the ruleset's way."""
    return audit_checkup(table, event, "burned")


@rule("sleep", *_CHECKUP_EVENTS, e.TurnStarted, parameters="sleep", guide="I45 J18", procedure=True)
def sleep(table: Table, event: CheckupEvent | e.TurnStarted) -> Verdict:
    """An Asleep Pokémon gets a flip at every checkup, and wakes on heads, unless the ruleset has it sleep one turn."""
    return audit_checkup(table, event, "asleep")


@rule("paralysis", *_CHECKUP_EVENTS, e.TurnStarted, guide="I45", procedure=True)
def paralysis(table: Table, event: CheckupEvent | e.TurnStarted) -> Verdict:
    """A Paralyzed Pokémon recovers at the checkup after its owner's next turn."""
    return audit_checkup(table, event, "paralyzed")


@rule("thaw", *_CHECKUP_EVENTS, e.TurnStarted, parameters="thaw", guide="I45", procedure=True)
def thaw(table: Table, event: CheckupEvent | e.TurnStarted) -> Verdict:
    """A Frozen Pokémon gets a flip at every checkup, and thaws on heads, unless the ruleset has it last one turn."""
    return audit_checkup(table, event, "frozen")


@rule("checkup-order", *_CHECKUP_EVENTS, parameters="checkup_order", procedure=True)
def checkup_order(table: Table, event: CheckupEvent) -> Verdict:
    """A checkup takes the Special Conditions in the ruleset's order, each for both players."""
    if not table.turn.checkup:
        return None
    order = demands.checkup_order(table)
    condition = next((condition for condition in order if checkup_entry(table, event, condition) is not None), None)
    if condition is None or (event.seat, condition) in table.turn.checkup:
        return None
    for _, earlier in table.turn.checkup:
        if order.index(earlier) > order.index(condition):
            message = f"The checkup dealt with {earlier.title()} before {condition.title()}, which comes first."
            return Breach(message, f"{earlier} first", f"{condition} first")
    return KEPT
