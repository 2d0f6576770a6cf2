import re
import shlex
import sqlite3
from contextlib import closing

import pytest

from replay import Library
from replay.importing import import_text
from tests.conftest import ROOT
from tests.dashboard.stats.cups import standard_cup
from tests.replay.follow.conftest import LOG

CHANGE = ("--from", "standard", "--to")


@pytest.fixture
def small(tmp_path):
    path = tmp_path / "small.toml"
    path.write_text('extends = "standard"\nbench_size = 1\n', encoding="utf-8")
    return path


def test_a_row_a_changed_match_and_status_1(cli, match, small):
    result = cli("regress", *CHANGE, small, "--json")
    (row,) = result.rows
    assert result.status == 1
    assert [row[name] for name in ("match", "rule", "before", "after")] == [match, "bench-size", "legal", "illegal"]
    sides = cli("show", match, "--step", row["step"], "--json").rows[0]["players"].values()
    assert max(len(side["bench"]) for side in sides) == 2
    assert "no new winner" in result.err
    assert len(cli("regress", *CHANGE, small, "--json", "--all").rows) == row["changes"] > 1


def test_no_change_is_status_0_with_no_rows(cli, match):
    assert cli("regress", *CHANGE, "standard", "--json")[:2] == (0, "")


@pytest.mark.parametrize(("form", "text"), [("text", "By rule"), ("markdown", "## By rule"), ("junit", "<failure ")])
def test_each_format(form, text, cli, match, small):
    status, out, _ = cli("regress", *CHANGE, small, "--format", form)
    assert status == 1 and text in out and match in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Name both rulesets"),
        ((*CHANGE, "standart"), "Did you mean `standard`"),
        ((*CHANGE, "xy", "--match", "zzz"), "No match has the id"),
        (("--json", "check", "nowhere"), "after `check`"),
        (("check", "nowhere"), "has no baseline.json"),
        (("impact", *CHANGE, "xy", "--matches", "3"), "at least 10"),
        (("ban", "Budew", "--matches", "3"), "at least 10"),
        (("ban", "Budew", "--top", "3"), "needs --field meta"),
        (("ban", "Budew", "--event-format", "standard"), "No stored event that fits"),
    ],
)
def test_wrong_usage_is_explained(arguments, message, cli):
    status, out, err = cli("regress", *arguments)
    assert (status, out) == (2, "")
    assert message in err


def test_a_damaged_match_is_named_and_the_others_are_judged(cli, home, match, logs, small):
    cli("import", logs[0])
    with closing(sqlite3.connect(home / "events.sqlite")) as store, store:
        store.execute("UPDATE batches SET data = x'00' WHERE stream = ?", (f"match/{match}",))
    result = cli("regress", *CHANGE, small, "--json")
    assert (result.status, len(result.rows)) == (3, 1)
    assert f"{match} was left out" in result.err


def test_one_match_played_again_shows_how_the_boards_differ(cli, small):
    cli("simulate", "--matches", 1)
    (row,) = cli("regress", "play", *CHANGE, small, "--json").rows
    assert "Bench, spot 2" in cli("regress", "play", *CHANGE, small, "--match", row["match"]).out


def test_an_erratum_for_a_card_that_no_bot_holds_is_not_measured_as_no_change(cli, tmp_path):
    file = tmp_path / "erratum.toml"
    file.write_text('extends = "standard"\ncards.Nobody.hp = 10\n', encoding="utf-8")
    impact = ("regress", "impact", *CHANGE, file, "--matches", 10, "--jobs", 1)
    for flags in ((), ("--skip-unheld",)):
        status, out, err = cli(*impact, *flags)
        assert (status, out) == (2, "") and "No bot's deck holds Nobody." in err
    cli("simulate", "--matches", 1, "--jobs", 1)
    assert "No simulated match holds Nobody." in cli("regress", "play", *CHANGE, file).out
    recorded = cli("regress", "record", tmp_path / "golden", "--ruleset", file, "--matches", 1)
    assert "Errata for cards that no match holds: cards.Nobody.hp." in recorded.out
    assert "cards.Nobody.hp" in cli("regress", "check", tmp_path / "golden").out

    file.write_text('extends = "standard"\nthaw = "one_turn"\ncards.Nobody.hp = 10\n', encoding="utf-8")
    assert cli(*impact).status == 2
    rest = cli(*impact, "--skip-unheld")
    assert rest.status == 0 and "cards.Nobody.hp was not tested" in rest.out


