"""Scarlet & Violet promos."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Mini Drain", "c82c77c1", Heal(10)),
    card("Paradise Resort", "40f7600d", Modify("retreat", IN_PLAY[Named("Psyduck")], -1)),
    attack("Stealthy Shuriken", "58114974", Damage(40, One(THEIRS))),
    attack("Torrential Slash", "630cda2a", Hit(plus=120, when=THEIR_ACTIVE[DAMAGED])),
    attack("Pika-Portrait", "f5dfe82f", Bench(DECK[Named("Pikachu")])),
    attack("Twinkling Hope", "6da34bd5", Search(BASIC_ENERGY, UpTo(2))),
    attack("Scrappy Spark", "989ef1c7", FlipCoins(None), Hit(plus=30 * HEADS)),
    card("Picnicker", "fd3c3949", Flip(Draw(4), Draw(2))),
    attack("Poison Chain", "8e085af1", Afflict("poisoned"), TRAP),
    ability("Toxic Subjugation", "de5b49f0", Modify("poison", THEIRS, 5, when=SELF[ACTIVE])),
    ability("Mist Float", "af139c87", Modify("free_retreat", SELF[Holding(PSYCHIC)])),
    attack("Wild Press", "f5487dba", Damage(60, SELF)),
    attack("Scoop Water", "e49b7253", Move(DISCARD[BASIC_ENERGY & WATER], UpTo(3), "deck")),
    attack("Drenched Headbutt", "d3c3bb29", Mill(3), Hit(80 * THOSE[ENERGY])),
    attack(
        "Crackling Charge", "b376d4d1", FlipCoins(3), Attach(DISCARD[BASIC_ENERGY & LIGHTNING], UpTo(HEADS), MY_BENCH)
    ),
    attack("Horrifying Fang", "7f8f947b", FlipCoins(None), Hit(plus=20 * HEADS)),
    ability("Rainbow DNA", "2c5a0207", Modify("evolves_as", names=("Eevee",), against=EX)),
    attack("Amazez", "cc1e4147", Devolve(THEIRS[EVOLVED], "deck")),
    attack("Onyx", "47dc4343", Detach(SELF, ALL), TakePrizes()),
    attack("Winding Waves", "992120af", May(Opponent(Switch()))),
    attack("Tidal Surge", "413e9e98", Detach(SELF, 2)),
    attack("Rising Horns", "1044542a", Hit(plus=100, when=THEIR_ACTIVE[EX])),
    attack("Time Bellow", "ea55243c", Draw()),
    attack("Metal Blast", "c91a2704", Hit(plus=20 * Energy(SELF, "metal"))),
    attack("Nab 'n' Dash", "7b640566", If(MY_BENCH, Search(amount=UpTo(MY_BENCH)))),
    attack("Revenge Buster", "8a94df3f", Hit(plus=120, when=MY_BENCH[DAMAGED])),
    attack("Steel Armament", "0667ba80", Attach(DECK[BASIC_ENERGY & METAL])),
    attack("Pluck Off", "13bf86aa", Search(BASIC_ENERGY & GRASS, UpTo(3))),
    attack("Full Speed", "353ca6f3", Discard(HAND, ALL), Draw(6)),
    attack("Call for Family", "553e0f8e", Bench(DECK[BASIC])),
]
