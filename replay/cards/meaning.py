"""What the importer and referee need to know of a card's text, guessed from its words if it has no script.

`replay.scripts.printed.meaning_of` reads it from the card's script, where there is one.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from msgspec import Struct

from replay.cards.printing import Move, Printing
from replay.cards.topics import TOPICS, topics_of
from replay.cards.zones import zones_of

_LENDS_ATTACKS = re.compile(r"can (?:also )?use (?:the|any) attacks? (?:of|from)")
_CHANGING_DAMAGE = (
    "does nothing", "more damage", "less damage", "base damage", "instead", "damage for each", "damage times",
    "damage equal to", "no damage",
)  # fmt: skip


class Meaning(Struct, frozen=True):
    """topics: The parts of the game that the text speaks of.
    changes_damage: An attack may do other than its printed damage, or nothing.
    lends_attacks: It lets a Pokémon use the attacks of another.
    origins: For each kind of line in a log, where the cards of the first such line come from, then of the second.
        The kinds are drew, benched, attached, evolved, discarded, to_hand, to_deck, to_lost_zone and to_prizes.
        `counters` and `lifted` say which Pokémon take or give up damage counters.
        An origin is an area (hand, deck, discard, prizes, play, attached, stadium), with any of these words before
        it: whose it is (own, opponent, each), which Pokémon (active, bench), and `whole` for all of a hand.
        Of "a or b", the first that is possible counts.
    traits: Any of these.
        search: The drawn cards are picked from the deck. With `reveals`, they are shown.
        bottom: Cards that a line moves "to their deck" go to its bottom.
        self: Each copy attaches a card to itself, once a turn.
        spread: Each attachment is to another Pokémon.
        scatter: One discard line may cover several Pokémon.
        one_pokemon: All that it attaches, takes off, heals or puts counters on is about one Pokémon.
        answers: That Pokémon is the one that was just benched, evolved or given an Energy.
        recoil, heals_active, heals_itself: It damages its user, heals the Active Pokémon, or heals its user.
        swap: A Pokémon in play changes places with a card in a pile, and keeps all that is on it.
        ability: It is an Ability, though it may end the turn. With `from_active`, only the Active Pokémon has it.
        hasty: It lets a new Pokémon evolve.
        eases_retreat, several_units: It changes a Retreat Cost, or provides more than one Energy.
        eases_own_cost, eases_costs: It may make an attack easier to pay for: its own Pokémon's, or any.
        changes_damage_dealt: It changes the damage of its own side's attacks.
        sizes_bench: It changes how many Pokémon a Bench holds.
        endures, jams_tools: It can leave a Pokémon on 10 HP, or stops Tools from working.
    needs: The type of Energy that a Pokémon must have for this Ability, which it can use once a turn.
    """

    topics: frozenset[str] = frozenset()
    changes_damage: bool = False
    lends_attacks: bool = False
    origins: dict[str, tuple[str, ...]] = {}
    traits: frozenset[str] = frozenset()
    needs: str = ""


Reader = Callable[[Printing | Move], Meaning]

# A text that we lack may bend any rule. It is not taken to do so for ever, to forbid anything, or to explain
# a move that no card has, which is likelier the sign of a new printing.
ANYTHING = Meaning(frozenset(TOPICS) - {"lasting", "item_lock", "copies"}, changes_damage=True)
_NOTHING = Meaning()


def meaning_of_text(part: Printing | Move) -> Meaning:
    """The meaning of a card's own text, or of an attack's or an Ability's."""
    if part.text:
        return _read(part.text)
    return ANYTHING if part.wording else _NOTHING


@lru_cache(maxsize=8192)
def _read(text: str) -> Meaning:
    changes_damage = any(words in text.lower() for words in _CHANGING_DAMAGE)
    topics, (origins, traits) = topics_of(text), zones_of(text)
    if topics & {"attack_cost", "provides_energy"}:
        traits |= {"eases_costs"}
    return Meaning(topics, changes_damage, bool(_LENDS_ATTACKS.search(text)), origins, traits)
