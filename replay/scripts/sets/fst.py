"""Fusion Strike."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
