"""`prizelog restore`."""

from pathlib import Path
from typing import Annotated

import typer

from dashboard.cli.options import open_library
from dashboard.cli.output import say, warn
from dashboard.cli.status import finish
from replay.home.library import STORE_FILE, Library
from replay.words import plural

app = typer.Typer()


@app.command()
def restore(
    ctx: typer.Context,
    what: Annotated[
        list[str], typer.Argument(metavar="MATCH|FILE...", help="Ids or unique prefixes; backups, or other homes.")
    ],
) -> None:
    """Bring removed matches back, or restore a backup.

    A backup is merged into the home: what is missing is added, what is damaged is mended, and nothing is deleted or
    doubled. The status is 1 if the backup is damaged, or the home still is.
    """
    with open_library(ctx) as library:
        files = [name for name in what if _is_path(library, name)]
        damaged = [file for file in files if not _restore_file(library, Path(file))]
        if matches := [name for name in what if name not in files]:
            restored = {entry.id for entry in map(library.entry, matches) if entry.removed}
            library.restore(sorted(restored))
            say(f"Restored {plural(len(restored), 'match', 'matches')}.")
    finish(found=damaged)


def _is_path(library: Library, name: str) -> bool:
    """What could be either is a match, unless it is a home. `./name` is always a path."""
    if not name.strip().isalnum():
        return bool(name.strip())
    is_match = bool(library.store.streams(f"about/{name.lower()}"))
    return Path(name, STORE_FILE).exists() or (Path(name).exists() and not is_match)


def _restore_file(library: Library, file: Path) -> bool:
    """Say what was done, and return whether both the backup and the home are sound."""
    from replay.backups import restore_backup

    restored = restore_backup(library, file)
    say(f"Added {plural(restored.added, 'match', 'matches')} from {file}.")
    if restored.purged:
        say(f"Left out {plural(restored.purged, 'match', 'matches')} that this home has purged.")
    if restored.mended:
        from dashboard.stats import project

        say(f"Mended {', '.join(restored.mended)}.")
        project(library, rebuild=True)  # The statistics left out what was damaged.
    for remark in restored.remarks:
        say(remark)
    for problem in restored.problems:
        warn(f"{file} is damaged: {problem.problem}.")
    if left := library.damage():
        warn(
            "The home is still damaged, as `prizelog verify` shows. Restore a backup that has what is lost, or "
            f"`prizelog --home NEW restore {library.home}` saves all that is whole in a sound home."
        )
    return not restored.problems and not left
