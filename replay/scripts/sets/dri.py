"""Destined Rivals."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
