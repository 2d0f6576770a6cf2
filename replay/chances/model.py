"""The win chance: a logistic regression on a few counts. `benchmarks/chances.py` fits its weights and scores it.

The counts are public, and are totals for a side. So neither a hidden card, nor anything that an importer settles from
later lines, such as a printing's HP or which of two copies was hit, can change the chance.
"""

import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from math import exp, log, sqrt
from pathlib import Path
from typing import NamedTuple

from eventstore.errors import InputError
from replay.boards.board import Board, Side
from replay.cards.names import is_energy_name

WEIGHTS_FILE = Path(__file__).with_name("weights.toml")

_is_energy = lru_cache(maxsize=1024)(is_energy_name)


class Counts(NamedTuple):
    """All that the model knows of one side. A bot can fill it in from its own state."""

    prizes: int
    pokemon: int
    evolved: int
    energy: int
    damage: int
    hand: int
    deck: int


# What each count is worth before its weight. More is better, and each further card adds less than the one before.
SCALES: dict[str, Callable[[int], float]] = {
    "prizes": lambda left: -log(1 + left),
    "pokemon": lambda count: log(max(count, 1)),
    "evolved": sqrt,
    "energy": sqrt,
    "damage": lambda total: -sqrt(max(total, 0) / 100),
    "hand": lambda count: log(1 + min(count, 10)),
    "deck": lambda count: min(count, 4),  # A deck's size matters only when it is about to run out.
}


def counts_of(side: Side) -> Counts:
    in_play = side.in_play
    return Counts(
        prizes=side.prizes.count,
        pokemon=len(in_play),
        evolved=sum(bool(pokemon.under) for pokemon in in_play),
        energy=sum(_is_energy(card.name) for pokemon in in_play for card in pokemon.attached),
        damage=sum(pokemon.damage for pokemon in in_play),
        hand=side.hand.count,
        deck=side.deck.count,
    )


def features(mover: Counts, waiter: Counts) -> dict[str, float]:
    """The lead of the player to move in each count. The move is worth something too, and more with few Prizes left."""
    leads = {name: scale(getattr(mover, name)) - scale(getattr(waiter, name)) for name, scale in SCALES.items()}
    return leads | {"move": 1.0, "late_move": 1 / max(mover.prizes, 1)}


@cache
def weights() -> dict[str, float]:
    return tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


def log_odds(mover: Counts, waiter: Counts) -> float:
    return sum(weights()[name] * value for name, value in features(mover, waiter).items())


def chance_of(mover: Counts, waiter: Counts) -> float:
    """The chance of the player whose turn is starting."""
    return 1 / (1 + exp(-max(log_odds(mover, waiter), -30)))


def win_chance(board: Board) -> float:
    """The chance that the player whose turn it is wins. It is meant for the start of a turn, before the draw."""
    if board.turn_seat is None:
        raise InputError("A win chance needs a board on which it is someone's turn.")
    return chance_of(counts_of(board.sides[board.turn_seat]), counts_of(board.sides[1 - board.turn_seat]))
