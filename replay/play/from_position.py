"""Matches that start from a position."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from eventstore.values import DeckEntry
from replay.engine.cards import UNKNOWN, Card
from replay.engine.state import State
from replay.play.chance import ShuffleMethod
from replay.play.decks import Deck
from replay.play.table import Deal
from replay.positions.opening import opening_events
from replay.positions.reading import Finder, load_position, read_position
from replay.positions.writing import write_position
from replay.rules import Ruleset
from replay.scripts import pool
from replay.scripts.home_cards import HomeCard, HomeCards


class Start(NamedTuple):
    """A position that can be played on from. `deck` lists nothing, and holds its cards that are not as shipped.

    unknown: How many cards of the hands and the decks are unknown, and so can never be played.
    """

    text: str
    rules: Ruleset
    deck: Deck
    unknown: int = 0


def load_start(file: Path, home: Path | None = None, ruleset: Ruleset | None = None) -> Start:
    """`ruleset` replaces the position's own. Raises `InputError`."""
    return _start(partial(load_position, file, ruleset), home)


def read_start(text: str, home: Path | None = None) -> Start:
    """As `load_start`, for a position's text."""
    return _start(partial(read_position, text, "The position", None), home)


def _start(read: Callable[[Finder], State], home: Path | None) -> Start:
    known, own = HomeCards(home), dict[str, HomeCard]()

    def find(entry: DeckEntry) -> Card:
        card = known.find_card(entry)
        if home_card := known.home_card(entry):
            own[card.label] = home_card
        return card

    state = read(find)
    opening_events(state)  # It refuses a card that cannot be played.
    unknown = sum((*side.hand, *side.deck).count(UNKNOWN) for side in state.sides)
    return Start(write_position(state), state.rules, Deck("a position", {}, real=True, home_cards=own), unknown)


def deal_position(start: Start, players: tuple[str, str], recipe: str, seed: int, shuffle: ShuffleMethod) -> Deal:
    def find(entry: DeckEntry) -> Card:
        own = start.deck.home_cards.get(" ".join(filter(None, (entry.name, entry.set_code, entry.number))))
        return own.built() if own else pool.find_card(entry)

    state = read_position(start.text, "The match's position", start.rules, find)
    header, *opening = opening_events(state, players)
    header = replace(header, decks=(start.deck.name, start.deck.name), seed=recipe)
    decklists = (state.sides[0].decklist, state.sides[1].decklist)
    return Deal(header, start.rules, decklists, None, seed, shuffle, state, tuple(opening))  # type: ignore[arg-type]
