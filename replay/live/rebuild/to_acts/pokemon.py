"""The acts of lines about what Pokémon do and suffer."""

from collections.abc import Iterator

from eventstore.values import Stage
from replay.boards.board import names
from replay.live.rebuild.acts import Act
from replay.live.rebuild.plays.scenes import HARM, name_in, user_in
from replay.live.rebuild.to_acts.breakdowns import stages_of
from replay.live.rebuild.to_acts.cursor import TURN_OVER, Cursor, Handler
from replay.live.rebuild.to_acts.scope import hits_back
from replay.live.statements import Statement

# The Active Spot


def _retreated(at: Cursor, line: Statement) -> Iterator[Act]:
    act, scene = at.act("retreat", line, line.seat), at.scene
    act.cards = tuple(card for sub in scene.subs if sub.kind == "detached" for card in sub.cards)
    act.count, act.other = len(act.cards), scene.replacement.name if scene.replacement else ""
    yield act


def _promoted(at: Cursor, line: Statement) -> Iterator[Act]:
    yield at.act("promote", line, line.seat)


def _switched(at: Cursor, line: Statement) -> Iterator[Act]:
    """One of the two may be a card in a pile, above all if the line has no word of the Active Spot."""
    if line.place == "active" or not line.pokemon:
        act = at.act("switch", line, line.owner)
        act.other = user_in(line)
    else:
        act = at.act("swap", line, line.owner, user_in(line))
    if line.pokemon:
        act.count, act.cards, act.with_pile = 1, (line.pokemon,), at.scope.has("swap")
    yield act


# Moves


def _used(at: Cursor, line: Statement) -> Iterator[Act]:
    act = at.act("ability", line, line.seat, user_in(line))
    sure = at.cast.is_attack(act.name, line.name)
    act.other, act.inferred = line.name, sure is None
    leads = at.scene is at.play[0] and line.seat == at.turn_seat and not line.sub
    if leads and (_looks_like_an_attack(at, line) if sure is None else sure):
        act.kind, at.attacker, act.holds = "attack", act.name, at.cast.tools_for(act.name, line.name)
    elif not line.sub and at.scope.effect.known:
        act.needs, act.spot = at.scope.effect.needs, "active" if at.scope.has("from_active") else None
        act.once = f"use of {line.name}" if act.needs else ""
    yield act


def _looks_like_an_attack(at: Cursor, line: Statement) -> bool:
    won_by_it = at.next_kind == "ended" and any(scene.head.kind == "knocked_out" for scene in at.play)
    last = at.next_kind in TURN_OVER or won_by_it
    return last and "attacked" not in at.scope.kinds and line.name not in at.mid_turn and not at.scope.has("ability")


def _attacked(at: Cursor, line: Statement) -> Iterator[Act]:
    attack = at.act("attack", line, line.seat, user_in(line))
    attack.other, at.attacker = line.name, attack.name
    (act,) = _damaged(at, line)
    may_snipe = at.scope.has("snipe") or not at.scope.effect.known
    act.cause, act.spot, act.loose = line.name, "active", may_snipe and not (line.weakness or line.resistance)
    answers = (scene.head.name for scene in at.play if scene.head.kind == "activated" and hits_back(scene, attack.name))
    act.holds += tuple(card for card in answers if card in at.cast.attachments)
    attack.holds = _cards_at_work(at, act, "attacker") + at.cast.tools_for(attack.name, line.name)
    yield from (attack, act)


def _cards_at_work(at: Cursor, hit: Act, stage: Stage) -> tuple[str, ...]:
    """The attached cards that a breakdown names on one side of a hit."""
    return tuple([each.label for each in hit.stages if each.stage == stage and each.label in at.cast.attachments])


# Damage and Special Conditions


