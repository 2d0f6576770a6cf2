"""A Pokémon's name as it is printed, however it was typed. The mark after it decides how many Prizes it is worth."""

import re

_MARK = re.compile(r"(?<=[ -])(ex|gx|v|vmax|vstar|v-union)(?![\w'-])", re.IGNORECASE)
# The start of a word. That excludes the `s` of `N's`, the `o` of `Kommo-o`, and the `de` of `Zoroark-ex de N`.
_WORD_START = re.compile(r"(?<![\w'’])(?<!mo-)(?!(?<= )(?:de|del|di|do|da|du|of|the|et|y|e|d|von)\b)\w")


def as_printed(name: str) -> str:
    """`gardevoir Ex` and `GARDEVOIR EX` are `Gardevoir ex`. `Gardevoir-EX` and `Gardevoir EX`, an older card, stay."""
    shouted = _MARK.sub("", name).isupper()
    is_older_card = "-EX" in name or (name[:1].isupper() and not shouted)

    def mark(text: str) -> str:
        return "ex" if text.lower() == "ex" and not (text == "EX" and is_older_card) else text.upper()

    def words(text: str) -> str:
        return _WORD_START.sub(lambda letter: letter[0].upper(), text.lower() if shouted else text)

    return "".join(mark(part) if at % 2 else words(part) for at, part in enumerate(_MARK.split(name)))
