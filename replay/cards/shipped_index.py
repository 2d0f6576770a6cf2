"""The cards that ship with prizelog, as printings under a catalogue's keys. Each index is made when first asked for."""

import zlib
from collections import defaultdict
from functools import cache

from msgspec.structs import replace

from replay.cards.database import number_keys, set_keys
from replay.cards.merging import fingerprinted
from replay.cards.names import name_key
from replay.cards.printing import Move, Printing, Printings
from replay.cards.sets import card_set
from replay.cards.shipped import FILE, DistinctCard, Print, distinct_cards

_Printed = tuple[DistinctCard, Print]


def find(key: str) -> Printings:
    """The shipped printings under a key such as `name de katapuldraex` or `code twm 130`, in no order."""
    index, within, *_ = key.removeprefix("bare ").split(" ")
    if index not in ("name", "move"):
        return tuple(_printing(*printed) for printed in _numbered(f"{index} {within}").get(key, ()))
    cards = _named(index, within).get(key.split(" ", 2)[2], ())
    return tuple(_printing(card, each) for card in dict.fromkeys(cards) for each in card.prints)


def counterpart_of(added: Printing) -> Printing | None:
    """The shipped printing of the same name, set and number. A user's file may give an id to a card of their own."""
    set_id = added.id.rpartition("-")[0]
    for card in _named("name", "en").get(name_key(added.identity), ()):
        for each in card.prints:
            if each.number == added.number and each.id.rpartition("-")[0] == set_id:
                return _printing(card, each)
    return None


@cache
def checksum() -> int:
    return zlib.crc32(FILE.read_bytes())


@cache
def _named(index: str, language: str) -> dict[str, list[DistinctCard]]:
    by_spelling = defaultdict(list)
    for card in distinct_cards():
        facts = card.facts
        for part in facts.attacks + facts.abilities if index == "move" else (facts,):
            by_spelling[part.names.get(language, "")].append(card)
        if language == "en" and index == "name":
            by_spelling[facts.identity].append(card)
    for card, code, usual, its in _other_spellings():
        if code == language and card in by_spelling.get(usual, ()):
            by_spelling[its].append(card)
    by_spelling.pop("", None)
    found: dict[str, list[DistinctCard]] = defaultdict(list)
    for spelling, cards in by_spelling.items():
        found[name_key(spelling)] += cards
    return found


@cache
def _other_spellings() -> list[tuple[DistinctCard, str, str, str]]:
    return [(card, *spelling) for card in distinct_cards() for each in card.prints for spelling in each.spellings]


@cache
def _by_set() -> dict[str, list[_Printed]]:
    found = defaultdict(list)
    for card in distinct_cards():
        for each in card.prints:
            found[each.id.rpartition("-")[0]].append((card, each))
    return found


@cache
def _sets_by_key() -> dict[str, list[str]]:
    found = defaultdict(list)
    for set_id in _by_set():
        for key in set_keys(card_set(set_id)):
            found[key].append(set_id)
    return found


@cache
def _numbered(set_key: str) -> dict[str, list[_Printed]]:
    found = defaultdict(list)
    for set_id in _sets_by_key().get(set_key, ()):
        for card, each in _by_set()[set_id]:
            for key in number_keys(each.number, [set_key]):
                found[key].append((card, each))
    return found


@cache
def _printing(card: DistinctCard, where: Print) -> Printing:
    set_id, _, number = where.id.rpartition("-")
    its_set = card_set(set_id)
    return replace(
        _respelt(_worded(card), where) if where.spellings else _worded(card),
        id=where.id,
        mark=where.mark,
        released=its_set.released,
        image=f"en/{its_set.series}/{set_id}/{number}",
        set_code=where.set_code,
        number=where.number,
        # Master Ball was an ordinary card before Black & White.
        ace_spec=card.facts.ace_spec and (bool(where.mark) or its_set.series == "bw"),
    )


def _respelt(facts: Printing, where: Print) -> Printing:
    def names(part: Printing | Move) -> dict[str, str]:
        return part.names | {code: its for code, usual, its in where.spellings if part.names.get(code) == usual}

    attacks, abilities = (
        tuple(replace(move, names=names(move)) for move in each) for each in (facts.attacks, facts.abilities)
    )
    return replace(facts, names=names(facts), attacks=attacks, abilities=abilities)


@cache
def _worded(card: DistinctCard) -> Printing:
    return replace(fingerprinted(card.facts, card.wordings), tags=card.tags)
