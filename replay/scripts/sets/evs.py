"""Evolving Skies."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Corner", "dc529956", TRAP),
    attack("Victory Dive", "c7f9d123", May(Search(amount=UpTo(2)))),
    attack("Teraspark", "6fb235e7", Damage(40, Some(2, THEIR_BENCH)), Detach(SELF, ALL, LIGHTNING)),
    attack("Go and Collect", "14ffdba4", Search(TRAINER)),
    card("Aroma Lady", "df6b967e", Draw(2), If(DONE, Cure(MY_ACTIVE))),
    card("Boost Shake", "e2da3d75", Evolve(DECK, MINE), EndTurn()),
    card("Crystal Cave", "dd2d97d1", Heal(30, MINE[METAL | DRAGON])),
    card("Digging Gloves", "c4214c12", Modify("deals", SELF, 30, against=FIGHTING)),
    card(
        "Elemental Badge",
        "61c9a01c",
        Modify("cost", SELF[V & (NameHas("Vaporeon") | NameHas("Jolteon") | NameHas("Flareon"))], -1),
    ),
    card("Full Face Guard", "76885c88", Modify("takes", SELF[~HasAbility()], -20)),
    card("Gordie", "0b7a8e89", Look(7, Move(LOOKED[ENERGY], ANY_NUMBER))),
    card("Lucky Ice Pop", "beb8753b", Heal(20, MY_ACTIVE), If(DONE, Flip(Move(DISCARD[THIS])))),
    card(
        "Raihan",
        "8d7972cc",
        Attach(DISCARD[BASIC_ENERGY], 1, One(MINE)),
        If(DONE, Search()),
        when=Happened("knocked_out", "their_last_turn"),
    ),
    card("Rescue Carrier", "a06548a0", Move(DISCARD[POKEMON & HpAtMost(90)], UpTo(2))),
    card("Ribbon Badge", "e4c9b238", When("felled", SELF[V & NameHas("Sylveon")], MorePrizes(-1))),
    card("Rubber Gloves", "f4a2d757", Modify("deals", SELF, 30, against=LIGHTNING)),
    card("Shopping Center", "39951739", Detach(MINE, 1, TOOL, "hand")),
    card(
        "Snow Leaf Badge",
        "82b5f446",
        Modify("free_retreat", SELF[V & (NameHas("Leafeon") | NameHas("Glaceon"))]),
        Modify("no_weakness", SELF[V & (NameHas("Leafeon") | NameHas("Glaceon"))]),
    ),
    card("Spirit Mask", "58f01cbb", When("damaged", SELF[ACTIVE], Opponent(Discard(HAND)))),
    card("Stormy Mountains", "8505aa33", Bench(DECK[BASIC & (LIGHTNING | DRAGON)])),
    card("Toy Catcher", "c7ac9d28", Switch(THEIR_BENCH[Where(HpLeft(IT) <= 50)])),
    card("Zinnia's Resolve", "b4abd398", Cost(Discard(HAND, 2)), Draw(THEIRS)),
    card("Switching Cups", "13e1760f", TradeWithTop()),
]
