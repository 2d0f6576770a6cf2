"""Astral Radiance."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("Dark Patch", "410269e1", Attach(DISCARD[BASIC_ENERGY & DARKNESS], 1, One(MY_BENCH[DARKNESS]))),
    card("Energy Loto", "03dcd041", Look(7, Move(LOOKED[ENERGY]))),
    attack(
        "Grudge Dive",
        "50e86a06",
        Hit(plus=90, when=Happened("felled", "their_last_turn")),
        If(Happened("felled", "their_last_turn"), Afflict("confused")),
    ),
    attack("Trip Over", "6d58b1a0", FlipCoins(1), Hit(plus=20, when=HEADS)),
    attack("Moonlight Shuriken", "0bb8aa70", Detach(SELF, 2), Damage(90, Some(2, THEIRS))),
    ability("Concealed Cards", "05b96395", Cost(Discard(HAND[ENERGY])), Draw(2)),
    attack("Fang Snipe", "0db13cb0", Discard(THEIR_HAND[TRAINER])),
    attack("Radiating Pulse", "f01ed6b9", Detach(SELF, 2), Afflict("paralyzed")),
    attack("Electromagnetic Sonar", "01fcb5b5", Move(DISCARD[TRAINER])),
    attack("Targeted Bolt", "58f245a1", Detach(SELF, 2, LIGHTNING), Damage(120, One(THEIR_BENCH))),
    attack("Swirling Slice", "ccfa87a5", MoveEnergy(SELF, MY_BENCH)),
    ability("Buddy Catch", "0e973e78", Search(SUPPORTER)),
    attack("Triple Spin", "f02f1e6b", FlipCoins(3), Hit(10 * HEADS)),
    attack("Defensive Posture", "707caaaf", Flip(During("their_next_turn", Modify("prevent_damage")))),
    attack("Silent Wing", "86badaff", Reveal(THEIR_HAND)),
    attack("Psychic", "f6a34692", Hit(plus=50 * Energy(THEIR_ACTIVE))),
    ability("Back Order", "35ce8fd9", Search(TOOL, UpTo(2)), when=SELF[ACTIVE]),
    card("Adaman", "4e1a27c5", Cost(Discard(HAND[BASIC_ENERGY & METAL], 2)), Search(amount=UpTo(2))),
    card("Canceling Cologne", "3da37b3d", During("this_turn", Modify("no_abilities", THEIRS[ACTIVE]))),
    card("Cyllene", "78845701", FlipCoins(2), Move(DISCARD, UpTo(HEADS), "top"), when=DISCARD),
    card(
        "Grant",
        "987b7c6c",
        During("this_turn", Modify("deals", MINE[FIGHTING], 30)),
        Grants(
            ability(
                "Grant",
                "",
                Cost(Discard(HAND[~Named("Grant")], 2)),
                Move(DISCARD[THIS]),
                limit="none",
                exempt=("from_discard",),
            )
        ),
    ),
    card("Hisuian Heavy Ball", "16533084", Move(PRIZES[BASIC]), If(DONE, Move(DISCARD[THIS], 1, "prizes"))),
    card("Irida", "325e5d97", Search(WATER & POKEMON), Search(ITEM)),
    card("Roxanne", "0957a0aa", EachPlayer(SHUFFLE_HAND_IN), Draw(6), Opponent(Draw(2)), when=THEIR_PRIZES <= 3),
    card("Switch Cart", "0e5711e4", Switch(), If(DONE, Heal(30, IT)), when=MY_ACTIVE[BASIC]),
    card("Temple of Sinnoh", "fbf0912d", Modify("plain_energy", IN_PLAY)),
    card("Trekking Shoes", "165b6e2f", Look(1, May(Move(LOOKED), otherwise=Discard(LOOKED) >> Draw()), rest="top")),
    ability("Giga Magnet", "310313d0", Look(6, Attach(LOOKED[BASIC_ENERGY & METAL], ANY_NUMBER, MINE))),
    ability("Voice of Happiness", "2bafcc25", When("evolved", SELF, Heal(30, MY_ACTIVE), may=True)),
    ability("Verdant Wind", "878bfc94", Modify("immune", MINE[Holding(GRASS)])),
    ability("Swelling Tune", "5332e5e7", Modify("hp", MINE[GRASS & ~Named("Kricketune")], 40, stacks=False)),
    ability("Magma Gain", "67972231", Heal(50), when=StadiumInPlay(whose="mine")),
    ability(
        "Supernatural Orb",
        "3d539e5e",
        Cost(Discard(HAND[BASIC_ENERGY & PSYCHIC])),
        Afflict("burned"),
        Afflict("confused"),
    ),
    ability("Touch of Happiness", "87894d67", When("played", SELF, Heal(10, MY_ACTIVE), may=True)),
    ability("Shine of Happiness", "06b67a6a", When("evolved", SELF, Heal(90, MY_ACTIVE), may=True)),
    ability("Mental Shroud", "9bdc0ae4", Modify("no_weakness", MINE, when=MINE[Named("Uxie")] & MINE[Named("Azelf")])),
    ability(
        "Princess's Curtain",
        "c4e06838",
        Modify("prevent_effects", MY_BENCH[BASIC], names=("supporter",), when=SELF[ACTIVE]),
    ),
    ability("Vamoose", "12322ddf", Modify("free_retreat", SELF[DAMAGED])),
    ability("Big Match", "d32aea20", Modify("deals", MINE, 30, against=VMAX, when=SELF[BENCHED])),
    ability("Hustle Bark", "a7168e48", Modify("cost", SELF, -3, when=THEIRS[VMAX])),
    ability(
        "Baffling", "d7fb1bc3", Modify("prevent_effects", MY_BENCH[V], names=("supporter",), when=THEIR_PRIZES <= 2)
    ),
    ability("Primal Fortress", "40529101", Modify("takes", MINE, -30, against=V)),
    ability("Heatproof", "e833025e", Modify("prevent_damage", against=FIRE)),
    ability("Dragon's Hoard", "165a50f1", DrawUntil(4), when=SELF[ACTIVE], limit="name"),
    ability("Miracle Body", "2d33c84a", Modify("prevent_damage", against=V)),
    ability(
        "Ancient Wisdom",
        "ac87512e",
        Attach(DISCARD[ENERGY], UpTo(3), One(MINE)),
        when=MINE[Named("Regirock")]
        & MINE[Named("Regice")]
        & MINE[Named("Registeel")]
        & MINE[Named("Regieleki")]
        & MINE[Named("Regidrago")],
    ),
    ability(
        "Frontier Road",
        "1fdd78b5",
        When("became_active", SELF, MoveEnergy(MINE[OTHER], SELF, ANY_NUMBER), may=True, limit="turn"),
    ),
    card("Choy", "217589d4", EachPlayer(Reveal(HAND)), Draw(3)),
    card("Gapejaw Bog", "66affdee", When("benched_from_hand", IN_PLAY[BASIC], PutCounters(2, IT))),
    card(
        "Gardenia's Vigor",
        "ac57f513",
        Draw(2),
        If(DONE, Attach(HAND[BASIC_ENERGY & GRASS], UpTo(2, least=0), One(MY_BENCH))),
    ),
    card(
        "Gutsy Pickaxe",
        "0219dd75",
        Look(
            1,
            Reveal(LOOKED) >> If(LOOKED[BASIC_ENERGY & FIGHTING], Attach(LOOKED, 1, One(MY_BENCH)), Move(LOOKED)),
            rest="top",
        ),
    ),
    card("Jubilife Village", "b7845871", SHUFFLE_HAND_IN, Draw(5), EndTurn()),
    card("Spicy Seasoned Curry", "07d4f174", Afflict("burned", MY_ACTIVE), Heal(40, MY_ACTIVE)),
    card("Sweet Honey", "c9fcba72", With(One(MINE[DAMAGED]), FlipCoins(None) >> Heal(40 * HEADS, IT))),
    card("Wait and See Turbo", "819ce6a7", Attach(DECK[BASIC_ENERGY], 1, One(MINE)), EndTurn(), when=TURN.equals(2)),
    card("Zisu", "a79486dc", DrawUntil(THEIR_HAND + 1)),
    ability(
        "Wish Connector", "b405d3ef", When("felled", MINE[BASIC & V], MoveEnergy(IT, MINE, 1, BASIC_ENERGY), may=True)
    ),
    ability(
        "Stand Sentry",
        "9cb595b8",
        Modify("keeps_attached", MY_BENCH, names=("item", "supporter"), against=BASIC_ENERGY),
    ),
    card("Feather Ball", "86dffc6f", Search(POKEMON & NoRetreatCost())),
    card("Supereffective Glasses", "ca71f9c2", Modify("weakness_times", THEIR_ACTIVE, 3, when=SELF[ACTIVE])),
    attack("Metal Blast", "75e8a5b1", Hit(plus=40 * Energy(SELF, "metal"))),
    attack("Star Chronos", "07fe6f8d", ExtraTurn(), limit="vstar"),
]
