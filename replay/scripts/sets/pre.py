"""Prismatic Evolutions."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Verdant Storm", "c8646ce8", Hit(60 * Energy(THEIRS))),
    attack("Moss Agate", "39aafdda", Heal(100, MY_BENCH)),
    attack("Burning Charge", "2bfcd0f0", Attach(DECK[BASIC_ENERGY], UpTo(2), One(MINE))),
    attack("Severe Squall", "919796f9", Damage(60, THEIRS[EX], ignoring=("weakness", "resistance"))),
    attack("Euclase", "d2b27b4a", KnockOut(One(THEIRS[Where(Counters(IT).equals(6))]))),
    attack("Flashing Spear", "fc0ff04c", Detach(MY_BENCH, UpTo(2), BASIC_ENERGY), Hit(plus=90 * DONE)),
    ability("Safeguard", "97c312be", Modify("prevent_damage", against=EX)),
    attack("Tornado Rush", "e56059fb", During("my_next_turn", Modify("deals", SELF, 100, names=("Tornado Rush",)))),
    attack("Grind", "fb1c0ce1", Hit(50 * Energy(SELF))),
    attack("Toss-and-Turn Press", "9abd8f08", FlipCoins(3), Hit(120 * HEADS)),
    ability("Insomnia", "f3d13d7b", Modify("immune", names=("asleep",))),
    attack("Moomoo Rolling", "53cbccfc", when=Happened("attacked", "my_last_turn", to=SELF, attack="Rollout")),
    attack("Hyper Whirlpool", "c524e32f", FlipCoins(None), Repeat(HEADS, Detach(THEIR_ACTIVE))),
    attack("Jewel Breaker", "4b5ecfba", Hit(plus=230, when=THEIR_ACTIVE[TERA])),
    attack("Rising Tackle", "c05de645", Hit(plus=50, when=THEIR_ACTIVE[EX])),
    card(
        "Amarys",
        "8c023f86",
        Draw(4),
        During("this_turn", When("end_of_turn", MINE[ACTIVE], If(HAND >= 5, Discard(HAND, ALL)))),
    ),
    card("Larry's Skill", "30644741", Discard(HAND, ALL), Search(POKEMON), Search(SUPPORTER), Search(BASIC_ENERGY)),
    card("Max Rod", "b77bae00", Move(DISCARD[POKEMON | BASIC_ENERGY], UpTo(5))),
    card("Roto-Stick", "52173062", Look(4, Move(LOOKED[SUPPORTER], ANY_NUMBER))),
    card("Treasure Tracker", "c5a71715", Search(TOOL, UpTo(5))),
    card("Haban Berry", "d39f3da7", Modify("takes", SELF, -60, against=DRAGON, used_up=True)),
]
