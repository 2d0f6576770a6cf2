"""Pitch Black."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
