"""Silver Tempest."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    ability("Refinement", "4ecca6fb", Cost(Discard(HAND)), Draw(2)),
    attack("Reprisal", "28a49bcb", Hit(20 * Counters(SELF))),
]
