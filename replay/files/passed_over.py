"""The files in a folder or a zip that are not imported."""

import re

_LITTER = frozenset({"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "icon\r"})
_SIDE_FILE = re.compile(r"(?:^|/)(?:index\.csv|[^/]*\.seal|decks/[^/]*\.deck)\Z", re.IGNORECASE)


def is_litter(name: str) -> bool:
    """Whether a system or an editor left this file or folder behind."""
    return (name.startswith((".", "~$")) and name not in (".", "..")) or name.lower() in _LITTER


def is_side_file(path: str) -> bool:
    """Whether an auto-saver keeps this beside its logs. It is read as their neighbour, not as a file of its own."""
    return bool(_SIDE_FILE.search(path))
