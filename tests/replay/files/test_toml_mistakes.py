import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from replay.files.documents import read_toml


def mistake(text):
    with pytest.raises(tomllib.TOMLDecodeError) as caught:
        read_toml(text)
    return str(caught.value)


@pytest.mark.parametrize("ending", ["", "\n", "\r\n\r\nlast = 1\r\n"])
@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("first_turn_attack = yes", "first_turn_attack = true"),
        ("first_turn_attack = No  # as in XY", "first_turn_attack = false"),
        ("frozen = True", "frozen = true"),
        ("weakness = x3", 'weakness = "x3"'),
        ("weakness = ×3", 'weakness = "x3"'),
        ("tie = sudden ?", 'tie = "sudden"'),
        ("tools_are_items = n/a", 'tools_are_items = "n/a"'),
        ("tie = “draw”", 'tie = "draw"'),
        ('tie = "draw', 'tie = "draw"'),
        ("tie = 'draw", 'tie = "draw"'),
        ("bench_size: 3", "bench_size = 3"),
        ("bench_size 3", "bench_size = 3"),
        ("bench_size == 3;", "bench_size = 3"),
        ("damage_stops = base, attacker?", 'damage_stops = ["base", "attacker"]'),
        ("damage_stops = [base, attacker]", 'damage_stops = ["base", "attacker"]'),
        ("cards.Dragapult ex.hp = 280", 'cards."Dragapult ex".hp = 280'),
        ("[cards.Mr. Mime ex]", '[cards."Mr. Mime ex"]'),
        ("[cards.Flabébé", '[cards."Flabébé"]'),
        ("weaknesses = { fire = x2 }", 'weaknesses = { fire = "x2" }'),
        (r'extends = "C:\mine\house.toml"', 'extends = "C:/mine/house.toml"'),
    ],
)
def test_a_slip_gets_its_line_and_how_to_write_it(line, meant, ending):
    assert mistake(f"first = 1\n{line}{ending}") == f"line 2, `{line}`: write `{meant}`"


@pytest.mark.parametrize(
    ("text", "number", "advice"),
    [
        ('a = ["x"\n\n# Next.\nb = 1', 1, "needs a ]"),
        ('a = ["x",\nb = 1\n', 1, "needs a ]"),
        ('a = ["x",\n[cards."Mr. Mime"]\n', 1, "needs a ]"),
        ('a = [\n"x",\n"y"\n\n', 3, "needs a ]"),
        ('a = [\n"x"\n"y",\n]', 2, "needs a comma"),
        ('a = [\n"x",\n"y" "z",\n]', 3, "unclosed array"),
        ('a = [\n"x",\ny,\n]', 3, "invalid value"),
        ('a = 1\nb = """text\nc = 2\n', 2, "never closed"),
        ("a = 1\nb =\nc = 2", 2, "needs a value"),
        ("a = 1\nb =", 2, "needs a value"),
        ("a = 1\nb = 2\na = 3", 3, "earlier line sets this"),
        ("[a]\nb = 2\n[a]\n", 3, "earlier line sets this"),
        ("a = 'x\nb = 'y'\nc = 1", 1, 'write `a = "x"`'),
    ],
)
def test_the_line_at_fault_is_named_wherever_the_parser_notices(text, number, advice):
    said = mistake(text)
    assert said.startswith(f"line {number}, ") and advice in said


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.sampled_from([*"a1=[]{},.#\"'\\ \n\n", '"""', "a = ", "yes"]), max_size=12).map("".join))
def test_any_mistake_is_given_a_line_of_the_text(text):
    try:
        read_toml(text)
    except tomllib.TOMLDecodeError as error:
        number = int(str(error).removeprefix("line ").partition(",")[0])
        assert f"`{text.split(chr(10))[number - 1].strip()}`" in str(error)
