"""Mega Evolution promos."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Pull", "911a6e4d", Flip(Switch(THEIR_BENCH))),
    ability("Damp", "29c4a537", Modify("no_self_knock_out", IN_PLAY)),
    attack("Healing Fluff", "20dfe5a5", Heal(ALL, One(MY_BENCH))),
    attack("Retaliatory Claw", "de3cf789", Hit(plus=170, when=HpLeft(SELF) <= 50)),
    card("Celebratory Fanfare", "a1a0f1c7", Heal(10, MINE), If(DONE, EndTurn())),
    ability("Dopey Face", "ec71a687", Modify("immune", names=("confused",))),
]
