"""Which of a player's cards have shown themselves, and the chance of drawing one that has not."""

from collections import Counter
from collections.abc import Callable, Mapping
from math import comb

from replay.board import Board, names


def visible_cards(board: Board, seat: int) -> Counter[str]:
    """A player's cards whose faces the board shows outside their deck. Pass a `view` for what one player could see."""
    side = board.sides[seat]
    faces = [*side.hand.known, *side.prizes.known, *side.discard.known, *side.lost_zone.known]
    for pokemon in side.in_play:
        faces += [pokemon.card, *pokemon.under, *pokemon.attached]
    if board.stadium and board.stadium.owner == seat:
        faces.append(board.stadium.card)
    return Counter(filter(None, names(faces)))


def unseen_cards(
    decklist: Mapping[str, int], visible: Mapping[str, int], entry_of: Callable[[str], str]
) -> Counter[str]:
    """What is left of a decklist. `entry_of` gives the list's name for a card as the match prints it."""
    left = Counter(decklist)
    for name, count in visible.items():
        left[entry_of(name)] -= count
    return +left


def draw_chance(copies: int, unseen: int, draws: int) -> float:
    """The chance of at least one of some copies in the next draws.

    `unseen` counts the deck and every other card that is face down, such as Prizes, since a copy may be any of them.
    """
    draws = min(draws, unseen)
    return 1 - comb(max(unseen - copies, 0), draws) / comb(unseen, draws)
