"""The files of a tournament. What a file holds tells its format, and its name does not.

Each format has a module, and each gives an `EventFile`: start at `event_file`.
"""

import json
import re
from collections.abc import Callable
from functools import partial

import msgspec

from eventstore.errors import InputError
from replay.files import InputFile
from replay.files.documents import read_json
from replay.files.sheets.grids import is_workbook
from replay.files.sheets.reading import has_header
from replay.tournament.formats import limitless
from replay.tournament.formats.event_file import EventFile
from replay.tournament.formats.pokedata import read_division, read_pokedata
from replay.tournament.formats.tom import read_tom
from replay.tournament.formats.typed import read_typed, results_template

__all__ = ["EventFile", "read_event_file", "results_template"]

# A chat's code fence, or a comment, round a document. Its lines stay, so that messages number them rightly.
_WRAPPING = re.compile(r"^(?:```\w*|//[^\r\n]*)(?=[\r\n]|\Z)", re.MULTILINE)


def read_event_file(file: InputFile) -> EventFile:
    """Read a tournament's file of any format. Raises `InputError`, which names the cause, if it cannot."""
    workbook = is_workbook(file.data)
    text = "" if workbook else _WRAPPING.sub("", file.text())
    start = text.lstrip()[:200]
    if start.startswith("<"):
        read = read_tom(text)
    elif start.startswith("{") or (start.startswith("[") and start[1:].lstrip()[:1] in "{]"):
        read = _read_json(text, file.name)
    elif not workbook and not start:
        raise InputError("it is empty")
    else:
        read = _read_sheet(file.data)
    read.file = file.name
    return read


def _read_json(text: str, name: str) -> EventFile:
    try:
        document = read_json(text)
        return _json_reader(document, name)(document)
    except json.JSONDecodeError as error:
        raise InputError(f"it is not well-formed JSON: {error.msg}, at line {error.lineno}") from error
    except (msgspec.ValidationError, ValueError) as error:
        raise InputError(f"it is not as Limitless or pokedata write it: {error}") from error


def _json_reader(document: object, name: str) -> Callable[[object], EventFile]:
    match document:
        case {"tournament_data": _}:
            return read_pokedata
        case {"phases": _} | {"id": _, "name": _, "date": _}:
            return limitless.read_details
        case [{"round": _}, *_]:
            return limitless.read_pairings
        case [{"player": _}, *_]:
            return limitless.read_standings
        case [{"rounds": _}, *_] | [{"name": _, "placing": _}, *_]:
            return partial(read_division, file_name=name)
        case []:
            raise InputError("it is an empty list, as Limitless gives before an event starts")
    raise InputError("it is JSON, but neither Limitless's details, standings or pairings, nor pokedata's standings")


def _read_sheet(data: bytes) -> EventFile:
    if has_header(data, limitless.PAIRINGS_COLUMNS, limitless.PAIRINGS_REQUIRED):
        return limitless.read_pairings_sheet(data)
    if has_header(data, limitless.STANDINGS_COLUMNS, limitless.STANDINGS_REQUIRED):
        return limitless.read_standings_sheet(data)
    return read_typed(data)
