"""Who is the same player across a season's tournaments.

Each entry has a key: `limitless:mistyq` for a user name, `id:9900081` for a Play! Pokémon id, and `name:mistycerulean`
where the file has no id. Entries with one key are one player, unless the organiser has joined or parted some.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from eventstore.errors import InputError
from eventstore.season import PlayersJoined, ResultParted
from replay.files.sheets.reading import simplified
from replay.season.streams import Season
from replay.tournament import Tournament
from replay.tournament.names import has_no_id, slug, words

# A sheet may number its players from 1, and such an id says nothing outside it.
_ID_DIGITS_MIN = 4


class Entry(NamedTuple):
    """A player in one tournament. `player` is their id there."""

    event: Tournament
    player: str
    key: str

    @property
    def name(self) -> str:
        return self.event.name_of(self.player)


class Person(NamedTuple):
    """`key` is that of one of their entries, which are in the order of the events."""

    key: str
    entries: list[Entry]

    @property
    def name(self) -> str:
        """The latest that they gave. Limitless's pairings alone give only a user name."""
        return self.named_entry.name

    @property
    def named_entry(self) -> Entry:
        return next((each for each in reversed(self.entries) if each.name != each.player), self.entries[-1])

    @property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(entry.key for entry in self.entries))

    @property
    def known_by(self) -> str:
        """What tells them from a namesake, for the organiser's eyes."""
        first = {entry.key: entry for entry in reversed(self.entries)}
        return " and ".join(_known_by(first[key]) for key in self.keys)

    def shared_event(self, other: "Person") -> Tournament | None:
        theirs = {entry.event.id for entry in other.entries}
        return next((entry.event for entry in self.entries if entry.event.id in theirs), None)


def _known_by(entry: Entry) -> str:
    kind = entry.key.partition(":")[0]
    label = {"limitless": f"Limitless user {entry.player}", "id": f"id {entry.player}"}.get(kind, "no id")
    return f"{label}, in {entry.event.name}" if entry.key.endswith(f"/{entry.event.id}") else label


def key_of(event: Tournament, player: str) -> str:
    if event.about.format == "limitless":
        return f"limitless:{player.casefold()}"
    if has_no_id(event, player):  # pokedata's has a country too, and a number for a namesake.
        return f"name:{simplified(player) or player}"
    if player.isdigit() and len(player) < _ID_DIGITS_MIN:
        return f"name:{simplified(event.name_of(player))}"
    return f"id:{player.casefold().lstrip('0')}"  # A spreadsheet drops the zeros.


class Roster:
    """A season's players. `events` are in the order in which they were played."""

    def __init__(self, season: Season, events: Sequence[Tournament]) -> None:
        parted = {(each.player, each.tournament) for each in season.rulings if isinstance(each, ResultParted)}
        leaders = _leaders(each.players for each in season.rulings if isinstance(each, PlayersJoined))
        self.people: dict[str, Person] = {}
        self._by_key: dict[str, Person] = {}
        for event in events:
            taken: set[str] = set()
            for player in event.players:
                if (key := key_of(event, player)) in taken:  # namesakes, whom only this event's numbers tell apart
                    key = f"{key}-{slug(player)}/{event.id}"
                taken.add(key)
                key = f"{key}/{event.id}" if (key, event.id) in parted else key
                leader = leaders.get(key, key)
                person = self._by_key[key] = self.people.setdefault(leader, Person(leader, []))
                person.entries.append(Entry(event, player, key))

    def find(self, name: str) -> Person:
        """The player whom the organiser means by a key, an id, a name or a part of a name."""
        if person := self.people.get(name) or self._by_key.get(name):
            return person
        plain, parts = simplified(name), set(words(name))
        entries = [(person, entry) for person in self.people.values() for entry in person.entries]
        found = (
            {person.key: person for person, entry in entries if entry.player == name != entry.name}
            or {person.key: person for person, entry in entries if plain and simplified(entry.name) == plain}
            or {person.key: person for person, entry in entries if parts and parts <= set(words(entry.name))}
        )
        if not found:
            raise InputError(f"No player of this season is called {name!r}.")
        if len(found) > 1:
            listed = ", ".join(f"{person.name} ({key})" for key, person in list(found.items())[:5])
            raise InputError(f"{name!r} may be any of {len(found)} players: {listed}. Give what is in brackets.")
        return next(iter(found.values()))

    def namesakes(self) -> list[tuple[Person, Person]]:
        """Pairs who share a name and never played in one event, and so may be one person."""
        by_name: dict[str, list[Person]] = defaultdict(list)
        for person in self.people.values():
            for name in dict.fromkeys(" ".join(sorted(words(entry.name))) for entry in person.entries):
                by_name[name].append(person)
        pairs = {
            (first.key, other.key): (first, other)
            for name, (first, *others) in sorted(by_name.items())
            for other in others
            if name and not first.shared_event(other)
        }
        return list(pairs.values())


def _leaders(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For each key that is joined to others, the first of them all in the alphabet."""
    groups: dict[str, set[str]] = {}
    for pair in pairs:
        group = {member for key in pair for member in groups.get(key, {key})}
        groups |= dict.fromkeys(group, group)
    return {key: min(group) for key, group in groups.items()}
