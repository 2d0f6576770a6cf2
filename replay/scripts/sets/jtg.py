"""Journey Together."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Back Draft", "b966f2db", Hit(30 * THEIR_DISCARD[BASIC_ENERGY])),
    attack("Flamebody Cannon", "f3615116", Damage(90, One(THEIR_BENCH)), Detach(SELF, ALL)),
    attack("Night Joker", "b47a154e", CopyAttack(MY_BENCH[OwnedBy("N")])),
    card("N's Castle", "801f057e", Modify("free_retreat", IN_PLAY[OwnedBy("N")])),
    card("N's PP Up", "b258fbd1", Attach(DISCARD[BASIC_ENERGY], 1, One(MY_BENCH[OwnedBy("N")]))),
]
