"""Mega Evolution."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("Lillie's Determination", "d43579f7", SHUFFLE_HAND_IN, Draw(Either(PRIZES.equals(6), 8, 6))),
]
