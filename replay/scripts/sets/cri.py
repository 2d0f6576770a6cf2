"""Chaos Rising."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
