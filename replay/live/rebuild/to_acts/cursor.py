"""The current place in a log, with all the context that a handler needs to turn a line into acts."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from eventstore.events import MatchEvent
from eventstore.values import Spot
from replay.live.rebuild.acts import Act, ActKind
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.plays.scenes import Play, Scene, name_in, user_in
from replay.live.rebuild.to_acts.origins import Clues
from replay.live.rebuild.to_acts.scope import Scope, hits_back, scope_of
from replay.live.rebuild.to_acts.setup import Setup
from replay.live.statements import Statement

TURN_OVER = ("turn", "checkup", "setup")


class Cursor:
    """The play and the scene being read.

    index: The play's place in `plays`, and `next_kind` is the kind of the line that opens the next one, if any.
    scenes: How many scenes there have been, this one included.
    previous: The scene's last act so far.
    attacker: The Pokémon that has attacked in this play, if one has.
    setup: The Setup under way, if one is.
    mid_turn: The moves after which their user went on playing, and which are therefore no attacks.
    """

    play: Play
    scene: Scene
    scope: Scope

    def __init__(self, plays: list[Play], cast: Cast, prizes: int) -> None:
        self.plays, self.cast, self.prizes = plays, cast, prizes
        self.index = self.scenes = self.turn = self.turn_seat = self.next_seat = 0
        self.next_kind = self.attacker = ""
        self.previous: Act | None = None
        self.setup: Setup | None = None
        self._clues: Clues | None = None
        self.mid_turn = {
            play[0].head.name
            for play, following in pairwise(plays)
            if play[0].head.kind == "used" and following[0].head.kind not in (*TURN_OVER, "ended", "used")
        }

    def start_play(self, index: int) -> None:
        self.index, self.play, self.attacker = index, self.plays[index], ""
        self.next_kind = self.plays[index + 1][0].head.kind if index + 1 < len(self.plays) else ""

    def start_scene(self, scene: Scene) -> None:
        if self.attacker:
            self._credit_defender(scene)
        self.scene, self.scope = scene, scope_of(scene, self.cast, self.turn_seat, self.attacker)
        if self.attacker and self._attacker_has_left():
            self.scope.effect = self.scope.effect.with_active_benched(
                "own" if self.scope.user == self.turn_seat else "opponent"
            )
        self.scenes += 1
        self.previous = self._clues = None

    def _attacker_has_left(self) -> bool:
        """Whether the attack took its user to the Bench, where a card that answers it then finds it."""
        switches = (line for line in self.play[0].subs if line.kind == "switched" and line.owner == self.turn_seat)
        return any(user_in(line) == self.attacker for line in switches)

    def _credit_defender(self, scene: Scene) -> None:
        """A counter-attack is printed as its victim's doing, though it is that of the Pokémon which was attacked."""
        attack, head = self.play[0].head, scene.head
        if attack.kind == "attacked" and hits_back(scene, self.attacker):
            if head.kind == "used" and (head.seat, head.from_pokemon) == (attack.seat, attack.from_pokemon):
                scene.head = replace(head, seat=attack.owner, from_pokemon=attack.pokemon)
            elif head.kind == "activated" and head.name == self.attacker:
                scene.head = replace(head, name=name_in(attack))

    @property
    def clues(self) -> Clues:
        if self._clues is None:
            self._clues = Clues(self.scope, self.cast, self.play)
        return self._clues

    def act(self, kind: ActKind, line: Statement, seat: int | None, name: str | None = None) -> Act:
        """An act of this scene, about the Pokémon that the line names, unless it is given another name."""
        scope = self.scope
        act = Act(kind, line.line, seat or 0, scope.cause if line.sub else "", scope.user, self.scenes)
        act.name = name_in(line) if name is None else name
        return act

    def event(self, line: Statement, kind: Callable[..., MatchEvent], *fields: Any) -> Act:
        """An act that needs no working out."""
        return Act("event", line.line, event=kind(*fields, line=line.line, cause=self.scope.cause if line.sub else ""))


Handler = Callable[[Cursor, Statement], Iterable[Act]]


def spot_in(line: Statement) -> Spot | None:
    return "active" if line.place == "active" else "bench" if line.place == "bench" else None
