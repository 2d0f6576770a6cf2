"""Turns plays into acts: what each line says happened, before it is known which pile or which Pokémon is meant.

turns, cards, pokemon, plain  a handler for each kind of line
cursor                        the current place in the log, which every handler is given
scope                         the card, attack or Ability that a line belongs to
origins                       the piles that such a line may take its cards from
setup, breakdowns             the acts of Setup, and the stages of an attack's damage
same_pokemon                  links acts that must mean one Pokémon, since their card has one target
"""

from replay.live.rebuild.acts import Act
from replay.live.rebuild.cast import Cast
from replay.live.rebuild.plays import plays
from replay.live.rebuild.to_acts import cards, pokemon, turns
from replay.live.rebuild.to_acts.cursor import Cursor
from replay.live.rebuild.to_acts.plain import plain
from replay.live.rebuild.to_acts.same_pokemon import SamePokemon
from replay.live.statements import Statement

_HANDLERS = turns.HANDLERS | cards.HANDLERS | pokemon.HANDLERS
# After these, a Pokémon may have as much damage as HP.
_UNSETTLING = frozenset(("damage", "counters", "devolve", "detach", "move", "stadium", "knockout"))


def write_acts(statements: list[Statement], cast: Cast, prizes: int) -> list[Act]:
    at = Cursor(list(plays(statements, cast.lower_stages)), cast, prizes)
    acts: list[Act] = []
    last_line, same = 0, SamePokemon()
    for index, play in enumerate(at.plays):
        at.start_play(index)
        if play[0].head.kind in ("turn", "ended"):
            acts += turns.end_setup(at, last_line)
        unsettled = False
        for scene in play:
            at.start_scene(scene)
            for line in at.scope.lines:
                for act in _HANDLERS.get(line.kind, plain)(at, line):
                    same.note(act, at.scope)
                    acts.append(act)
                    at.previous = act
                    unsettled = unsettled or act.kind in _UNSETTLING or act.once != ""
            last_line = max(last_line, line.line)
        # A log may stop before the Knock Out that its last play earned.
        if unsettled and at.next_kind not in ("", "ended"):
            acts += Act("survive", last_line, 0), Act("survive", last_line, 1)
    return acts + turns.end_setup(at, last_line)
