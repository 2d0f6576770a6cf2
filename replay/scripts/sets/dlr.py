"""Delta Reign."""

from replay.scripts.language import *

SCRIPTS: list[Script] = []
