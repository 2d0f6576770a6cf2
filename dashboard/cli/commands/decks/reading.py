"""Reading the decklists that a command is given."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dashboard.cli.inputs import walk_arguments
from dashboard.cli.output import tell, warn
from eventstore.errors import InputError

if TYPE_CHECKING:
    from replay.cards import Decklist


def decklists_in(arguments: list[str]) -> Iterator[tuple[str, "Decklist | None"]]:
    """Each file's name and its list, or None if it holds none. What cannot be read is told to the user."""
    from replay.cards import parse_decklist

    for file in walk_arguments(arguments):
        try:
            decklist = parse_decklist(file.text())
        except InputError as error:
            tell(f"{file.name}: {error}")
            yield file.name, None
            continue
        for number, line in decklist.unread:
            warn(f"{file.name}, line {number}, is not a card: {line}")
        yield file.name, decklist
