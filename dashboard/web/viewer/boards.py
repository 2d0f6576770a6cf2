"""Boards as the browser gets them: the first whole, and each later one as a JSON merge patch (RFC 7386).

The browser applies no event and hides no card. The fold and `view` have done both.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from replay import Board, Match, view
from replay.board import ZONES, Pile, Pokemon, Side, names
from replay.review import visible_cards

Json = dict[str, Any]
# Gives what is left of a seat's decklist, from their cards that are in sight.
CardsLeft = Callable[[Mapping[str, int]], Counter[str]]


def board_data(board: Board) -> Json:
    """A board as `drawBoard` takes it. Empty values are left out."""
    stadium = board.stadium and {"name": board.stadium.card.name, "owner": board.stadium.owner}
    return _filled(
        turn=board.turn,
        seat=board.turn_seat,
        phase="over" if board.finished else board.phase,
        winner=board.winner,
        stadium=stadium,
        sides={str(seat): _side(side) for seat, side in enumerate(board.sides)},
    )


def board_patches(match: Match, steps: Sequence[int], cards_left: Mapping[int, CardsLeft]) -> Json:
    """The patches that lead through these steps: `all` with everything known, and `0` and `1` as each seat saw it.

    A seat's patch is null where it is the same as that of `all`.
    """
    wanted = set(steps)
    boards = [board for board in match.boards() if board.step in wanted]
    patches = {"all": list(_patches(boards, cards_left))}
    streams: Json = dict(patches)
    for seat in (0, 1):
        own_list = {seat: cards_left[seat]} if seat in cards_left else {}
        seen = _patches((view(board, seat) for board in boards), own_list)
        streams[str(seat)] = [None if own == shared else own for own, shared in zip(seen, patches["all"], strict=True)]
    return streams


def _patches(boards: Iterable[Board], cards_left: Mapping[int, CardsLeft]) -> Iterator[Json]:
    before: Json = {}
    most_seen: list[dict[str, int]] = [{}, {}]
    for board in boards:
        after = board_data(board)
        for seat in (0, 1):
            visible, seen = visible_cards(board, seat), most_seen[seat]
            most_seen[seat] = seen | {name: count for name, count in visible.items() if count > seen.get(name, 0)}
            after["sides"][str(seat)]["seen"] = most_seen[seat]
            if seat in cards_left:
                after["sides"][str(seat)]["left"] = dict(cards_left[seat](visible))
        yield _patch(before, after)
        before = after


def _patch(before: Json, after: Json) -> Json:
    patch: Json = {key: None for key in before if key not in after}
    for key, value in after.items():
        old = before.get(key)
        if value != old:
            patch[key] = _patch(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return patch


def _side(side: Side) -> Json:
    return _filled(
        active=side.active and side.active.id,
        bench=[pokemon.id for pokemon in side.bench],
        pokemon={str(pokemon.id): _pokemon(pokemon) for pokemon in side.in_play},
        **{zone: _pile(side.pile(zone), zone) for zone in ZONES},
    )


def _pile(pile: Pile, zone: str) -> Json:
    hindsight = [face.name for face in pile.known if face.hindsight] if zone == "hand" else []
    return _filled(count=pile.count, cards=dict(Counter(names(pile.known))), hindsight=dict(Counter(hindsight)))


def _pokemon(pokemon: Pokemon) -> Json:
    doubt = pokemon.doubt if pokemon.name else None  # The other reading would give a face-down card away.
    other = doubt and _filled(name=doubt.name, damage=doubt.damage, under=[*doubt.under], attached=[*doubt.attached])
    return _filled(
        name=pokemon.name,
        hp=pokemon.hp,
        damage=pokemon.damage,
        under=names(pokemon.under),
        attached=names(pokemon.attached),
        conditions=list(pokemon.conditions),
        doubt=other,
    )


def _filled(**fields: Any) -> Json:
    return {name: value for name, value in fields.items() if value or value == 0}
