"""Prismatic Evolutions."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
