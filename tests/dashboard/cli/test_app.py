import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
import typer

from dashboard.cli.app import app, main
from eventstore import events as e
from replay import Library

ROOT = Path(__file__).resolve().parents[3]


def command(home, *arguments):
    return [sys.executable, "-m", "dashboard.cli", "--home", str(home), *arguments]


def record(home, *events, players=("Red", "Misty")):
    with Library(home) as library:
        return library.record([e.MatchStarted(players), *events])


def every_command(group=None, path=()):
    group = group or typer.main.get_command(app)
    for name in group.list_commands(None):
        found = group.get_command(None, name)
        yield from every_command(found, (*path, name)) if hasattr(found, "commands") else [(*path, name)]


def test_every_command_has_help_and_is_in_the_manual(cli):
    manual = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    paths = list(every_command())
    assert {("list",), ("reimport",), ("decks", "check")} <= set(paths)
    assert [path for path in paths if cli(*path, "--help").status != 0] == []
    assert [path for path in paths if not re.search(rf"`{' '.join(path)}[ `]", manual)] == []


def test_a_mistyped_command_is_wrong_usage_with_a_suggestion(cli):
    status, out, err = cli("reimprot")
    assert (status, out) == (2, "")
    assert re.search("Did you mean .*'reimport'", err)


def test_an_unknown_match_is_wrong_usage(cli):
    assert cli("show", "abc") == (2, "", "Error: No match has the id 'abc'. `prizelog list` shows the ids.\n")


def test_an_unusable_home_or_store_could_not_run(cli, home):
    home.mkdir()
    (home / "events.sqlite").write_text("Not a database. " * 20, encoding="utf-8")
    for result, cause in (
        (cli("list"), "not a prizelog store"),
        (cli("list", home=home / "events.sqlite"), "the home"),
    ):
        assert (result.status, result.out) == (3, "")
        assert cause in result.err


def test_ctrl_c_gives_one_line(cli, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Library, "entries", interrupt)
    status, out, err = cli("list")
    assert (status, out, err.count("\n")) == (130, "", 1) and err.startswith("Stopped.")


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe in other ways")
@pytest.mark.parametrize("arguments", [("list",), ("show", "{}"), ("export", "{}", "--as", "boards")])
def test_a_closed_pipe_is_quiet(home, arguments):
    match, (reader, writer) = record(home), os.pipe()
    os.close(reader)
    arguments = [argument.format(match) for argument in arguments]
    done = subprocess.run(command(home, *arguments), stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_command_runs_with_no_standard_streams(home, monkeypatch):
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, None)
    assert main(["--home", str(home), "import", "-"]) == 1


def test_output_is_utf8_whatever_the_locale(home):
    record(home, players=("Flabébé", "サトシ"))
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252", "LC_ALL": "C", "PYTHONUTF8": "0"}
    assert "Flabébé, サトシ" in subprocess.check_output(command(home, "list"), env=environment).decode()


@pytest.mark.parametrize(("flags", "rich"), [(["--json"], "rich"), ([], "rich.console")])
def test_list_imports_nothing_heavy_for_a_pipe(home, match, flags, rich):
    script = "import sys; from dashboard.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, "--home", home, "list", *flags], text=True).split()
    assert "dashboard.cli.commands.list_" in modules
    heavy = {"polars", "duckdb", "streamlit", "httpx", rich, "pydantic", "distributed", "replay.cards", "replay.live"}
    assert not heavy & set(modules)


def test_list_gives_the_fields_that_scripts_rely_on(cli, home):
    match = record(home, e.TurnStarted(1, 0), e.MatchEnded(1))
    expected = {"match": match, "players": ["Red", "Misty"], "winner": "Misty", "turns": 1, "ruleset": "standard"}
    (row,) = cli("list", "--json").rows
    assert expected.items() <= row.items()


def test_an_empty_list_says_what_to_do_but_not_on_standard_output(cli):
    status, out, err = cli("list")
    assert (status, out) == (0, "")
    assert "prizelog import" in err


def test_verify_names_the_damaged_match_with_status_1(cli, home):
    damaged, _ = record(home), record(home, e.TossWon(0))
    assert cli("verify", "--json")[:2] == (0, "")
    with closing(sqlite3.connect(home / "events.sqlite")) as db:
        db.executescript(f"UPDATE batches SET data = x'00' WHERE stream = 'match/{damaged}'")
    result = cli("verify", "--json")
    assert (result.status, [row["match"] for row in result.rows]) == (1, [damaged])
    assert "does not match its hash" in result.rows[0]["problem"]
    assert cli("show", damaged).status == 3
