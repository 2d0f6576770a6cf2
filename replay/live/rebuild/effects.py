"""What an effect does to hidden zones: by our table, else by the card's text, else by what such effects mostly do."""

import csv
import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, cast

from msgspec import Struct

from eventstore.values import Spot
from replay.cards.names import fold
from replay.live.rebuild.acts import Area, Origin
from replay.rules.known_cards import known_card

Origins = tuple[Origin, ...]


class Effect(Struct, frozen=True):
    """`origins` holds, for each kind of line, the origins of the first such line, the second, and so on."""

    origins: dict[str, tuple[Origins, ...]] = {}
    traits: frozenset[str] = frozenset()
    known: bool = False
    name: str = ""  # of the attack that it copies

    def origins_of(self, verb: str, ordinal: int) -> Origins:
        lines = self.origins.get(verb)
        return lines[min(ordinal, len(lines) - 1)] if lines else ()

    def then(self, copied: "Effect", name: str) -> "Effect":
        """This effect, followed by the attack that it copies."""
        origins = {verb: (*self.origins.get(verb, ())[:1], *lines) for verb, lines in copied.origins.items()}
        own_traits = self.traits - {"snipe"} if copied.known else self.traits
        return Effect(self.origins | origins, own_traits | copied.traits, copied.known, name)


NO_EFFECT = Effect()


@cache
def parse_origins(value: str) -> Origins:
    origins = []
    for words in filter(None, map(str.split, value.split(" or "))):
        spot = cast("Spot | None", next((word for word in words if word in ("active", "bench")), None))
        whose: Any = words[0] if words[0] in ("opponent", "each") else "own"
        origins.append(Origin(whose, cast("Area", words[-1]), spot, "whole" in words))
    return tuple(origins)


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("effects.toml").read_text(encoding="utf-8"))


@cache
def effect_table() -> dict[str, Effect]:
    table: dict[str, Effect] = {}
    for row in _data()["effect"]:
        lines = {verb: [value] if isinstance(value, str) else value for verb, value in row.items()}
        names, traits = lines.pop("names"), lines.pop("traits", ())
        origins = {verb: tuple(map(parse_origins, values)) for verb, values in {"drew": ["deck"], **lines}.items()}
        table |= dict.fromkeys(names, Effect(origins, frozenset(traits), known=True))
    return table


@cache
def _english_names() -> dict[str, str]:
    rows = csv.reader(files(__package__).joinpath("effect_names.csv").read_text(encoding="utf-8").splitlines())
    return {fold(name): row[0] for row in rows for name in row[1:]}


def english_name(name: str, language: str) -> str:
    """The table's name for an effect that a log prints in another language."""
    if language == "en":
        return name
    card = known_card(name, language)
    return _english_names().get(fold(name)) or (card.identity if card else name)


@lru_cache(maxsize=4096)
def effect_of_text(text: str) -> Effect:
    """What a card's English text suggests. Nothing, if there is no text."""
    text = text.lower().replace("’", "'")
    if "during each player's turn" in text:  # a Stadium speaks of its user as "that player"
        text = re.sub(r"\btheir\b", "your", re.sub(r"each player's|that player|\bthey\b", "you", text))
    origins: dict[str, tuple[Origins, ...]] = {}
    for verb, hints in _data()["hints"].items():
        if re.search(_data()["verbs"][verb], text):
            found = parse_origins(" or ".join(value for pattern, value in hints if re.search(pattern, text)))
            # Where the hand pays a cost, a second line is the effect that it pays for.
            later = tuple(sorted(found, key=lambda origin: origin.area not in ("attached", "stadium")))
            origins |= {verb: (found, later) if found[0].area == "hand" else (found,)} if found else {}
    traits = frozenset(trait for trait, pattern in _data()["trait_hints"].items() if re.search(pattern, text))
    return Effect(origins, traits, known=bool(text))


_USUAL_AREAS = {
    "drew": "deck",
    "benched": "discard deck hand",
    "attached": "discard hand attached deck",
    "evolved": "hand deck discard",
    "discarded": "stadium hand deck attached play",
    "to_discard": "stadium deck hand attached play",
    "to_hand": "discard play attached prizes deck stadium",
    "to_deck": "discard hand play attached deck prizes",
    "to_lost_zone": "stadium attached deck hand discard play",
    "to_prizes": "discard hand deck",
}


@cache
def usual_origins(verb: str) -> Origins:
    """Everywhere that such a line can take cards from, most common first."""
    areas = _USUAL_AREAS[verb].split()
    return parse_origins(" or ".join([*areas, *(f"opponent {area}" for area in areas if area != "stadium")]))
