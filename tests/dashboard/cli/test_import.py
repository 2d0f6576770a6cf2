import os
import zipfile
from unittest.mock import Mock

import pyperclip
import pytest

from dashboard.cli.watch import Watcher
from replay import Library
from replay.samples import FOLDER
from tests.conftest import CARD_FILE


def statuses(result):
    return [row["status"] for row in result.rows]


def test_a_log_is_imported_once(cli, log):
    first, again = cli("import", "--json", log), cli("import", "--json", log)
    (match,) = first.rows[0]["matches"]
    expected = {"file": str(log), "status": "imported", "matches": [match], "unread_lines": []}
    assert expected.items() <= first.rows[0].items()
    assert (first.status, first.err, again.status, statuses(again)) == (0, "", 0, ["duplicate"])
    assert [row["match"] for row in cli("list", "--json").rows] == [match]


def test_a_refused_file_gives_its_reason_and_status_1_and_the_rest_go_on(cli, log, tmp_path):
    (tmp_path / "shopping.txt").write_text("Eggs\nMilk\n", encoding="utf-8")
    result = cli("import", "--json", tmp_path / "shopping.txt", tmp_path / "absent.txt", log)
    assert (result.status, statuses(result)) == (1, ["refused", "refused", "imported"])
    assert all(row["reason"] for row in result.rows[:2])
    assert "3 files: 2 refused, 1 imported." in result.err
    assert "shopping.txt: this is not a battle log" in cli("import", tmp_path / "shopping.txt").out


def test_folders_zips_and_standard_input_give_the_same_match(cli, log, match, tmp_path):
    folder = tmp_path / "logs"
    folder.mkdir()
    with zipfile.ZipFile(folder / "old.zip", "w") as archive:
        archive.write(log, "inside/log.txt")
    result = cli("import", "--json", folder, "-", stdin=log.read_text(encoding="utf-8").encode("utf-16"))
    files = [f"{folder / 'old.zip'}/inside/log.txt", "-"]
    assert [(row["file"], row["matches"]) for row in result.rows] == [(file, [match]) for file in files]


def test_an_unread_line_is_counted_and_warned_of(cli, log):
    lines = log.read_bytes().splitlines()
    lines.insert(30, b"A Wailord sat on the table.")
    result = cli("import", "--json", "-", stdin=b"\n".join(lines))
    assert (result.status, result.rows[0]["unread_lines"]) == (0, [31])
    assert "1 line could not be read (31)" in result.err


def test_options_say_who_the_user_is_and_which_rules_held(cli, log):
    cli("import", log, "--me", "Surge", "--ruleset", "italian-guide")
    (row,) = cli("list", "--json").rows
    assert (row["me"], row["ruleset"]) == ("Surge", "italian-guide")


@pytest.mark.parametrize("option", [("--ruleset", "chess"), ("--decklist", "absent.txt"), ("--watch", "absent")])
def test_a_wrong_option_is_wrong_usage_and_imports_nothing(cli, log, option):
    result = cli("import", log, *option)
    assert (result.status, cli("list", "--json").rows) == (2, [])
    assert option[1] in result.err


def test_importing_nothing_is_wrong_usage(cli):
    assert cli("import").status == 2


def test_imports_take_the_current_deck_unless_another_is_named(cli, logs, decklist, home):
    cli("decks", "add", "Zard", decklist, "--use")
    options = [(), ("--deck", "Homebrew"), ("--decklist", decklist), ("--deck", "New", "--decklist", decklist)]
    matches = [
        cli("import", "--json", log, *given).rows[0]["matches"][0] for log, given in zip(logs, options, strict=False)
    ]
    with Library(home) as library:
        decks = [entry.decks[entry.me] for entry in map(library.entry, matches)]
    expected = [("Zard", 1, True), ("Homebrew", 0, False), ("Charizard", 0, True), ("New", 1, True)]
    assert [(deck.name, deck.version, bool(deck.cards)) for deck in decks] == expected


