"""The cards that a match was played with."""

from contextlib import suppress
from functools import cache

from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay.boards.match import Match
from replay.engine.cards import Card
from replay.follow.english import in_english
from replay.follow.printings import Candidates
from replay.play.engine import deal, recipe_of
from replay.rules import ruleset_of
from replay.scripts.facts import amended
from replay.scripts.pool import cards_named


def cards_of_match(match: Match) -> tuple[list[MatchEvent], Candidates]:
    """Its events, with the engine's names for things, and the cards that each name may mean, with its rules' errata.

    A match that our engine played says what its decks were, and practice decks have invented cards under real names.
    """
    header = match.header
    rules = ruleset_of(header)
    with suppress(InputError):
        decklists = [dict.fromkeys(cards) for cards in deal(recipe_of(header), rules, header.players).decklists]
        return list(match.events), lambda seat, name: [card for card in decklists[seat] if card.name == name]

    @cache
    def real_cards(name: str) -> list[Card]:
        return [amended(card, rules) for card in cards_named(name)]

    return in_english(match.events), lambda seat, name: real_cards(name)
