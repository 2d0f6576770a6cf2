"""Perfect Order."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
