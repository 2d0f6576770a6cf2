"""White Flare."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Oceanic Gloom", "e219a13c", During("their_next_turn", Modify("no_play", THEIRS, against=ITEM))),
    card("Hilda", "d774e775", Search(EVOLUTION), Search(ENERGY)),
]
