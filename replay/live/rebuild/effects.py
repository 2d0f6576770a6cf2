"""What an effect does to hidden zones: by its card's script, else by its text, else by what such effects mostly do."""

import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from eventstore.values import Spot
from replay.cards.catalogue import Catalogue
from replay.cards.meaning import ANYTHING, meaning_of_text
from replay.cards.names import name_key
from replay.cards.printing import Move, Printing, parts_at_work
from replay.live.rebuild.acts import Area, Origin
from replay.scripts.printed import meaning_of

Origins = tuple[Origin, ...]


class ZoneEffect(Struct, frozen=True):
    """`origins` holds, for each kind of line, the origins of the first such line, the second, and so on.

    traits: Those of its `Meaning`, and `snipe` for an attack that may hit the Bench.
    known: It does nothing else.
    needs: As in its `Meaning`.
    """

    origins: dict[str, tuple[Origins, ...]] = {}
    traits: frozenset[str] = frozenset()
    known: bool = False
    needs: str = ""
    name: str = ""  # of the attack that it copies

    def origins_of(self, verb: str, ordinal: int) -> Origins:
        lines = self.origins.get(verb)
        return lines[min(ordinal, len(lines) - 1)] if lines else ()

    def with_active_benched(self, whose: str) -> "ZoneEffect":
        """This effect, for when the Active Pokémon that it is about has gone to the Bench."""

        def moved(origins: Origins) -> Origins:
            return tuple(
                each._replace(spot="bench") if (each.whose, each.spot) == (whose, "active") else each
                for each in origins
            )

        return replace(self, origins={verb: tuple(map(moved, lines)) for verb, lines in self.origins.items()})

    def then(self, copied: "ZoneEffect", name: str) -> "ZoneEffect":
        """This effect, followed by the attack that it copies."""
        origins = {verb: (*self.origins.get(verb, ())[:1], *lines) for verb, lines in copied.origins.items()}
        own_traits = self.traits - {"snipe"} if copied.known else self.traits
        return ZoneEffect(self.origins | origins, own_traits - {"one_pokemon"} | copied.traits, copied.known, name=name)


NO_EFFECT = ZoneEffect()


@cache
def parse_origins(value: str) -> Origins:
    origins = []
    for words in filter(None, map(str.split, value.split(" or "))):
        spot = cast("Spot | None", next((word for word in words if word in ("active", "bench")), None))
        whose: Any = words[0] if words[0] in ("opponent", "each") else "own"
        origins.append(Origin(whose, cast("Area", words[-1]), spot, "whole" in words))
    return tuple(origins)


def effect_of(part: Printing | Move, *, scripted: bool = True) -> ZoneEffect | None:
    """What a card's own text, an attack or an Ability does. None if there is neither a script nor a text to go by."""
    meaning = meaning_of(part) if scripted else meaning_of_text(part)
    return None if meaning is ANYTHING else _effect(meaning.origins, meaning.traits, meaning.needs)


def _effect(origins: Mapping[str, Sequence[str]], traits: Iterable[str], needs: str = "") -> ZoneEffect:
    lines = {verb: tuple(map(parse_origins, values)) for verb, values in {"drew": ["deck"], **origins}.items()}
    return ZoneEffect(lines, frozenset(traits), known=True, needs=needs)


def with_a_text(printings: Iterable[Printing]) -> Printing | Move | None:
    """What a log means when it says that a card was played or activated: its own text, or a Pokémon's Ability."""
    return next((part for each in printings for part in parts_at_work(each) if part.wording or part.text), None)


@cache
def _older_cards() -> dict[str, ZoneEffect]:
    table: dict[str, ZoneEffect] = {}
    for row in tomllib.loads(files(__package__).joinpath("older_cards.toml").read_text(encoding="utf-8"))["effect"]:
        names, traits = row.pop("names"), row.pop("traits", ())
        table |= dict.fromkeys(map(name_key, names), _effect({verb: [origin] for verb, origin in row.items()}, traits))
    return table


@lru_cache(maxsize=4096)
def effect_by_name(name: str, language: str, *, is_move: bool) -> ZoneEffect:
    """What the shipped cards or moves of a name do, for one that the catalogue cannot explain.

    It counts as `known` only if they all agree.
    """
    if older := _older_cards().get(name_key(name)):
        return older
    shipped = Catalogue.shipped()
    if is_move:
        effects = [aimed(move, effect_of(move)) for _, move in shipped.moves(name, language)]
    else:
        effects = [effect_of(part)] if (part := with_a_text(shipped.printings(name, language))) else []
    first = next(filter(None, effects), NO_EFFECT)
    return first if effects.count(first) == len(effects) else replace(first, known=False)


def aimed(move: Move, effect: ZoneEffect | None) -> ZoneEffect | None:
    """The number that an attack prints is what it does to the Active Pokémon. With none, it may hit any."""
    return replace(effect, traits=effect.traits | {"snipe"}) if effect and not move.damage else effect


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
