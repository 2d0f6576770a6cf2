"""Evolving Skies."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Corner", "dc529956", TRAP),
]
