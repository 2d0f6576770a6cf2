"""Paldean Fates."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
