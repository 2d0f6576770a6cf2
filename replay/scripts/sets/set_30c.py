"""30th Celebration."""

from replay.scripts.language import *

ARTICUNO, MOLTRES, ZAPDOS = MINE[Named("Articuno")], MINE[Named("Moltres")], MINE[Named("Zapdos")]

SCRIPTS: list[Script] = [
    ability("Scale Up", "dab36bb1", Modify("hp", SELF, 250, when=Energy(SELF, "grass") >= 6)),
    ability("Guiding Dance", "9976a4cc", Flip(Search(POKEMON))),
    ability("Fiery Flapping", "026d1188", Attach(HAND[FIRE & BASIC_ENERGY]), when=ARTICUNO & ZAPDOS),
    attack("Sacred Breath", "b86d44ff", Detach(SELF, ALL), Heal(ALL, One(MY_BENCH))),
    ability("Frosty Flapping", "2cea234b", Attach(HAND[WATER & BASIC_ENERGY]), when=MOLTRES & ZAPDOS),
    attack("Stealthy Slash", "c2ad326b", Damage(30 * Counters(IT), One(THEIRS))),
    ability(
        "Counterattack Grouping",
        "f61b55c4",
        When("damaged", MY_ACTIVE[Named("Wishiwashi") | Named("Wishiwashi ex")], PutCounters(3, ATTACKER)),
    ),
    ability("Lonely Gaze", "ed646d61", Modify("deals_to_any", THEIR_ACTIVE, -20, when=SELF[ACTIVE])),
    attack("Pika Chain", "0fb8b9f3", Hit(40 * MINE[Named("Pikachu") | Named("Pikachu ex")])),
    attack(
        "Overwriting Bolt",
        "809fd17c",
        During("my_next_turn", Modify("weakness_is", THEIR_ACTIVE, names=("lightning",))),
    ),
    attack(
        "Charge-Up Dash", "68c5f1c7", FlipCoins(None), If(HEADS, Attach(DECK[LIGHTNING & BASIC_ENERGY], UpTo(HEADS)))
    ),
    attack("Tropical Vibes", "af80871c", Afflict("asleep", SELF), DrawUntil(6)),
    attack("Get Some Air", "83360a91", Cure(SELF)),
    attack("Lightning Crash", "441cd565", Detach(SELF, ALL, LIGHTNING & ENERGY), Damage(90, One(THEIRS))),
    attack("Pika-Pika Parade", "f6561223", Bench(DECK[BASIC], ANY_NUMBER)),
    attack("Zip-Zap Frenzy", "1be00192", Attach(HAND[BASIC_ENERGY], ANY_NUMBER, MINE)),
    ability("Flash-Pop Flapping", "2aeb918f", Attach(HAND[LIGHTNING & BASIC_ENERGY]), when=MOLTRES & ARTICUNO),
    attack("Select a Snack", "f0cb6433", Mill(3), Move(THOSE)),
    attack("Electro Drift", "cb9cfc9e", Detach(SELF, 2, LIGHTNING & ENERGY)),
    attack("Empower", "dfa5bb4b", Attach(DISCARD[BASIC_ENERGY], UpTo(2), One(MINE))),
    attack("Photon Bullets", "51ffbaa6", Damage(50, THEIRS[EX])),
    ability("Memory Helix", "8e990ca3", Modify("lent_attacks", of=MY_BENCH)),
    attack("Solar Beatdown", "cbea6d3f", Hit(30 * MINE)),
    attack("Colorful Harmony", "41ec872f", Hit(50 * Different("types", Attached(MINE, BASIC_ENERGY)))),
    attack("Geonavigation", "1cd3247a", Search(STADIUM, UpTo(2))),
    attack("Comforting Aroma", "44a0c95c", Heal(80, One(MY_BENCH))),
    attack("Stiffen", "f660a711", During("their_next_turn", Modify("takes", SELF, -60))),
    attack("Strolls So Much", "3236bc3b", Flip(Search())),
    attack("Aura Sphere", "23996b40", Damage(60, One(THEIR_BENCH))),
    attack("Collision Course", "8fc75ebb", Detach(SELF, 2, FIGHTING & ENERGY)),
    ability("Share Happiness", "2f0a8bed", Heal(30, One(MINE))),
    attack("Chaotic Pain", "c8eee453", PutCounters(13, One(THEIRS))),
    ability("Fainting Spell", "f6ed3e6d", When("felled", SELF, Flip(KnockOut(ATTACKER)))),
    attack("Retaliate", "6f4f42a9", Hit(plus=100, when=Happened("felled", "their_last_turn"))),
    attack("Lunatic Claw", "7005710d", Hit(plus=140, when=THEIR_ACTIVE[DAMAGED])),
    attack("Clumsily Clutch", "15daddbe", Flip(TRAP)),
    attack("Nitpick", "c17d013c", Opponent(SHUFFLE_HAND_IN >> Draw(4))),
    attack("Three-Headed Bite", "7847796e", FlipCoins(3), Repeat(HEADS, Detach(THEIR_ACTIVE))),
    ability("Life-Locked", "04cd49bf", Modify("no_healing", THEIR_ACTIVE)),
    attack("Treasure Rush", "f190ad20", Hit(10 * HAND)),
    attack("Reversed Clock", "b35c720a", Move(DISCARD[POKEMON | BASIC_ENERGY], UpTo(3), "deck")),
    attack("Kaboom Needles", "8b0f6c92", Damage(50, THEIRS), Damage(130, SELF)),
    ability("Sunrise", "cc8358f1", Attach(DECK[METAL & BASIC_ENERGY], UpTo(2)), when=SELF[BENCHED]),
    attack("Celebration", "283aae37", If(HAND.equals(30), TakePrizes(2) >> SHUFFLE_HAND_IN)),
    attack("Booming Call", "c166c2d2", Bench(DISCARD[DRAGON & POKEMON], UpTo(3))),
    attack("Screech", "bdc9d95a", During("my_next_turn", Modify("takes", THEIR_ACTIVE, 30))),
    attack("Surprisingly Transform", "c055c6ac", Flip(Swap(SELF, DECK[POKEMON]))),
    attack("Fetch and Hide", "5e82ac71", Move(THEIR_HAND[ITEM], 1, "bottom")),
    ability("Good Sleep", "0ab2361f", When("checkup", SELF, If(SELF[Affected("asleep")], Heal(ALL)))),
    attack("Bouncy Circle", "558e6ea4", Hit(30 * MY_BENCH[HpAtMost(30) & ~HpAtMost(20)])),
    attack(
        "Elemental Blast",
        "5ad9c7ba",
        Detach(SELF, 1, FIRE & ENERGY),
        Detach(SELF, 1, WATER & ENERGY),
        Detach(SELF, 1, LIGHTNING & ENERGY),
    ),
    attack("Gnaw Together", "0667a75c", FlipCoins(MINE[Named("Maushold")]), Mill(2 * HEADS, theirs=True)),
    ability(
        "Supereffective Pheromones", "3a7cf25b", Modify("weakness_times", BOTH_ACTIVE, 3, when=MINE[Named("Volbeat")])
    ),
    attack(
        "Quaking Fist", "e166b6da", During("their_next_turn", When("playing", THEIRS, Opponent(Flip(tails=Prevent()))))
    ),
]
