"""Plays to acts: what each line says happened, before it is known where cards came from or which Pokémon is meant."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, takewhile
from typing import Any

from msgspec.structs import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import Spot
from replay.board import names
from replay.live.rebuild.acts import Act, ActKind, Area
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.plays import HARM, Play, Scene, name_in, plays
from replay.live.rebuild.scope import Scope, hits_back, scope_of
from replay.live.rebuild.setup import Setup
from replay.live.rebuild.stages import stages_of
from replay.live.rebuild.told import told
from replay.live.statements import Statement

# Where a line puts cards, to the verb of the effect table and the pile.
_DESTINATIONS: dict[str | None, tuple[str, Area]] = {
    "hand": ("to_hand", "hand"),
    "deck": ("to_deck", "deck"),
    "deck_top": ("to_deck", "deck"),
    "deck_bottom": ("to_deck", "deck"),
    "prizes": ("to_prizes", "prizes"),
    "discard": ("to_discard", "discard"),
    "lost_zone": ("to_lost_zone", "lost_zone"),
}
_UNSETTLING = frozenset(("damage", "counters", "devolve", "detach", "move", "stadium", "knockout"))
_TURN_OVER = ("turn", "checkup", "setup")


def write_script(statements: list[Statement], cast: Cast, prizes: int) -> list[Act]:
    return _Script(list(plays(statements, cast.lower_stages)), cast, prizes).write()


def _spot(line: Statement) -> Spot | None:
    return "active" if line.place == "active" else "bench" if line.place == "bench" else None


class _Script:
    def __init__(self, all_plays: list[Play], cast: Cast, prizes: int) -> None:
        self._plays, self._cast, self._prizes = all_plays, cast, prizes
        self._setup = Setup([], prizes)
        self._turn, self._turn_seat, self._next_seat = 0, 0, 0
        self._in_setup = False
        self._index, self._scenes = 0, 0
        self._scene = all_plays[0][0]
        self._scope = Scope(cast, [], 0)
        self._attacker = ""
        # A move after which its user went on playing is no attack.
        self._mid_turn = {
            play[0].head.name
            for play, following in pairwise(all_plays)
            if play[0].head.kind == "used" and following[0].head.kind not in (*_TURN_OVER, "ended", "used")
        }

    def write(self) -> list[Act]:
        acts: list[Act] = []
        line = 0
        for self._index, play in enumerate(self._plays):  # noqa: B020 - the handlers read it
            if self._in_setup and play[0].head.kind in ("turn", "ended"):
                acts += self._end_setup(line)
            first, self._attacker = len(acts), ""
            for scene in play:
                acts += self._scene_acts(scene)
                line = max(line, scene.lines[-1].line)
            # A log may stop before the Knock Out that its last play earned.
            if self._next_kind() not in ("", "ended") and any(a.kind in _UNSETTLING or a.once for a in acts[first:]):
                acts += (Act("survive", line, seat) for seat in (0, 1))
        if self._in_setup:
            acts += self._end_setup(line)
        return acts

    @property
    def _play(self) -> Play:
        return self._plays[self._index]

    def _next_kind(self) -> str:
        return self._plays[self._index + 1][0].head.kind if self._index + 1 < len(self._plays) else ""

    def _scene_acts(self, scene: Scene) -> Iterator[Act]:
        self._credit_defender(scene)
        self._scene, self._scope = scene, scope_of(scene, self._cast, self._turn_seat, self._attacker)
        self._scenes += 1
        previous = None
        for line in scene.lines:
            for act in _HANDLERS[line.kind](self, line, previous) if line.kind in _HANDLERS else self._told(line):
                yield act
                previous = act

    def _credit_defender(self, scene: Scene) -> None:
        """A counter-attack is printed as its victim's doing, though it is that of the Pokémon which was attacked."""
        attack, head = self._play[0].head, scene.head
        if attack.kind == "attacked" and hits_back(scene, self._attacker):
            if head.kind == "used" and (head.seat, head.from_pokemon) == (attack.seat, attack.from_pokemon):
                scene.head = replace(head, seat=attack.owner, from_pokemon=attack.pokemon)
            elif head.kind == "activated" and head.name == self._attacker:
                scene.head = replace(head, name=name_in(attack))

    def _act(self, kind: ActKind, line: Statement, seat: int | None, **fields: Any) -> Act:
        scope = self._scope
        cause = scope.cause if line.sub else ""
        return Act(kind, line.line, seat or 0, cause, scope.user, self._scenes, **fields)

    def _cards(self, kind: ActKind, line: Statement, target: Area, **fields: Any) -> Act:
        return self._act(kind, line, line.seat, count=line.count, cards=line.cards, target=target, **fields)

    def _event(self, line: Statement, kind: Callable[..., MatchEvent], *fields: Any) -> Act:
        return Act("event", line.line, event=kind(*fields, line=line.line, cause=self._scope.cause if line.sub else ""))

    def _told(self, line: Statement) -> Iterator[Act]:
        return (Act("event", line.line, event=event) for event in told(line, self._scope))

    # Setup, turns and the end

    def setup(self, line: Statement, _: Act | None) -> Iterator[Act]:
        if self._index:
            announced = self._plays[self._index - 1][-1].head
            yield Act("restart", announced.line if announced.kind == "sudden_death" else line.line)
        rest = (each for play in self._plays[self._index :] for scene in play for each in scene.lines)
        lines = list(takewhile(lambda each: each is line or each.kind not in ("turn", "setup"), rest))
        self._setup, self._in_setup = Setup(lines, 1 if self._index else self._prizes), True

    def _end_setup(self, line: int) -> Iterator[Act]:
        self._in_setup = False
        return self._setup.deal(line)

    def goes(self, line: Statement, _: Act | None) -> Iterator[Act]:
        """The line may name the toss's loser, but the order that it gives is right."""
        self._next_seat = (line.seat or 0) if line.kind == "goes_first" else 1 - (line.seat or 0)
        yield self._event(line, e.TurnOrderSet, self._next_seat)

    def opening_hand(self, line: Statement, _: Act | None) -> Iterator[Act]:
        yield self._setup.opening_hand(line)

    def mulligans(self, line: Statement, _: Act | None) -> Iterator[Act]:
        return self._setup.mulligans(line)

    def sudden_death(self, line: Statement, _: Act | None) -> Iterator[Act]:
        if self._next_kind() != "setup":
            yield self._event(line, e.Remarked, line.text)

    def turn(self, line: Statement, _: Act | None) -> Iterator[Act]:
        seat = self._next_seat if line.seat is None else line.seat
        if line.seat is None and self._next_kind() == "drew":  # the header names nobody, but the draw does
            seat = self._plays[self._index + 1][0].head.seat or 0
        self._turn, self._turn_seat, self._next_seat = self._turn + 1, seat, 1 - seat
        yield Act("turn", line.line, seat, count=self._turn)

    def ended(self, line: Statement, _: Act | None) -> Iterator[Act]:
        if "deck_out" in line.reasons and line.seat is not None:
            yield Act("out_of_cards", line.line, 1 - line.seat)
        yield self._event(line, e.MatchEnded, line.seat, line.reasons or ("other",))

    # Cards

    def drew(self, line: Statement, _: Act | None) -> Iterator[Act]:
        act = self._cards("draw", line, "hand", source="deck")
        if not line.sub or self._scene.head.kind == "mulligan_bonus":
            act.reason = "mulligan_bonus" if line.sub else "turn"
            yield act
        else:
            act.reason = "search" if self._scope.searches() else "effect"
            yield self._scope.place(act, line, "drew")

    def played(self, line: Statement, _: Act | None) -> Iterator[Act]:
        name = line.cards[0].name if line.cards else ""
        if line.place == "stadium" and name:
            yield self._scope.place(self._cards("stadium", line, "stadium"), line, "benched")
        elif _spot(line) or line.kind == "drew_and_played":
            act = self._cards("enter", line, "play", spot=_spot(line) or "bench")
            yield self._scope.place(act, line, "benched")
        elif name in self._cast.stadiums:  # to "play" a Stadium or a Pokémon is to use it
            yield self._event(line, e.StadiumUsed, line.seat, name)
        elif name in self._cast.pokemon:
            yield self._act("ability", line, line.seat, name=name, other=self._cast.ability_of(name))
        elif name:
            yield self._cards("trainer", line, "discard", source="hand")
        else:
            yield self._event(line, e.Remarked, line.text)

    def attached(self, line: Statement, _: Act | None) -> Iterator[Act]:
        scope = self._scope
        act = self._cards("attach", line, "attached", name=name_in(line), spot=_spot(line))
        if line.sub and scope.has("self") and act.name == scope.pokemon:
            act.once = scope.cause
        elif line.sub and scope.has("spread"):
            act.once = f"attachment in scene {self._scenes}"
        yield scope.place(act, line, "attached")

    def evolved(self, line: Statement, _: Act | None) -> Iterator[Act]:
        act = self._cards("evolve", line, "play", name=name_in(line), spot=_spot(line))
        act.count = 1
        yield self._scope.place(act, line, "evolved")

    def devolved(self, line: Statement, _: Act | None) -> Iterator[Act]:
        """A later line says where the cards go. One that names a stage in between shows that two came off."""
        top, left = name_in(line), line.cards[0].name if line.cards else ""
        later = [each for each in self._scene.subs if each.line >= line.line and self._puts_away_stages(each)]
        move = next((each for each in later if top in names(each.cards)), later[0] if later else None)
        target = _DESTINATIONS[move.place][1] if move else "hand"
        tops = {name_in(each) for each in self._scene.subs if each.kind == "devolved"}
        lower = self._cast.lower_stages
        moved = (name for each in later for name in names(each.cards) if name not in tops)
        between = next((name for name in moved if name in lower.get(top, ()) and left in lower.get(name, ())), None)
        for name, under in pairwise([top, between, left] if between else [top, left]):
            yield self._act("devolve", line, line.owner, name=name, other=under, spot=_spot(line), target=target)

    def _puts_away_stages(self, line: Statement) -> bool:
        """Whether a line moves only cards that its scene took off Pokémon by devolving them."""
        tops = [name_in(each) for each in self._scene.subs if each.kind == "devolved" and each.line <= line.line]
        if not tops or line.kind not in ("moved", "shuffled_in") or line.place not in _DESTINATIONS:
            return False
        stages = set(tops).union(*(self._cast.lower_stages.get(top, ()) for top in tops))
        return stages.issuperset(names(line.cards))

    def moved(self, line: Statement, previous: Act | None) -> Iterator[Act]:
        place = "discard" if line.kind == "discarded" else line.place
        if place not in _DESTINATIONS:
            yield from self.played(line, previous) if place else self._told(line)
            return
        verb, target = _DESTINATIONS[place]
        if self._puts_away_stages(line):
            return
        act = self._cards("move", line, target, name=self._scope.pokemon)
        # One card of several that are shuffled in can read "on top of their deck".
        if place == "deck_bottom" or (place == "deck_top" and not (previous and previous.target == "deck")):
            act.place = "bottom" if place == "deck_bottom" else "top"
        yield self._scope.place(act, line, "discarded" if line.kind == "discarded" else verb)

    def detached(self, line: Statement, _: Act | None) -> Iterator[Act]:
        scope = self._scope
        if self._scene.head.kind == "retreated":
            return
        act = self._act("detach", line, line.owner, name=name_in(line), source="attached", target="discard")
        act.count, act.cards = line.count, line.cards
        act.loose = line.count > 1 and (scope.has("scatter") or not scope.effect.known)
        if self._attacker and not scope.has("scatter") and (line.owner, act.name) == (self._turn_seat, self._attacker):
            act.from_spot = "active"
        yield act

    # Pokémon

    def retreated(self, line: Statement, _: Act | None) -> Iterator[Act]:
        paid = tuple(card for sub in self._scene.subs if sub.kind == "detached" for card in sub.cards)
        other = self._scene.replacement.name if self._scene.replacement else ""
        yield self._act("retreat", line, line.seat, name=name_in(line), other=other, cards=paid, count=len(paid))

    def promoted(self, line: Statement, _: Act | None) -> Iterator[Act]:
        yield self._act("promote", line, line.seat, name=name_in(line))

    def switched(self, line: Statement, _: Act | None) -> Iterator[Act]:
        other = line.from_pokemon.name if line.from_pokemon else ""
        if line.place == "active" or not line.pokemon:
            cards = (line.pokemon,) if line.pokemon else ()  # in case it is a card in a pile
            yield self._act("switch", line, line.owner, name=name_in(line), other=other, cards=cards, count=len(cards))
        else:  # with no word of the Active Spot, one of the two may be a card in a pile
            yield self._act("swap", line, line.owner, name=other, cards=(line.pokemon,), count=1)

    def used(self, line: Statement, _: Act | None) -> Iterator[Act]:
        pokemon = line.from_pokemon.name if line.from_pokemon else ""
        sure = self._cast.is_attack(pokemon, line.name)
        leads = self._scene is self._play[0] and line.seat == self._turn_seat and not line.sub
        if leads and (self._looks_like_an_attack(line) if sure is None else sure):
            self._attacker = pokemon
            yield self._act("attack", line, line.seat, name=pokemon, other=line.name, inferred=sure is None)
        else:
            yield self._act("ability", line, line.seat, name=pokemon, other=line.name, inferred=sure is None)

    def _looks_like_an_attack(self, line: Statement) -> bool:
        won_by_it = self._next_kind() == "ended" and any(scene.head.kind == "knocked_out" for scene in self._play)
        last = self._next_kind() in _TURN_OVER or won_by_it
        attacks = any(sub.kind == "attacked" for sub in self._scene.subs)
        return last and not attacks and line.name not in self._mid_turn and not self._scope.has("ability")

    def attacked(self, line: Statement, previous: Act | None) -> Iterator[Act]:
        self._attacker = line.from_pokemon.name if line.from_pokemon else ""
        yield self._act("attack", line, line.seat, name=self._attacker, other=line.name)
        for act in self.damaged(line, previous):
            act.cause, act.spot = line.name, "active"
            may_snipe = self._scope.has("snipe") or not self._scope.effect.known
            act.loose = may_snipe and not (line.weakness or line.resistance)
            yield act

    def damaged(self, line: Statement, _: Act | None) -> Iterator[Act]:
        act = self._act("damage", line, line.owner, name=name_in(line), amount=line.amount)
        act.cause, act.stages = self._scope.cause, stages_of(line, self._scene.lines, self._cast)
        if line.weakness or line.resistance:
            act.spot = "active"
        elif (line.owner, act.name) == (self._turn_seat, self._attacker):
            act.spot, act.loose = "active", not self._scope.has("recoil")
        if sum(other.kind in ("attacked", "damaged") for other in self._scene.lines) > 1:
            act.once = f"damage in scene {self._scenes}"
        yield act

    def counters(self, line: Statement, previous: Act | None) -> Iterator[Act]:
        act = self._act("counters", line, line.owner, name=name_in(line), amount=line.amount)
        if line.kind == "condition_damage":
            act.condition, act.spot = line.condition, "active"
            yield act
            return
        if line.from_pokemon:
            lift = self._act("lift", line, line.from_owner, name=line.from_pokemon.name, amount=line.amount)
            lift.once = act.once = f"counters moved on line {line.line}"
            yield self._scope.aim(lift, line.from_owner, "lifted")
        elif self._follows(act, previous):
            act.follows = True
        elif sum(other.kind == "counters_placed" for other in self._scene.lines) > 1:
            act.apart = f"counters in scene {self._scenes}"
        yield self._scope.aim(act, line.owner, "counters")

    def _follows(self, act: Act, previous: Act | None) -> bool:
        """Whether counters are the price of what was just done: an attachment, an evolution, or a benching."""
        if previous and previous.kind in ("attach", "evolve"):
            return act.name in (previous.name, *names(previous.cards))
        return self._scope.shared and self._play[0].head.kind == "played" and self._play[0].head.place == "bench"

    def healed(self, line: Statement, _: Act | None) -> Iterator[Act]:
        yield self._act("heal", line, line.owner, name=name_in(line), amount=line.amount)

    def condition(self, line: Statement, _: Act | None) -> Iterator[Act]:
        kind: ActKind = "condition" if line.kind == "condition_applied" else "cure"
        yield self._act(kind, line, line.owner, name=name_in(line), condition=line.condition)

    def knocked_out(self, line: Statement, _: Act | None) -> Iterator[Act]:
        scene, name, lead = self._scene, name_in(line), self._play[0].head
        act = self._act("knockout", line, line.owner, name=name, cards=scene.cards, inferred=scene.inferred)
        act.target, act.attached_to = scene.target, scene.attached_to
        act.exact = not scene.hidden and (bool(self._next_kind()) or scene is not self._play[-1] or bool(scene.cards))
        by_itself = lead.from_pokemon and (lead.seat, lead.from_pokemon.name) == (line.owner, name)
        lines = (each for other in self._play for each in other.lines)
        harms = (each for each in lines if each.kind in HARM and name_in(each) == name)
        act.hit = not by_itself and any(each.owner == line.owner or "counters" in each.kind for each in harms)
        yield act

    def prizes_taken(self, line: Statement, _: Act | None) -> Iterator[Act]:
        act = self._cards("prizes", line, "hand", source="prizes")
        act.cards = self._scene.cards or line.cards
        yield act


