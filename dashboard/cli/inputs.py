"""What several commands read beside the library, with a warning for whatever is amiss in it."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from dashboard.cli.output import warn
from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay import Library

if TYPE_CHECKING:
    from replay.cards import Catalogue
    from replay.files import InputFile


def open_catalogue(library: Library) -> "Catalogue":
    from replay.cards import Catalogue

    catalogue = Catalogue.open(library.home)
    if catalogue.problem:
        warn(catalogue.problem)
    return catalogue


def read_deck(file: Path, library: Library) -> tuple[DeckEntry, ...]:
    """The cards of a decklist in a file, or on standard input for `-`. A list that breaks a deck rule is kept."""
    from replay.cards import Catalogue, parse_decklist, problems, read_decklist

    decklist = parse_decklist(read_piped_text()) if str(file) == "-" else read_decklist(file)
    for number, line in decklist.unread:
        warn(f"{file}, line {number}, is not a card: {line}")
    for problem in problems(decklist.entries, Catalogue.open(library.home)):
        warn(problem)
    return decklist.entries


def read_piped_text() -> str:
    """The text on standard input."""
    from replay.files.text import decode

    try:
        data = _read_piped()
    except InputError as error:
        raise InputError(f"Standard input was refused: {error}.") from error
    return decode(data)


def walk_arguments(paths: Iterable[str]) -> Iterator["InputFile"]:
    """As `walk`, with `-` for standard input."""
    from replay.files import InputFile, Upload, walk

    for path in paths:
        try:
            source = Upload(path, _read_piped()) if path == "-" else path
        except InputError as error:
            yield InputFile(path, problem=str(error))
        else:
            yield from walk([source])


def _read_piped() -> bytes:
    from replay.files.input_file import read_bounded

    return read_bounded(sys.stdin.buffer, size=0)
