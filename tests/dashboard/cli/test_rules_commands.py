import tomllib

import pytest

from eventstore import events as e
from eventstore.values import Face
from replay import Library
from replay.rules import BUILT_IN, RULES


def record(home, energy=1, *more, ruleset="standard"):
    events = [e.MatchStarted(("Ann", "Bob"), ruleset=ruleset)]
    for seat in (0, 1):
        events += [e.CardsDrawn(seat, 7, reason="opening_hand"), e.PokemonPlayed(seat, seat, Face("Eevee"), "active")]
        events += [e.PrizesDealt(seat, 6)]
    events += [e.TurnStarted(1, 0), e.CardsDrawn(0, 1, reason="turn")]
    with Library(home) as library:
        return library.record([*events, *[e.CardAttached(0, 0, Face("Fire Energy"))] * energy, *more])


def test_rules_list_names_every_built_in_ruleset(cli):
    assert tuple(row["ruleset"] for row in cli("rules", "list", "--json").rows) == BUILT_IN


def test_what_rules_show_prints_can_be_changed_and_compared(cli, tmp_path):
    text = cli("rules", "show", "xy").out
    assert tomllib.loads(text)["first_turn_attack"] is False
    mine = tmp_path / "mine.toml"
    mine.write_text(text.replace("bench_size = 5", "bench_size = 3"), encoding="utf-8")
    result = cli("rules", "diff", "xy", mine, "--json")
    assert [(row["key"], row["before"], row["after"]) for row in result.rows] == [("bench_size", 5, 3)]
    assert "bench_size" in cli("rules", "diff", "xy", mine).out
    assert cli("rules", "diff", "xy", "xy") == (0, "", "The two rulesets do not differ.\n")


def test_damage_explains_each_stage(cli):
    arguments = ["--base", 20, "--attacker", 20, "--attacker", -10, "--weakness", "x2", "--resistance", "-30"]
    (row,) = cli("damage", "--ruleset", "wizards", *arguments, "--defender", -10, "--json").rows
    assert row["damage"] == 10
    assert [(stage["stage"], stage["total"]) for stage in row["stages"]] == [
        ("base", 20), ("weakness", 40), ("resistance", 10), ("attacker", 20), ("defender", 10),
    ]  # fmt: skip
    assert "30 damage under standard." in cli("damage", *arguments, "--bench").out


def test_damage_takes_a_rulesets_own_amounts_and_says_when_a_card_overrides_them(cli, tmp_path):
    mine = tmp_path / "mine.toml"
    mine.write_text('extends = "standard"\nweakness = "x3"\nresistance = "-50"', encoding="utf-8")
    attack = ("damage", "--ruleset", mine, "--base", 40, "--json")
    assert cli(*attack, "--weakness", "ruleset", "--resistance", "ruleset").rows[0]["damage"] == 70
    (row,) = cli(*attack, "--weakness", "x2").rows
    assert (row["damage"], row["stages"][2]["note"]) == (80, "x2 as printed, not the ruleset's x3")


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["damage", "--base", 10, "--weakness", "twice"], "write it like x2 or +20"),
        (["damage", "--base", 10, "--resistance", "x2"], "write it like -30"),
        (["rules", "show", "sun-mon"], "Did you mean `sun-moon`?"),
        (["check", "--ruleset", "missing.toml"], "no ruleset or file"),
        (["check", "abc"], "No match has the id"),
    ],
)
def test_a_wrong_argument_is_wrong_usage(arguments, complaint, cli):
    result = cli(*arguments)
    assert (result.status, result.out) == (2, "")
    assert complaint in result.err


def test_check_gives_a_row_a_finding_and_status_1(cli, home):
    legal, illegal = record(home), record(home, 2)
    result = cli("check", "--json")
    assert [(row["match"], row["step"], row["rule"]) for row in result.rows] == [(illegal, 10, "energy-per-turn")]
    assert (result.status, "1 finding in 2 matches" in result.err) == (1, True)
    assert cli("check", legal[:6], "--json")[:2] == (0, "")


def test_check_takes_another_ruleset(cli, home):
    record(home)
    assert [row["rule"] for row in cli("check", "--ruleset", "ex", "--json").rows] == ["first-turn-draw"]


def test_a_warning_fails_a_match_only_when_asked(cli, home, tmp_path):
    record(home, 2)
    unsure = tmp_path / "unsure.toml"
    unsure.write_text('extends = "standard"\nunconfirmed = ["energy_per_turn"]', encoding="utf-8")
    result = cli("check", "--ruleset", unsure, "--json")
    assert (result.status, result.out, "Warning:" in result.err) == (0, "", True)
    assert cli("check", "--ruleset", unsure, "--strict").status == 1


def test_check_says_how_much_it_checked_rule_by_rule(cli, home):
    record(home, 1, e.TrainerPlayed(0, Face("A New Card")))
    rows = {row["rule"]: (row["checked"], row["not_checked"]) for row in cli("check", "--coverage", "--json").rows}
    assert rows.keys() == {*RULES, "card-effect"}
    assert (rows["energy-per-turn"], rows["supporter-per-turn"]) == ((1, 0), (0, 1))


def test_a_match_that_cannot_be_judged_does_not_stop_the_others(cli, home):
    record(home, ruleset="lost-rules")
    record(home, 2)
    result = cli("check", "--json")
    assert (result.status, len(result.rows), "lost-rules" in result.err) == (3, 1, True)
