"""The tags of a match."""

import unicodedata
from collections.abc import Iterable


def tidy_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """Tags in the order given, with no blank ones, stray spaces, or repeats in another case."""
    kept: dict[str, str] = {}
    for tag in tags:
        if tidy := " ".join(unicodedata.normalize("NFC", tag).split()):
            kept.setdefault(tidy.casefold(), tidy)
    return tuple(kept.values())
