"""The files that commands write, whose suffix says what goes in them."""

from pathlib import Path

from dashboard.cli.output import say
from eventstore.errors import InputError


def check_suffix(file: Path, *suffixes: str) -> str:
    """Which of these suffixes the file has."""
    if file.suffix.lower() not in suffixes:
        raise InputError(f"Cannot tell what to write to {file}: its name must end in {' or '.join(suffixes)}.")
    return file.suffix.lower()


def check_new_file(file: Path, *suffixes: str) -> str:
    """As `check_suffix`, for a blank sheet. One that exists may have been filled in, so it is never written over."""
    suffix = check_suffix(file, *suffixes)
    if file.exists():
        raise InputError(f"{file} exists already, and may have been filled in. Choose another name.")
    return suffix


def write_file(file: Path, data: bytes) -> None:
    file.write_bytes(data)
    say(str(file))
