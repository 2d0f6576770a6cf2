"""Battle Styles."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    card("Exp. Share", "774684db", When("felled", MY_ACTIVE[OTHER], MoveEnergy(IT, SELF, 1, BASIC_ENERGY), may=True)),
    card("Energy Recycler", "902bfe2a", Move(DISCARD[BASIC_ENERGY], UpTo(5), "deck")),
    attack("Focus Fist", "9fb754f3", Flip(Hit())),
    attack(
        "Hammer Pressure",
        "10b4d07e",
        If(THEIR_ACTIVE[EVOLUTION], During("their_next_turn", Modify("no_attack", THEIR_ACTIVE))),
    ),
    attack("Head Charge", "42b2deb3", Damage(30, SELF)),
    ability("Sap Sipper", "d4904452", Modify("deals_to_any", SELF, 60, against=GRASS)),
    card("Level Ball", "c81a4cee", Search(POKEMON & HpAtMost(90))),
    card("Escape Rope", "94751b36", Opponent(Switch()), Switch()),
    ability("Drastic Draw", "5920b916", When("evolved", SELF, Draw(3), may=True)),
    card("Bruno", "b3a9e1e7", SHUFFLE_HAND_IN, Draw(Either(Happened("knocked_out", "their_last_turn"), 7, 4))),
    card("Camping Gear", "e763c52b", Search(), EndTurn()),
    card("Cheryl", "6a8de9d9", With(MINE[EVOLUTION], Heal(ALL, IT) >> If(DONE, Detach(IT, ALL)))),
    card("Fan of Waves", "0b06e2d8", Detach(THEIRS, 1, SPECIAL_ENERGY, "bottom")),
    card("Korrina's Focus", "d21a7807", DrawUntil(6)),
    card("Phoebe", "41fa3c03", During("this_turn", Modify("ignores_effects", MINE[VMAX]))),
    card(
        "Sordward & Shielbert",
        "2adb7467",
        Reveal(DISCARD[TRAINER], 1),
        Opponent(May(Move(THOSE), otherwise=Opponent(Draw(3)))),
        when=DISCARD[TRAINER],
    ),
]
