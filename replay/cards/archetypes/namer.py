"""Naming a deck: naive Bayes over the known archetypes, and the main Pokémon where none fits."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import comb, exp, log
from typing import NamedTuple

import msgspec

from eventstore.values import DeckEntry
from replay.cards.archetypes.card_index import index_of
from replay.cards.archetypes.completing import DECK_SIZE, completed
from replay.cards.archetypes.main_pokemon import InPlay, Line, is_named_in, lines_of, name_after, nickname
from replay.cards.archetypes.profiles import Profile, added, pooled, shipped_profiles
from replay.cards.catalogue import Catalogue

UNSURE = "unsure"

_WHOLE_LIST_MIN = 55  # A list with a line or two unread is still a whole one.
_KEY_SHARE = 0.9  # A Pokémon that so many of an archetype's lists play is part of what its name means.
_USUAL_SHARE = 0.1
_EXPLAINED_MIN = 0.5  # An archetype fits if it plays this much of a deck's Pokémon, by their weight.
_SURE_MIN = 0.6
_STRAY_LISTS = 0.5  # Every profile is smoothed with so many lists of the whole field.
_TRAINER_WEIGHT = 0.3  # Trainers come in packages, so each says less than naive Bayes takes it to.
_REMEMBERED_MAX = 10_000
_STRAY_SHARE_MIN = 0.02
_RARE = 2e-4  # The chance of a card that no list of the season plays.
_PRIOR_WEIGHT = 1.0
_FULLER_NAME = 2.0
_MAIN_SHARE = 0.6  # A line with this share of the first one's weight is a main one too.
_COMMON_MIN = 5
_LEAD_MIN = 0.4
_EXPLAINED_TO_GUESS = 0.85


class Naming(NamedTuple):
    """What a deck is called.

    name: The best guess, or "" if the cards hold no Pokémon.
    sure: False if the cards seen fit other decks about as well.
    chance: How likely the name is among the archetypes that fit. None if it was made from the main Pokémon.
    """

    name: str
    sure: bool = False
    chance: float | None = None

    def __str__(self) -> str:
        return self.name if self.sure else UNSURE


class Namer:
    """Names decks as players do. By default it knows the archetypes that ship with prizelog.

    >>> Namer.shipped().name([DeckEntry(2, "Drakloak"), DeckEntry(1, "Dusclops")]).name
    'Dragapult Dusknoir'
    """

    def __init__(self, profiles: Iterable[Profile] | None = None, catalogue: Catalogue | None = None) -> None:
        self.profiles = pooled(shipped_profiles() if profiles is None else profiles)
        self.cards = index_of(Catalogue.shipped() if catalogue is None else catalogue)
        self._lists = Counter[str]()
        self._named_so: dict[str, list[Profile]] = {}
        for profile in self.profiles:
            self._lists[profile.name] += profile.lists
            self._named_so.setdefault(profile.name, []).append(profile)
        self._leads: dict[str, float] = {}
        self._named: dict[frozenset[tuple[str, int]], Naming] = {}
        self._keys: dict[Profile, list[str]] = {}

    @staticmethod
    @lru_cache(maxsize=4)
    def shipped(catalogue: Catalogue | None = None) -> "Namer":
        """One that has learned from no event. `replay.tournament.archetypes.namer_of` gives a home's own."""
        return Namer(None, catalogue)

    @cached_property
    def stamp(self) -> int:
        """A number that changes with what it knows."""
        return zlib.crc32(msgspec.json.encode(self.profiles), self.cards.catalogue.stamp % 2**32)

    def typical_list(self, name: str, playable: Callable[[DeckEntry], bool] = lambda entry: True) -> list[DeckEntry]:
        """The likeliest 60 cards of a known archetype, in its latest season. Empty for any other name."""
        if name not in self._named_so:
            return []
        latest = self._named_so[name][-1]
        return completed([], latest, latest.season, self._fields, self.cards, playable)

    def name(self, cards: Iterable[DeckEntry]) -> Naming:
        """Name a whole list, or the cards of one that have been seen."""
        copies = self.cards.count(cards)
        if len(self._named) > _REMEMBERED_MAX:
            self._named.clear()
        key = frozenset(copies.items())  # An event's lists are named again for each report.
        return self._named.get(key) or self._named.setdefault(key, self.name_counted(copies))

    def name_counted(self, copies: Mapping[str, int], play: InPlay | None = None) -> Naming:
        """As `name`, for the number of each card by its English name."""
        lines = lines_of(copies, play, self.cards, self._lead)
        if not lines:
            return Naming("")
        if known := nickname(copies, lines):
            return Naming(known, True)
        whole = _is_whole(copies)
        chances: dict[str, float] = defaultdict(float)
        for profile, chance in self._chances(copies, self._fitting(copies, lines)).items():
            chances[profile.name] += chance
        if not chances:
            return Naming(name_after(lines, copies, whole=whole), whole or lines[0].is_distinctive)
        best = max(chances, key=chances.__getitem__)
        return Naming(best, whole or (chances[best] >= _SURE_MIN and self._has_a_lead(lines, best)), chances[best])

    def _has_a_lead(self, lines: Sequence[Line], name: str) -> bool:
        """Helpers alone, such as a Fezandipiti ex, never settle what a deck is."""
        return any(self._lead(line.top) >= _LEAD_MIN or is_named_in(line.top, name) for line in lines)

    def is_shown(self, name: str, copies: Mapping[str, int]) -> bool:
        """Whether the cards hold all the Pokémon that a name rests on, so that it is more than a likely guess."""
        keys = [self.key_pokemon(profile) for profile in self._named_so.get(name, ())]
        return any(all(key in copies for key in each) for each in keys)

    def likely_list(
        self,
        cards: Iterable[DeckEntry],
        playable: Callable[[DeckEntry], bool] = lambda entry: True,
        beside: Iterable[str] = (),
    ) -> list[DeckEntry]:
        """The likeliest 60 cards that hold those seen, which come first. Each Pokémon has a set and a number.

        playable: Says which cards may be added. The cards seen stay, whatever it says of them.
        beside: The English names of the other deck's cards. They tell the season, which is else the latest that fits.
        """
        seen = list(cards)
        copies = self.cards.count(seen)
        naming, lines = self.name_counted(copies), lines_of(copies, None, self.cards, self._lead)
        fitting = [each for each in self._named_so.get(naming.name, ()) if naming.chance is not None]
        if not fitting:  # A deck of no known archetype still has most in common with those that play its main Pokémon.
            main = self._playing.get(lines[0].top, []) if lines else self.profiles
            fitting = [each for each in main if not naming.sure or self._shows(lines[0], self.key_pokemon(each))]
        first, last = self.cards.seasons([*copies, *beside])
        if first > last:
            first, last = self.cards.seasons(copies)
        season = max(first, min(last, max(self._fields, default=last))) if first <= last else None
        chances = self._chances(copies, [each for each in fitting if each.season == season] or fitting)
        best = max(chances, key=chances.__getitem__, default=None)
        return completed(seen, best, season, self._fields, self.cards, playable)

    def _fitting(self, copies: Mapping[str, int], lines: Sequence[Line]) -> list[Profile]:
        """The archetypes that these cards could be. Each plays a main Pokémon, and most of the others."""
        total, (first, last) = sum(line.weight for line in lines), self.cards.seasons(copies)
        whole, fitting = _is_whole(copies), []
        main = (line for line in lines if line.weight >= _MAIN_SHARE * lines[0].weight)
        for profile in dict.fromkeys(each for line in main for each in self._playing.get(line.top, ())):
            explained = sum(line.weight for line in lines if profile.share(line.top) >= _USUAL_SHARE) / total
            unseen = [key for key in self.key_pokemon(profile) if key not in copies]
            if explained < _EXPLAINED_MIN or (whole and unseen):
                continue
            # A name may speak of a Pokémon that has not shown yet if an earlier stage has, or if all else fits well.
            in_season = first <= profile.season <= last
            begun = all(any(self._shows(line, [key]) for line in lines) for key in unseen)
            evolved = all(line.top in profile.copies for line in lines if line.stages > 1)
            likely = (
                in_season and evolved and explained >= _EXPLAINED_TO_GUESS and self._lists[profile.name] >= _COMMON_MIN
            )
            if not unseen or likely or (begun and (in_season or profile.labelled)):
                fitting.append(profile)
        return (whole and [each for each in fitting if each.labelled]) or fitting

    def _shows(self, line: Line, keys: Iterable[str]) -> bool:
        """Whether a line is one of these Pokémon, or on its way to one."""
        return any(line.top in self.cards[key].line for key in keys)

    def key_pokemon(self, profile: Profile) -> list[str]:
        """The Pokémon without which a list is not of this archetype: those that its name speaks of, else its core."""
        if profile not in self._keys:
            usual = [card for card in profile.copies if profile.share(card) >= _KEY_SHARE and self.cards[card].line]
            named = [card for card in usual if is_named_in(card, profile.name)]
            core = [card for card in usual if profile.share(card, 2) >= _KEY_SHARE]
            self._keys[profile] = named or core
        return self._keys[profile]

    def _chances(self, copies: Mapping[str, int], profiles: Sequence[Profile]) -> dict[Profile, float]:
        seen = min(sum(copies.values()) / DECK_SIZE, 1)
        scores = {profile: self._score(profile, copies, seen) for profile in profiles}
        most = max(scores.values(), default=0)
        total = sum(exp(score - most) for score in scores.values())
        return {profile: exp(score - most) / total for profile, score in scores.items()}

    def _score(self, profile: Profile, copies: Mapping[str, int], seen: float) -> float:
        """The log of how likely these cards are, if each card of the list had the chance `seen` to be seen."""
        field, score = self._fields[profile.season], _PRIOR_WEIGHT * log(profile.lists)
        stray = max(_STRAY_LISTS / (profile.lists + _STRAY_LISTS), _STRAY_SHARE_MIN)
        for card in sorted(profile.copies.keys() | copies.keys()):
            count = copies.get(card, 0)
            chance = (1 - stray) * _chance_to_see(profile, card, count, seen)
            chance += stray * _chance_to_see(field, card, count, seen) + _RARE
            score += log(chance) * (1 if self.cards[card].line else _TRAINER_WEIGHT)
        # Of two names that both hold, such as Raging Bolt and Raging Bolt Ogerpon, players use the fuller.
        named = {self.cards[key].line[0] for key in self.key_pokemon(profile) if is_named_in(key, profile.name)}
        return score + _FULLER_NAME * (len(named & copies.keys()) > 1)

    def _lead(self, pokemon: str) -> float:
        """Near 1 for a Pokémon that names the decks that play it, and near 0 for one that helps many decks."""
        if pokemon not in self._leads:
            playing = {each.name: each for each in self._playing.get(pokemon, ())}
            leading = sum(
                any(pokemon in self.cards[key].line for key in self.key_pokemon(each)) for each in playing.values()
            )
            self._leads[pokemon] = ((leading + 1) / (len(playing) + 1)) ** 0.75
        return self._leads[pokemon]

    @cached_property
    def _playing(self) -> dict[str, list[Profile]]:
        """The archetypes that usually play each card."""
        playing = defaultdict(list)
        for profile in self.profiles:
            for card in profile.copies:
                if profile.share(card) >= _USUAL_SHARE:
                    playing[card].append(profile)
        return dict(playing)

    @cached_property
    def _fields(self) -> dict[int, Profile]:
        """All the lists of each season."""
        seasons = sorted({profile.season for profile in self.profiles})
        return {season: added([each for each in self.profiles if each.season == season]) for season in seasons}


def _is_whole(copies: Mapping[str, int]) -> bool:
    return sum(copies.values()) >= _WHOLE_LIST_MIN


def _chance_to_see(profile: Profile, card: str, count: int, seen: float) -> float:
    """The chance to see just so many copies of a card in one of a profile's lists."""
    played = profile.copies.get(card)
    if not played:
        return count == 0
    without = profile.lists - sum(played.values()) if count == 0 else 0
    return (without + sum(lists * _binomial(count, held, seen) for held, lists in played.items())) / profile.lists


@lru_cache(maxsize=8192)
def _binomial(count: int, held: int, seen: float) -> float:
    """Lists differ by a copy here and there, so any number of a card that is played has some chance."""
    exact = comb(held, count) * seen**count * (1 - seen) ** (held - count) if count <= held else 0
    return 0.8 * exact + 0.2 * ((1 - seen) ** held if count == 0 else (1 - (1 - seen) ** held) / 4)
