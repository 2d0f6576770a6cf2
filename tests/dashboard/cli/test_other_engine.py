"""The example in examples/other_engine, and what an engine's author is told when something is wrong."""

import json
import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from replay import Library
from replay.samples import add_samples

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "other_engine"
SIMULATOR = (EXAMPLE / "simulator.py").read_text(encoding="utf-8")
NO_WEAKNESS = ("damage *= 2", "pass")


def planted(bug):
    assert SIMULATOR.count(bug[0]) == 1
    return SIMULATOR.replace(*bug)


@pytest.fixture
def events(tmp_path):
    """`events(source)` gives the converted log of that simulator's first match."""

    def play(source=SIMULATOR):
        (tmp_path / "simulator.py").write_text(source, encoding="utf-8")
        log = tmp_path / "seed-0.log"
        log.write_text("\n".join(runpy.run_path(tmp_path / "simulator.py")["Match"](0).play()), encoding="utf-8")
        return "\n".join(map(json.dumps, runpy.run_path(EXAMPLE / "convert.py")["convert"](log)))

    return play


def imported(cli, text):
    (row,) = cli("import", "-", "--fill-facts", "--json", stdin=text.encode()).rows
    return row


def failures(file):
    cases = ElementTree.parse(file).iter("testcase")
    return {case.get("name").split()[0]: case.findtext("failure", "") for case in cases}


@pytest.mark.skipif(sys.platform == "win32", reason="The script needs a POSIX shell.")
def test_a_planted_bug_fails_the_guides_script_with_the_messages_that_the_guide_shows(tmp_path):
    copy = shutil.copytree(EXAMPLE, tmp_path / "example")
    (copy / "simulator.py").write_text(planted(NO_WEAKNESS), encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    ran = subprocess.run(["sh", copy / "ci.sh"], cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True)
    assert ran.returncode == 1, ran.stderr
    guide = (ROOT / "docs" / "other-engines.md").read_text(encoding="utf-8")
    for report in ("check.xml", "follow.xml"):
        found = failures(tmp_path / report)
        assert list(found) == [f"seed-{seed}.log" for seed in range(5)]
        assert found["seed-0.log"].splitlines()[0] in guide


def test_the_sound_simulator_passes_with_every_action_checked(cli, events, tmp_path):
    assert imported(cli, events())["reason"] == ""
    for command in (["check", "--strict"], ["follow"]):
        result = cli(*command, "--junit", tmp_path / "reports" / "out.xml")
        assert result.status == 0 and "(100.0%)" in result.err
        assert failures(tmp_path / "reports" / "out.xml") == {"seed-0.log": ""}


@pytest.mark.parametrize(
    ("bug", "command", "message"),
    [
        (NO_WEAKNESS, "check", "Weakness"),
        (('"Slash", 2, 60', '"Slash", 2, 70'), "check", "Slash does 60, and nothing changes it"),
        (('3, "Cheren")', '4, "Cheren")'), "check", "Cheren allows 3"),
        (("needy[:1]", "needy[:1] * 2"), "check", "energy-per-turn"),
        (("and player.deck and turn > 1", "and player.deck"), "check", "first-turn-supporter"),
        (('"Slash", 2, 60', '"Slash", 1, 60'), "follow", "Pinsir PRE 3 is 1 Energy short"),
        (('"Fire", 130', '"Fire", 60'), "check", "Reshiram was Knocked Out with 60 damage, and has 130 HP"),
    ],
)
def test_a_bug_of_the_simulator_is_named(cli, events, tmp_path, bug, command, message):
    assert imported(cli, events(planted(bug)))["status"] == "imported"
    assert cli(command, "--junit", tmp_path / "out.xml").status == 1
    assert message in failures(tmp_path / "out.xml")["seed-0.log"].splitlines()[0]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("Pinsir", "Pinsur", "line 3, cards_drawn: no card is called 'Pinsur'. Did you mean Pinsir?"),
        ("PRE 3", "PRE 4", "line 5, pokemon_played: 'PRE 4' is no printing of Pinsir, but of Budew."),
        ("Slash", "Slahs", "line 27, attack_used: no card has an attack or an Ability called 'Slahs'. Did you mean"),
        (', "reason": "turn"', "", 'line 10, cards_drawn: the draw that begins a turn needs `"reason": "turn"`.'),
        (', "reason": "opening_hand"', "", "line 2, cards_drawn: a draw in set-up needs a `reason`"),
        ('"turn": 3,', '"turn": 2,', "line 18, turn_started: `turn` counts both players' turns from 1"),
        ('"damage_dealt", "seat": 0', '"damage_dealt", "seat": 1', "line 27, damage_dealt: Green has no Pokémon 1"),
    ],
)
def test_a_slip_of_the_converter_is_refused_with_the_line_of_the_log(cli, events, right, wrong, message):
    row = imported(cli, events().replace(right, wrong))
    assert row["status"] == "refused" and row["reason"].startswith(f"seed-0.log, {message}")


def test_a_missing_start_is_refused_and_a_missing_end_is_pointed_out(cli, events):
    lines = events().splitlines()
    assert "must be match_started" in imported(cli, "\n".join(lines[1:]))["reason"]
    assert "has no match_ended" in imported(cli, "\n".join(lines[:-1]))["reason"]


def test_a_printing_may_be_spelled_in_three_ways_and_an_export_keeps_its_id(cli, events):
    text = events()
    (match,) = imported(cli, text)["matches"]
    for other in (text.replace("PRE 3", "sv08.5-003"), text.replace("PRE 3", "sv8-5_3")):
        assert imported(cli, other)["stored_already"] == [match]
    assert imported(cli, cli("export", match, "--as", "events").out)["stored_already"] == [match]


def test_a_name_alone_gives_the_hp_and_a_card_that_the_match_describes_is_taken_at_its_word(cli, events, home):
    own = '"cards": [{"name": "Homebrew", "category": "pokemon", "hp": 150}], "occasion"'
    text = events().replace("Pinsir", "Homebrew").replace('"occasion"', own).replace(', "printing": "SCR 22"', "")
    with Library(home) as library:
        board = library.load(*imported(cli, text)["matches"]).board(10)
    assert [side.active.hp for side in board.sides] == [130, 150]


def test_filling_in_facts_leaves_an_exported_battle_log_as_it_is(cli, home):
    with Library(home) as library:
        match = add_samples(library)[0]
    assert imported(cli, cli("export", match, "--as", "events").out)["stored_already"] == [match]


@pytest.mark.parametrize("command", ["check", "follow"])
def test_a_report_of_nothing_or_one_that_cannot_be_written_is_an_error(cli, events, tmp_path, command):
    assert cli(command, "--junit", tmp_path / "out.xml").status == 2
    imported(cli, events())
    result = cli(command, "--junit", tmp_path)
    assert result.status == 3 and "Cannot write" in result.err
