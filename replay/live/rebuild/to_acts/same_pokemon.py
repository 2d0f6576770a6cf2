"""Which acts mean the same Pokémon as the act before them, since their card has only one target."""

from replay.live.rebuild.acts import CHANGING, Act
from replay.live.rebuild.to_acts.scope import Scope

_LEADING = frozenset(("enter", "evolve", "attach", "detach", "switch", "heal", "counters"))
_FOLLOWING = frozenset(("attach", "detach", "move", "heal", "counters"))
_ANSWERED = frozenset(("enter", "evolve", "attach"))


class SamePokemon:
    """Is shown every act in order, and marks those that `follow`."""

    def __init__(self) -> None:
        self._last: Act | None = None  # that changed a Pokémon
        self._alone = False  # It was the first to do so in its scene.

    def note(self, act: Act, scope: Scope) -> None:
        last = self._last
        if act.kind in _FOLLOWING and act.cause:
            act.together = act.together or scope.has("one_pokemon")
            if last and last.kind in _LEADING and (act.kind == "move" or act.name == _name_after(last)):
                act.follows = act.follows or self._goes_on(last, act, scope)
        if act.kind in CHANGING or act.kind == "turn":
            self._last, self._alone = act, not last or last.scene != act.scene

    def _goes_on(self, last: Act, act: Act, scope: Scope) -> bool:
        if last.scene == act.scene:
            return scope.has("one_pokemon") and last.cause == act.cause
        # After an effect on several Pokémon, nothing says which of them an answer is for.
        return scope.has("answers") and (last.follows or (last.kind in _ANSWERED and self._alone))


def _name_after(act: Act) -> str:
    """The Pokémon that the next act may go on with. After a switch, that is the one that left the Active Spot."""
    if act.kind in ("enter", "evolve"):
        return act.cards[0].name if act.cards else ""
    return act.other if act.kind == "switch" else act.name
