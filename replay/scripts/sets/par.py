"""Paradox Rift."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("Counter Catcher", "e9e24152", Switch(THEIR_BENCH), when=PRIZES > THEIR_PRIZES),
    attack("Frenzied Gouging", "94b71ce3", KnockOut(THEIR_ACTIVE), If(DONE, Damage(200, SELF))),
    attack("Calamity Storm", "80123295", May(RemoveStadium()), Hit(plus=120, when=DONE)),
    card("Technical Machine: Blindside", "0508356f", When("end_of_turn", SELF, Detach(SELF, 1, THIS))),
    attack("Evolution", "58fcc5cf", With(Some(UpTo(2), MY_BENCH), Evolve(DECK, IT))),
]
