"""Whether a ban covers a card. It goes by the catalogue where that knows the card, and else by the list's words."""

from eventstore.values import DeckEntry
from replay.cards import Catalogue
from replay.cards.database import number_key
from replay.cards.deck import printings_named
from replay.cards.names import name_key
from replay.cards.printing import Printings
from replay.cards.sets import sets_called
from replay.legality.format import Ban
from replay.legality.identifying import ListedCard, identify
from replay.legality.pool import NamedSets


class CardBan:
    """One ban on a card, looked up in a catalogue. `is_known` is false if it names nothing that the catalogue has."""

    def __init__(self, ban: Ban, catalogue: Catalogue) -> None:
        self.ban, self._catalogue = ban, catalogue
        prints = [DeckEntry(1, ban.card, _code(each.split()[0]), each.split()[1]) for each in ban.prints]
        named = printings_named(ban.card, catalogue)
        self._names = {name_key(ban.card), *(name_key(each.identity) for each in named[:1])} - {""}
        self._by_name = ban.any_print or not (ban.prints or ban.set)
        self._places = {place for entry in prints for place in _places(entry.set_code, entry.number)}
        self._sets = _places(ban.set) if ban.set else set()
        self._printings = {each for entry in prints for card in identify(entry, catalogue).cards for each in card}
        in_set = NamedSets(ban.set)
        self._printings.update(each for each in named if ban.set and each in in_set)
        self.is_known = bool(self._printings or (named and self._by_name))

    def covers(self, listed: ListedCard, card: Printings) -> bool:
        """card: One of the cards that the line may mean, or none if it is not known."""
        entry, same_name = listed.entry, name_key(listed.facts.identity) in self._names
        if (same_name and self._by_name) or not self._printings.isdisjoint(card):
            return True
        if same_name and self._sets and not self._sets.isdisjoint(_places(entry.set_code)):
            return True
        if not self._places or self._places.isdisjoint(_places(entry.set_code, entry.number)):
            return False
        # A name that nobody knows may be a translation. One that is known as another card's is a wrong number.
        return same_name or not (self._names and printings_named(entry.name, self._catalogue))


def _code(name: str) -> str:
    return next((each.code for each in sets_called(name) if each.code), name.upper())


def _places(set_name: str, number: str = "") -> set[tuple[str, str]]:
    """Keys that are the same however a printing is written: `PR-SW SWSH022` and `SP 22` share one."""
    sets = [each.id for each in sets_called(set_name)] or [set_name.strip().upper()]
    number = number_key(number)
    return {(each, number.lstrip("bhmswxy") if each.endswith("p") else number) for each in sets}
