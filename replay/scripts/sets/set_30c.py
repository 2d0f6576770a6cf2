"""30th Celebration."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
