"""A match cut into plays: the stretches of events that the engine makes in one go."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from eventstore import events as e
from eventstore.events import POSITION, MatchEvent

# `deal` is the part of a set-up in which no card is played, and `position` stands in for a set-up. `unnamed` is an
# Ability of which the log shows only the effects, and `foiled` an attack of which it shows only a coin that stops it.
Kind = Literal["deal", "position", "put_down", "start", "action", "unnamed", "foiled", "pass", "checkup"]
IN_A_TURN: tuple[Kind, ...] = ("action", "unnamed", "foiled", "pass")

_ALWAYS_ACTIONS = (e.AttackUsed, e.Retreated, e.RetreatFailed)
_ACTIONS_UNLESS_CAUSED = (e.PokemonPlayed, e.Evolved, e.CardAttached, e.TrainerPlayed, e.StadiumPlayed, e.StadiumUsed)
# No rule does these by itself, so with no cause they are all that the log shows of an action.
_EFFECTS = (e.Switched, e.CardsMoved, e.CardsDetached, e.AttachmentMoved, e.CountersMoved, e.Healed)


class Play(Struct):
    """The events from step `first` on. The Checkup after a turn is a play even where the match has no event of it.

    head: The event that says what the player did.
    then: What the match goes on with: more of the same turn, a pass, the turn's end, or nothing.
    leaving: The Pokémon that evolve or leave play later in the turn, the soonest first.
    """

    kind: Kind
    first: int
    events: list[MatchEvent] = []
    head: MatchEvent | None = None
    then: Literal["turn", "pass", "end", "nothing"] = "turn"
    leaving: tuple[int | None, ...] = ()

    @property
    def last(self) -> int:
        return self.first + len(self.events) - 1

    @property
    def actions(self) -> int:
        """Its own action, and each further Ability that goes off within it."""
        own = self.kind not in ("deal", "position", "start", "pass") and bool(self.events)
        return own + sum(isinstance(event, e.AbilityUsed) and event is not self.head for event in self.events)

    @property
    def ending(self) -> e.MatchEnded | e.SuddenDeathStarted | None:
        """The end of the game, if the rules or a card bring it about in this play."""
        for event in self.events:
            if isinstance(event, e.SuddenDeathStarted) and self.kind != "position":
                return event
            if isinstance(event, e.MatchEnded) and {"concession", "timeout", "turn_limit"}.isdisjoint(event.reasons):
                return event
        return None

    @property
    def is_cut_short(self) -> bool:
        """Whether the match may stop in the middle of it, as when a player concedes."""
        return self.then == "nothing" and not self.ending


def plays_of(events: Sequence[MatchEvent], answers: Collection[str]) -> list[Play]:
    """Every event but the first is in one play. `answers` names the Abilities that belong to the play before them."""
    plays = [Play("position" if getattr(events[0], "position", "") else "deal", 1)]
    for step, event in enumerate(events[1:], 1):
        play = plays[-1]
        if play.kind == "foiled" and len(play.events) == 1 and isinstance(event, _ALWAYS_ACTIONS):
            play.kind, play.head = "action", event  # The coin let it happen.
        elif kind := _begins(play, event, answers):
            play.then = "end" if kind in ("start", "checkup") else "pass" if kind == "pass" else "turn"
            if kind == "start" and play.kind in (*IN_A_TURN, "start"):
                plays.append(Play("checkup", step, then="end"))
            plays.append(Play(kind, step, head=event))
        plays[-1].events.append(event)
    plays[-1].then = "nothing"
    for later, play in pairwise(reversed(plays)):
        if later.kind in IN_A_TURN:
            gone = (
                each.pokemon for each in later.events if isinstance(each, e.Evolved | e.PokemonRemoved | e.KnockedOut)
            )
            play.leaving = (*gone, *later.leaving)
    return plays


def _begins(play: Play, event: MatchEvent, answers: Collection[str]) -> Kind | None:
    """The kind of play that an event begins, or None if it belongs to the play so far."""
    if play.kind == "position" and event.cause == POSITION:
        return None
    if isinstance(event, e.TurnStarted):
        return "start"
    if play.events and isinstance(play.events[-1], e.SuddenDeathStarted):
        return "deal"
    if play.kind in ("deal", "put_down"):
        if isinstance(event, e.PokemonPlayed) and not event.cause:
            return "put_down"
        return "deal" if play.kind == "put_down" else None
    if isinstance(event, e.CheckupStarted):
        return "checkup"
    if isinstance(event, e.TurnEnded):
        return "pass"
    if isinstance(event, _ALWAYS_ACTIONS) or (isinstance(event, _ACTIONS_UNLESS_CAUSED) and not event.cause):
        return "action"
    if isinstance(event, e.AbilityUsed):
        return None if play.kind == "checkup" or event.name in answers else "action"
    if event.cause or play.kind in ("checkup", "pass", "foiled") or isinstance(play.head, e.AttackUsed):
        return None
    if isinstance(event, e.CoinFlipped):
        return "foiled"
    return "unnamed" if isinstance(event, _EFFECTS) and play.kind != "unnamed" else None
