from eventstore import events as e
from replay import Library
from replay.play import play_match

POSITION = """
[you]
prizes = 1
hand = ["Basic Psychic Energy"]
active = { card = "Dreepy TWM 128" }

[opponent]
active = { card = "Budew PRE 4", damage = 20 }
bench = [{ card = "Budew PRE 4" }]
"""


def test_a_position_is_solved_and_a_bad_one_beside_it_is_named(cli, tmp_path):
    good, bad = tmp_path / "good.toml", tmp_path / "bad.toml"
    good.write_text(POSITION)
    bad.write_text(POSITION.replace("damage", "damag"))
    result = cli("solve", "--json", bad, good)
    (row,) = result.rows
    assert (row["prizes"], row["wins"], row["complete"], "attached Basic Psychic" in row["line"]) == (
        1,
        True,
        True,
        True,
    )
    assert (result.status, "bad.toml" in result.err, cli("solve", bad).status) == (1, True, 2)
    assert "1 Prize card for sure, and a win." in cli("solve", good).out


def test_the_step_before_a_winning_attack_is_a_sure_win(cli, home):
    matches = (play_match(seed, decks=["Dragapult Dusknoir"] * 2) for seed in range(20))
    events = next(each for each in matches if "prizes" in each[-1].reasons)
    attack = max(step for step, event in enumerate(events) if isinstance(event, e.AttackUsed))
    with Library(home) as library:
        match = library.record(events)
    assert cli("solve", "--json", match, "--step", attack - 1).rows[0]["wins"] is True
    assert "--step" in cli("solve", match).err
