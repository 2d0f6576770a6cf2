"""One spelling for each name in a sheet. A match's id hashes its names, so a slip must not make a new match of it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from replay.files.sheets.reading import SheetRow

# The columns in each group hold names of one kind.
_NAMES = (
    ("player", "opponent", "winner", "went_first", "lost_by"),
    ("deck", "opponent_deck"),
    ("pokemon", "by"),
    ("attack",),
    ("event",),
)
_NOT_KNOWN = ("n/a", "?", "-", "–", "—")
# In these columns, a full stop after a whole word is a slip. That of `Ash K.` or `Mime Jr.` is not.
_NEVER_ABBREVIATED = ("player", "opponent", "winner", "went_first", "lost_by", "pokemon", "by", "attack")
_STRAY_STOP = re.compile(r"(?:(?<=\w{3})(?<!\b[js]nr)|(?<= (?:ex|gx)))\.$", re.IGNORECASE)


def tidy_cells(rows: Sequence[SheetRow]) -> None:
    """Empty the cells that say that nothing is known, and spell each name one way throughout."""
    for row in rows:
        row.cells.update({column: _tidied(column, text) for column, text in row.cells.items()})
    for columns in _NAMES:
        places = [(row.cells, column) for row in rows for column in columns if row.get(column)]
        spellings = _best_spellings(cells[column] for cells, column in places)
        for cells, column in places:
            cells[column] = spellings[_key(cells[column])]


def _tidied(column: str, text: str) -> str:
    if text.lower() in _NOT_KNOWN:
        return ""
    text = text.replace("’", "'")
    return _STRAY_STOP.sub("", text) if column in _NEVER_ABBREVIATED else text


def _best_spellings(names: Iterable[str]) -> dict[str, str]:
    """`Misty` beats `MISTY` and `misty` however rare, so the choice holds as a sheet grows. Then the commonest."""
    commonest_first = [name for name, _ in Counter(names).most_common()]
    spellings: dict[str, str] = {}
    for name in sorted(commonest_first, key=lambda name: name.isupper() or name.islower()):
        spellings.setdefault(_key(name), name)
    return spellings


def _key(name: str) -> str:
    return name.casefold().rstrip(".")
