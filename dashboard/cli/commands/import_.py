"""`prizelog import` and `prizelog reimport`."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import msgspec
import typer

from dashboard.cli.inputs import open_catalogue, read_deck, walk_arguments
from dashboard.cli.options import ClusterOption, JobsOption, JsonOption, RulesetOption, open_library
from dashboard.cli.output import Row, print_json, print_rows, progress, say, tell, warn
from dashboard.cli.status import finish
from eventstore.errors import InputError, PrizelogError
from eventstore.records import DeckNamed
from replay import Library
from replay.home.decks import find_deck, save_deck
from replay.words import plural

if TYPE_CHECKING:
    from replay.files import InputFile
    from replay.importing import Imported

app = typer.Typer()

_LINES_NAMED_MAX = 10


@app.command("import")
def import_matches(
    ctx: typer.Context,
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files, folders, zips, or - for standard input.")
    ] = None,
    me: Annotated[str, typer.Option(metavar="NAME", help="Your handle. By default, whoever copied the log.")] = "",
    ruleset: RulesetOption = "standard",
    deck: Annotated[str, typer.Option(metavar="NAME", help="The deck that you played, if not the current one.")] = "",
    decklist: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its list. With --deck, it is saved under that name.")
    ] = None,
    fill_facts: Annotated[
        bool, typer.Option("--fill-facts", help="Add the cards' facts to events that another program wrote.")
    ] = False,
    clipboard: Annotated[bool, typer.Option("--clipboard", help="Import the log that you have just copied.")] = False,
    watch: Annotated[
        str, typer.Option(metavar="FOLDER", help="Import this folder's files as they arrive, until Ctrl-C.")
    ] = "",
    jobs: JobsOption = None,
    cluster: ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Import battle logs and exported matches.

    A match that is already stored is a duplicate. The status is 1 if any file is refused; the others are imported.
    """
    from replay.importing import ImportOptions, import_files
    from replay.parallel import workers
    from replay.rules import load_ruleset

    if not (paths or clipboard or watch):
        raise InputError("Say what to import: files, folders, zips, - for standard input, --clipboard or --watch.")
    if watch and not Path(watch).is_dir():
        raise InputError(f"There is no folder {watch} to watch.")
    rules = load_ruleset(ruleset)
    files = _files(paths or [], _clipboard() if clipboard else None)
    with open_library(ctx) as library, workers(jobs, cluster) as executor:
        open_catalogue(library)
        options = ImportOptions(me=me, ruleset=rules, deck=_deck(library, deck, decklist), fill_facts=fill_facts)

        def run(batch: Iterable["InputFile"]) -> Iterator["Imported"]:
            return _warning_of_rivals(library, import_files(library, batch, options, executor))

        results = progress(run(files), "Importing", _count_files(paths or []))
        refused = _report(results, as_json) if paths or clipboard else 0
        if watch:
            refused += _watch(watch, run, as_json)
    finish(found=refused)


@app.command()
def reimport(ctx: typer.Context, jobs: JobsOption = None, as_json: JsonOption = False) -> None:
    """Read each kept log again with today's importer.

    A match keeps its id and its notes. It is `imported` if its events changed, and a `duplicate` if not.
    """
    from replay import importing
    from replay.parallel import workers

    with open_library(ctx) as library, workers(jobs) as executor:
        open_catalogue(library)
        results = progress(importing.reimport(library, executor), "Reimporting", len(library.store.streams("source/")))
        finish(found=_report(results, as_json))


def _warning_of_rivals(library: Library, results: Iterable["Imported"]) -> Iterator["Imported"]:
    """Pass the results on, and then name each new scoresheet that may be a stored one, corrected."""
    from replay.scoresheet.correcting import rivals_of

    new = []
    for result in results:
        new += result.matches if result.status == "imported" else []
        yield result
    for match, rival in rivals_of(library, new).items():
        warn(
            f"Match {match} has the players, date, round and game of match {rival}, and both count. "
            f"If it corrects that one, run `prizelog correct {rival} {match}`."
        )


