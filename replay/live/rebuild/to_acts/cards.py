"""The acts of lines that move cards."""

from collections.abc import Iterator
from itertools import pairwise

from eventstore import events as e
from replay.boards.board import names
from replay.live.rebuild.acts import Act, ActKind, Area
from replay.live.rebuild.plays.scenes import name_in
from replay.live.rebuild.to_acts.cursor import Cursor, Handler, spot_in
from replay.live.rebuild.to_acts.plain import plain
from replay.live.rebuild.to_acts.scope import Scope
from replay.live.statements import Statement

# Where a line puts cards, to the kind of line in a `Meaning` and the pile.
_DESTINATIONS: dict[str | None, tuple[str, Area]] = {
    "hand": ("to_hand", "hand"),
    "deck": ("to_deck", "deck"),
    "deck_top": ("to_deck", "deck"),
    "deck_bottom": ("to_deck", "deck"),
    "prizes": ("to_prizes", "prizes"),
    "discard": ("to_discard", "discard"),
    "lost_zone": ("to_lost_zone", "lost_zone"),
}


def _moving(at: Cursor, kind: ActKind, line: Statement, source: Area | None, target: Area) -> Act:
    act = at.act(kind, line, line.seat)
    act.count, act.cards, act.source, act.target = line.count, line.cards, source, target
    return act


def _into_play(at: Cursor, kind: ActKind, line: Statement, target: Area, verb: str) -> Act:
    """A player's own action takes its card from the hand. An effect may take it from anywhere."""
    act = _moving(at, kind, line, None if line.sub else "hand", target)
    act.spot = spot_in(line)
    if line.sub:
        at.clues.place(act, line, verb)
    return act


def _drew(at: Cursor, line: Statement) -> Iterator[Act]:
    act = _moving(at, "draw", line, "deck", "hand")
    if not line.sub or at.scene.head.kind == "mulligan_bonus":
        act.reason = "mulligan_bonus" if line.sub else "turn"
    else:
        act.reason = "search" if at.clues.searches else "effect"
        at.clues.place(act, line, "drew")
    yield act


def _played(at: Cursor, line: Statement) -> Iterator[Act]:
    name = line.cards[0].name if line.cards else ""
    if line.place == "stadium" and name:
        yield _into_play(at, "stadium", line, "stadium", "benched")
    elif line.place in ("active", "bench") or line.kind == "drew_and_played":
        act = _into_play(at, "enter", line, "play", "benched")
        act.spot = act.spot or "bench"
        yield act
    elif name in at.cast.stadiums:  # to "play" a Stadium or a Pokémon is to use it
        yield at.event(line, e.StadiumUsed, line.seat, name)
    elif name in at.cast.pokemon:
        act = at.act("ability", line, line.seat, name)
        act.other = at.cast.ability_of(name)
        yield act
    elif name:
        yield _moving(at, "trainer", line, "hand", "discard")
    else:
        yield at.event(line, e.Remarked, line.text)


def _attached(at: Cursor, line: Statement) -> Iterator[Act]:
    scope, act = at.scope, _into_play(at, "attach", line, "attached", "attached")
    if line.sub and scope.has("self") and act.name == scope.pokemon:
        act.once = scope.cause
    elif line.sub and scope.has("spread"):
        act.once = f"attachment in scene {at.scenes}"
    yield act


def _evolved(at: Cursor, line: Statement) -> Iterator[Act]:
    act = _into_play(at, "evolve", line, "play", "evolved")
    act.count = 1
    yield act


def _devolved(at: Cursor, line: Statement) -> Iterator[Act]:
    """A later line says where the cards go. One that names a stage in between shows that two came off."""
    top, left = name_in(line), line.cards[0].name if line.cards else ""
    later = [each for each in at.scene.subs if each.line >= line.line and _puts_away_stages(at, each)]
    move = next((each for each in later if top in names(each.cards)), later[0] if later else None)
    tops = {name_in(each) for each in at.scene.subs if each.kind == "devolved"}
    lower = at.cast.lower_stages
    moved = (name for each in later for name in names(each.cards) if name not in tops)
    between = next((name for name in moved if name in lower.get(top, ()) and left in lower.get(name, ())), None)
    for name, under in pairwise([top, between, left] if between else [top, left]):
        act = at.act("devolve", line, line.owner, name)
        act.other, act.spot, act.target = under, spot_in(line), _DESTINATIONS[move.place][1] if move else "hand"
        yield act


