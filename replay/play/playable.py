"""Which real cards the engine plays in full."""

from collections.abc import Iterable
from typing import NamedTuple

from eventstore.values import DeckEntry
from replay.play.real_lists import look_up, problem_with
from replay.scripts.home_cards import HomeCards
from replay.scripts.pool import all_cards

STANDARD_MARKS = "HIJ"


class Playable(NamedTuple):
    """One distinct card. `problem` says why it is not playable."""

    name: str
    set_code: str
    number: str
    playable: bool
    problem: str


def playable_in(entries: Iterable[DeckEntry], known: HomeCards) -> list[Playable]:
    """The cards of decklists' lines, each with the set and number that it first has there."""
    found: dict[object, Playable] = {}
    for entry in entries:
        card, problem = look_up(entry, known.find_card)
        name, place = card.name if card else entry.name or entry.printing, (entry.set_code, entry.number)
        if card and not entry.number and card.label != card.name:
            _, set_code, number = card.label.rsplit(" ", 2)
            place = set_code, number
        found.setdefault(card or (name, place), Playable(name, *place, not problem, problem))
    return list(found.values())


def playable_in_standard(known: HomeCards) -> list[Playable]:
    """The cards that have a printing in Standard, each with the first of those."""
    found = []
    for distinct, _ in all_cards(STANDARD_MARKS):
        card = known.card_of(distinct)
        legal = next(each for each in distinct.prints if each.mark and each.mark in STANDARD_MARKS)
        problem = problem_with(card, f"{card.name} {legal.set_code} {legal.number}")
        found.append(Playable(card.name, legal.set_code, legal.number, not problem, problem))
    return found
