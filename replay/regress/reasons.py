"""Why a difference between two rulesets changed no match."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from math import inf

from msgspec import Struct, field

from eventstore.events import MatchStarted
from replay.cards.names import name_key
from replay.cards.shipped import distinct_cards
from replay.rules import RULES, Difference, Ruleset
from replay.rules.errata import ErratumKey, entry_for
from replay.scripts.pool import cards_named
from replay.words import listed

_AMOUNTS = {"weakness": "weaknesses", "resistance": "resistances"}
_OF_FROZEN = ("frozen_attack", "frozen_retreat", "thaw")
# A greater value of these allows all that a smaller one does.
_ALLOWANCES = (
    "first_turn_attack", "first_turn_supporter", "first_turn_trainers", "first_turn_retreat", "first_turn_evolution",
    "stadium_over_namesake", "frozen", "frozen_attack", "frozen_retreat", "mulligan_bonus", "bench_size",
    "supporters_per_turn", "stadiums_per_turn", "retreats_per_turn", "energy_per_turn",
)  # fmt: skip


class Evidence(Struct):
    """How often each rule could and could not be checked, and the keys that some match has a card for."""

    checked: Counter[str] = field(default_factory=Counter)
    not_checked: Counter[str] = field(default_factory=Counter)
    in_reach: set[str] = set()

    def add(self, checked: Mapping[str, int], not_checked: Mapping[str, int], in_reach: Iterable[str]) -> None:
        self.checked.update(checked)
        self.not_checked.update(not_checked)
        self.in_reach.update(in_reach)


def keys_in_reach(header: MatchStarted, rulesets: Sequence[Ruleset], keys: Iterable[str]) -> list[str]:
    """Of the default amounts and the errata among these keys, those that a card of the match depends on."""
    return [key for key in keys if _reaches(header, rulesets, key)]


def _reaches(header: MatchStarted, rulesets: Sequence[Ruleset], key: str) -> bool:
    if key in _AMOUNTS:
        cards = (ruleset.amend(card) for ruleset in rulesets for card in header.cards)
        return any(not effect.amount for card in cards for effect in getattr(card, _AMOUNTS[key]) or ())
    if not key.startswith("cards."):
        return False
    named = ErratumKey.of(key)
    cards = (card for card in header.cards if entry_for(card, {named.card: None}))
    # An uncatalogued card lists no attacks, and may have any.
    return any(not (named.move and card.attacks) or named.names_a_move_of(card) for card in cards)


def why_no_change(before: Ruleset, after: Ruleset, evidence: Evidence, difference: Difference) -> str:
    key = difference.key
    if key in _OF_FROZEN and not (before.frozen or after.frozen):
        return "It can have no effect: neither ruleset has Frozen."
    if key in _AMOUNTS and key not in evidence.in_reach and before.type_amounts == after.type_amounts == "default":
        return (
            f"It can have no effect: it is only a default, and every card here prints its own {key.title()}."
            ' To override the cards, set type_amounts = "fixed".'
        )
    if key.startswith("cards."):
        erratum = ErratumKey.of(key)
        spelling = _spelling_hint(erratum)
        # A log may not say which attacks a card has, so a misspelt one can seem to be in reach.
        if key not in evidence.in_reach or (spelling and erratum.move):
            uses = erratum.move and f" that uses {erratum.move}"
            return f"It can have no effect: no match has a card named {erratum.card}{uses}.{spelling}"
        if erratum.is_script:
            return "The card is in a match, and both scripts allow each of its actions that the engine can follow."
    if _allows_more(difference):
        return "It only allows more, and no match has a move that the old value bars. Measure its impact instead."
    rules = [rule.id for rule in RULES.values() if key.partition(".")[0] in rule.parameters]
    checked, open_ = (sum(counts[rule] for rule in rules) for counts in (evidence.checked, evidence.not_checked))
    if key.startswith("cards."):
        hint = " In a log, a fact is known only where the card's likely printings agree." * bool(open_)
        return f"The card is in a match, but no step that the referee can check turns on this fact.{hint}"
    if not checked and not open_:
        return f"No match comes to {listed(rules)}."
    rest = f" Another {open_:,} could not be made." if open_ else ""
    return f"It decides none of the {checked:,} checks of {listed(rules)}.{rest}"


def _spelling_hint(key: ErratumKey) -> str:
    """A suggestion, if no shipped card has the erratum's name, or none of that name has its attack or Ability."""
    name, known = key.card, [each.facts.identity for each in distinct_cards()]
    if cards := cards_named(key.card):
        name = key.move
        known = [move.name for card in cards for move in (card.abilities if key.table == "abilities" else card.attacks)]
    close = get_close_matches(name, known, 1, 0.8)
    return f" Did you mean {close[0]}?" if close and name_key(close[0]) != name_key(name) else ""


def _allows_more(difference: Difference) -> bool:
    key, before, after = difference
    if key in _ALLOWANCES:
        return bool((inf if after == "any" else after) > (inf if before == "any" else before))
    return after in ("either", "chooses") or (key in ("supporter_or_stadium", "tools_are_items") and before is True)
