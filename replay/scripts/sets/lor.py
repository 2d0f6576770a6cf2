"""Lost Origin."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
