"""Choosing each Pokémon's maximum HP among those that the log allows, and writing it down whenever it changes."""

from collections.abc import Sequence

from eventstore.events import HpChanged
from eventstore.values import Face
from replay.board import Pokemon, names
from replay.live.rebuild.acts import Act
from replay.live.rebuild.hindsight import Hindsight
from replay.live.rebuild.hit_points import HitPoints
from replay.live.rebuild.transcript import Transcript

_MOVING_CARDS = frozenset(("enter", "evolve", "attach", "detach", "retreat"))


class HpKeeper:
    def __init__(self, transcript: Transcript, sides: Sequence[Hindsight], hit_points: HitPoints) -> None:
        self._transcript, self._sides, self._hp = transcript, sides, hit_points

    def of(self, seat: int, pokemon: int, name: str, attached: Sequence[Face] = ()) -> int | None:
        """The HP that a Pokémon has on taking this name. None if the catalogue lacks the card."""
        return next(iter(self._choices(seat, pokemon, name, attached)), None)

    def recount(self, act: Act) -> None:
        """Write down the changes that an act has made."""
        if not self._hp.any_known:
            return
        if "stadium" in (act.source, act.target):
            self._recount_side(0)
            self._recount_side(1)
        elif act.kind == "survive":
            self._recount_side(act.seat, alive=True)
        elif act.kind in _MOVING_CARDS and any(self._hp.matters(card.name) for card in act.cards):
            self._recount_side(act.seat)

    def make_lethal(self, seat: int, pokemon: Pokemon) -> None:
        """Damage Knocked it Out, so a bonus that it only might have had, it did not have."""
        if pokemon.hp and pokemon.hp > pokemon.damage:
            choices = self._choices(seat, pokemon.id, pokemon.name, pokemon.attached)
            self._set(seat, pokemon, next((hp for hp in choices if hp <= pokemon.damage), pokemon.hp))

    def _recount_side(self, seat: int, *, alive: bool = False) -> None:
        for pokemon in self._transcript.board.sides[seat].in_play:
            if pokemon.hp and (self._hp.can_change or pokemon.damage >= pokemon.hp):
                choices = self._choices(seat, pokemon.id, pokemon.name, pokemon.attached)
                # A survivor has more HP than damage, even if no card that we know of explains it.
                otherwise = max(pokemon.damage // 10 * 10 + 10, pokemon.hp) if alive else choices[0]
                self._set(seat, pokemon, next((hp for hp in choices if hp > pokemon.damage), otherwise))

    def _choices(self, seat: int, pokemon: int, name: str, attached: Sequence[Face]) -> list[int]:
        """What a Pokémon's maximum HP may be now, the most likely first."""
        left = self._sides[seat].hps.get((pokemon, name), -1)
        printed = self._hp.printed(name) if self._hp.possible(name) & left else self._hp.ever_printed(name)
        if not printed:
            return []
        base, board = next((hp for hp in printed if left >> hp // 10 & 1), printed[0]), self._transcript.board
        stadium = board.stadium.card.name if board.stadium else ""
        bonuses = self._hp.bonuses(name, tuple(sorted(names(attached))), board.sides[seat].in_play, stadium)
        return [max(base + bonus, 10) for bonus in bonuses]

    def _set(self, seat: int, pokemon: Pokemon, hp: int) -> None:
        if hp != pokemon.hp:
            self._transcript.write(HpChanged, seat, pokemon.id, hp, cause="", inferred=True)
