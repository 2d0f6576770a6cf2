"""151."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
