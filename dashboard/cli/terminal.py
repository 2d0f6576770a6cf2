"""The terminal, and keeping users' text from commanding it."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

# What a terminal obeys instead of showing: control characters, and the marks that reverse the text's direction.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def harmless(text: str) -> str:
    """The text on one line, with whatever a terminal would obey spelled out, as in `\\x1b`."""
    return UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else ascii(found[0])[1:-1], text)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup. Pass users' text through `harmless` first."""
    from rich.console import Console

    class PipeAwareConsole(Console):
        def on_broken_pipe(self) -> None:
            raise BrokenPipeError

    return PipeAwareConsole(stderr=stderr, markup=False, emoji=False, highlight=False)
