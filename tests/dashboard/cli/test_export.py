import sqlite3
from contextlib import closing

import pytest

from replay import Library


def test_a_match_exported_as_events_has_the_same_id_boards_and_notes_in_a_new_home(cli, match, home, tmp_path):
    with Library(home) as library:
        library.add_note(match, 40, "Misplay")
    events, other = cli("export", match[:4], "--as", "events").out, tmp_path / "other"
    assert cli("import", "-", "--json", stdin=events.encode(), home=other).rows[0]["matches"] == [match]
    assert cli("export", match, "--as", "boards", home=other) == cli("export", match, "--as", "boards")
    assert "Misplay" in cli("export", match, "--as", "events", home=other).out


def test_boards_are_one_a_step_and_agree_with_show(cli, match):
    boards = cli("export", match, "--as", "boards").rows
    assert [board["step"] for board in boards] == list(range(len(boards)))
    assert cli("show", match, "--json").rows == boards[-1:]
    assert cli("show", match, "--step", 40, "--json").rows == [boards[40]]


def test_a_view_holds_only_what_that_player_saw(cli, match):
    def opening_hand(viewer):
        boards = cli("export", match, "--as", "boards", "--view", viewer).rows
        assert cli("show", match, "--step", 40, "--view", viewer, "--json").rows == [boards[40]]
        return next(hand for board in boards if (hand := board["players"]["Red"]["hand"])["count"])["known"]

    assert (len(opening_hand("red")), opening_hand("Surge")) == (7, [])


def test_all_matches_go_to_a_folder_and_a_view_keeps_to_the_viewers(cli, logs, match, tmp_path):
    other = cli("import", "--json", logs[0]).rows[0]["matches"][0]
    for folder, options, expected in (("all", (), {match, other}), ("surge", ("--view", "Surge"), {match})):
        assert cli("export", "--as", "boards", "--out", tmp_path / folder, *options)[:2] == (0, "")
        assert {file.name for file in (tmp_path / folder).iterdir()} == {f"{each}.jsonl" for each in expected}


@pytest.mark.parametrize("stream", ["match", "about"])
def test_a_damaged_match_is_named_and_the_others_are_exported(cli, logs, match, home, tmp_path, stream):
    other = cli("import", "--json", logs[0]).rows[0]["matches"][0]
    with closing(sqlite3.connect(home / "events.sqlite")) as db:
        db.executescript(f"UPDATE batches SET data = x'00' WHERE stream = '{stream}/{match}'")
    result = cli("export", "--as", "events", "--out", tmp_path / "out")
    assert (result.status, match in result.err) == (1, True)
    assert [file.stem for file in (tmp_path / "out").iterdir()] == [other]


def test_what_cannot_be_exported_is_refused_with_the_cause(cli, match, log):
    for arguments, status, cause in (
        ((match, "--as", "pdf"), 2, "events, boards"),
        (("--as", "boards"), 2, "--out"),
        ((match, "--as", "boards", "--view", "Blue"), 2, "Surge"),
        ((match, "--as", "events", "--view", "Red"), 2, "whole record"),
        ((match, "--as", "events", "--out", log), 3, log.name),
    ):
        result = cli("export", *arguments)
        assert (result.status, result.out, cause in result.err) == (status, "", True)
