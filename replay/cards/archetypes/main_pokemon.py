"""A deck's main Pokémon, and the name that they give a deck which fits no known archetype."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from replay.cards.archetypes.card_index import CardIndex
from replay.cards.names import prize_value

# Decks that players name after no main Pokémon, by the cards that give them away. The first that fits counts.
# These and the helpers below are model-labelled, for the seasons before the first that we have lists of.
_NICKNAMES = (
    ("Lost Zone Giratina", {"Comfey", "Colress's Experiment", "Mirage Gate"}, {"Giratina V", "Giratina VSTAR"}),
    ("Lost Box", {"Comfey", "Cramorant", "Sableye"}, {"Colress's Experiment", "Mirage Gate"}),
    ("Lost Box", {"Comfey"}, {"Cramorant", "Sableye"}),
    ("Regidrago", {"Regidrago V", "Regidrago VSTAR"}, {"Regidrago V", "Regidrago VSTAR"}),
    ("Lugia Archeops", {"Lugia V", "Lugia VSTAR"}, {"Lugia V", "Lugia VSTAR", "Archeops"}),
    ("Mew Genesect", {"Mew V", "Mew VMAX"}, {"Genesect V"}),
    ("Snorlax Stall", {"Snorlax"}, {"Penny", "Miss Fortune Sisters", "Erika's Invitation"}),
    ("United Wings", {"Flamigo"}, {"Murkrow", "Wattrel"}),
)
_OLD_HELPERS = {
    "Bibarel",
    "Bidoof",
    "Cleffa",
    "Crobat V",
    "Lumineon V",
    "Manaphy",
    "Rotom V",
    "Skwovet",
    "Squawkabilly ex",
}
_OLD_HELPER_WEIGHT = 0.15

_SUFFIX = re.compile(r"[ -](ex|EX|GX|V|VMAX|VSTAR|V-UNION|BREAK)$")
_PREFIX = re.compile(r"^(Team (?=Rocket)|Origin Forme |\w+ Mask )")
_DAMAGE_OF_A_COPY = 150  # In a match, this much damage counts for as much as one more copy.
_PARTNER_SHARE = 0.5


class InPlay(NamedTuple):
    """What a match adds to the cards seen, by English names.

    damage: What each Pokémon dealt, which tells attackers from helpers.
    lines: Each Pokémon's stages from its Basic up, for those that the catalogue lacks.
    """

    damage: Counter[str]
    lines: dict[str, tuple[str, ...]]


class Line(NamedTuple):
    """An evolution line in a deck. `top` is its strongest member, and `weight` its claim to name the deck."""

    top: str
    stages: int
    weight: float

    @property
    def is_distinctive(self) -> bool:
        """Whether it is more than a helper, or a plain Basic or two that never attacked."""
        return self.weight >= (2 if self.stages > 1 or prize_value(self.top) > 1 else 4)


def lines_of(
    copies: Mapping[str, int], play: InPlay | None, cards: CardIndex, lead: Callable[[str], float]
) -> list[Line]:
    """A deck's evolution lines, the main one first.

    lead: How apt a Pokémon is to lead a deck rather than help one, from 0 to 1.
    """
    damage, played = play or InPlay(Counter(), {})
    stages: dict[str, tuple[str, ...]] = {}
    families: dict[str, list[str]] = defaultdict(list)
    for name in sorted(copies):
        unlisted = played.get(name) or ((name,) if prize_value(name) > 1 else ())
        if line := cards[name].line if cards[name].known else unlisted:
            stages[name] = line
            families[line[0]].append(name)

    def aptness(name: str) -> float:
        return _OLD_HELPER_WEIGHT if _is_old_helper(name) else lead(name)

    def claim(name: str) -> float:
        stature = len(stages[name]) + 1.5 * (prize_value(name) > 1)
        attacking = damage[name] / _DAMAGE_OF_A_COPY * (2 * _OLD_HELPER_WEIGHT if _is_old_helper(name) else 1)
        return stature * (min(copies[name], 3) * aptness(name) + attacking)

    lines = []
    for members in families.values():
        earlier = {stage for name in members for stage in stages[name][:-1]}
        top = max((name for name in members if name not in earlier), key=claim, default=members[0])
        # A line that has several Basics in play was meant to go far, even if it never did.
        weight = max(map(claim, members)) + 0.25 * aptness(top) * sum(copies[name] for name in members)
        lines.append(Line(top, len(stages[top]), weight))
    return sorted(lines, key=lambda line: -line.weight)


def _is_old_helper(name: str) -> bool:
    return name in _OLD_HELPERS or name.startswith("Radiant ")


def nickname(copies: Mapping[str, int], lines: list[Line]) -> str:
    """The name of a well-known earlier deck, or ""."""
    for name, first, second in _NICKNAMES:
        held = first & copies.keys()
        # One-Prize Pokémon such as Comfey also helped decks that are named after the Evolution that they attack with.
        if held and second & copies.keys() and (lines[0].stages == 1 or max(map(prize_value, held)) > 1):
            return name
    return ""


def name_after(lines: list[Line], copies: Mapping[str, int], *, whole: bool) -> str:
    """The main Pokémon, and an evolved partner if the deck puts nearly as much into it: `Mega Scrafty Toxtricity`."""
    main = lines[0]

    def is_partner(line: Line) -> bool:
        owner, of, _ = main.top.partition("'s ")
        same_trainer = of and line.top.startswith(owner + of)
        needed = line.stages > 1 and copies[line.top] > whole
        return needed and not same_trainer and line.weight >= _PARTNER_SHARE * main.weight

    chosen = [main, *filter(is_partner, lines[1:2])]
    if main.stages > 1:  # The order must not turn on how one match went.
        chosen.sort(key=lambda line: (-prize_value(line.top), -line.stages, line.top))
    first, *rest = (short_name(line.top) for line in chosen)
    return " ".join([first, *(re.sub(r"^(\S+'s|Mega) ", "", name) for name in rest)])


def short_name(pokemon: str) -> str:
    """A Pokémon as a deck's name has it: `Team Rocket's Mewtwo ex` is `Rocket's Mewtwo`."""
    return _PREFIX.sub("", _SUFFIX.sub("", pokemon))


def is_named_in(pokemon: str, archetype: str) -> bool:
    """Whether an archetype's name speaks of a Pokémon: `Lucario Hariyama` does of Mega Lucario ex."""
    words = re.sub(r" [XY]$", "", short_name(pokemon)).casefold().split()
    return bool(words) and words[-1] in archetype.casefold().split()
