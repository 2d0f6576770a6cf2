"""What it takes to follow a match with the scripts that a ruleset gives its cards."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from eventstore import events as e
from eventstore.values import CardFacts, MoveFacts
from replay.boards.match import Match
from replay.follow.plays import Play
from replay.rules import Ruleset, differences, ruleset_of
from replay.rules.errata import Erratum, ErratumKey, entry_for


def is_for_a_script(key: str) -> bool:
    return key.startswith("cards.") and ErratumKey.of(key).is_script


def keys_for_scripts(match: Match, before: Ruleset, after: Ruleset) -> list[str]:
    """The keys, as `differences` spells them, in which two rulesets' scripts for the match's cards differ."""
    if not match.has_board or before.cards == after.cards:
        return []
    keys = (each.key for each in differences(before, after) if is_for_a_script(each.key))
    return [key for key in keys if any(entry_for(card, {ErratumKey.of(key).card: None}) for card in match.header.cards)]


def with_scripts(match: Match, ruleset: Ruleset) -> Match:
    """The match as if its cards had had a ruleset's scripts.

    It keeps its own rules and its cards' facts, or the engine would blame a card for what the referee reports already.
    """
    own = ruleset_of(match.header)
    cards = {name: erratum.with_scripts_of(Erratum()) for name, erratum in own.cards.items()}
    for spelled, erratum in ruleset.cards.items():
        name, facts = entry_for(CardFacts(spelled), cards) or (spelled, Erratum())
        cards[name] = facts.with_scripts_of(erratum)
    header = replace(match.header, rules=replace(own, cards=cards).values())
    return Match([header, *match.events[1:]], match.id)


def keys_used(play: Play, keys: Iterable[str]) -> list[str]:
    """Those of the keys whose attack, Ability or card a play names."""
    names = [
        event.name if isinstance(event, e.AttackUsed | e.AbilityUsed | e.StadiumUsed) else event.card.name
        for event in play.events
        if isinstance(event, e.AttackUsed | e.AbilityUsed | e.StadiumUsed | e.TrainerPlayed | e.CardAttached)
    ]
    texts = {key: ErratumKey.of(key).move or ErratumKey.of(key).card for key in keys}
    return [key for key, text in texts.items() if any(entry_for(MoveFacts(name), {text: None}) for name in names)]


def cards_in(keys: Sequence[str]) -> str:
    return " or ".join(dict.fromkeys(ErratumKey.of(key).card for key in keys))
