"""Finding a name in a text, whatever its case, accents and punctuation."""

import re
import unicodedata
from typing import NamedTuple

from replay.files.sheets.reading import simplified

# These are letters of their own, so taking accents off leaves them as they are.
_TYPED_AS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
# A shorter name would turn into an everyday word, as Doe would into "do".
_RESPELT_MIN = 5


def plain(text: str) -> str:
    """A text's letters and digits in lower case, as typed on an English keyboard: `Wałęsa` gives `walesa`."""
    return simplified(text).translate(_TYPED_AS)


def spellings(name: str) -> set[str]:
    """The plain forms of a name. `Müller` and `Mueller` both give `muller` and `mueller`."""
    spelt_out = plain(unicodedata.normalize("NFC", name).lower().translate(_SPELT_OUT))
    shortened = re.sub(r"(?<=[aou])e|(?<=a)a", "", plain(name))
    return {plain(name), spelt_out, *([shortened] if len(shortened) >= _RESPELT_MIN else [])}


class Letters(NamedTuple):
    """A text's plain form.

    origins: Where in the text each letter is.
    edges: The places among the letters at which a word begins or ends, as in `ashKetchum99` too.
    gaps: The edges that have a space or punctuation.
    """

    plain: str
    origins: list[int]
    edges: set[int]
    gaps: set[int]

    def span(self, start: int, end: int) -> slice:
        """The part of the text that holds these letters."""
        return slice(self.origins[start], self.origins[end - 1] + 1)


def letters_of(text: str) -> Letters:
    letters, origins, edges, gaps, previous = "", [], {0}, set(), ""
    for index, character in enumerate(text):
        if typed := plain(character):
            if previous.isdigit() != character.isdigit() or (previous.islower() and character.isupper()):
                edges.add(len(letters))
            letters, previous = letters + typed, character
            origins += [index] * len(typed)
        elif not unicodedata.combining(character):
            gaps.add(len(letters))
    return Letters(letters, origins, edges | gaps | {len(letters)}, gaps)
