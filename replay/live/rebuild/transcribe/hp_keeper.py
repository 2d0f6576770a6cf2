"""Choosing each Pokémon's maximum HP among those that the log allows, and noticing when it changes."""

from collections.abc import Iterator, Sequence

from eventstore.values import Face
from replay.boards.board import Board, Pokemon, names
from replay.live.rebuild.acts import Act
from replay.live.rebuild.hindsight.findings import Findings
from replay.live.rebuild.hit_points import ANY_HP, HitPoints

_MOVING_CARDS = frozenset(("enter", "evolve", "attach", "detach", "retreat"))
RECOUNTED = _MOVING_CARDS | {"survive", "stadium", "move"}  # the kinds of act that may change HP


class HpKeeper:
    def __init__(self, board: Board, sides: Sequence[Findings], hit_points: HitPoints) -> None:
        self._board, self._sides, self._hp = board, sides, hit_points
        self._printed: dict[tuple[int, str], int | None] = {}

    def of(self, seat: int, pokemon: int, name: str, attached: Sequence[Face] = ()) -> int | None:
        """The HP that a Pokémon has on taking this name. None if the catalogue lacks the card."""
        choices = self._choices(seat, pokemon, name, attached)
        return choices[0] if choices else None

    def changes(self, act: Act) -> Iterator[tuple[int, Pokemon, int]]:
        """The seat, the Pokémon and the new HP, for each change that an act has made."""
        for seat in self._seats_touched(act):
            for pokemon in self._board.sides[seat].in_play:
                if pokemon.hp and (self._hp.can_change or pokemon.damage >= pokemon.hp):
                    hp = self._standing(seat, pokemon, pokemon.hp, alive=act.kind == "survive")
                    if hp != pokemon.hp:
                        yield seat, pokemon, hp

    def lethal(self, seat: int, pokemon: Pokemon) -> int | None:
        """The HP of a Pokémon that damage Knocked Out: a bonus that it only might have had, it did not have."""
        if not pokemon.hp or pokemon.hp <= pokemon.damage:
            return pokemon.hp
        choices = self._choices(seat, pokemon.id, pokemon.name, pokemon.attached)
        return next((hp for hp in choices if hp <= pokemon.damage), pokemon.hp)

    def _seats_touched(self, act: Act) -> tuple[int, ...]:
        if act.source == "stadium" or act.target == "stadium":
            return 0, 1
        if act.kind == "survive" or (act.kind in _MOVING_CARDS and any(map(self._hp.matters, names(act.cards)))):
            return (act.seat,)
        return ()

    def _standing(self, seat: int, pokemon: Pokemon, so_far: int, *, alive: bool) -> int:
        choices = self._choices(seat, pokemon.id, pokemon.name, pokemon.attached)
        for hp in choices:
            if hp > pokemon.damage:
                return hp
        # A survivor has more HP than damage, even if no card that we know of explains it.
        return max(pokemon.damage // 10 * 10 + 10, so_far) if alive else choices[0]

    def _choices(self, seat: int, pokemon: int, name: str, attached: Sequence[Face]) -> list[int]:
        """What a Pokémon's maximum HP may be now, the most likely first."""
        if (pokemon, name) not in self._printed:
            self._printed[pokemon, name] = self._likeliest_printed(seat, pokemon, name)
        if not (printed := self._printed[pokemon, name]):
            return []
        board = self._board
        stadium = board.stadium.card.name if board.stadium else ""
        helpers = self._hp.helpers(board.sides[seat].in_play)
        bonuses = self._hp.bonuses(name, tuple(sorted(names(attached))), helpers, stadium)
        return [max(printed + bonus, 10) for bonus in bonuses]

    def _likeliest_printed(self, seat: int, pokemon: int, name: str) -> int | None:
        left = self._sides[seat].hps.get((pokemon, name), ANY_HP)
        printed = self._hp.printed(name) if self._hp.possible(name) & left else self._hp.ever_printed(name)
        return next((hp for hp in printed if left >> hp // 10 & 1), printed[0] if printed else None)
