"""Twilight Masquerade."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    ability("Adrena-Brain", "d12dee5f", MoveCounters(UpTo(3), MINE, THEIRS), when=Energy(SELF, "darkness")),
    ability("Recon Directive", "f6f20d7d", Look(2, Move(LOOKED), rest="bottom")),
    attack("Phantom Dive", "a09ff21e", Spread(6, THEIR_BENCH)),
    card("Jamming Tower", "b852cf7e", Modify("no_tools", IN_PLAY)),
    card(
        "Unfair Stamp",
        "8357c45b",
        EachPlayer(SHUFFLE_HAND_IN),
        Draw(5),
        Opponent(Draw(2)),
        when=Happened("knocked_out", "their_last_turn"),
    ),
]
