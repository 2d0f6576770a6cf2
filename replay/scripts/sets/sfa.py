"""Shrouded Fable."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Come and Get You", "0d844f37", Bench(DISCARD[Named("Duskull")], UpTo(3))),
    ability("Cursed Blast", "c9847477", PutCounters(5, One(THEIRS)), KnockOut(SELF), exempt=("knocks_itself_out",)),
    ability("Cursed Blast", "30d5bf9a", PutCounters(13, One(THEIRS)), KnockOut(SELF), exempt=("knocks_itself_out",)),
    attack("Cruel Arrow", "7ba929e9", Damage(100, One(THEIRS))),
    ability("Flip the Script", "ad842026", Draw(3), when=Happened("knocked_out", "their_last_turn"), limit="name"),
    attack("Irritated Outburst", "4eb4298f", Hit(60 * THEIR_PRIZES_TAKEN)),
    ability(
        "Subjugating Chains",
        "b56a91d5",
        Switch(MY_BENCH[DARKNESS & ~Named("Pecharunt ex")]),
        If(DONE, Afflict("poisoned", MY_ACTIVE)),
        limit="name",
    ),
    card("Binding Mochi", "36fed7ff", Modify("deals", SELF[Affected("poisoned")], 40)),
    card("Night Stretcher", "2f5e4a84", Move(DISCARD[POKEMON | BASIC_ENERGY])),
]
