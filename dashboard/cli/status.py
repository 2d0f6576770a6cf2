"""Exit statuses, and the one that each error gives."""

from enum import IntEnum

import typer

from eventstore.errors import DamagedStreamError, InputError
from replay.boards.fold import ReplayError


class Status(IntEnum):
    DONE = 0
    FOUND = 1  # Done, and something was refused, found or changed.
    WRONG_USAGE = 2
    COULD_NOT_RUN = 3
    # What a shell reports of a program that SIGINT or SIGPIPE ended.
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def finish(*, found: object) -> None:
    """End a command with status 1 if anything was refused, found or changed."""
    if found:
        raise typer.Exit(Status.FOUND)


def status_of(error: Exception) -> Status:
    """An argument that names nothing acceptable is wrong usage. A stored match that does not replay is not."""
    wrong = isinstance(error, InputError) and not isinstance(error, ReplayError)
    return Status.WRONG_USAGE if wrong else Status.COULD_NOT_RUN


def message_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    if isinstance(error, DamagedStreamError):
        return f"{error} `prizelog restore BACKUP` can mend it, or restore this home into a new one."
    return str(error)
