"""Ascended Heroes."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("Poké Pad", "99f7bfd6", Search(POKEMON & ~RULE_BOX)),
]
