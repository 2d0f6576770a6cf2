"""The many spellings of one card's name, and what a name alone says of the card."""

import re
import unicodedata
from functools import lru_cache

from replay.files.text import single_spaced

# Our logs' language codes, and what TCGdex calls each.
LANGUAGES = {"en": "en", "de": "de", "fr": "fr", "it": "it", "es": "es", "es_la": "es-mx", "ptbr": "pt"}

# Each type's symbol, then its word in every language, without accents.
_TYPE_WORDS = {
    "grass": "{g} pflanze pflanzen plante erba planta grama",
    "fire": "{r} feuer feu fuoco fuego fogo",
    "water": "{w} wasser eau acqua agua",
    "lightning": "{l} elektro electrique electrik lampo rayo raios raio eletrico eletrica electric",
    "psychic": "{p} psycho psy psico psiche psiquica psiquico",
    "fighting": "{f} kampf combat lotta combattimento lucha luta",
    "darkness": "{d} finsternis obscurite oscurita oscura oscuridad escuridao noturna dark",
    "metal": "{m} metall metallo metalica steel",
    "fairy": "{y} fee feen folletto hada fada",
    "colorless": "{c} farblos incolore incolora incolor",
    "dragon": "{n} drache drachen drago dragao",
}
SYMBOLS = {energy: words.split()[0].upper() for energy, words in _TYPE_WORDS.items()}
_TYPES = {word: energy for energy, words in _TYPE_WORDS.items() for word in (energy, *words.split())}
_BASIC_TYPES = _TYPE_WORDS.keys() - {"colorless", "dragon"}
_ENERGY_WORDS = {"energy", "energie", "energia"}
_BASIC_WORDS = {"basic", "basis", "base", "basica", "de"}

_APOSTROPHES = re.compile("[’‘ʼ´]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_SUBTITLE = re.compile(r"(?<=\S)\s*\([^()]*\)$")
_WORD = re.compile(r"\{\w\}|[^\W_]+?(?=energie\b)|[^\W_]+|[♀♂◇☆!?+&]")
_PRISM_STAR = re.compile(r"\{\*\}|[♢◊]|Prism Star$")
_STAR = re.compile(r"★|(?<= )Star$")
_UNUSUAL = re.compile(r"[^A-Za-z' -]|(?i:nerg)|Star|EX")

_THREE_PRIZES = re.compile(r"^M[eé]ga(?![a-z]).*[ -]ex\b|[ -](VMAX|V[ -]UNI\w+)\b|(&| et? | y ).*[ -]GX\b")
_TWO_PRIZES = re.compile(r"[ -](ex|EX|GX|V|VSTAR)\b|&.* LEGEND$")


def plain_text(text: str) -> str:
    """One line with composed accents, plain apostrophes and single spaces."""
    return _APOSTROPHES.sub("'", single_spaced(text))


def tidy(name: str) -> str:
    """A name in plain text, with no subtitle."""
    name = plain_text(name)
    return _SUBTITLE.sub("", name) if name.endswith(")") else name


def _words(name: str) -> list[str]:
    text = _STAR.sub("☆", _PRISM_STAR.sub("◇", tidy(name)))
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    words: list[str] = _WORD.findall(text.casefold())
    if words and words[-1] == "ex" and text.endswith("EX"):
        words[-1] = "EX"  # Mewtwo-EX and Mewtwo ex are different cards.
    return words


def is_energy_name(name: str) -> bool:
    return not _ENERGY_WORDS.isdisjoint(_words(name))


@lru_cache(maxsize=16_384)
def basic_energy_type(name: str) -> str | None:
    """The type of a basic Energy card in any language or spelling, such as `fire`; None for any other card."""
    words = _words(name)
    rest = [word for word in words if word not in _ENERGY_WORDS and word not in _BASIC_WORDS]
    if len(rest) == 1 and not _ENERGY_WORDS.isdisjoint(words) and _TYPES.get(rest[0]) in _BASIC_TYPES:
        return _TYPES[rest[0]]
    return None


@lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    """A key that is the same for all spellings of a name in one language, and for basic Energy in all of them."""
    if not _UNUSUAL.search(name):  # Indexing the shipped cards takes thousands of keys.
        return name.replace(" ", "").replace("-", "").replace("'", "").lower()
    words = _words(name)
    if not _ENERGY_WORDS.isdisjoint(words):
        if energy := basic_energy_type(name):
            return f"basic{energy}energy"
        # Live prints a type's symbol or its translation where TCGdex keeps the English word.
        words = [_TYPES.get(word, word) for word in words]
    return "".join(words)


def plain_identity(name: str) -> str:
    """The best that can be said of a card's identity without a catalogue."""
    energy = basic_energy_type(name)
    return f"Basic {energy.title()} Energy" if energy else tidy(name)


def prize_value(name: str) -> int:
    """The Prize cards that a Pokémon gives up, from the marks in its name, which every language keeps."""
    return 3 if _THREE_PRIZES.search(name) else 2 if _TWO_PRIZES.search(name) else 1
