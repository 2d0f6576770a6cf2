import codecs
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventstore.errors import InputError
from eventstore.events import MatchStarted
from eventstore.values import CardFacts, MoveFacts, TypeEffect
from replay.rules import BUILT_IN, calculate, differences, load_ruleset, parameters, parse_ruleset, ruleset_of, to_toml

MINE = 'extends = "standard"\nbench_size = 3\n\n[cards."Flabébé"]\nhp = 90\n'


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def test_the_parameters_are_p1_to_p35():
    assert {parameter.label for parameter in parameters().values()} == {f"P{number}" for number in range(1, 36)}


def test_sun_and_moon_in_japan_differs_only_in_its_damage():
    changes = differences(load_ruleset("sun-moon"), load_ruleset("sun-moon-jp"))
    assert [change.key for change in changes] == ["type_amounts", "damage_stops"]


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_ruleset_survives_toml_json_and_pickle(name, write):
    ruleset = load_ruleset(name)
    printed = load_ruleset(write(to_toml(ruleset)))
    assert (differences(printed, ruleset), printed.unconfirmed) == ([], ruleset.unconfirmed)
    assert ruleset_of(MatchStarted(("a", "b"), rules=json.loads(json.dumps(ruleset.values())))) == ruleset
    assert pickle.loads(pickle.dumps(ruleset)) == ruleset == ruleset_of(MatchStarted(("a", "b"), ruleset=name))


def test_a_file_extends_a_built_in_ruleset_or_another_file(write):
    write(MINE, "base.toml")
    ruleset = load_ruleset(write('extends = "base.toml"\nresistance = -20\n[cards."Flabébé"]\nretreat = 2'))
    assert ruleset.name == "mine"
    assert differences(load_ruleset("standard"), ruleset) == [
        ("bench_size", 5, 3),
        ("resistance", "-30", "-20"),
        ("cards.Flabébé.hp", None, 90),
        ("cards.Flabébé.retreat", None, 2),
    ]
    assert differences(load_ruleset(write(to_toml(ruleset), "copy.toml")), ruleset) == []


def test_setting_a_value_confirms_it(write):
    ruleset = load_ruleset(write('extends = "xy"\nafter_knockout = "prize"'))
    assert set(load_ruleset("xy").unconfirmed) - set(ruleset.unconfirmed) == {"after_knockout"}


def test_a_file_does_not_pass_for_the_built_in_ruleset_that_it_is_named_after(write):
    assert load_ruleset(write(MINE, "standard.toml")).name == "standard.toml"


@pytest.mark.parametrize(
    "saved",
    [codecs.BOM_UTF8 + MINE.encode(), MINE.encode("utf-16"), MINE.encode("cp1252"), MINE.replace("\n", "\r\n")],
)
def test_a_file_reads_the_same_however_it_was_saved(saved, write):
    assert load_ruleset(write(saved)) == load_ruleset(write(MINE))


def test_an_erratum_finds_its_card_in_any_language_and_spelling(write):
    errata = '[cards."charizard-ex"]\nweaknesses = {water = "+30"}\nattacks."Burning Darkness".damage = 150'
    ruleset = load_ruleset(write(f'extends = "standard"\n{errata}'))
    facts = CardFacts("Glurak-ex", "Charizard ex", hp=330, attacks=(MoveFacts("Brand", "Burning Darkness"),))
    amended = ruleset.amend(facts)
    assert (amended.hp, amended.weaknesses, amended.attacks[0].damage) == (330, (TypeEffect("water", "+30"),), 150)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("bench_sise = 3", "no key `bench_sise`. Did you mean `bench_size`"),
        ("P16 = 3", "Did you mean `bench_size`"),
        ("bench_size = -1", "`bench_size` cannot be -1: it must be a whole number"),
        ("bench_size = true", "`bench_size` cannot be true"),
        ("bench_size = 2026-01-01", "`bench_size` cannot be"),
        ('burn = "cured"', "`burn` cannot be .* Did you mean `cure`"),
        ('weakness = "double"', '`weakness` cannot be .* such as "x2"'),
        ('damage_order = ["base", "weakness"]', "`damage_order` must .* each of these once"),
        ('damage_stops = ["atacker"]', "Did you mean `attacker`"),
        ('checkup_order = ["poisoned"]', "`checkup_order` must list"),
        ("deck_size = 12", "`deck_size` cannot be 12"),
        ("confusion_damage = 25", "a multiple of 10"),
        ('unconfirmed = ["ties"]', "Did you mean `tie`"),
        ("[cards.Gengar]\nretreet = 1", "`cards.Gengar.retreet`. Did you mean `retreat`"),
        ("[cards.Gengar]\nbench_size = 1", "Parameters go at the top"),
        ("cards = 3", "`cards` must hold a table"),
        ("bench_size 3", "not a TOML file.*line 2"),
        ("first_turn_attack = yes", "line 2, .*write `first_turn_attack = true`"),
        ('first_turn_attack = "yes"', "Did you mean `true`"),
        ('bench_size = "3"', "Did you mean `3`"),
        ("weakness = +20", 'Did you mean `"\\+20"`'),
        ('weakness = "×3"', 'Did you mean `"x3"`'),
        ('damage_stops = "base"', 'Did you mean `\\["base"]`'),
        ("[cards.Mr. Mime]\nhp = 10", "needs quotes"),
    ],
)
def test_a_wrong_key_or_value_is_named(line, complaint, write):
    with pytest.raises(InputError, match=complaint):
        load_ruleset(write(f'extends = "standard"\n{line}'))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("bench_size = 3", 'begin with extends = "standard"'),
        ('extend = "xy"', "Did you mean `extends`"),
        ('extends = "standrad"', "Did you mean `standard`"),
        ('extends = "mine.toml"', "leads back"),
        ('extends = "."', "Cannot read"),
        (b"\x89PNG\r\n", "PNG picture"),
    ],
)
def test_a_file_that_is_no_ruleset_says_why(text, complaint, write):
    with pytest.raises(InputError, match=complaint):
        load_ruleset(write(text))


def test_every_worked_damage_case(shared):
    cases = json.loads((shared / "rules" / "damage.json").read_text(encoding="utf-8"))
    fields = ("attacker", "weakness", "resistance", "defender", "bench")
    worked = {
        case["id"]: calculate(load_ruleset(case["ruleset"]), case["base"], **{field: case[field] for field in fields})
        for case in cases
    }
    assert {name: result.damage for name, result in worked.items()} == {case["id"]: case["damage"] for case in cases}


modifiers = st.lists(st.integers(-100, 100), max_size=3)


@given(st.sampled_from(BUILT_IN), st.integers(-20, 300), modifiers, modifiers, st.sampled_from([None, "", "x2", "+20"]))
def test_the_stages_add_up_to_the_damage_which_is_never_negative(name, base, attacker, defender, weakness):
    result = calculate(load_ruleset(name), base, attacker=attacker, defender=defender, weakness=weakness, resistance="")
    assert sum(line.change for line in result.stages) == result.stages[-1].total
    assert result.damage == max(result.stages[-1].total, 0)


def test_a_ruleset_may_be_pasted_with_its_code_fence():
    assert parse_ruleset('```toml\r\nextends = "standard"\r\nbench_size = 3\r\n```\r\n', "mine").bench_size == 3
