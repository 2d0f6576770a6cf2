"""Fusion Strike."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    attack("Wild Whip", "13bfaa2f", FlipCoins(1), Hit(plus=30, when=HEADS)),
    attack("Warm Up", "db38d074", Attach(DECK[BASIC_ENERGY & FIRE], 1, One(MINE))),
    attack("Fiery Cheering", "b154c192", Attach(DISCARD[BASIC_ENERGY], 1, One(MY_BENCH))),
    attack("Crunch", "0de070dd", Detach(THEIR_ACTIVE)),
    ability("Rowdy", "739b7f42", When("evolved", SELF, Flip(Mill(5, theirs=True), Mill(5), either=True))),
    attack("U-turn", "a82975fa", Switch()),
    attack("Unlock", "2d2dfb7d", Draw(2)),
    ability("Mysterious Nest", "e92856cd", Modify("no_weakness", IN_PLAY[COLORLESS])),
    attack("Flying Stomp", "2b17d4bc", Detach(THEIR_ACTIVE, 1, SPECIAL_ENERGY)),
    card("Cook", "45b7b680", Heal(70, MY_ACTIVE)),
    card("Adventurer's Discovery", "ad385277", Search(V, UpTo(3))),
    card("Battle VIP Pass", "79bcf9cc", Bench(DECK[BASIC], UpTo(2)), when=TURN <= 2),
    card("Cram-o-matic", "6b2e4ab4", Cost(Discard(HAND[ITEM])), Flip(Search())),
    card(
        "Cross Switcher",
        "1fd82567",
        Cost(Discard(HAND[Named("Cross Switcher")])),
        Switch(THEIR_BENCH),
        If(DONE, Switch()),
    ),
    card("Crossceiver", "1c789a7a", Cost(Discard(HAND[Named("Crossceiver")])), Move(DISCARD[POKEMON | SUPPORTER])),
    card("Dancer", "256db217", Draw(2), If(TURN.equals(2), Draw(3))),
    card("Farewell Bell", "96740bf4", When("felled", SELF[VMAX], Search())),
    card(
        "Schoolboy",
        "72644f11",
        Draw(2),
        If(THEIR_PRIZES.equals(1) | THEIR_PRIZES.equals(3) | THEIR_PRIZES.equals(5), Draw(2)),
    ),
    card(
        "Schoolgirl",
        "9b8edc27",
        Draw(2),
        If(THEIR_PRIZES.equals(2) | THEIR_PRIZES.equals(4) | THEIR_PRIZES.equals(6), Draw(2)),
    ),
    card("Sidney", "ac5e614b", Discard(THEIR_HAND[TOOL | SPECIAL_ENERGY | STADIUM], UpTo(2, least=0))),
    card("Spongy Gloves", "b591901a", Modify("deals", SELF, 30, against=WATER)),
]