_HANDLERS: dict[str, Callable[[_Script, Statement, Act | None], Iterable[Act]]] = {
    "setup": _Script.setup,
    "goes_first": _Script.goes,
    "goes_second": _Script.goes,
    "opening_hand": _Script.opening_hand,
    "mulligans": _Script.mulligans,
    "sudden_death": _Script.sudden_death,
    "turn": _Script.turn,
    "ended": _Script.ended,
    "drew": _Script.drew,
    "played": _Script.played,
    "drew_and_played": _Script.played,
    "attached": _Script.attached,
    "evolved": _Script.evolved,
    "devolved": _Script.devolved,
    "discarded": _Script.moved,
    "moved": _Script.moved,
    "shuffled_in": _Script.moved,
    "detached": _Script.detached,
    "retreated": _Script.retreated,
    "promoted": _Script.promoted,
    "switched": _Script.switched,
    "used": _Script.used,
    "attacked": _Script.attacked,
    "damaged": _Script.damaged,
    "counters_placed": _Script.counters,
    "counters_moved": _Script.counters,
    "condition_damage": _Script.counters,
    "healed": _Script.healed,
    "condition_applied": _Script.condition,
    "condition_ended": _Script.condition,
    "knocked_out": _Script.knocked_out,
    "prizes_taken": _Script.prizes_taken,
}