def test_the_clipboard_is_imported(cli, log, monkeypatch):
    monkeypatch.setattr(pyperclip, "paste", lambda: log.read_text(encoding="utf-8"))
    assert statuses(cli("import", "--clipboard", "--json")) == ["imported"]
    monkeypatch.setattr(pyperclip, "paste", lambda: "")
    assert statuses(cli("import", "--clipboard", "--json")) == ["refused"]


def test_without_a_clipboard_the_message_says_what_to_do(cli, monkeypatch):
    monkeypatch.setattr(pyperclip, "paste", pyperclip.init_no_clipboard()[1])
    result = cli("import", "--clipboard")
    assert result.status == 3
    assert "prizelog import -" in result.err


def test_a_watcher_waits_for_a_file_to_stop_growing_and_sees_it_change(tmp_path):
    watcher, file = Watcher(str(tmp_path)), tmp_path / "log.txt"
    for litter in (".DS_Store", "index.csv"):
        (tmp_path / litter).write_bytes(b"x")

    def poll(content=None):
        if content is not None:
            file.write_bytes(content)
        return [found.data for found in watcher.poll()]

    assert [poll(b""), poll(), poll(b"a"), poll(b"ab"), poll(), poll()] == [[], [], [], [], [b"ab"], []]
    file.write_bytes(b"cd")
    os.utime(file, (1, 1))
    assert [poll(), poll(), poll()] == [[], [b"cd"], []]


def test_a_watched_log_that_grows_supersedes_its_beginning(cli, log, tmp_path, monkeypatch):
    whole, folder = log.read_bytes(), tmp_path / "saved"
    folder.mkdir()
    writes = [whole[: whole.index(b"Turn # 5")], None, whole, None]

    def sleep(_):
        if not writes:
            raise KeyboardInterrupt
        if content := writes.pop(0):
            (folder / "log.txt").write_bytes(content)

    monkeypatch.setattr("dashboard.cli.watch.time.sleep", sleep)
    result = cli("import", "--watch", folder, "--json")
    assert (result.status, statuses(result)) == (0, ["imported", "imported"])
    assert [row["winner"] for row in cli("list", "--json").rows] == ["Red"]


def test_reimport_leaves_a_match_that_reads_the_same(cli, match):
    assert [(row["status"], row["matches"]) for row in cli("reimport", "--json").rows] == [("duplicate", [match])]


def test_loading_cards_improves_the_stored_matches_and_loading_them_again_reads_none(cli, monkeypatch, tmp_path):
    def hps():
        sides = cli("show", match, "--step", 14, "--json").rows[0]["players"]
        return {side["active"]["name"]: side["active"]["hp"] for side in sides.values()}

    log = tmp_path / "new.txt"
    log.write_text((FOLDER / "logs" / "4-brock.txt").read_text("utf-8").replace("Dreepy", "Mossling"), "utf-8")
    (row,) = cli("import", log, "--json").rows
    (match,) = row["matches"]
    assert row["reason"].startswith("The card catalogue lacks Mossling, so")
    assert hps() == {"Makuhita": 80, "Mossling": None}
    with monkeypatch.context() as patch:
        patch.setattr("replay.importing.revising.rebuilt", Mock(side_effect=KeyboardInterrupt))
        assert cli("cards", "load", CARD_FILE).status != 0
    result = cli("cards", "load", CARD_FILE)
    assert (result.status, "updated 1." in result.out) == (0, True)
    assert hps() == {"Makuhita": 80, "Mossling": 70}
    monkeypatch.setattr("replay.importing.revising.rebuilt", Mock(side_effect=AssertionError))
    assert "no stored log is read again" in cli("cards", "load", CARD_FILE).out


def test_bad_card_sources_are_refused_with_the_cause(cli, log):
    for arguments, cause in ((("load", log), "line 1"), (("sync", "--url", "nonsense"), "not a web address")):
        result = cli("cards", *arguments)
        assert (result.status, cause in result.err) == (2, True)
