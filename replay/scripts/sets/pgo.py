"""Pokémon GO."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
