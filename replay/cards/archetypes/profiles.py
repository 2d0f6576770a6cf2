"""How many lists of each archetype play each card, and in what number."""

import gzip
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from eventstore.values import DeckEntry
from replay.cards.archetypes.card_index import CardIndex

FILE = Path(__file__).with_name("profiles.jsonl.gz")
CATCH_ALLS = ("", "Other")  # Limitless gives the second label to a list of no archetype.

Labelled = tuple[str, Sequence[DeckEntry]]


class Profile(Struct, eq=False, omit_defaults=True):
    """The lists of one archetype in one season.

    copies: For each card, how many lists play each number of it. Those that play none are left out.
    printings: For each card, how many lists play each printing, such as `TWM 130`.
    labelled: An event gave this name. Otherwise prizelog made it from the main Pokémon.
    """

    name: str
    season: int
    lists: int = 0
    copies: dict[str, dict[int, int]] = {}
    printings: dict[str, dict[str, int]] = {}
    labelled: bool = True

    def share(self, card: str, at_least: int = 1) -> float:
        """The share of its lists that play so many of a card."""
        played = self.copies.get(card)
        return sum(lists for count, lists in played.items() if count >= at_least) / self.lists if played else 0

    def typical(self) -> dict[str, int]:
        """The copies of each card that at least half of its lists play."""
        most = {card: [n for n in played if self.share(card, n) >= 0.5] for card, played in self.copies.items()}
        return {card: max(counts) for card, counts in most.items() if counts}


def count_lists(lists: Sequence[Labelled], cards: CardIndex) -> list[Profile]:
    """The profiles of lists that were played at about one time, such as an event's. The newest card dates them."""
    counted = [cards.count(entries) for _, entries in lists]
    season, _ = cards.seasons({card for copies in counted for card in copies})
    profiles: dict[str, Profile] = {}
    for (name, entries), copies in zip(lists, counted, strict=True):
        profile = profiles.get(name) or profiles.setdefault(name, Profile(name, season))
        profile.lists += 1
        for card, count in copies.items():
            played = profile.copies.setdefault(card, {})
            played[count] = played.get(count, 0) + 1
        for entry in entries:
            # Only a Pokémon's name leaves open which card it is.
            if entry.set_code and entry.number and cards[card := cards.identity(entry)].line:
                printed, place = profile.printings.setdefault(card, {}), f"{entry.set_code} {entry.number}"
                printed[place] = printed.get(place, 0) + 1
    return list(profiles.values())


def pooled(profiles: Iterable[Profile]) -> list[Profile]:
    """One profile for each name and season."""
    groups: dict[tuple[str, int], list[Profile]] = defaultdict(list)
    for profile in profiles:
        groups[profile.name, profile.season].append(profile)
    return [group[0] if len(group) == 1 else added(group) for _, group in sorted(groups.items())]


def added(profiles: Sequence[Profile]) -> Profile:
    """The sum of some profiles, under the name and season of the first."""
    copies: dict[str, Counter[int]] = defaultdict(Counter)
    printings: dict[str, Counter[str]] = defaultdict(Counter)
    for profile in profiles:
        for card, played in profile.copies.items():
            copies[card].update(played)
        for card, printed in profile.printings.items():
            printings[card].update(printed)
    lists, labelled = sum(each.lists for each in profiles), any(each.labelled for each in profiles)
    return Profile(profiles[0].name, profiles[0].season, lists, dict(copies), dict(printings), labelled)


@cache
def shipped_stamp() -> int:
    return zlib.crc32(FILE.read_bytes())


@cache
def shipped_profiles() -> list[Profile]:
    return msgspec.json.Decoder(Profile).decode_lines(gzip.decompress(FILE.read_bytes()))
