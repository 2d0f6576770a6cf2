"""Brilliant Stars."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Fade to Black", "bd847df8", Afflict("confused")),
]
