"""Runs the command line in this process."""

import io
import json
from typing import NamedTuple

import pytest

from dashboard.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        """What `--json` printed."""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def cli(home, capsys, monkeypatch):
    """`cli("list", "--json")` runs a command on `home`, or on the one given, and returns a `Result`."""

    def run(*arguments, stdin=b"", home=home):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        capsys.readouterr()
        status = main(["--home", str(home), *map(str, arguments)])
        return Result(status, *capsys.readouterr())

    return run
