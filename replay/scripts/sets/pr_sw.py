"""Sword & Shield promos."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Lost Hack", "8b5cca2c", Detach(THEIRS, 1, SPECIAL_ENERGY, "lost_zone")),
    attack("Extreme Current", "15d238e9", Detach(SELF)),
    attack("Submerge Silently", "8c9c6c81", During("their_next_turn", Modify("prevent_damage")), when=TURN.equals(2)),
    attack("Pulling Currents", "82ee0530", Reveal(THEIR_HAND), Bench(THEIR_HAND[BASIC], UpTo(2))),
    attack("Aqua Bullet", "685728b3", Damage(20, One(THEIR_BENCH))),
    attack("Shake and Gather", "82d4ab97", FlipCoins(None), Draw(HEADS)),
    ability("Photon Barrier", "60bb7152", Modify("prevent_effects")),
]
