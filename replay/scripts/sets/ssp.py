"""Surging Sparks."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    ability("Skyliner", "69e2dc42", Modify("free_retreat", MINE[BASIC])),
]
