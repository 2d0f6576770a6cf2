"""Stellar Crown."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
