"""Temporal Forces."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("Buddy-Buddy Poffin", "49605294", Bench(DECK[BASIC & HpAtMost(70)], UpTo(2))),
    card("Neo Upper Energy", "8ab05e5d", Provides("colorless"), Provides(EVERY_TYPE, 2, when=SELF[STAGE2])),
]
