"""The commands for a tournament's logs, decklists and scoresheets, and for their audit."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dashboard.cli.files import check_new_file, write_file
from dashboard.cli.inputs import open_catalogue
from dashboard.cli.options import JsonOption, MatchArgument, RulesetOption, open_library
from dashboard.cli.output import print_rows, progress_bar, say, tell, warn
from dashboard.cli.status import finish
from dashboard.cli.tournament import IdArgument, RoundArgument, load
from eventstore.errors import InputError
from replay.words import plural

if TYPE_CHECKING:
    from replay.tournament import Tournament

app = typer.Typer()

OwnerArgument = Annotated[str, typer.Argument(metavar="[PLAYER]", help="A player's id or name. By default, nobody.")]


@app.command()
def add(
    ctx: typer.Context,
    tournament: IdArgument,
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders or zips.")],
    ruleset: RulesetOption = "standard",
    as_json: JsonOption = False,
) -> None:
    """Hand in battle logs, scoresheets, decklists and a table of aliases."""
    from replay.importing import ImportOptions
    from replay.tournament import decks_of, hand_in, load_tournament, seat_logs
    from replay.tournament.change_notes import taken_in

    with open_library(ctx) as library, progress_bar("Reading"):
        before = load_tournament(library, tournament)
        received = hand_in(library, tournament, paths, ImportOptions(ruleset=ruleset))
        event = load_tournament(library, tournament)
        seating, (decks, stray_lists) = seat_logs(library, event), decks_of(event)
    kinds = Counter(file.kind for file in received)
    if as_json:
        print_rows((file._asdict() for file in received), as_json)
    else:
        for file in received:
            if file.kind == "refused":
                tell(f"Refused {file.file}: {file.remark.removesuffix('.')}.")
            elif file.remark:
                warn(f"{file.file}: {file.remark}")
        say(f"Taken in: {new}." if (new := taken_in(before, event)) else "Nothing in these files is new.")
        games, lists = sum(map(len, seating.games.values())), sum(bool(deck.cards) for deck in decks.values())
        tables = plural(len(seating.games), "table")
        say(f"{event.name} has {plural(games, 'game')} at {tables}, and {plural(lists, 'decklist')}.")
    _tell_losses(before, event)
    if doubtful := len(seating.strays) + len(stray_lists):
        tell(f"Left for you to settle: {doubtful:,}. `prizelog tournament audit {event.id}` lists them.")
    finish(found=kinds["refused"])


def _tell_losses(before: "Tournament", after: "Tournament") -> None:
    """Say what a command withdrew or replaced, if anything."""
    from replay.tournament.change_notes import change_notes

    if losses := [note for note in change_notes(before, after) if note.loses]:
        for note in losses:
            tell(f"{note.title}: {note.detail}.")
        tell(f"`prizelog tournament undo {after.id}` takes this back.")


@app.command()
def alias(
    ctx: typer.Context,
    tournament: IdArgument,
    name: Annotated[str, typer.Argument(metavar="ALIAS", help="A name in logs or in files' names.")],
    player: OwnerArgument = "",
) -> None:
    """Say which player goes by a name."""
    from replay.tournament import give_alias

    before = load(ctx, tournament)
    with open_library(ctx) as library:
        give_alias(library, tournament, name, player)
    event = load(ctx, tournament)
    say(f"{name} is {event.name_of(event.aliases.get(name.strip(), 'nobody'))}.")
    _tell_losses(before, event)


@app.command()
def place(
    ctx: typer.Context,
    tournament: IdArgument,
    match: MatchArgument,
    round_: Annotated[int | None, typer.Argument(metavar="[ROUND]")] = None,
    table: Annotated[str, typer.Argument(metavar="[TABLE]", help="A table's number, or one of its players.")] = "",
    aside: Annotated[bool, typer.Option("--aside", help="It was played at no table of this event.")] = False,
    by_names: Annotated[bool, typer.Option("--by-names", help="Let its players' names find its table again.")] = False,
) -> None:
    """Say at which table a log was played, or move it to another."""
    from replay.tournament import place_log, set_log_aside
    from replay.tournament.rulings import unplace_log

    before = load(ctx, tournament)
    with open_library(ctx) as library:
        if aside + by_names + (round_ is not None) != 1 or (round_ is not None and not table):
            raise InputError("Give either a round and a table, or --aside, or --by-names.")
        if round_ is not None:
            say(f"{place_log(library, tournament, match, round_, table).where} has the log.")
        elif aside:
            set_log_aside(library, tournament, match)
            say("The log is set aside.")
        else:
            unplace_log(library, tournament, match)
            say("The log goes by its players' names again.")
    _tell_losses(before, load(ctx, tournament))


@app.command()
def files(ctx: typer.Context, tournament: IdArgument, as_json: JsonOption = False) -> None:
    """List every log and decklist that was handed in, and where it went. Those set aside are listed too."""
    from replay.tournament import load_tournament
    from replay.tournament.inventory import handed_in_lists, handed_in_logs

    with open_library(ctx) as library:
        event = load_tournament(library, tournament)
        logs = [
            ("log", each.file, each.log.entry.id, each.status, each.where) for each in handed_in_logs(library, event)
        ]
    lists = [("decklist", each.file, None, each.status, each.where) for each in handed_in_lists(event)]
    rows = (dict(zip(("kind", "file", "match", "status", "where"), row, strict=True)) for row in (*logs, *lists))
    print_rows(rows, as_json, empty="Nothing has been handed in. `prizelog tournament add` takes logs and decklists.")


@app.command()
def assign(
    ctx: typer.Context,
    tournament: IdArgument,
    file: Annotated[str, typer.Argument(metavar="FILE", help="The name of a decklist that was handed in.")],
    player: OwnerArgument = "",
) -> None:
    """Say whose a decklist is."""
    from replay.tournament import assign_decklist

    before = load(ctx, tournament)
    with open_library(ctx) as library:
        assign_decklist(library, tournament, file, player)
    say(f"{file} is the list of {player}." if player else f"{file} is set aside.")
    _tell_losses(before, load(ctx, tournament))


@app.command()
def audit(ctx: typer.Context, tournament: IdArgument, as_json: JsonOption = False) -> None:
    """Check the results, logs and decklists against each other. The status is 1 if anything is found."""
    from replay.tournament import audit as find_problems
    from replay.tournament import load_tournament

    with open_library(ctx) as library, progress_bar("Auditing"):
        problems = find_problems(library, load_tournament(library, tournament), open_catalogue(library))
    rows = [
        {
            "problem": problem.kind,
            "round": problem.pairing and problem.pairing.round,
            "table": problem.pairing and problem.pairing.table,
            "player_id": problem.player or None,
            "match": problem.match or None,
            "step": problem.step,
            "file": problem.file or None,
            "message": problem.message,
        }
        for problem in problems
    ]
    columns = ("problem", "round", "table", "match", "step", "message")
    print_rows(rows, as_json, columns=columns, empty="The audit finds nothing.")
    finish(found=problems)


@app.command()
def scoresheets(
    ctx: typer.Context,
    tournament: IdArgument,
    round_: RoundArgument,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A new .html file to print, or .xlsx or .csv to type in.")
    ],
) -> None:
    """Write a round's scoresheets, with the pairings filled in."""
    from dashboard.tournament import printable_scoresheets
    from replay.tournament import round_scoresheet

    check_new_file(file, ".html", ".xlsx", ".csv")
    event, to_print = load(ctx, tournament), file.suffix.lower() == ".html"
    write_file(file, printable_scoresheets(event, round_) if to_print else round_scoresheet(event, round_, file.suffix))
