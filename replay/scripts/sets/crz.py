"""Crown Zenith."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Drag Off", "ddf54958", Switch(THEIR_BENCH), If(DONE, Damage(20, THEIR_ACTIVE))),
    attack("Triple Whip", "a62e48c2", FlipCoins(3), Hit(70 * HEADS)),
    attack("Wave Summoning", "b08fa908", Attach(DECK[BASIC_ENERGY & WATER])),
    attack("Dynamic Wave", "070db62e", Detach(SELF, 3, to="hand"), Damage(180, One(THEIRS))),
    attack("Retaliate", "a5649189", Hit(plus=120, when=Happened("knocked_out", "their_last_turn"))),
    ability("Metal Shield", "8186728d", Modify("takes", SELF[Holding(ENERGY)], -30, own_too=True)),
    ability("Carefree Countenance", "917f6b7d", Modify("prevent_damage", SELF[BENCHED], own_too=True)),
    ability("Protective DNA", "0dac3ad9", Modify("takes", MINE, -30, against=VSTAR)),
    ability("Explosiveness", "30affc61", exempt=("starts_active",)),
    ability("Shocking Block", "b7e68428", When("energy_attached", IN_PLAY[V], PutCounters(2, IT))),
    ability(
        "Witch's Domain", "244d99d6", MoveCounters(1, MINE, THEIR_ACTIVE), May(MoveCounters(1, MINE, THEIR_ACTIVE))
    ),
    ability("Climactic Gate", "a7e0a5d1", When("played", SELF, Bench(DECK[VMAX], UpTo(2)) >> EndTurn(), may=True)),
    card(
        "Digging Duo",
        "f0448710",
        Flip(Look(8, Move(LOOKED), from_bottom=True), Look(3, Move(LOOKED), from_bottom=True)),
    ),
    card(
        "Sky Seal Stone",
        "453375d8",
        Grants(
            ability(
                "Star Order",
                "",
                During("this_turn", When("felled", THEIRS[ACTIVE & (VSTAR | VMAX)], MorePrizes(1), against=BASIC & V)),
                when=SELF[V],
                limit="vstar",
            )
        ),
    ),
]
