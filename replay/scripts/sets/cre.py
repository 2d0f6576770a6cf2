"""Chilling Reign."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Crystal Breath", "ff376ebf", REST),
    attack(
        "Crescent Glow", "b30a6d9b", Attach(DECK[BASIC_ENERGY & PSYCHIC], UpTo(Either(TURN.equals(2), 3, 1)), One(MINE))
    ),
    attack("Photon Laser", "ef76190f", Hit(plus=90, when=Energy(MINE) >= 5)),
    attack("Hit Twice", "ca22a288", FlipCoins(2), Hit(30 * HEADS)),
    attack("Knock Off", "40b839eb", Move(THEIR_HAND, 1, "discard", at_random=True)),
    attack("Pack Call", "f0768d83", Search(GRASS & POKEMON, UpTo(Either(TURN.equals(2), 3, 1)))),
    attack("Repeated Whip", "26f70875", Hit(plus=20 * Energy(SELF, "grass"))),
    ability(
        "Frost Over", "b9c9dc01", When("evolved", SELF, Attach(DISCARD[BASIC_ENERGY & WATER], 1, One(MINE)), may=True)
    ),
    attack("Sleep Pulse", "b93d29a4", Flip(Afflict("asleep"))),
    attack("Confuse Ray", "4776ada5", Afflict("confused")),
    attack("Mirage Step", "f561dcb8", Bench(DECK[Named("Kirlia")], UpTo(3))),
    attack("Feint", "cf3bfc42", Hit(ignoring=("resistance",))),
    attack("Dynablade", "3cd2bf1e", Hit(60 * THEIRS[V])),
    attack("Scrounge", "47a8fe06", Move(DISCARD[TOOL])),
    card("Caitlin", "82dae4bc", Move(HAND, ANY_NUMBER, "bottom"), Draw(DONE)),
    card(
        "Klara",
        "eeb4f7be",
        OneOf(
            (
                If(DISCARD[POKEMON], Move(DISCARD[POKEMON], UpTo(2)) >> May(Move(DISCARD[BASIC_ENERGY], UpTo(2)))),
                Move(DISCARD[BASIC_ENERGY], UpTo(2)),
            )
        ),
    ),
    card("Agatha", "1622fc7a", MoveCounters(UpTo(3), MY_ACTIVE, THEIR_ACTIVE)),
    card(
        "Avery",
        "f39fd454",
        Draw(3),
        If(DONE & (THEIR_BENCH > 3), Opponent(Remove(Some(MY_BENCH - 3, MY_BENCH), "discard"))),
    ),
    card("Crushing Gloves", "72f55a51", Modify("deals", SELF, 30, against=METAL)),
    card("Doctor", "563c2324", Draw(2), If(THEIR_ACTIVE[VMAX], Draw(2))),
    card("Dyna Tree Hill", "a254dc4b", Modify("no_healing", IN_PLAY)),
    card("Echoing Horn", "592c22ae", Bench(THEIR_DISCARD[BASIC])),
    card("Expedition Uniform", "3c84c8ba", Look(3, Move(LOOKED, 3, "top"), rest="top", from_bottom=True)),
    card("Fire-Resistant Gloves", "67b88bd5", Modify("deals", SELF, 30, against=FIRE)),
    card("Flannery", "93939c5c", Detach(THEIRS, 1, SPECIAL_ENERGY), RemoveStadium()),
    card("Fog Crystal", "642f5f5a", Search(PSYCHIC & (BASIC_ENERGY | BASIC))),
    card("Galarian Chestplate", "ce4550ae", Modify("takes", SELF[NameHas("Galarian")], -30)),
    card("Honey", "2b565546", Draw(THEIR_BENCH[V])),
    card("Justified Gloves", "32afd72b", Modify("deals", SELF, 30, against=DARKNESS)),
    card("Melony", "b12a970c", Attach(DISCARD[BASIC_ENERGY & WATER], 1, One(MINE[V])), If(DONE, Draw(3))),
    card("Old Cemetery", "5c66dade", When("energy_attached", IN_PLAY[~PSYCHIC], PutCounters(2, IT))),
    card("Path to the Peak", "46c9d9e3", Modify("no_abilities", IN_PLAY[RULE_BOX])),
    card("Peony", "a04ac771", Discard(HAND, ALL), Search(TRAINER, UpTo(2))),
    card("Rugged Helmet", "e00d127e", When("damaged", SELF[ACTIVE], Detach(ATTACKER, to="hand"))),
    card("Weeding Gloves", "16061e66", Modify("deals", SELF, 30, against=GRASS)),
    card("Lucky Energy", "e1b953c7", Provides("colorless"), When("damaged", SELF[ACTIVE], Draw())),
]
