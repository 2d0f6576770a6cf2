"""The one filter for every text that is published. Many players are minors.

    public = PublicText(tournament, public_names(tournament))
    public("Misty Cerulean's cup, ID 9900081")  # "Misty C.'s cup, ID …"

It finds a name however it is cased, accented or joined up, as in `misty_cerulean` or `MCerulean`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec.inspect
from msgspec import Struct
from msgspec.structs import replace

from replay.cards import Catalogue
from replay.files.sheets.reading import simplified
from replay.tournament.decklists import decks_of
from replay.tournament.model import Tournament
from replay.tournament.name_search import Letters, letters_of, plain, spellings
from replay.tournament.names import given_and_surname, has_no_id, without_numbers, words

V = TypeVar("V")

# A shorter secret counts only as a whole word, or the Allens would be cut out of every League Challenge.
_AT_A_WORDS_EDGE_MIN, _ANYWHERE_MIN = 5, 7
# A sheet may number its players from 1, and such an id says nothing outside it.
_DIGITS_MIN = 4
_PARTICLES = {"van", "von", "der", "den", "del", "dos", "das", "los", "las", "the", "and"}
_WORD = re.compile(r"(?:[^\W\d_]|['\u0300-\u036f])+")


class PublicText:
    """Takes players' ids, screen names and surnames out of a text, and anything that looks like an id or an address.

    names: Each player's published name.
    full: Surnames may be published.
    screen_names: The names in the event's logs.
    """

    def __init__(
        self,
        tournament: Tournament,
        names: Mapping[str, str],
        *,
        full: bool = False,
        screen_names: Iterable[str] = (),
        catalogue: Catalogue | None = None,
    ) -> None:
        self._catalogue = Catalogue.empty() if catalogue is None else catalogue
        self._known: dict[str, str] = {}
        self._whole_names: set[str] = set()
        self._stand_ins: dict[str, str] = {}
        self._card_words: set[str] = set()
        self.add(tournament, names, full=full, screen_names=screen_names)

    def add(
        self, tournament: Tournament, names: Mapping[str, str], *, full: bool = False, screen_names: Iterable[str] = ()
    ) -> None:
        """Keep the secrets of one more event, as a season's site must."""
        self._known.clear()
        shown = {simplified(word) for name in names.values() for word in (name, name.partition(" ")[0])}
        aliases = (*tournament.aliases, *screen_names)
        stand_ins = {name: "…" for name in aliases if simplified(name) not in shown}
        whole_names: dict[str, str] = {}
        for player, entry in tournament.players.items():
            given, surname = given_and_surname(entry)
            if not has_no_id(tournament, player):
                stand_ins[player] = "…"
            if not full:
                parts = [*words(surname), *_WORD.findall(surname)]
                parts = [part for part in parts if len(part) > 2 and plain(part) not in _PARTICLES]
                stand_ins |= {part: f"{simplified(part)[:1].upper()}." for part in (surname, *parts)}
                if simplified(entry.name) != simplified(names[player]):
                    whole_names |= dict.fromkeys(
                        (entry.name, f"{given} {surname}", f"{surname} {given}"), names[player]
                    )
        self._whole_names |= {key for name in whole_names if words(name)[1:] for key in spellings(name)}
        secrets = (*stand_ins.items(), *whole_names.items())
        keyed = ((key, stand_in) for secret, stand_in in secrets for key in spellings(secret))
        found = {key: each for key, each in keyed if len(key) >= (_DIGITS_MIN if key.isdigit() else 2)}
        # An id in one event stays hidden, though it is someone's name in the next.
        self._stand_ins |= {key: each for key, each in found.items() if self._stand_ins.get(key) != "…"}
        self._lengths = sorted(set(map(len, self._stand_ins)), reverse=True)
        self._card_words |= self._words_of_cards(tournament)

    def __call__(self, text: str) -> str:
        if text not in self._known:
            self._known[text] = without_numbers(self._without_secrets(text))
        return self._known[text]

    def throughout(self, value: V) -> V:
        """A copy of a text, or of a struct or tuple, with every text in it filtered."""
        found: Any = value
        if isinstance(value, str):
            found = self(value)
        elif isinstance(value, Struct):
            found = replace(
                value, **{name: self.throughout(getattr(value, name)) for name in _free_fields(type(value))}
            )
        elif isinstance(value, tuple):
            found = tuple(map(self.throughout, value))
        return found  # type: ignore[no-any-return]

    def _words_of_cards(self, tournament: Tournament) -> set[str]:
        """A line of a decklist is a card if the catalogue has it, or else if two players list that very printing."""
        lists = [
            {(card.name, card.set_code, card.number) for card in deck.cards}
            for deck in decks_of(tournament)[0].values()
        ]
        listed = Counter(card for cards in lists for card in cards)
        names = {
            name
            for (name, code, number), count in listed.items()
            if (count > 1 and code and number) or self._is_card(name)
        }
        return {word for name in names for word in words(name)}

    def _is_card(self, name: str) -> bool:
        return bool(self._catalogue.printings(name))

    def _without_secrets(self, text: str) -> str:
        letters, found, start = letters_of(text), [], 0
        while start < len(letters.plain):
            ends = (start + length for length in self._lengths if start + length <= len(letters.plain))
            known = (end for end in ends if letters.plain[start:end] in self._stand_ins)
            if end := next((end for end in known if _stands_out(letters, start, end)), 0):
                found.append((letters.span(start, end), letters.plain[start:end]))
            start = end or start + 1
        # A player may share a name with a card, as the user `gardevoir` does, and the card gives nobody away.
        names_a_player = any(key in self._whole_names for _, key in found)
        if not found or self._is_card(text) or (self._card_words.issuperset(words(text)) and not names_a_player):
            return text
        for span, key in reversed(found):
            text = text[: span.start] + self._stand_ins[key] + text[span.stop :]
        return text


def _stands_out(letters: Letters, start: int, end: int) -> bool:
    """Whether these letters are a name, and not a chance part of other words."""
    at_edges, gaps = (start in letters.edges) + (end in letters.edges), letters.gaps
    if end - start < _AT_A_WORDS_EDGE_MIN:
        return at_edges == 2
    if end - start < _ANYWHERE_MIN:
        return at_edges > (not gaps.isdisjoint(range(start + 1, end)))
    return at_edges > 0 or gaps.isdisjoint(range(start + 1, end))


@cache
def _free_fields(kind: type[Struct]) -> list[str]:
    """The fields that may hold any text, as opposed to one of a few keywords."""

    def is_free(info: msgspec.inspect.Type) -> bool:
        inner = (*getattr(info, "types", ()), *getattr(info, "item_types", ()), getattr(info, "item_type", None))
        free = isinstance(info, msgspec.inspect.StrType | msgspec.inspect.StructType)
        return free or any(is_free(each) for each in inner if each)

    info = msgspec.inspect.type_info(kind)
    assert isinstance(info, msgspec.inspect.StructType)
    return [field.name for field in info.fields if is_free(field.type)]
