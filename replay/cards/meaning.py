"""What a match needs to know of one text of a card, and how that is read from the text itself.

`replay.scripts.printed.meaning_of` reads it from the card's script, where there is one.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from replay.cards.printing import Move, Printing
from replay.cards.topics import TOPICS, topics_of

_LENDS_ATTACKS = re.compile(r"can (?:also )?use (?:the|any) attacks? (?:of|from)")
_CHANGING_DAMAGE = (
    "does nothing", "more damage", "less damage", "base damage", "instead", "damage for each", "damage times",
    "damage equal to", "no damage",
)  # fmt: skip


class Meaning(Struct, frozen=True):
    """topics: The parts of the game that the text speaks of.
    changes_damage: An attack may do other than its printed damage, or nothing.
    lends_attacks: It lets a Pokémon use the attacks of another.
    """

    topics: frozenset[str] = frozenset()
    changes_damage: bool = False
    lends_attacks: bool = False


Reader = Callable[[Printing | Move], Meaning]

# A text that we lack may bend any rule. It is not taken to do so for ever, to forbid anything, or to explain
# a move that no card has, which is likelier the sign of a new printing.
ANYTHING = Meaning(frozenset(TOPICS) - {"lasting", "item_lock", "copies"}, changes_damage=True)


def meaning_of_text(part: Printing | Move) -> Meaning:
    """The meaning of a card's own text, or of an attack's or an Ability's."""
    return ANYTHING if part.wording and not part.text else _read(part.text)


@lru_cache(maxsize=8192)
def _read(text: str) -> Meaning:
    changes_damage = any(words in text.lower() for words in _CHANGING_DAMAGE)
    return Meaning(topics_of(text), changes_damage, bool(_LENDS_ATTACKS.search(text)))
