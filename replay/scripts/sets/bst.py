"""Battle Styles."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
