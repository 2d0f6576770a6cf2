"""Black Bolt."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("N's Plan", "17f3e173", MoveEnergy(MY_BENCH, MY_ACTIVE, UpTo(2))),
]
