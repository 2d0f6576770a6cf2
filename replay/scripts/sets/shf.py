"""Shining Fates."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Suctioning Vines", "ba7004ac", Heal(30)),
    ability("Ocean Search", "1e562e18", Look(6, Move(LOOKED[POKEMON])), when=SELF[ACTIVE]),
    attack("Spit-Out Shot", "26638b43", Damage(50, One(THEIR_BENCH))),
]
