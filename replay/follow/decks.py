"""The cards that a match was played with."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from eventstore.errors import InputError
from eventstore.events import MatchEvent
from replay.boards.match import Match
from replay.engine.cards import Card
from replay.engine.choices import Chooser
from replay.engine.state import State, new_state
from replay.follow.english import in_english
from replay.follow.printings import Candidates
from replay.play.engine import deal, recipe_of
from replay.positions.reading import read_position
from replay.rules import ruleset_of
from replay.scripts.facts import amended
from replay.scripts.home_cards import HomeCards


class Setting(NamedTuple):
    """A match's events with the engine's names for things, the cards that each name may mean, and its first state."""

    events: list[MatchEvent]
    candidates: Candidates
    start: State


def setting_of(match: Match, known: HomeCards) -> Setting:
    """A match that our engine played says what its decks were: practice decks have invented cards under real names."""
    header = match.header
    rules = ruleset_of(header)
    with suppress(InputError):
        dealt = deal(recipe_of(header), rules, header.players, header.position)
        decks = [dict.fromkeys(cards) for cards in dealt.decklists]

        def in_deck(seat: int, name: str) -> list[Card]:
            return [card for card in decks[seat] if card.name == name]

        return Setting(list(match.events), in_deck, dealt.first_state(Chooser()))

    @cache
    def real_cards(name: str) -> list[Card]:
        return [amended(card, rules) for card in known.cards_named(name)]

    if header.position:
        start = read_position(header.position, "The match's position", rules, known.find_card)
    else:
        start = new_state(rules, ((), ()), Chooser())
    return Setting(in_english(match.events), lambda seat, name: real_cards(name), start)
