"""Groups a log's statements into plays. A play is one action, such as an attack, with all that follows from it.

`scenes` joins each line to its sub-lines, and `aftermath` puts Knock Outs, Prizes and promotions in their true order.
"""

from collections.abc import Iterable, Iterator

from eventstore.errors import InputError
from replay.live.rebuild.plays.aftermath import tidied
from replay.live.rebuild.plays.scenes import Play, Scene
from replay.live.statements import Statement

# Putting a play in order compares its lines with each other. A long one has about 20.
PLAY_LINES_MAX = 500

_ACTIONS = frozenset(
    ("setup", "turn", "turn_ended", "timed_out", "checkup", "drew", "played", "attached", "evolved", "retreated",
     "attacked", "used", "ended")
)  # fmt: skip


def plays(statements: Iterable[Statement], lower_stages: dict[str, set[str]]) -> Iterator[Play]:
    """Yield each action with all that follows from it."""
    play: Play = []
    lines = 0
    for scene in _scenes(statements):
        if play and _opens_play(scene, play):
            yield tidied(play, lower_stages)
            play, lines = [], 0
        play.append(scene)
        lines += len([line for line in scene.lines if line.kind != "unread"])
        if lines > PLAY_LINES_MAX:
            first = play[0].head.line
            raise InputError(f"the play at line {first} has over {PLAY_LINES_MAX} lines, which no match's does")
    if play:
        yield tidied(play, lower_stages)


def _scenes(statements: Iterable[Statement]) -> list[Scene]:
    scenes: list[Scene] = []
    for statement in statements:
        if scenes and (statement.sub or statement.kind == "unread"):
            scenes[-1].subs.append(statement)
        else:
            scenes.append(Scene(statement))
    return scenes


def _opens_play(scene: Scene, play: Play) -> bool:
    """An Ability that answers an attack, a Knock Out or a checkup belongs to the play that set it off."""
    if scene.head.kind != "used" or any(sub.kind == "attacked" for sub in scene.subs):
        return scene.head.kind in _ACTIONS
    kinds = [other.head.kind for other in play]
    prizes_owed = "knocked_out" in kinds and "prizes_taken" not in kinds
    return not prizes_owed and play[0].head.kind not in ("attacked", "checkup")
