"""Phantasmal Flames."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
