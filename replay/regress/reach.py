"""Which errata of a rules change can bear on a set of matches at all."""

from collections.abc import Iterable, Sequence

from eventstore.values import CardFacts
from replay.regress.reasons import card_and_attack
from replay.rules import Ruleset, differences
from replay.rules.errata import entry_for
from replay.rules.validation import nearest
from replay.words import listed


def errata_between(before: Ruleset, after: Ruleset) -> list[str]:
    """The keys of the errata in which two rulesets differ, such as `cards.Gengar.hp`."""
    return [key for key, *_ in differences(before, after) if key.startswith("cards.")]


def bears_on(key: str, cards: Iterable[CardFacts]) -> bool:
    """Whether an erratum names one of these simulated cards and, if it is for an attack, one that the card has."""
    name, attack = card_and_attack(key)
    return any(
        not attack or any(entry_for(move, {attack: None}) for move in card.attacks) for card in _named(name, cards)
    )


def why_out_of_reach(key: str, cards: Sequence[CardFacts], holders: str) -> str:
    """Why an erratum bears on none of these cards. `holders` is what holds them, such as "bot's deck"."""
    name, attack = card_and_attack(key)
    if namesakes := _named(name, cards):
        attacks = list(dict.fromkeys(move.name for card in namesakes for move in card.attacks))
        return f"{name} has no attack named {attack} in any {holders}." + f" It has {listed(attacks)}." * bool(attacks)
    spellings = {card.name.lower(): card.name for card in cards}
    close = nearest(name, spellings, cutoff=0.75)
    hint = next((close.replace(lower, spelled) for lower, spelled in spellings.items() if f"`{lower}`" in close), "")
    return f"No {holders} holds {name}.{hint}"


def _named(name: str, cards: Iterable[CardFacts]) -> list[CardFacts]:
    return [card for card in cards if entry_for(card, {name: None})]
