"""`prizelog verify`."""

import re
from contextlib import suppress
from itertools import chain
from typing import Annotated

import typer

from dashboard.cli.options import JsonOption, open_library
from dashboard.cli.output import print_rows, say, tell
from dashboard.cli.status import finish
from eventstore.errors import DamagedFileError, InputError
from eventstore.store import PURGED
from replay.home.library import Library, Problem, match_of
from replay.words import plural

app = typer.Typer()


@app.command()
def verify(
    ctx: typer.Context,
    digest: Annotated[
        str | None, typer.Option(metavar="D", help="Also check that the store grew from the one that had this digest.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Check every hash chain, replay every match, and print a digest of all that is stored.

    Publish the digest, and `--digest` will show later that nothing stored before it was rewritten.
    """
    if digest is not None and not re.fullmatch("[0-9a-fA-F]{64}", digest := digest.strip()):
        raise InputError("A digest is 64 characters from 0 to 9 and a to f, as `prizelog verify` prints it.")
    with open_library(ctx) as library:
        now, then = "", None
        with suppress(DamagedFileError):  # which the checks go on to report
            now = library.store.digest()  # Taken first, so that it covers nothing that was not checked.
            then = library.store.position_of(digest) if digest else None
        unknown = Problem("", "the store never had this digest: its history was changed or cut short, or is another's")
        problems = chain(library.verify(), [unknown] if digest and then is None else [])
        rows = (problem._asdict() for problem in problems)
        finish(found=print_rows(rows, as_json, empty="Every hash chain holds, and every match replays."))
        show = tell if as_json else say
        if then is not None:
            show(_since(library, then))
        if now:
            show(f"Digest: {now}")


def _since(library: Library, position: int) -> str:
    """A digest does not stop later appends from correcting or purging what it covers, so name what they touched."""
    covered: set[str] = set()
    touched: dict[str, None] = {}
    purged: dict[str, None] = {}
    for at, stream, _ in library.store.changes():
        name = match_of(stream) or stream.removeprefix(PURGED)
        if at <= position:
            covered.add(name)
        elif name in covered:
            (purged if stream.startswith(PURGED) else touched)[name] = None
    later = library.store.position() - position
    lines = [f"The digest holds, and the store has had {plural(later, 'append')} since."]
    lines += [f"Added to since: {name}" for name in touched if name not in purged]
    rewritten = [name for name in purged if library.store.version(name)]
    lines += [f"Purged since: {name}" for name in purged if name not in rewritten]
    lines += [f"Written anew by a purge, so the digest no longer vouches for it: {name}" for name in rewritten]
    return "\n".join(lines)
