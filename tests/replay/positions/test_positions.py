import pytest

from eventstore.errors import InputError
from replay.engine.actions import legal_actions
from replay.engine.cards import UNKNOWN
from replay.positions.reading import load_position, read_position
from replay.positions.writing import write_position

POSITION = """\
turn = 7
used = ["supporter"]
stadium = { card = "Risky Ruins", owner = "opponent" }

[you]
prizes = 2
hand = ["Basic Fire Energy", "Switch", "Boss's Orders", "Dusclops PRE 36", "2 unknown"]
deck = ["Dreepy TWM 128", "3 Basic Psychic Energy"]
knocked_out_last_turn = true
active = { card = "Budew PRE 4" }
bench = [
    { card = "Dragapult ex TWM 130", under = ["Dreepy TWM 128", "Drakloak TWM 129"], attached = ["Air Balloon"] },
    { card = "Duskull PRE 35", new = true },
    { card = "Fezandipiti ex SFA 38" },
]

[opponent]
prizes = 3
hand = 4
active = { card = "Munkidori TWM 95", damage = 10, conditions = ["poisoned"] }
bench = [{ card = "Budew PRE 4" }]
"""
ITEM_LOCK = 'turn = 7\neffects = [{ card = "Budew PRE 4", by = "Itchy Pollen", owner = "opponent" }]'
NO_RETREAT = '"Budew PRE 4", effects = [{ card = "Dusknoir PRE 37", by = "Shadow Bind", owner = "opponent" }] }'


def changed(old, new):
    assert old in POSITION
    return POSITION.replace(old, new, 1)


def offers(text):
    actions = legal_actions(read_position(text))
    return {action.move.name if action.move else action.card.name if action.card else action.verb for action in actions}


def test_a_position_gives_the_engine_its_table():
    state = read_position(POSITION)
    you, opponent = state.sides
    assert (state.turn, state.seat, state.stadium.name, state.stadium_owner) == (7, 0, "Risky Ruins", 1)
    assert (len(you.deck), you.prizes, you.prizes_taken, you.hand.count(UNKNOWN)) == (4, [UNKNOWN] * 2, 4, 2)
    assert (opponent.deck, opponent.active.damage, opponent.active.conditions) == ([UNKNOWN] * 20, 10, ("poisoned",))
    assert offers(POSITION) == {"Basic Fire Energy", "Switch", "Flip the Script", "Itchy Pollen", "retreat", "pass"}


@pytest.mark.parametrize(
    ("old", "new", "difference"),
    [
        ('used = ["supporter"]', "", {"Boss's Orders"}),
        ('"supporter"', '"supporter", "energy", "retreat"', {"Basic Fire Energy", "retreat"}),
        (", new = true", "", {"Dusclops"}),
        ("knocked_out_last_turn = true", "", {"Flip the Script"}),
        (
            "knocked_out_last_turn = true",
            'knocked_out_last_turn = true\nused = ["Flip the Script"]',
            {"Flip the Script"},
        ),
        ("knocked_out_last_turn = true", 'happened = [{ what = "knocked_out", turns_ago = 1 }]', set()),
        ("turn = 7", ITEM_LOCK, {"Switch"}),
        ('"Budew PRE 4" }', NO_RETREAT, {"retreat"}),
        ("turn = 7", 'turn = 7\nruleset = "xy"', set()),
        ("turn = 7", "turn = 7\nruleset = { supporters_per_turn = 2 }", {"Boss's Orders"}),
    ],
)
def test_each_key_changes_what_is_legal_and_survives_writing(old, new, difference):
    text = changed(old, new)
    written = write_position(read_position(text))
    assert offers(text) ^ offers(POSITION) == difference
    assert offers(written) == offers(text)
    assert write_position(read_position(written)) == written


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("turn = 7", "trun = 7", "there is no key `trun`. Did you mean `turn`?"),
        ("new = true", "neu = true", "there is no key `you.bench[1].neu`. Did you mean `new`?"),
        ('active = { card = "Budew PRE 4" }', "", "`you.active` is missing"),
        ("hand = 4", "hand = -1", "`opponent.hand` cannot be -1: it must be a whole number of at least 0"),
        ("hand = 4", 'hand = "Switch"', "it must be a whole number or a list"),
        ("turn = 7", "turn = 0", "`turn` cannot be 0"),
        ('"poisoned"', '"dizzy"', "it must be one of asleep, burned"),
        ("turn = 7", "turn = ", "line 1"),
        ('"Switch"', '"Swotch"', "`you.hand`: Swotch is not among the cards"),
        ('"Switch"', '""', "is not a card"),
        ("Duskull PRE 35", "Duskull", "give its set and number"),
        ("Duskull PRE 35", "2 Duskull PRE 35", "must name one card"),
        ("Duskull PRE 35", "Switch", "your Switch is not a Pokémon"),
        ("Risky Ruins", "Switch", "Switch is not a Stadium"),
        ('"Air Balloon"', '"Switch"', "neither an Energy card nor a Tool"),
        ('"Air Balloon"', '"2 Air Balloon"', "more Tools than it may hold"),
        ('"Drakloak TWM 129"', '"Dusclops PRE 36"', "has Dusclops on Dreepy, which it does not evolve from"),
        ("damage = 10", "damage = 15", "comes in tens"),
        ("damage = 10", "damage = 110", "has 110 damage and 110 HP"),
        ('"poisoned"', '"asleep", "confused"', "replace one another"),
        ("new = true", 'conditions = ["burned"]', "is Burned on the Bench"),
        ("new = true", 'used = ["Trade"]', "not an Ability of its"),
        ("prizes = 3", "prizes = 0", "the match is over"),
        ("prizes = 3", "prizes = 7", "a game starts with 6"),
        ('"Switch"', '"5 Switch"', "include 5 Switch"),
        ("bench = [\n", "bench = [" + '{ card = "Munkidori TWM 95" },' * 3, "your Bench has 6 Pokémon, and holds 5"),
        ("turn = 7", ITEM_LOCK.replace("Budew PRE 4", "Switch"), "leaves no effect behind"),
        ("turn = 7", 'ruleset = "rules.toml"', "no built-in ruleset"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(InputError) as refusal:
        read_position(changed(old, new), "my.toml")
    assert str(refusal.value).startswith("my.toml")
    assert cause in str(refusal.value)


def test_a_new_pokemon_with_cards_under_it_has_evolved_this_turn():
    state = read_position(changed('attached = ["Air Balloon"]', "new = true"))
    for each in (state, read_position(write_position(state))):
        assert [memory.card.name for memory in each.history if memory.what == "evolved"] == ["Dragapult ex"]


def test_a_file_is_read_however_it_was_saved(tmp_path):
    (tmp_path / "p.toml").write_bytes(POSITION.replace("\n", "\r\n").encode("utf-16"))
    assert write_position(load_position(tmp_path / "p.toml")) == write_position(read_position(POSITION))
    with pytest.raises(InputError, match="cannot be read"):
        load_position(tmp_path / "none.toml")
