import re
from pathlib import Path

import pytest

DOCS = (Path(__file__).parents[3] / "docs" / "simulating.md").read_text(encoding="utf-8")


def test_simulate_stores_legal_matches_and_reports_them(cli):
    (row,) = cli("simulate", "--matches", 3, "--ruleset", "italian-guide", "--seed", 4, "--json").rows
    assert (row["matches"], row["new"]) == (3, 3) and row["events"] > 100 and row["seconds"] > 0
    assert [(each["source"], each["ruleset"]) for each in cli("list", "--json").rows] == [
        ("simulated", "italian-guide")
    ] * 3
    assert cli("check").status == cli("verify").status == 0
    again = cli("simulate", "--matches", 3, "--ruleset", "italian-guide", "--seed", 4)
    assert "Played 3 matches" in again.out and "3 of them were stored already" in again.err


def test_the_docs_bot_cards_and_deck_plug_in(cli, tmp_path):
    for name, language in (("eager.py", "python"), ("embers.toml", "toml")):
        blocks = re.findall(rf"```{language}\n(.*?)```", DOCS, re.DOTALL)
        (tmp_path / name).write_text(next(block for block in blocks if name in block), encoding="utf-8")
    bots = ("--bot", f"{tmp_path / 'eager.py'}:Eager", "--bot", "random")
    result = cli("simulate", "--matches", 2, *bots, "--deck", tmp_path / "embers.toml", "--deck", "dojo")
    assert re.search(r"North \(.*Eager, Embers\) won \d.*\nSouth \(random, Dojo\) won", result.out)


def test_the_built_in_decks_are_listed(cli):
    assert "Wildfire" in [row["deck"] for row in cli("simulate", "--list-decks", "--json").rows]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--ruleset", "standrd"), "Did you mean `standard`"),
        (("--deck", "Nothing"), "The built-in decks are"),
        (("--bot", "sensibel"), "Did you mean `sensible`"),
        (("--bot", "random") * 3, "two seats"),
        (("--bot", "no_such_module:Bot"), "cannot be loaded: ModuleNotFoundError"),
        (("--bot", "{bots}:Missing"), "has no `Missing`"),
        (("--bot", "{bots}:Mute"), "no method `choose`"),
        (("--bot", "{bots}:Broken"), r"The bot Broken failed: ZeroDivisionError: .*bots.py, line 4"),
    ],
)
def test_wrong_usage_is_explained_and_stores_nothing(arguments, message, cli, tmp_path):
    bots = tmp_path / "bots.py"
    bots.write_text(
        "class Mute: ...\nclass Broken:\n    def choose(self, decision):\n        1 / 0\n", encoding="utf-8"
    )
    result = cli("simulate", "--matches", 2, *(each.format(bots=bots) for each in arguments))
    assert result.status == 2 and re.search(message, result.err)
    assert cli("list", "--json").rows == []
