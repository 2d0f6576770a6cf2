"""Boards as the browser gets them: the first whole, and each later one as a JSON merge patch (RFC 7386).

The browser applies no event and hides no card. The fold and `view` have done both.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

from replay import Board, Match, view
from replay.boards.board import ZONES, Pile, Pokemon, Side, names
from replay.boards.doubts import boards_without_early_doubts, other_reading
from replay.review import visible_cards
from replay.review.odds import CardsLeft

Json = dict[str, Any]


def board_data(board: Board) -> Json:
    """A board as `drawBoard` takes it. Empty values are left out."""
    stadium = board.stadium and {"name": board.stadium.card.name, "owner": board.stadium.owner}
    return _filled(
        turn=board.turn,
        seat=board.turn_seat,
        phase="over" if board.finished else board.phase,
        winner=board.winner,
        stadium=stadium,
        sides={str(seat): _side(side, board.newer_cards) for seat, side in enumerate(board.sides)},
    )


def board_patches(match: Match, steps: Sequence[int], cards_left: Mapping[int, CardsLeft] | None) -> Json:
    """The patches that lead through these steps.

    boards: `all` with everything known, and `0` and `1` as each seat saw them, null where the patch is that of `all`.
    tallies: For each seat, the cards that they have `seen` of either player's, and those `left` of their own list.
        There are none if `cards_left` is None.
    """
    wanted = set(steps)
    boards = [board for board in boards_without_early_doubts(match) if board.step in wanted]
    shared = list(patches_of(map(board_data, boards)))
    patches: Json = {"boards": {"all": shared}, "tallies": {}}
    for seat in (0, 1):
        views = [view(board, seat) for board in boards]
        pairs = zip(patches_of(map(board_data, views)), shared, strict=True)
        patches["boards"][str(seat)] = [None if own == same else own for own, same in pairs]
        if cards_left is not None:
            patches["tallies"][str(seat)] = list(patches_of(_tallies(views, seat, cards_left.get(seat))))
    return patches


def _tallies(views: Iterable[Board], seat: int, cards_left: CardsLeft | None) -> Iterator[Json]:
    """Copies cannot be told apart, so those seen are the most that were ever in sight at once."""
    seen: list[Counter[str]] = [Counter(), Counter()]
    for board in views:
        visible = [visible_cards(board, owner) for owner in (0, 1)]
        seen = [most | now for most, now in zip(seen, visible, strict=True)]
        left = {"left": dict(cards_left(visible[seat]))} if cards_left else {}
        yield {"seen": {"0": dict(seen[0]), "1": dict(seen[1])}, **left}


def patches_of(states: Iterable[Json]) -> Iterator[Json]:
    return (_patch(before, after) for before, after in pairwise(chain([{}], states)))


def _patch(before: Json, after: Json) -> Json:
    patch: Json = {key: None for key in before if key not in after}
    for key, value in after.items():
        old = before.get(key)
        if value != old:
            patch[key] = _patch(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return patch


def _side(side: Side, newer_cards: Collection[str]) -> Json:
    return _filled(
        active=side.active and side.active.id,
        bench=[pokemon.id for pokemon in side.bench],
        pokemon={str(pokemon.id): _pokemon(pokemon, pokemon.name in newer_cards) for pokemon in side.in_play},
        **{zone: _pile(side.pile(zone), zone) for zone in ZONES},
    )


def _pile(pile: Pile, zone: str) -> Json:
    hindsight = [face.name for face in pile.known if face.hindsight] if zone == "hand" else []
    return _filled(count=pile.count, cards=dict(Counter(names(pile.known))), hindsight=dict(Counter(hindsight)))


def _pokemon(pokemon: Pokemon, is_hp_guessed: bool) -> Json:
    return _filled(
        name=pokemon.name,
        hp=None if is_hp_guessed else pokemon.hp,
        damage=pokemon.damage,
        under=names(pokemon.under),
        attached=names(pokemon.attached),
        conditions=list(pokemon.conditions),
        doubt=_other_reading(pokemon),
    )


def _other_reading(pokemon: Pokemon) -> Json | None:
    doubt = pokemon.doubt
    if doubt is None:
        return None
    if not other_reading(pokemon):
        return {"vague": True}
    return _filled(name=doubt.name, damage=doubt.damage, under=list(doubt.under), attached=list(doubt.attached))


def _filled(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value or value == 0}
