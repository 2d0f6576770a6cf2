"""Astral Radiance."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
