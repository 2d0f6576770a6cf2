"""Brilliant Stars."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Fade to Black", "bd847df8", Afflict("confused")),
    attack("Inferno Wings", "42a6aa3d", Hit(plus=70, when=SELF[DAMAGED], ignoring=("weakness",))),
    ability("Industrious Incisors", "896063a6", DrawUntil(5)),
    attack("Trinity Charge", "77a80c2c", Attach(DECK[BASIC_ENERGY], UpTo(3), MINE[V])),
    attack("Aqua Return", "d153ad19", Remove(SELF, "deck")),
    ability("Luminous Sign", "5ccd807a", When("played", SELF, Search(SUPPORTER), may=True)),
    attack("Trinity Nova", "2c52f09f", Attach(DECK[BASIC_ENERGY], UpTo(3), MINE[V])),
    ability("Starbirth", "7e5b1a4e", Search(amount=UpTo(2)), limit="vstar"),
    attack("Burning Rondo", "05ab7649", Hit(plus=20 * BENCHES)),
    ability("Fleet-Footed", "094a85d7", Draw(), when=SELF[ACTIVE]),
    attack("Ice Breath", "a069c8c8", Flip(Afflict("paralyzed"))),
    ability("Wave Veil", "292db622", Modify("prevent_damage", MY_BENCH)),
    attack("Fast Charge", "01e3f8a2", Attach(DECK[BASIC_ENERGY & LIGHTNING]), exempt=("first_turn",)),
    attack("Dynamic Spark", "621156e2", Detach(MINE, ANY_NUMBER, LIGHTNING), Hit(60 * DONE)),
    attack("Perplex", "10179715", Flip(Afflict("confused"))),
    ability("Special Transfer", "2797972b", MoveEnergy(MINE, MINE, 1, SPECIAL_ENERGY), limit="none"),
    attack("Guard Claw", "0f5450bd", During("their_next_turn", Modify("takes", SELF, -30))),
    attack("Iron Hammer", "8e71f57f", Hit(plus=80, when=Energy(SELF, "fire"))),
    attack("Call for Family", "538ae48f", Bench(DECK[BASIC], UpTo(2))),
    attack("Triple Axel", "9e1438b6", FlipCoins(3), Hit(50 * HEADS)),
    attack("Showboating Pose", "6b90be5b", Attach(DISCARD[BASIC_ENERGY], UpTo(2), One(MY_BENCH))),
    attack("Cross-Cut", "5a207d6d", Hit(plus=30, when=THEIR_ACTIVE[EVOLUTION])),
    card("Cheren's Care", "5ca4c659", Remove(One(MINE[DAMAGED & COLORLESS]))),
    card("Choice Belt", "40f9a070", Modify("deals", SELF, 30, against=V)),
    card("Collapsed Stadium", "c219fc62", Modify("bench_size", IN_PLAY, 4)),
    card(
        "Magma Basin",
        "28d01da4",
        Attach(DISCARD[BASIC_ENERGY & FIRE], 1, One(MY_BENCH[FIRE])),
        If(DONE, PutCounters(2, IT)),
    ),
    card("Marnie's Pride", "4378da9e", Attach(DISCARD[BASIC_ENERGY], 1, One(MY_BENCH))),
    card(
        "Team Yell's Cheer",
        "a95ab726",
        Move(DISCARD[(POKEMON | SUPPORTER) & ~Named("Team Yell's Cheer")], UpTo(3), "deck"),
    ),
    card("Double Turbo Energy", "a45445ac", Provides("colorless", 2), Modify("deals_to_any", SELF, -20)),
    ability("Roaring Resolve", "998b2a54", PutCounters(2, SELF), If(DONE, Attach(DECK[BASIC_ENERGY & FIGHTING]))),
    ability("Curative Bower", "d0ad1f2c", Modify("immune", MINE[Holding(GRASS)], names=("confused",))),
    ability("Sun-Drenched Shell", "f84503f9", Search(GRASS & POKEMON)),
    ability(
        "Emergency Surfacing",
        "21ab1c41",
        Bench(DISCARD[THIS]),
        If(DONE, Draw(3)),
        when=HAND.equals(0),
        limit="none",
        exempt=("from_discard",),
    ),
    ability("Sludge Street", "b0b37104", Modify("retreat", THEIRS[Affected("poisoned")], 1)),
    ability("Boss Pockets", "5cd853a9", Modify("tool_slots", SELF, 4)),
    ability("Miraculous Armor", "2849155c", Modify("takes", SELF, -100, against=V)),
    ability("Gear Wall", "b74bf6ec", Modify("takes", MINE[BASIC], -20)),
    ability("Regal Stance", "0c721323", Discard(HAND, ALL), Draw(5), EndTurn()),
    ability("Sonic Slip", "b3dc8350", When("evolved", SELF, HIDE, may=True)),
    ability("Sudden Cyclone", "780ff1ab", When("played", SELF, Opponent(Switch()), may=True)),
    card("Acerola's Premonition", "cc0bb294", Reveal(THEIR_HAND), Draw(THOSE[TRAINER])),
    card("Cleansing Gloves", "e28ca0c7", Modify("deals", SELF, 30, against=PSYCHIC)),
    card("Cynthia's Ambition", "34eb49fc", DrawUntil(Either(Happened("knocked_out", "their_last_turn"), 8, 5))),
    card("Gloria", "1c24587b", Bench(DECK[BASIC & ~RULE_BOX], UpTo(3))),
    card("Hunting Gloves", "d2bf331a", Modify("deals", SELF, 30, against=DRAGON)),
    card("Kindler", "b9fe7c9c", Cost(Discard(HAND[BASIC_ENERGY & FIRE])), Look(7, Move(LOOKED, UpTo(2)))),
    card("Pot Helmet", "6b2a7526", Modify("takes", SELF[~RULE_BOX], -30)),
    card(
        "Roseanne's Backup",
        "0ef00568",
        OneOf(
            (
                If(
                    DISCARD[POKEMON],
                    Move(DISCARD[POKEMON], 1, "deck")
                    >> May(Move(DISCARD[TOOL], 1, "deck"))
                    >> May(Move(DISCARD[STADIUM], 1, "deck"))
                    >> May(Move(DISCARD[ENERGY], 1, "deck")),
                ),
                If(
                    DISCARD[TOOL],
                    Move(DISCARD[TOOL], 1, "deck")
                    >> May(Move(DISCARD[STADIUM], 1, "deck"))
                    >> May(Move(DISCARD[ENERGY], 1, "deck")),
                ),
                If(DISCARD[STADIUM], Move(DISCARD[STADIUM], 1, "deck") >> May(Move(DISCARD[ENERGY], 1, "deck"))),
                Move(DISCARD[ENERGY], 1, "deck"),
            )
        ),
    ),
]
