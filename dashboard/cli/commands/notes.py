"""What a user says about a match: `prizelog notes`, `tag`, `date` and `me`."""

from datetime import datetime
from typing import Annotated

import typer
from msgspec.structs import replace

from dashboard.cli.options import JsonOption, MatchArgument, StepOption, open_library, seat_of
from dashboard.cli.output import print_rows, say
from eventstore import records as r
from eventstore.errors import InputError
from replay import Library
from replay.review.tags import tidy_tags

app = typer.Typer()
notes = typer.Typer(no_args_is_help=True)
app.add_typer(notes, name="notes", help="Write, list, edit and delete the notes on a match's steps.")

Note = Annotated[str, typer.Argument(metavar="NOTE", help="Its id.")]


@notes.command()
def add(
    ctx: typer.Context,
    match: MatchArgument,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="With none, it is a bookmark.")] = "",
    step: StepOption = -1,
) -> None:
    """Write a note on a step, and print its id."""
    with open_library(ctx) as library:
        say(library.add_note(match, step, text))


@notes.command("list")
def list_notes(ctx: typer.Context, match: MatchArgument, as_json: JsonOption = False) -> None:
    """List a match's notes and bookmarks."""
    with open_library(ctx) as library:
        loaded, written = library.load(match), library.entry(match).notes.values()
    rows = [
        {"note": note.note, "step": loaded.step_of(note), "line": note.line, "text": note.text}
        for note in sorted(written, key=loaded.step_of)
    ]
    print_rows(rows, as_json, empty="This match has no notes.")


@notes.command()
def edit(
    ctx: typer.Context, match: MatchArgument, note: Note, text: Annotated[str, typer.Argument(metavar="TEXT")]
) -> None:
    """Rewrite a note."""
    with open_library(ctx) as library:
        library.annotate(match, replace(_find_note(library, match, note), text=text))


@notes.command()
def delete(ctx: typer.Context, match: MatchArgument, note: Note) -> None:
    """Take a note back."""
    with open_library(ctx) as library:
        library.annotate(match, r.NoteDeleted(_find_note(library, match, note).note))


def _find_note(library: Library, match: str, note: str) -> r.NoteWritten:
    if found := library.entry(match).notes.get(note):
        return found
    raise InputError(f"This match has no note {note!r}. `prizelog notes list {match}` shows the ids.")


@app.command()
def tag(
    ctx: typer.Context,
    match: MatchArgument,
    tags: Annotated[list[str] | None, typer.Argument(metavar="TAG…")] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take these tags off.")] = False,
) -> None:
    """Tag a match, and print its tags."""
    given = tidy_tags(tags or ())
    with open_library(ctx) as library, library.store.transaction():
        before, unwanted = library.entry(match).tags, {each.casefold() for each in given if remove}
        after = tidy_tags(each for each in (*before, *given) if each.casefold() not in unwanted)
        if after != before:
            library.annotate(match, r.TagsSet(after))
    say(", ".join(after) or "This match has no tags.")


@app.command()
def date(
    ctx: typer.Context,
    match: MatchArgument,
    when: Annotated[str, typer.Argument(metavar="DATE", help="As 2026-03-14 or 2026-03-14T19:30, by your clock.")],
) -> None:
    """Say when a match was played."""
    try:
        played = datetime.fromisoformat(when).astimezone()
    except (ValueError, OverflowError, OSError):
        raise InputError(f"Cannot read the date {when!r}. Write it as 2026-03-14 or 2026-03-14T19:30.") from None
    with open_library(ctx) as library:
        library.annotate(match, r.MatchDated(played))


@app.command()
def me(
    ctx: typer.Context,
    match: MatchArgument,
    player: Annotated[str, typer.Argument(metavar="PLAYER")] = "",
    neither: Annotated[bool, typer.Option("--neither", help="You did not play in it.")] = False,
) -> None:
    """Say which player of a match you are."""
    if bool(player) == neither:
        raise InputError("Give either a player's name or --neither.")
    with open_library(ctx) as library:
        players = library.entry(match).summary.players
        seat = None if neither else seat_of(players, player)
        library.annotate(match, r.SeatClaimed(seat))
    say(f"In this match you are {'neither player' if seat is None else players[seat]}.")
