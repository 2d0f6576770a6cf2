"""Turns a user's decision about an uncertain Pokémon into an act, which rules out the readings that disagree."""

from collections.abc import Sequence
from itertools import accumulate

from eventstore.records import PokemonSettled
from eventstore.values import Face
from replay.boards.board import names
from replay.live.rebuild.acts import CHANGING, Act
from replay.live.rebuild.hindsight.readings import Copy


def with_settlings(acts: list[Act], settled: Sequence[PokemonSettled]) -> list[Act]:
    for record in settled:
        lines = list(accumulate((act.line for act in acts), max))
        changes = [at for at, act in enumerate(acts) if lines[at] == record.line and _changes_pokemon(act, record.seat)]
        to_come = changes[-record.changes_left :] if record.changes_left else []
        at = to_come[0] if to_come else sum(line <= record.line for line in lines)
        act = Act("settled", record.line, record.seat, name=record.name, amount=record.damage, spot=record.spot)
        act.cards, act.count, act.pokemon = tuple(map(Face, record.cards)), record.copies, record.pokemon
        acts = [*acts[:at], act, *acts[at:]]
    return acts


def is_as_settled(copy: Copy, act: Act) -> bool:
    is_alike = (copy.active, copy.name, copy.damage) == (act.spot == "active", act.name, act.amount)
    return is_alike and sorted(copy.under + copy.attached) == sorted(names(act.cards))


def _changes_pokemon(act: Act, seat: int) -> bool:
    return act.seat == seat and act.kind in CHANGING
