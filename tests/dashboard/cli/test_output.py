import json
import re
import sys
from decimal import Decimal

import pytest

from dashboard.cli.output import print_rows, progress

ID = "0123456789abcdef0123"
ODD = "[bold]x[/] :fire: \x1b[2J\x9b\u202e\u2028\r\n"


@pytest.fixture(params=["pipe", "terminal"])
def table(request, capsys, monkeypatch):
    def printed(rows, width=80):
        monkeypatch.setenv("TTY_COMPATIBLE", str(int(request.param == "terminal")))
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.setenv("COLUMNS", str(width))
        print_rows(rows, as_json=False)
        return re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)

    return printed


def test_users_text_stays_text_in_cells_and_headings(table):
    text = table([{ODD: ODD}])
    assert text.count(r"[bold]x[/] :fire: \x1b[2J\x9b\u202e\u2028") == 2


@pytest.mark.parametrize("width", [10, 40, 80])
def test_no_id_or_word_is_cut_however_narrow_the_terminal(table, width):
    words = table([{"reason": "several plain words " * 9, "match": ID, "others": [ID, ID], "turns": 12}], width).split()
    assert [word.strip(",") for word in words].count(ID) == 3
    assert (words.count("several"), words.count("12")) == (9, 1)


def test_cells_read_as_people_write_them(table):
    row = {"a": None, "b": True, "c": 0.5, "d": 100.0, "e": 2 / 3, "f": 0.00001}
    assert table([row]).splitlines()[-1].split() == ["yes", "0.5", "100", "0.6667", "1e-05"]


def test_json_is_one_harmless_line_a_row_and_loses_nothing(capsys):
    rows = [{"name": ODD}, {"name": "caf\udce9.txt"}, {"sum": Decimal(3)}]
    assert print_rows(iter(rows), as_json=True) == 3
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line) for line in lines] == rows
    assert all(line.isprintable() for line in lines)


@pytest.mark.parametrize("terminal", [True, False])
def test_a_progress_bar_shows_only_on_a_terminals_standard_error(capsys, monkeypatch, terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    for item in progress("ab", "Counting"):
        print(item)
    out, err = capsys.readouterr()
    assert (out, "Counting" in err) == ("a\nb\n", terminal)
