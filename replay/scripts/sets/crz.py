"""Crown Zenith."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