def _damaged(at: Cursor, line: Statement) -> Iterator[Act]:
    act, scope = at.act("damage", line, line.owner), at.scope
    act.amount, act.cause, act.stages = line.amount, scope.cause, stages_of(line, scope, at.cast)
    act.holds = _cards_at_work(at, act, "defender")
    if line.weakness or line.resistance:
        act.spot = "active"
    elif (line.owner, act.name) == (at.turn_seat, at.attacker):
        act.spot, act.loose = "active", not scope.has("recoil")
    if scope.has_several("attacked", "damaged"):
        act.once = f"damage in scene {at.scenes}"
    yield act


def _counters(at: Cursor, line: Statement) -> Iterator[Act]:
    act = at.act("counters", line, line.owner)
    act.amount = line.amount
    if line.kind == "condition_damage":
        act.condition, act.spot = line.condition, "active"
        yield act
        return
    if line.from_pokemon:
        lift = at.act("lift", line, line.from_owner, user_in(line))
        lift.amount = line.amount
        lift.once = act.once = f"counters moved on line {line.line}"
        act.spared = _is_spared_by_stadium(at, act.name)
        at.clues.aim(lift, line.from_owner, "lifted")
        yield lift
    elif _is_a_price(at, act):
        act.follows = True
    elif at.scope.has_several("counters_placed"):
        act.apart = f"counters in scene {at.scenes}"
    at.clues.aim(act, line.owner, "counters")
    yield act


def _is_spared_by_stadium(at: Cursor, name: str) -> bool:
    """Under Battle Cage, Live prints the counters as moved, and then a prevention for each Benched Pokémon."""
    scenes = (scene for scene in at.play if scene.head.kind == "activated" and scene.head.name in at.cast.stadiums)
    return any(line.kind == "damage_prevented" and name_in(line) == name for scene in scenes for line in scene.subs)


def _is_a_price(at: Cursor, act: Act) -> bool:
    """Whether counters are the price of what was just done: an attachment, an evolution, or a benching."""
    if at.previous and at.previous.kind in ("attach", "evolve"):
        return act.name in (at.previous.name, *names(at.previous.cards))
    return at.scope.shared and at.play[0].head.kind == "played" and at.play[0].head.place == "bench"


def _healed(at: Cursor, line: Statement) -> Iterator[Act]:
    act = at.act("heal", line, line.owner)
    act.amount = line.amount
    if at.scope.has_several("healed"):
        act.once = f"healing in scene {at.scenes}"
    elif at.scope.has("heals_active") or (at.scope.has("heals_itself") and act.name == at.attacker):
        act.spot = "active"
    elif at.previous and at.previous.kind == "switch" and act.name == at.previous.other:  # as Switch Cart does
        act.spot = "bench"
    yield act


def _condition(at: Cursor, line: Statement) -> Iterator[Act]:
    act = at.act("condition" if line.kind == "condition_applied" else "cure", line, line.owner)
    act.condition = line.condition
    yield act


def _knocked_out(at: Cursor, line: Statement) -> Iterator[Act]:
    act, scene, lead = at.act("knockout", line, line.owner), at.scene, at.play[0].head
    act.cards, act.saved, act.inferred = scene.cards, scene.saved, scene.inferred
    act.target, act.attached_to = scene.target, scene.attached_to
    cut_short = not at.next_kind and scene is at.play[-1] and not scene.cards
    act.exact = not scene.hidden and not cut_short
    by_itself = (lead.seat, user_in(lead)) == (line.owner, act.name)
    harms = (each for other in at.play for each in other.lines if each.kind in HARM and name_in(each) == act.name)
    act.hit = not by_itself and any(each.owner == line.owner or "counters" in each.kind for each in harms)
    yield act


HANDLERS: dict[str, Handler] = {
    "retreated": _retreated,
    "promoted": _promoted,
    "switched": _switched,
    "used": _used,
    "attacked": _attacked,
    "damaged": _damaged,
    "counters_placed": _counters,
    "counters_moved": _counters,
    "condition_damage": _counters,
    "healed": _healed,
    "condition_applied": _condition,
    "condition_ended": _condition,
    "knocked_out": _knocked_out,
}
