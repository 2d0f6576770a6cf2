"""The likeliest full list that holds the cards seen."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from eventstore.values import DeckEntry
from replay.cards.archetypes.card_index import LAST_SEASON, CardIndex, season_of
from replay.cards.archetypes.profiles import Profile
from replay.cards.names import SYMBOLS, basic_energy_type, plain_identity, prize_value

DECK_SIZE = 60

_FIELD_WEIGHT = 0.3  # The field's Trainers fill the places that the archetype's own cards leave.
_ENERGY_MIN = 8


def completed(
    seen: Sequence[DeckEntry],
    profile: Profile | None,
    season: int | None,
    fields: Mapping[int, Profile],
    cards: CardIndex,
    playable: Callable[[DeckEntry], bool],
) -> list[DeckEntry]:
    """The cards seen, then those that the archetype most often plays beside them, then the season's staples.

    season: Only cards of its Standard are added. With None, those of any season are.
    fields: All the lists of each season.
    """
    held = cards.count(seen)
    latest = LAST_SEASON if season is None else season
    field = fields[min(fields, key=lambda each: abs(each - latest))] if fields else None
    printer = _Printer([each for each in (profile, field) if each], cards, latest, playable)

    def in_season(card: str) -> bool:
        since, until = cards[card].seasons
        return season is None or since <= season <= until

    copies = Counter(held)
    energy = _energy_for(held, cards)
    wishes = [*_earlier_stages(held, cards), *(_shares(profile) if profile else _own_deck(held, energy, cards))]
    if field:
        staples = (wish for wish in _shares(field) if not cards[wish[1]].line and not wish[1].endswith("Energy"))
        wishes += [(share * _FIELD_WEIGHT, card, copy) for share, card, copy in staples]
    for _, card, copy in sorted(wishes, key=lambda wish: (-wish[0], len(cards[wish[1]].line), *wish[1:])):
        if copies.total() >= DECK_SIZE:
            break
        needed = any(card in cards[name].line for name in held)
        if (
            copies[card] < copy
            and (needed or in_season(card))
            and _has_room(card, copies, cards)
            and printer.line(card)
        ):
            copies[card] += 1
    if (room := DECK_SIZE - copies.total()) > 0:
        copies[max(filter(basic_energy_type, copies), key=copies.__getitem__, default=energy[0])] += room

    lines: Counter[DeckEntry] = Counter()
    printed: dict[str, DeckEntry] = {}  # More copies of a card that was seen are of the printing that was seen.
    for entry in seen:
        card = cards.identity(entry)
        exact = DeckEntry(1, card, entry.set_code, entry.number, entry.printing)
        line = exact if entry.number or entry.printing else printer.line(card) or exact
        lines[printed.setdefault(card, line) if line is not exact else line] += entry.count
        printed.setdefault(card, line)
    for card, count in (copies - held).items():
        lines[printed.get(card) or printer.line(card) or DeckEntry(1, card)] += count
    return [DeckEntry(count, line.name, line.set_code, line.number, line.printing) for line, count in lines.items()]


# How likely a list is to hold a card's first, second or later copy.
_Wish = tuple[float, str, int]


@lru_cache(maxsize=64)
def _shares(profile: Profile) -> list[_Wish]:
    most = {card: min(max(played), DECK_SIZE) for card, played in profile.copies.items()}
    return [(profile.share(card, copy), card, copy) for card in most for copy in range(1, most[card] + 1)]


def _earlier_stages(held: Mapping[str, int], cards: CardIndex) -> Iterator[_Wish]:
    """An Evolution needs its Basic, and mostly its Stage 1."""
    for card, count in held.items():
        for stage, earlier in enumerate(cards[card].line[:-1]):
            for copy in range(1, (1 if stage else count) + 1):
                yield 0.9 if stage else 2, earlier, copy


def _own_deck(held: Mapping[str, int], energy: Sequence[str], cards: CardIndex) -> Iterator[_Wish]:
    """For a deck of no known archetype: a few more of what was seen, and Energy for it."""
    for card, count in held.items():
        line = cards[card].line
        for earlier in line[:-1]:
            yield from ((0.8, earlier, copy) for copy in range(1, (3 if earlier == line[0] else 2) + 1))
        if len(line) != 1 or (prize_value(card) > 1 and count > 1):
            yield from ((0.5 if copy == 2 else 0.2, card, copy) for copy in (2, 3, 4))
    for card in energy:
        yield from ((0.7, card, copy) for copy in range(1, -(-_ENERGY_MIN // len(energy)) + 1))


def _energy_for(held: Mapping[str, int], cards: CardIndex) -> list[str]:
    """The basic Energy that was seen, else the type that the Pokémon's attacks ask for most."""
    if seen := [card for card in held if basic_energy_type(card)]:
        return seen
    costs = Counter(
        plain_identity(f"{energy} Energy")
        for card in held
        for printing in cards.catalogue.printings(card)[:1]
        for attack in printing.attacks
        for energy in attack.cost * held[card] * len(cards[card].line)
        if energy in SYMBOLS and basic_energy_type(f"{energy} Energy")
    )
    return [max(costs, key=costs.__getitem__, default="Basic Psychic Energy")]


def _has_room(card: str, copies: Mapping[str, int], cards: CardIndex) -> bool:
    info, others = cards[card], [name for name, count in copies.items() if count]
    if info.ace_spec and any(cards[name].ace_spec for name in others):
        return False
    if card.startswith("Radiant ") and any(name.startswith("Radiant ") for name in others):
        return False
    return copies[card] < info.copies_max and (len(info.line) < 2 or info.line[0] in others)


class _Printer:
    """Chooses a printing for each name: the most played that can be used, else the newest of its season."""

    def __init__(
        self, profiles: Sequence[Profile], cards: CardIndex, season: int, playable: Callable[[DeckEntry], bool]
    ) -> None:
        self._profiles, self._cards, self._season, self._playable = profiles, cards, season, playable
        self._lines: dict[str, DeckEntry | None] = {}

    def line(self, card: str) -> DeckEntry | None:
        if card not in self._lines:
            self._lines[card] = next(filter(self._playable, self._choices(card)), None)
        return self._lines[card]

    def _choices(self, card: str) -> Iterator[DeckEntry]:
        for profile in self._profiles:
            for place, _ in Counter(profile.printings.get(card, {})).most_common():
                yield DeckEntry(1, card, *place.rsplit(" ", 1))
        printings = () if basic_energy_type(card) else self._cards.catalogue.printings(card)
        for printing in sorted(printings, key=lambda each: season_of(each.released) > self._season):
            if printing.set_code:
                yield DeckEntry(1, card, printing.set_code, printing.number)
        if not any(each.set_code for each in printings):
            yield DeckEntry(1, card)
