"""The option `--junit`, which reports each match as a test case to a CI server."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from eventstore.errors import InputError, PrizelogError
from replay import Match

JunitOption = Annotated[
    Path | None,
    typer.Option("--junit", metavar="FILE", help="Also write JUnit XML there, with a test case for each match."),
]


class MatchCases:
    """What a command found in each match. With no file, it writes nothing."""

    def __init__(self, file: Path | None, command: str) -> None:
        self._file, self._command = file, command
        self._cases: list[tuple[str, str, str]] = []

    def add(self, match: Match, failures: Sequence[str]) -> None:
        if self._file:
            name = match.header.occasion or " v ".join(match.header.players)
            self._cases.append((f"{name} ({match.id})", "\n".join(failures), ""))

    def add_error(self, match: str, error: PrizelogError) -> None:
        self._cases.append((match, "", str(error)))

    def write(self, summary: str) -> None:
        if self._file is None:
            return
        from replay.regress.report import Case, Report, to_junit

        if not self._cases:
            raise InputError("With --junit an empty home is an error, so that CI cannot pass with nothing tested.")
        report = Report(f"prizelog {self._command}", [summary], [], [], [Case(*each) for each in self._cases])
        try:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_text(to_junit(report, f"prizelog.{self._command}") + "\n", encoding="utf-8")
        except OSError as error:
            raise PrizelogError(f"Cannot write {self._file}: {error.strerror}.") from error


def place(step: int, line: int | None) -> str:
    return f"step {step}" if line is None else f"step {step}, line {line}"