def test_only_the_edited_lines_of_what_cards_show_prints_are_a_change(cli, tmp_path):
    file, shown = tmp_path / "pasted.toml", cli("cards", "show", "Drakloak").out
    impact = (
        "regress",
        "impact",
        *CHANGE,
        file,
        "--deck",
        "Dragapult Dusknoir",
        "--deck",
        "Archaludon",
        "--matches",
        10,
    )
    assert "U-turn" in shown  # Of another Drakloak, which neither deck holds.
    file.write_text(f'extends = "standard"\n{shown}', encoding="utf-8")
    assert "do not differ" in cli(*impact).out
    file.write_text(f'extends = "standard"\n{shown.replace("Look(2", "Look(1")}', encoding="utf-8")
    key = "cards.Drakloak.abilities.Recon Directive.script"
    assert [row["key"] for row in cli("rules", "diff", "standard", file, "--json").rows] == [key]
    assert '[Look(1, Move(LOOKED), "bottom")]' in cli("regress", *CHANGE, file).out


@pytest.mark.parametrize("name", ["regression.md", "regression-reference.md"])
def test_the_manuals_walk_through_runs_as_printed(name, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs" / name).read_text(encoding="utf-8")
    steps = re.findall(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", page, re.MULTILINE)
    assert len(steps) > 5
    for command, printed in steps:
        if written := re.fullmatch(r"echo '(.*)' >>? (\S+)", command):
            with (tmp_path / written[2]).open("a", encoding="utf-8") as file:
                file.write(f"{written[1]}\n")
            continue
        status, out, _ = cli(
            *shlex.split(command, comments=True)[1:],
            *["--jobs", "1"] * (" --matches" in command and "record" not in command),
        )
        assert status == int(command.endswith("# status 1")), command
        for part in re.split("[…\n]", printed):
            assert " ".join(part.split()) in " ".join(out.split()), f"{command}\n{out}"


def test_a_baselines_folder_is_imported_without_its_manifest(cli, tmp_path):
    cli("regress", "record", tmp_path / "golden", "--matches", 1)
    result = cli("import", tmp_path / "golden", "--json")
    assert result.status == 0 and {row["status"] for row in result.rows} == {"imported"}


def test_a_ban_says_which_lists_and_matches_it_touches_and_then_plays_the_metagame(cli, home):
    lists = {"ash": "Dragapult Dusknoir", "misty": "Dragapult Dusknoir", "brock": "Mega Lucario", "erika": "Archaludon"}
    pairings = [(1, "ash", "misty", "ash"), (1, "brock", "erika", "erika"), (2, "brock", "ash", "ash")]
    with Library(home) as library:
        standard_cup(library, lists, pairings)
        import_text(library, LOG)
    result = cli("regress", "ban", "Dreepy", "--replace", "Dreepy=Judge", "--matches", 10, "--top", 2, "--json")
    shares = {row["what"]: (row["touched"], row["total"]) for row in result.rows if "what" in row}
    assert shares == {"tournament lists": (2, 4), "tournament matches": (2, 3), "recorded matches": (1, 1)}
    assert {"deck": "Dragapult Dusknoir", "lists": 2, "of": 2} in result.rows and result.status == 1
    assert [row["measure"] for row in result.rows[-2:]] == ["Deck: Archaludon", "Deck: Dragapult Dusknoir"]
    assert "Judge for" in result.err and "describes the bots" in result.err
    (in_a_log,) = (row for row in cli("regress", "ban", "Cyrano", "--matches", 0, "--json").rows if "why" in row)
    assert (in_a_log["lists"], in_a_log["recorded_matches"]) == (0, 1) and "is banned" in in_a_log["why"]
    untouched = cli("regress", "ban", "Gholdengo ex", "--matches", 10)
    assert (
        untouched.status == 0 and "0 of 4 tournament lists" in untouched.out and "nothing is simulated" in untouched.out
    )
