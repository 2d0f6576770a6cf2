"""Estimates each player's chance to win from counts that both can see, such as the Prize cards left.

Start at `model`, which judges one board. `turns` applies it to each turn of a match.
"""

from replay.chances.model import win_chance
from replay.chances.turns import Swing, TurnChance, largest_swings, turn_chances

__all__ = ["Swing", "TurnChance", "largest_swings", "turn_chances", "win_chance"]
