import re
from pathlib import Path

import pytest

from replay.samples import FOLDER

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


def test_the_built_in_decks_are_listed_with_their_kind(cli):
    kinds = {row["deck"]: row["cards"] for row in cli("simulate", "--list-decks", "--json").rows}
    assert (kinds["Wildfire"], kinds["N's Zoroark"]) == ("practice", "real")


def test_real_lists_play_with_no_catalogue_and_their_logs_import_again(cli, tmp_path):
    lists = (FOLDER / "decks" / f"{name}.txt" for name in ("Charizard", "Dragapult"))
    result = cli("simulate", "--matches", 2, *(word for file in lists for word in ("--deck", file)))
    assert re.search(r"North \(sensible, Charizard\) won.*\nSouth \(sensible, Dragapult\) won", result.out)
    assert cli("check").status == cli("export", "--as", "live", "--out", tmp_path / "logs").status == 0
    imported = cli("import", tmp_path / "logs", "--json").rows
    assert [(row["status"], row["unread_lines"]) for row in imported] == [("imported", [])] * 2


def test_a_list_of_practice_cards_plays_as_such_and_says_so(cli, tmp_path):
    (tmp_path / "old.txt").write_text("4 Machop\n4 Ultra Ball\n52 Basic Fighting Energy", encoding="utf-8")
    result = cli("simulate", "--matches", 1, "--deck", tmp_path / "old.txt", "--deck", "Dojo")
    assert result.status == 0 and "practice decks, whose attacks are invented" in result.err


def test_cards_playable_and_simulate_name_what_cannot_be_played(cli, tmp_path):
    file = tmp_path / "mixed.txt"
    file.write_text(
        "2 Dreepy TWM 128\n2 Dreepy PRE 71\n4 Charizard BS 4\n1 Bill BS 91\n51 Fire Energy", encoding="utf-8"
    )
    listed = cli("cards", "playable", file, "--json")
    assert listed.status == 1 and [tuple(row.values())[:4] for row in listed.rows] == [
        ("Dreepy", "TWM", "128", True),
        ("Charizard", "BS", "4", False),
        ("Bill", "BS", "91", False),
        ("Basic Fire Energy", "", "", True),
    ]
    refused = cli("simulate", "--deck", file, "--deck", "Archaludon")
    assert refused.status == 2 and "Charizard BS 4" in refused.err and "Bill BS 91" in refused.err
    standard = cli("cards", "playable", "--json")
    assert standard.status == 0 and len(standard.rows) > 2000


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
