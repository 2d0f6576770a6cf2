"""Delta Reign."""

from replay.scripts.language import *

LEGENDARY_STADIUM = StadiumInPlay(NameHas("Legendary"))

SCRIPTS: list[Script] = [
    attack("Multiply", "ec0587b4", Bench(DECK[Named("Surskit")], UpTo(2))),
    ability("Punk Out", "5a0deb5f", Modify("free_retreat", when=THEIRS[EX])),
    attack("Finishing Blow", "51b25626", Hit(plus=160, when=THEIR_ACTIVE[DAMAGED])),
    attack("Magical Bullet", "365e52dc", Damage(120, One(THEIR_BENCH[DAMAGED]))),
    ability("Slippery Oil", "2d0ecaa3", Opponent(Switch())),
    attack("Fervent Fang", "83a48139", Hit(plus=90, when=THEIR_PRIZES <= 4)),
    ability(
        "Buddy Boost",
        "8409605d",
        Attach(
            HAND[(FIRE | LIGHTNING) & BASIC_ENERGY],
            UpTo(2),
            MINE[Named("Electivire") | Named("Magmortar")],
            different="types",
        ),
    ),
    attack(
        "Rewarm", "e693a114", Hit(30 * DISCARD[FIRE & BASIC_ENERGY]), Move(DISCARD[FIRE & BASIC_ENERGY], ALL, "deck")
    ),
    attack("Make Waves", "867c8f41", EachPlayer(SHUFFLE_HAND_IN >> Draw(4))),
    attack("Brutal Whirlpool", "6beb5b7a", If(LEGENDARY_STADIUM, Damage(50, THEIR_BENCH))),
    ability("Deep Sea Draw", "c2347d25", Draw(1), If(DONE, May(Move(HAND, 1, "bottom")))),
    ability("Oceanic Gain", "1445a141", Heal(50), when=SELF[ACTIVE]),
    attack("Voltaic Hammer", "b9977ea3", Detach(SELF, ANY_NUMBER, BASIC_ENERGY), Hit(60 * DONE)),
    attack("Thunder-Clad", "f777f49b", Attach(DECK[ENERGY]), exempt=("first_turn",)),
    ability(
        "Incarnate Solidarity",
        "aa935909",
        Modify(
            "cost",
            SELF,
            ALL_COLORLESS,
            when=MINE[Named("Tornadus")] & MINE[Named("Thundurus")] & MINE[Named("Landorus")] & MINE[Named("Enamorus")],
        ),
    ),
    attack("Energy Crush", "c71a3d45", Hit(20 * Energy(THEIRS))),
    ability("Generator's Touch", "f55155fc", Attach(DISCARD[LIGHTNING & BASIC_ENERGY], 1, One(MINE))),
    attack(
        "Chaos Crawler",
        "f7e4c700",
        During("their_next_turn", Modify("prevent_damage")),
        when=~Happened("attacked", "my_last_turn", attack="Chaos Crawler"),
    ),
    ability("Restricted Activation", "9d1eceee", Modify("no_attack", when=HAND < 10)),
    ability("High Density Armor", "79c4eef3", Modify("takes", SELF[~DAMAGED], -60)),
    attack("Brutal Lands", "15ac166c", Hit(plus=170, when=LEGENDARY_STADIUM)),
    ability("Maternal Call", "d9be9bc1", Flip(Switch(THEIR_BENCH))),
    attack("Tormenting Poison", "186749d9", Afflict("poisoned", poison=4)),
    attack("Lure Out", "15562f73", Look(5, Reveal(LOOKED) >> Bench(LOOKED[BASIC], ANY_NUMBER), theirs=True)),
    attack("Ominous Eyes", "84a1ff46", PutCounters(5, One(THEIRS))),
    attack("Shadow-Clad", "8db18e97", Attach(DECK[DARKNESS & BASIC_ENERGY], UpTo(2))),
    attack("Psychic Marionette", "dcd37925", Hit(70 * THEIR_BENCH)),
    attack("Deadly Whip", "48177398", FlipCoins(2), Hit(plus=150, when=HEADS.equals(2))),
    ability("Beat Scales", "0fc43f16", Look(6, Attach(LOOKED[BASIC_ENERGY], ANY_NUMBER, MINE[DRAGON]))),
    ability("Energizing Present", "fc2b9bca", Look(6, Move(LOOKED[ENERGY]), rest="bottom"), when=SELF[ACTIVE]),
    attack("Bouncy-Bounce Charge", "bb9cdf15", Attach(DECK[ENERGY], 1, One(MY_BENCH))),
    attack("Colorful Whip", "97f6dde6", Reveal(HAND[POKEMON], ANY_NUMBER), Hit(30 * Different("types", THOSE))),
    attack("Storm Emerald", "a597ed14", Hit(50 * Energy(MINE, only=FIRE | LIGHTNING))),
    ability(
        "Ruler's Roar", "d6009a0e", When("played", SELF, Look(4, Attach(LOOKED[BASIC_ENERGY]), rest="bottom"), may=True)
    ),
    ability(
        "Excited Dive", "f76a00e8", Bench(HAND[THIS]), when=MINE[COLORLESS & MEGA], limit="none", exempt=("from_hand",)
    ),
    card("Aarune", "13a5c6dc", Search(SUPPORTER | STADIUM, UpTo(3))),
    card("Adventure Lantern", "7b2aaa85", Search(FIRE & BASIC_ENERGY), Search(LIGHTNING & BASIC_ENERGY)),
    card("Custom Vest", "a55e9871", Modify("takes", SELF[~MEGA], -60, against=MEGA)),
    card("Grisham", "e6a76a8b", Heal(50, IN_PLAY)),
    card("Legendary Pyroduct", "f7c28744", Modify("no_abilities", IN_PLAY[EVOLUTION]), exempt=("two_halves",)),
    card("Legendary Summit", "17bda334", When("felled", IN_PLAY[COLORLESS], MorePrizes(-1)), exempt=("two_halves",)),
    card("Mega Rayquaza Cap", "824b0e55"),
    attack(
        "Delta Gift", "bac2b5c7", With(MINE[Holding(Named("Mega Rayquaza Cap"))], Attach(DECK[BASIC_ENERGY], 1, IT))
    ),
    card("Tasty Rice Ball", "526cb844", Heal(30 + 30 * DISCARD[Named("Tasty Rice Ball")], MY_ACTIVE)),
    card("Tate & Liza's Training", "d4c8206c", Draw(2), If(DONE & LEGENDARY_STADIUM, Move(DISCARD[THIS]))),
    card("Zinnia's Trust", "e01dc3cd", Switch(), If(DONE, MoveEnergy(IT, MY_ACTIVE))),
    attack("Raid", "adf4db46", Hit(plus=90, when=Happened("evolved", to=SELF[EvolvedFrom("Wattrel")]))),
    card("Legendary Trench", "d8f64ed7", Modify("healing_times", IN_PLAY, 2), exempt=("two_halves",)),
]
