"""`prizelog export`. A new format is one more row of `FORMATS`."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import typer

from dashboard.cli.options import ViewOption, open_library, seat_of
from dashboard.cli.output import progress, tell, warn, warn_of_damage
from dashboard.cli.status import finish
from eventstore.errors import InputError, PrizelogError
from replay import Entry, Library, view
from replay.words import plural

app = typer.Typer()


class Format(NamedTuple):
    """`write` takes the library, a match's id, and the seat of the player whose view it is, if any."""

    suffix: str
    write: Callable[[Library, str, int | None], bytes]
    has_views: bool = True
    write_without_names: Callable[[Library, str, int | None], bytes] | None = None


def _events(library: Library, match: str, _: int | None) -> bytes:
    return library.export(match)


def _boards(library: Library, match: str, seat: int | None) -> bytes:
    boards = (board if seat is None else view(board, seat) for board in library.load(match).boards())
    return msgspec.json.Encoder().encode_lines(board.as_dict() for board in boards)


def _live(library: Library, match: str, seat: int | None) -> bytes:
    from replay.live.write import write_log

    return write_log(library.load(match), seat).encode()


def _html(library: Library, match: str, seat: int | None, names: bool = True, review_first: bool = False) -> bytes:
    from dashboard.viewer import ANONYMOUS, export_html

    return export_html(library, match, seat, None if names else ANONYMOUS, review_first=review_first)


FORMATS = {
    "events": Format(".jsonl", _events, has_views=False),
    "boards": Format(".jsonl", _boards),
    "live": Format(".txt", _live),
    "html": Format(".html", _html, write_without_names=partial(_html, names=False)),
}


@app.command()
def export(
    ctx: typer.Context,
    format_name: Annotated[str, typer.Option("--as", metavar="|".join(FORMATS), help="What to write.")],
    match: Annotated[str | None, typer.Argument(metavar="MATCH", help="By default every match.")] = None,
    viewer: ViewOption = "",
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a file for each match here, not to standard output.")
    ] = None,
    no_names: Annotated[bool, typer.Option("--no-names", help="Leave the players' names out of html.")] = False,
) -> None:
    """Write one match, or all, to files."""
    chosen = FORMATS.get(format_name)
    if chosen is None:
        raise InputError(f"There is no format {format_name!r}. Choose from {', '.join(FORMATS)}.")
    if viewer and not chosen.has_views:
        raise InputError(f"--view does not apply to {format_name}, which are the whole record of a match.")
    if no_names:
        if chosen.write_without_names is None:
            raise InputError(f"--no-names does not apply to {format_name}. It does to html.")
        chosen = chosen._replace(write=chosen.write_without_names)
    if format_name == "html" and match is not None:  # Reviewing every match first could take hours.
        chosen = chosen._replace(write=partial(_html, names=not no_names, review_first=True))
    with open_library(ctx) as library:
        if match is not None:
            entry = library.entry(match)
            seat = seat_of(entry.summary.players, viewer) if viewer else None
            _deliver(chosen.write(library, entry.id, seat), out, entry.id + chosen.suffix)
            if out:
                tell(f"Wrote {out / (entry.id + chosen.suffix)}.")
        elif out:
            _export_all(library, chosen, viewer, out)
        else:
            raise InputError("Name a match, or give --out DIR to export them all.")


def _export_all(library: Library, chosen: Format, viewer: str, out: Path) -> None:
    failed: list[str] = []
    seats = _seats(library.entries(damaged=failed.append), viewer)
    for match in failed:
        warn_of_damage(match)
    out.mkdir(parents=True, exist_ok=True)
    written = 0
    for match in progress(seats, "Exporting"):
        try:
            _deliver(chosen.write(library, match, seats[match]), out, match + chosen.suffix)
            written += 1
        except PrizelogError as error:
            warn(f"{match} was not exported: {error}")
            failed.append(match)
    tell(f"Wrote {plural(written, 'match', 'matches')} to {out}.")
    if chosen.suffix == ".html":
        tell("A page has a review only if its match had one. `prizelog reviews` reviews them all.")
    finish(found=failed)


def _seats(entries: list[Entry], viewer: str) -> dict[str, int | None]:
    """The matches to export, with the viewer's seat in each. A view leaves out those that they did not play in."""
    seats: dict[str, int | None] = {}
    for entry in entries:
        try:
            seats[entry.id] = seat_of(entry.summary.players, viewer) if viewer else None
        except InputError:
            continue
    if entries and not seats:
        raise InputError(f"{viewer!r} did not play in any match.")
    if len(seats) < len(entries):
        tell(f"Leaving out {plural(len(entries) - len(seats), 'match', 'matches')} without {viewer}.")
    return seats


def _deliver(data: bytes, out: Path | None, name: str) -> None:
    if out is None:
        sys.stdout.buffer.write(data)
        return
    out.mkdir(parents=True, exist_ok=True)
    draft = out / f"{name}.tmp"  # A full disk or Ctrl-C must not leave half a file in an earlier one's place.
    try:
        draft.write_bytes(data)
        draft.replace(out / name)
    finally:
        draft.unlink(missing_ok=True)
