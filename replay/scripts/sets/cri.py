"""Chaos Rising."""

from replay.scripts.language import *

_WATER_POKEMON_BACK = Move(DISCARD[WATER & POKEMON], UpTo(3), "deck")
_WATER_ENERGY_BACK = Move(DISCARD[WATER & BASIC_ENERGY], UpTo(3), "deck")

SCRIPTS: list[Script] = [
    attack("Energized Storm", "5ce1d72c", Hit(30 * Energy(IN_PLAY))),
    ability("Flaring Magic", "48b5aa79", Cost(Discard(HAND[FIRE & BASIC_ENERGY])), DrawUntil(7, after=1)),
    ability("Synchro Pulse", "6ae61c8e", Modify("deals", SELF, 80, when=HAND.equals(THEIR_HAND))),
    attack("Poison Sound Wave", "c0e01f9d", Afflict("confused"), Afflict("poisoned")),
    ability("Nighttime Maneuvers", "27319b10", Move(DECK, 1, "top"), when=SELF[ACTIVE]),
    attack("Ninja Spinner", "a620ea40", May(Hit(plus=80) >> Detach(SELF, 1, WATER & ENERGY, "hand"), Hit())),
    ability(
        "Mortal Shuriken",
        "ce876617",
        Cost(Discard(HAND[WATER & BASIC_ENERGY])),
        PutCounters(6, One(THEIRS)),
        when=SELF[ACTIVE],
    ),
    attack("Rumbling Bees", "00735a75", Hit(110 * MINE[Named("Beedrill") | Named("Beedrill ex")])),
    attack("Chomp Whole", "7e6c454d", Hit(plus=80, when=RetreatCost(THEIR_ACTIVE).equals(0))),
    attack("Leafy Charge", "6792b9da", Attach(DECK[GRASS & BASIC_ENERGY])),
    ability(
        "Needly Armor", "40622dca", When("damaged", SELF[ACTIVE], PutCounters(3 * Energy(SELF, "grass"), ATTACKER))
    ),
    attack("Flames of Revival", "e46fa01b", Bench(DISCARD[BASIC], UpTo(3))),
    attack("Ferocious Bellow", "b7b4cbe3", During("their_next_turn", Modify("deals_to_any", THEIR_ACTIVE, -50))),
    attack("Pleasing Present", "da7319d4", Opponent(EachPlayer(Attach(HAND[BASIC_ENERGY], UpTo(3), MINE)))),
    attack("Iceberg Breaker", "a01830a1", Mill(6), Hit(60 * THOSE[WATER & BASIC_ENERGY])),
    attack("Psyspear", "6bf2c2c4", If(EXTRA_ENERGY >= 2, Damage(120, One(THEIR_BENCH)))),
    attack("Psy Protection", "c1b2298f", During("their_next_turn", Modify("prevent_damage", against=HasAbility()))),
    attack("Psyspeed", "1e19b632", May(DrawUntil(5))),
    attack("Gentle Light", "aafb42f6", Heal(30, IN_PLAY)),
    attack("Eternity Bloom", "4df6d18e", Attach(DECK[PSYCHIC & BASIC_ENERGY], UpTo(4), MY_BENCH)),
    attack("Buddy Attack", "fdcd19c0", Hit(plus=60, when=Happened("played", only=Named("Emma")))),
    ability("Spiteful Evolution", "f74abab9", Evolve(HAND, SELF), If(DONE, PutCounters(2, IT)), when=TURN > 2),
    attack("Cursed Roots", "544b969f", During("their_next_turn", Modify("no_energy", THEIR_ACTIVE, against=ENERGY))),
    attack("Horrifying Rondo", "d77bcc5f", Hit(plus=50 * MY_BENCH[DAMAGED])),
    attack("Geo Storm", "8e5916bb", Hit(30 * Energy(MINE, "psychic"))),
    attack("Trials and Trip-ulations", "e23d22ff", Search(Named("Transformation Tome"), UpTo(2))),
    attack("Gale Slash", "8fb5e797", Hit(plus=150, when=~SELF[DAMAGED])),
    attack("Venoshock", "c54d6b40", Hit(plus=50, when=THEIR_ACTIVE[Affected("poisoned")])),
    attack("Strong Bite", "60fb4e07", Hit(plus=140, when=Attached(SELF, TOOL))),
    ability("Gloomy Garbage", "2bec9501", Modify("deals_to_any", THEIR_ACTIVE[Holding(TOOL)], -20)),
    attack("Metallic Hammer", "ca6ce8bc", May(Hit(plus=150) >> Detach(SELF, 3, METAL & ENERGY), Hit())),
    attack("Special Whip", "02b03ee0", Hit(plus=70, when=Attached(SELF, SPECIAL_ENERGY))),
    ability(
        "Metal Road",
        "8ac14e8d",
        When("became_active", SELF, MoveEnergy(MINE[OTHER], SELF, ANY_NUMBER, METAL & ENERGY), may=True, limit="turn"),
    ),
    attack("Corrosive Liquid", "8085f6d8", Detach(THEIRS, ALL, TOOL | SPECIAL_ENERGY)),
    attack("Pernicious Poison", "d70b55ad", Afflict("poisoned", poison=16)),
    attack(
        "Target Together", "43ddc404", With(One(THEIRS), FlipCoins(MINE[NameHas("Tauros")]) >> Damage(50 * HEADS, IT))
    ),
    ability("Watchful Eye", "aaf04635", Modify("counters_stay", IN_PLAY)),
    attack("Snap Inspection", "dca02167", FlipCoins(3), If(HEADS, Move(THEIR_HAND, HEADS, "deck"))),
    card(
        "Ange Floette",
        "dd38df0b",
        Modify("hp", IN_PLAY[Named("Mega Floette ex")], 150),
        when=StadiumInPlay(Named("Prism Tower")),
        exempt=("extra_stadium",),
    ),
    card("AZ's Tranquility", "30029dec", Switch(), If(DONE, Heal(80, IT[EX]))),
    card("Emma", "0f03406b", Reveal(THEIR_HAND), Draw(THEIR_HAND[POKEMON])),
    card(
        "Great Haul Net",
        "d1a07c0c",
        OneOf((_WATER_POKEMON_BACK, _WATER_ENERGY_BACK, _WATER_POKEMON_BACK >> _WATER_ENERGY_BACK)),
    ),
    card("Philippe", "fd873b74", Attach(DISCARD[METAL & BASIC_ENERGY], UpTo(2), One(MINE[METAL]))),
    card("Prism Tower", "9aba1268", Cost(Discard(HAND, 2)), Draw(1)),
    card(
        "Roxie's Performance", "61d0af72", During("their_next_turn", Modify("no_retreat", THEIRS[Affected("poisoned")]))
    ),
    card("Special Red Card", "50a353d5", Opponent(HAND_TO_BOTTOM >> If(DONE, Draw(3))), when=THEIR_PRIZES <= 3),
    card(
        "Transformation Tome",
        "88e77322",
        Cost(Discard(HAND[Named("Transformation Tome")])),
        Swap(MINE[BASIC], DISCARD[BASIC]),
    ),
    card("Bubbly Water Energy", "926e7370", Provides("water"), Modify("immune", SELF[WATER])),
    card("Magnetic Metal Energy", "3718302a", Provides("metal"), Modify("free_retreat", SELF[METAL])),
    card("Nitro Fire Energy", "6f9dec79", Provides("fire"), When("this_discarded", SELF[FIRE], Move(DISCARD[THIS]))),
    ability(
        "Slimy Sliding", "1518e78e", When("retreating", THEIR_ACTIVE, Opponent(Flip(tails=Prevent())), stacks=False)
    ),
    ability("Startling Drop", "2a5c6c77", When("milled", SELF, Mill(8, theirs=True))),
    card("Adversity Policy", "4dac2bb5", When("damaged", SELF[ACTIVE & WeakToOpponent()], Draw(3))),
]