def _puts_away_stages(at: Cursor, line: Statement) -> bool:
    """Whether a line moves only cards that its scene took off Pokémon by devolving them."""
    if line.kind not in ("moved", "shuffled_in") or line.place not in _DESTINATIONS or "devolved" not in at.scope.kinds:
        return False
    tops = [name_in(each) for each in at.scene.subs if each.kind == "devolved" and each.line <= line.line]
    stages = set(tops).union(*(at.cast.lower_stages.get(top, ()) for top in tops))
    return bool(tops) and stages.issuperset(names(line.cards))


def _swap_in(scope: Scope) -> tuple[Statement, Statement] | None:
    """The lines on which a Pokémon comes and another goes, where a swap is printed as two moves."""
    if scope.kinds.count("moved") < 2 or (scope.effect.known and not scope.has("swap")):
        return None
    moves = [line for line in scope.lines if line.kind == "moved" and line.count == len(line.cards) == 1]
    comes = [line for line in moves if spot_in(line)]
    goes = [line for line in moves if line.place in _DESTINATIONS and line.cards[0].name != scope.cause]
    return (comes[0], goes[0]) if len(comes) == len(goes) == 1 else None


def _swapped(at: Cursor, line: Statement, comes: Statement, goes: Statement) -> Act:
    act = at.act("swap", line, goes.seat if goes.owner is None else goes.owner, goes.cards[0].name)
    act.count, act.cards, act.source, act.spot = 1, comes.cards, _DESTINATIONS[goes.place][1], spot_in(comes)
    return act


def _moved(at: Cursor, line: Statement) -> Iterator[Act]:
    place = "discard" if line.kind == "discarded" else line.place
    if (swap := _swap_in(at.scope)) and any(line is each for each in swap):
        if line is max(swap, key=lambda each: each.line):
            yield _swapped(at, line, *swap)
    elif place not in _DESTINATIONS:
        yield from _played(at, line) if place else plain(at, line)
    elif not _puts_away_stages(at, line):
        verb, target = _DESTINATIONS[place]
        act = _moving(at, "move", line, None, target)
        act.name = at.scope.pokemon
        # One card of several that are shuffled in can read "on top of their deck".
        if place == "deck_bottom" or (target == "deck" and at.scope.has("bottom")):
            act.place = "bottom"
        elif place == "deck_top" and not (at.previous and at.previous.target == "deck"):
            act.place = "top"
        at.clues.place(act, line, "discarded" if line.kind == "discarded" else verb)
        yield act


def _detached(at: Cursor, line: Statement) -> Iterator[Act]:
    if at.scene.head.kind == "retreated":  # they are its cost
        return
    act, scatters = _moving(at, "detach", line, "attached", "discard"), at.scope.has("scatter")
    act.seat, act.loose = line.owner or 0, line.count > 1 and (scatters or not at.scope.effect.known)
    effect, whose = at.scope.effect, "own" if line.owner == at.scope.user else "opponent"
    origins = (origin for origins in effect.origins.get("discarded", ()) for origin in origins)
    spots = {origin.spot for origin in origins if origin[:2] == (whose, "attached")}
    pays = at.attacker and (at.scene is at.play[0] or not effect.known)  # Another card may act on any Pokémon.
    if effect.known and spots in ({"active"}, {"bench"}):
        (act.from_spot,) = spots
    elif pays and not scatters and (line.owner, act.name) == (at.turn_seat, at.attacker):
        act.from_spot = "active"
    yield act


def _prizes_taken(at: Cursor, line: Statement) -> Iterator[Act]:
    act = _moving(at, "prizes", line, "prizes", "hand")
    act.cards = at.scene.cards or line.cards
    yield act


HANDLERS: dict[str, Handler] = {
    "drew": _drew,
    "played": _played,
    "drew_and_played": _played,
    "attached": _attached,
    "evolved": _evolved,
    "devolved": _devolved,
    "discarded": _moved,
    "moved": _moved,
    "shuffled_in": _moved,
    "detached": _detached,
    "prizes_taken": _prizes_taken,
}
