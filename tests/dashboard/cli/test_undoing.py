"""Whatever a command sets, a command changes and takes back."""

import json

from replay import Library
from replay.importing import import_text
from tests.replay.test_importing import OPEN_ENDED

SHEET = "Date,Round,Player,Opponent,Winner\n2026-03-14,1,Ash,Misty,{}\n"


def rows(cli, *arguments):
    return [json.loads(line) for line in cli(*arguments, "--json").out.splitlines()]


def stored(home):
    with Library(home) as library:
        return import_text(library, OPEN_ENDED).matches[0]


def test_a_pokemon_is_settled_and_unsettled(cli, home):
    match = stored(home)
    doubts = rows(cli, "doubts", match)
    bare = next(row for row in doubts if row["other"] == "Bud with no damage, no cards")
    assert cli("settle", match, bare["pokemon"], "--other").out == "Settled: Red has Bud with no damage, no cards.\n"
    assert rows(cli, "doubts", match) == []
    assert [(row["number"], row["reading"]) for row in rows(cli, "settlings", match)] == [(1, bare["other"])]
    assert cli("unsettle", match, 2).status == cli("settle", match, bare["pokemon"]).status == 2
    assert cli("unsettle", match).status == 0
    assert rows(cli, "doubts", match) == doubts and cli("unsettle", match, "--all").status == 2


def test_a_scoresheet_is_written_out_corrected_and_corrected_back(cli, tmp_path):
    (tmp_path / "a.csv").write_text(SHEET.format("Ash"), encoding="utf-8")
    (first,) = rows(cli, "import", tmp_path / "a.csv")[0]["matches"]
    cli("scoresheet", file := tmp_path / "b.csv", "--from", first)
    assert "nothing was changed" in cli("correct", first, file).out
    file.write_text(SHEET.format("Misty"), encoding="utf-8")
    cli("correct", first, file)
    (second,) = rows(cli, "list")
    assert second["winner"] == "Misty"
    cli("correct", second["match"], first)
    assert [row["match"] for row in rows(cli, "list")] == [first]

    file.write_text(SHEET.format("tie"), encoding="utf-8")
    assert f"prizelog correct {first} " in cli("import", file).err
    assert cli("correct", first, tmp_path / "none.csv").status == 2


def test_a_deck_is_taken_off_a_match_and_off_the_list(cli, home, tmp_path):
    match = stored(home)
    (tmp_path / "deck.txt").write_text("4 Dreepy TWM 128", encoding="utf-8")
    cli("decks", "add", "Ghosts", tmp_path / "deck.txt")
    cli("decks", "assign", match, "Ghosts")
    cli("decks", "remove", "Ghosts")
    assert (rows(cli, "decks", "list"), rows(cli, "list")[0]["deck"]) == ([], "Ghosts")
    assert len(rows(cli, "decks", "list", "--removed")) == 1
    cli("decks", "restore", "Ghosts")
    cli("decks", "assign", match, "--none")
    assert (len(rows(cli, "decks", "list")), rows(cli, "list")[0]["deck"]) == (1, None)


def test_a_note_is_rewritten_and_the_users_seat_changed(cli, home):
    match = stored(home)
    cli("notes", "edit", match, cli("notes", "add", match, "first", "--step", 3).out.strip(), "second")
    assert [(row["step"], row["text"]) for row in rows(cli, "notes", "list", match)] == [(3, "second")]
    for arguments, me in ((["blue"], "Blue"), (["--neither"], None)):
        cli("me", match, *arguments)
        assert rows(cli, "list")[0]["me"] == me
