"""The tags of a match."""

from collections.abc import Iterable

from replay.files.text import single_spaced


def tidy_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """Tags in the order given, with no blank ones, stray spaces, or repeats in another case."""
    kept: dict[str, str] = {}
    for tag in tags:
        if tidy := single_spaced(tag):
            kept.setdefault(tidy.casefold(), tidy)
    return tuple(kept.values())
