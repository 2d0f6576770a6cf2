"""The files in a folder or a zip that are not imported."""

import re

_LITTER = frozenset({"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"})
_SIDE_FILE = re.compile(r"(?:^|/)(?:index\.csv|baseline\.json|[^/]*\.seal|decks/[^/]*\.deck)\Z", re.IGNORECASE)


def is_litter(name: str) -> bool:
    """Whether a system or an editor left this file or folder behind."""
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name.lower() in _LITTER


def is_side_file(path: str) -> bool:
    """Whether this only describes the matches beside it, as an auto-saver's files and a baseline's manifest do."""
    return bool(_SIDE_FILE.search(path))
