"""Where an unscripted card's English text suggests that it takes cards from. The patterns are in `zones.toml`."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _patterns() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("zones.toml").read_text(encoding="utf-8"))


def zones_of(text: str) -> tuple[dict[str, tuple[str, ...]], frozenset[str]]:
    """The `origins` and the `traits` of a text's `Meaning`."""
    text, patterns = text.lower().replace("’", "'"), _patterns()
    if "during each player's turn" in text:  # a Stadium speaks of its user as "that player"
        text = re.sub(r"\btheir\b", "your", re.sub(r"each player's|that player|\bthey\b", "you", text))
    origins: dict[str, tuple[str, ...]] = {}
    for verb, hints in patterns["hints"].items():
        if re.search(patterns["verbs"][verb], text):
            found = [origin for pattern, origin in hints if re.search(pattern, text)]
            lines = [found] if found else []
            if found and found[0].endswith("hand"):  # Where the hand pays a cost, a second line is what it pays for.
                lines.append(sorted(found, key=lambda origin: not origin.endswith(("attached", "stadium"))))
            origins[verb] = tuple(map(" or ".join, lines))
    return origins, frozenset(trait for trait, pattern in patterns["trait_hints"].items() if re.search(pattern, text))