def _files(paths: Sequence[str], copied: str | None) -> Iterator["InputFile"]:
    from replay.files import Upload, walk

    for path in paths:
        if path == "-" and sys.stdin.isatty():
            tell(f"Paste the log, then press {'Ctrl-Z and Enter' if sys.platform == 'win32' else 'Ctrl-D'}.")
        yield from walk_arguments([path])
    if copied is not None:
        yield from walk([Upload("clipboard", copied.encode(errors="replace"))])


def _count_files(paths: Sequence[str]) -> int | None:
    """About how many files there are, for the progress bar. A zip's are not known until it is opened."""
    from dashboard.cli.watch import stamps

    names = [name for path in paths for name in stamps(path) or [path]] if sys.stderr.isatty() else []
    return None if any(name.lower().endswith(".zip") for name in names) else len(names) or None


def _clipboard() -> str:
    import pyperclip

    try:
        return str(pyperclip.paste() or "")
    except (pyperclip.PyperclipException, UnicodeError) as error:
        raise PrizelogError(
            "The clipboard cannot be read as text here. On Linux that takes a desktop, and wl-clipboard or xclip. "
            "You can paste into `prizelog import -` instead."
        ) from error


def _deck(library: Library, name: str, decklist: Path | None) -> DeckNamed | None:
    """The deck that the options name. The importer works out the seat."""
    if decklist:
        cards = read_deck(decklist, library)
        return save_deck(library, name, cards).used_by(0) if name else DeckNamed(0, decklist.stem, cards)
    if not name:
        return None
    with suppress(InputError):
        return find_deck(library, name).used_by(0)
    tell(f"No saved deck is called {name!r}, so the matches get the name without a list.")
    return DeckNamed(0, name)


def _report(results: Iterable["Imported"], as_json: bool) -> int:
    """Print a row for each file and sum them up. Returns how many were refused."""
    statuses: Counter[str] = Counter()

    def rows() -> Iterator[Row]:
        for result in results:
            statuses[result.status] += 1
            _warn_of_lines(result)
            yield msgspec.structs.asdict(result)

    if as_json:
        print_rows(rows(), as_json)
    else:
        listed = list(rows())
        print_rows(listed, as_json, columns=("file", "status", "matches"), empty="There are no logs to read.")
        if reasons := [f"{row['file']}: {row['reason']}" for row in listed if row["reason"]]:
            say("\n".join(["", *reasons]))
    if statuses.total() > 1:
        tell(f"{plural(statuses.total(), 'file')}: {', '.join(f'{n:,} {status}' for status, n in statuses.items())}.")
    return statuses["refused"]


def _warn_of_lines(result: "Imported") -> None:
    kinds = {"could not be read": result.unread_lines, "did not fit the board": result.contradicted_lines}
    for what, lines in kinds.items():
        if lines:
            named = ", ".join(map(str, lines[:_LINES_NAMED_MAX])) + (", ..." if len(lines) > _LINES_NAMED_MAX else "")
            warn(f"{result.file}: {plural(len(lines), 'line')} {what} ({named}), so the boards may be wrong.")


def _watch(folder: str, run: Callable[[Iterable["InputFile"]], Iterable["Imported"]], as_json: bool) -> int:
    """Import until Ctrl-C, which is the ordinary way to stop. Returns how many files were refused."""
    from dashboard.cli.watch import watch

    tell(f"Watching {folder} (Ctrl-C stops it)")
    refused = 0
    with suppress(KeyboardInterrupt):
        for files in watch(folder):
            for result in run(files):
                refused += result.status == "refused"
                _warn_of_lines(result)
                if as_json:
                    print_json(result)
                else:
                    say("  ".join(filter(None, [result.file, result.status, *result.matches, result.reason])))
                sys.stdout.flush()
    return refused
