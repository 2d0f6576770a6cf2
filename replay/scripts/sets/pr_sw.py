"""Sword & Shield promos."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
