"""Scarlet & Violet."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("Ultra Ball", "e418c743", Cost(Discard(HAND, 2)), Search(POKEMON)),
    card("Nest Ball", "d1a882a7", Bench(DECK[BASIC])),
    ability("Flying Entry", "e13c6929", When("played", SELF, PutCounters(1, Some(2, THEIR_BENCH)), may=True)),
    card("Arven", "bad368d2", Search(ITEM), Search(TOOL)),
    card("Defiance Band", "11ff659d", Modify("deals", SELF, 30, when=PRIZES > THEIR_PRIZES)),
    card("Jacq", "56752f5a", Search(EVOLUTION, UpTo(2))),
]
