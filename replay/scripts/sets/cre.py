"""Chilling Reign."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Crystal Breath", "ff376ebf", REST),
]
