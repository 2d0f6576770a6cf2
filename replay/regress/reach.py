"""Which errata of a rules change can bear on a set of matches at all."""

from collections.abc import Iterable, Sequence

from eventstore.values import CardFacts
from replay.rules import Ruleset, differences
from replay.rules.errata import ErratumKey, entry_for
from replay.rules.validation import nearest
from replay.words import listed


def errata_between(before: Ruleset, after: Ruleset) -> list[str]:
    """The keys of the errata in which two rulesets differ, such as `cards.Gengar.hp`."""
    return [key for key, *_ in differences(before, after) if key.startswith("cards.")]


def bears_on(key: str, cards: Iterable[CardFacts], *, real: bool = True) -> bool:
    """Whether an erratum names one of these simulated cards, and any attack or Ability of it that it is for.

    real: They are real cards. Practice cards have no scripts that an erratum could change.
    """
    named = ErratumKey.of(key)
    held = any(not named.move or named.names_a_move_of(card) for card in _named(named.card, cards))
    return held and (real or not named.is_script)


def why_out_of_reach(key: str, cards: Sequence[CardFacts], holders: str) -> str:
    """Why an erratum bears on none of these cards. `holders` is what holds them, such as "bot's deck"."""
    named = ErratumKey.of(key)
    name, kind = named.card, "Ability" if named.table == "abilities" else "attack"
    if bears_on(key, cards):
        return f"Here {name} is a practice card, and only a real card's script can be changed."
    if namesakes := _named(name, cards):
        moves = list(dict.fromkeys(move.name for card in namesakes for move in named.moves_of(card)))
        return f"{name} has no {kind} named {named.move} in any {holders}." + f" It has {listed(moves)}." * bool(moves)
    spellings = {card.name.lower(): card.name for card in cards}
    close = nearest(name, spellings, cutoff=0.75)
    hint = next((close.replace(lower, spelled) for lower, spelled in spellings.items() if f"`{lower}`" in close), "")
    return f"No {holders} holds {name}.{hint}"


def _named(name: str, cards: Iterable[CardFacts]) -> list[CardFacts]:
    return [card for card in cards if entry_for(card, {name: None})]
