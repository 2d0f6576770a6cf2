"""Paldean Fates."""

from replay.scripts.language import *

SCRIPTS: list[Script] = [
    ability("Quaking Demolition", "ecec7227", When("end_of_turn", SELF[ACTIVE], Mill(5))),
    attack("Psy Ball", "65030300", Hit(plus=30 * Energy(BOTH_ACTIVE))),
    ability("Dazzling Gaze", "13e2bdc3", Modify("cost", THEIR_ACTIVE, 1, when=SELF[ACTIVE])),
    attack("Mimed Games", "e8a69e84", CopyAttack(THEIRS, opponent_chooses=True)),
    attack(
        "Slow-Acting Syncope", "1fe83ddf", During("their_next_turn", When("end_of_turn", THEIR_ACTIVE, KnockOut(IT)))
    ),
    card("Moonlit Hill", "ef2cc16e", Cost(Discard(HAND[BASIC_ENERGY & PSYCHIC])), Heal(30, MINE)),
    attack("Crisis Punch", "237f93d2", when=THEIR_PRIZES.equals(1)),
    ability("Night Gate", "dee4f610", Switch()),
    card("Atticus", "3b1a7598", SHUFFLE_HAND_IN, Draw(7), when=THEIR_ACTIVE[Affected("poisoned")]),
    card("Clive", "ade3bf8f", Reveal(THEIR_HAND), Draw(2 * THOSE[SUPPORTER])),
    card("Nemona's Backpack", "41d8c0a8", Move(DISCARD[Named("Nemona")], UpTo(2))),
    card("Paldean Student", "8ed0c3ee", Search(POKEMON & ~RULE_BOX, UpTo(1 + DISCARD[Named("Paldean Student")]))),
]
