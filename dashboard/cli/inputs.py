"""What several commands read beside the library, with a warning for whatever is amiss in it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from dashboard.cli.output import warn
from eventstore.values import DeckEntry
from replay import Library

if TYPE_CHECKING:
    from replay.cards import Catalogue


def open_catalogue(library: Library) -> "Catalogue":
    from replay.cards import Catalogue

    catalogue = Catalogue.open(library.home)
    if catalogue.problem:
        warn(catalogue.problem)
    return catalogue


def read_deck(file: Path, library: Library) -> tuple[DeckEntry, ...]:
    """The cards of a decklist in a file, or on standard input for `-`. A list that breaks a deck rule is kept."""
    from replay.cards import Catalogue, parse_decklist, problems, read_decklist
    from replay.files.text import decode

    decklist = parse_decklist(decode(sys.stdin.buffer.read())) if str(file) == "-" else read_decklist(file)
    for number, line in decklist.unread:
        warn(f"{file}, line {number}, is not a card: {line}")
    for problem in problems(decklist.entries, Catalogue.open(library.home)):
        warn(problem)
    return decklist.entries
