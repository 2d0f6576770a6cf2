"""Each player's chance to win, from what both can count on the table. Start at `model`, then `turns`."""

from replay.chances.model import win_chance
from replay.chances.turns import Swing, TurnChance, largest_swings, turn_chances

__all__ = ["Swing", "TurnChance", "largest_swings", "turn_chances", "win_chance"]
