"""Lines that go a long way round, which the ceiling or the rule on idle plays could wrongly leave out.

The answers are model-labelled, from the cards' texts.
"""

import json

import pytest

from tests.replay.solver.test_solving import BUDEW, DRAGAPULT, DREEPY, DUSCLOPS, LATIAS, answer, position

FIRE, PSYCHIC, GRASS, DARKNESS = (f"Basic {kind} Energy" for kind in ("Fire", "Psychic", "Grass", "Darkness"))


def pokemon(card, *attached, damage=0, conditions=()):
    lists = f"attached = {json.dumps(attached)}, conditions = {json.dumps(conditions)}"
    return f'{{ card = "{card}", damage = {damage}, {lists} }}'


def hurt(damages):
    return ", ".join(pokemon(card, damage=damage) for card, damage in damages.items())


def piles(**cards):
    return "\n".join(f"{name} = {json.dumps(pile, ensure_ascii=False)}" for name, pile in cards.items())


UNPAID = pokemon("Dragapult ex TWM 130", PSYCHIC)
KANGASKHAN = pokemon("Mega Kangaskhan ex MEG 104")
DRAKLOAK = pokemon("Drakloak TWM 129")
WORN_STAGE_2 = pokemon("Dusknoir PRE 37", damage=130)

PUZZLES = {
    "a Stadium's Knock Out gives a known Prize card that pays for the attack": (
        {"active": UNPAID, "theirs": LATIAS, "their_bench": f"{WORN_STAGE_2}, {BUDEW}"},
        piles(hand=["Gravity Mountain"], prizes=[f"2 {FIRE}"], deck=1),
        (2, True),
    ),
    "a Stadium Knocks Out the player's own stuck Pokémon": (
        {
            "active": pokemon("Dragapult ex TWM 130", damage=290),
            "theirs": DREEPY,
            "bench": DRAGAPULT,
            "their_bench": LATIAS,
        },
        piles(hand=["Gravity Mountain"]),
        (1, False),
    ),
    "the player's own stuck Pokémon loses its Hero's Cape": (
        {
            "active": pokemon("Dreepy TWM 128", "Hero's Cape", damage=100),
            "theirs": DREEPY,
            "bench": DRAGAPULT,
            "their_bench": LATIAS,
        },
        piles(hand=["Tool Scrapper"]),
        (1, False),
    ),
    "searches in vain empty the hand, to draw the whole deck": (
        {
            "active": UNPAID,
            "theirs": DRAKLOAK,
            "bench": pokemon("Iono's Kilowattrel JTG 55", "Basic Lightning Energy"),
            "their_bench": LATIAS,
        },
        piles(hand=["3 Mega Signal", "3 unknown"], deck=[FIRE, "2 unknown"]),
        (1, False),
    ),
    "a search in vain empties the hand for an Ability": (
        {"active": DRAGAPULT, "theirs": KANGASKHAN, "bench": pokemon("Silvally PBL 70")},
        piles(hand=["Mega Signal"], deck=["Boss's Orders", "9 unknown"]),
        (1, False),
    ),
    "Judge sets the opponent's hand to what the Ability asks": (
        {"active": pokemon("Decidueye ex POR 12", GRASS), "theirs": LATIAS, "opponent": "hand = 7"},
        piles(hand=["Judge"]),
        (2, False),
    ),
    "an Ultra Ball in vain discards the cards that lower a cost": (
        {"active": pokemon("Veluza SCR 45", FIRE), "theirs": DREEPY},
        piles(hand=["Ultra Ball", "2 Kofu"], discard=["Kofu"]),
        (1, False),
    ),
    "a card is put on top of the deck for the attack to copy": (
        {
            "active": pokemon("Slowking SCR 58", PSYCHIC, PSYCHIC),
            "theirs": KANGASKHAN,
            "their_bench": f"{DREEPY}, {DREEPY}, {BUDEW}",
        },
        piles(hand=["Academy at Night", "Kyurem SFA 47"]),
        (3, False),
    ),
    "the opponent's Froslass finishes what the counters began": (
        {
            "active": DRAGAPULT,
            "theirs": KANGASKHAN,
            "their_bench": hurt({"Froslass TWM 53": 0, "Munkidori TWM 95": 70, "Drakloak TWM 129": 50}),
        },
        "",
        (2, False),
    ),
    "counters fell Ludicolo, and those that it kept standing": (
        {
            "active": DRAGAPULT,
            "theirs": KANGASKHAN,
            "their_bench": hurt({"Dreepy TWM 128": 50, "Ludicolo JTG 37": 140, "Budew PRE 4": 30}),
        },
        "",
        (3, False),
    ),
    "giving up a Prize card makes Briar playable": (
        {
            "active": DRAGAPULT,
            "theirs": pokemon("Latias ex SSP 76", damage=10),
            "bench": DUSCLOPS,
            "their_bench": KANGASKHAN,
            "opponent": "prizes = 3",
        },
        piles(hand=["Briar"], prizes=3),
        (3, True),
    ),
    "the player's own Risky Ruins gives Munkidori counters to move": (
        {"active": pokemon("Munkidori TWM 95", DARKNESS), "theirs": pokemon("Budew PRE 4", damage=10)},
        piles(hand=["Risky Ruins", "Dreepy TWM 128"]),
        (1, False),
    ),
    "the Energy that pays to retreat comes back for the attack": (
        {"active": pokemon("Dreepy TWM 128", FIRE), "theirs": DRAKLOAK, "bench": UNPAID, "their_bench": LATIAS},
        piles(hand=["Night Stretcher"]),
        (1, False),
    ),
    "cards are drawn only to reach the ten that an Ability asks": (
        {
            "active": pokemon("Mega Golurk ex DLR 47", PSYCHIC, PSYCHIC),
            "theirs": KANGASKHAN,
            "bench": ", ".join([DRAKLOAK] * 2),
        },
        piles(hand=["Lillie's Determination"]),
        (3, False),
    ),
}


@pytest.mark.parametrize(("table", "you", "expected"), PUZZLES.values(), ids=PUZZLES)
def test_a_roundabout_line_is_found(table, you, expected):
    assert answer(position(**table, you=you)) == expected
