"""Paldea Evolved."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("Boss's Orders", "f498496e", Switch(THEIR_BENCH)),
    card("Iono", "e8ea7ccb", EachPlayer(HAND_TO_BOTTOM), If(DONE, EachPlayer(Draw(PRIZES)))),
    card(
        "Luminous Energy",
        "bf9bce79",
        Provides(EVERY_TYPE),
        Provides("colorless", when=Attached(SELF, SPECIAL_ENERGY) >= 2),
    ),
    card(
        "Reversal Energy",
        "e0a5d5bb",
        Provides("colorless"),
        Provides(EVERY_TYPE, 3, when=(PRIZES > THEIR_PRIZES) & SELF[EVOLUTION & ~RULE_BOX]),
    ),
]
