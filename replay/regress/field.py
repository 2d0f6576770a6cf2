"""The decks that play when a change is measured, and which two of them meet on each seed."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import compress, count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.intervals import PAIRS_MIN
from replay.play import Deck
from replay.play.cards import NAME_MAX
from replay.play.engine import DeckSource, check_decks, pair_of, resolve_decks, rivals_of
from replay.play.pool import standard_decks
from replay.play.real_lists import lines_of
from replay.rules import load_ruleset
from replay.scripts.home_cards import HomeCards

DECKS_MAX = 16  # Of a metagame, unless the user asks for more. Each further deck thins the others' matches.


class Meeting(NamedTuple):
    """A seed, and the places in `Field.decks` of the two decks that play it."""

    seed: int
    first: int
    second: int


class Field(Struct, frozen=True):
    """Decks that meet each other, or the user's decks and those that they meet.

    own: The decks that the user named. With `rivals`, one of these plays in every match.
    rivals: The decks that are drawn, evenly or by their `shares` of a metagame.
    notes: Sentences on where the decks come from, and on any that are left out.
    """

    own: tuple[Deck, ...] = ()
    rivals: tuple[Deck, ...] = ()
    shares: tuple[float, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def decks(self) -> tuple[Deck, ...]:
        return (*self.own, *self.rivals)

    @property
    def real(self) -> bool:
        return self.decks[0].real

    def keeping(self, places: Collection[int]) -> "Field":
        """With only the decks at these places in `decks`."""
        kept, own = [place in places for place in range(len(self.decks))], len(self.own)
        rivals, shares = tuple(compress(self.rivals, kept[own:])), tuple(compress(self.shares, kept[own:]))
        return Field(tuple(compress(self.own, kept)), rivals, shares, self.notes)

    def meetings(self, seeds: Iterable[int]) -> list[Meeting]:
        decks = self.decks
        places = {id(deck): place for place, deck in enumerate(decks)}
        return [Meeting(seed, *(places[id(deck)] for deck in self._pair(seed))) for seed in seeds]

    def _pair(self, seed: int) -> tuple[Deck, Deck]:
        if not self.rivals:
            return pair_of(seed, self.own)
        if not self.real:  # Practice decks meet as they do in `simulate`.
            by_name = {deck.name: rival for deck, rival in zip(rivals_of(self.own), self.rivals, strict=True)}
            first, second = pair_of(seed, self.own)
            return first if self.own else by_name[first.name], by_name[second.name]
        first, second = Random(f"{seed} decks").choices(self.rivals, self.shares or None, k=2)
        return self.own[seed % len(self.own)] if self.own else first, second

    def extra_meetings(self, meetings: Sequence[Meeting], first_seed: int) -> list[Meeting]:
        """More seeds for each real deck that has too few for an interval. Such a deck is in the first seat."""
        names = [deck.name for deck in self.decks]
        met = Counter(names[at] for _, *pair in meetings if names[pair[0]] != names[pair[1]] for at in pair)
        seeds, extra = count(first_seed), list[Meeting]()
        for name in dict.fromkeys(names) if self.real else ():
            place = names.index(name)
            extra += islice(self._meetings_of(place, seeds), max(PAIRS_MIN - met[name], 0))
        return extra

    def _meetings_of(self, place: int, seeds: Iterator[int]) -> Iterator[Meeting]:
        names, own = [deck.name for deck in self.decks], len(self.own)
        meets_rivals = self.rivals and (place < own or not own)
        others = [at for at in (range(own, len(names)) if meets_rivals else range(own)) if names[at] != names[place]]
        shares = [self.shares[at - own] for at in others] if meets_rivals and self.shares else None
        for seed in seeds if others else ():
            yield Meeting(seed, place, Random(f"{seed} decks").choices(others, shares)[0])


def field_of(decks: Sequence[DeckSource] = (), home: Path | None = None) -> Field:
    """The decks as `simulate` takes them: one meets the built-in decks of its kind, and several meet each other."""
    own = resolve_decks(decks, home)
    return _named_apart(Field(tuple(own), tuple(rivals_of(own)) if len(own) < 2 else ()))


def built_in_field(decks: Sequence[DeckSource] = (), home: Path | None = None) -> Field:
    """The built-in Standard decks, in equal shares. They meet each other, or else the given decks."""
    rivals = resolve_decks(list(standard_decks().values()), home)
    note = f"The field is the {len(rivals)} built-in Standard decks, in equal shares."
    return _named_apart(Field(_real(decks, home), tuple(rivals), notes=(note,)))


def metagame_field(
    archetypes: Iterable[tuple[str, float, Sequence[DeckEntry]]],
    decks: Sequence[DeckSource] = (),
    home: Path | None = None,
    most: int = DECKS_MAX,
) -> Field:
    """The commonest decks of a metagame, in their shares. They meet each other, or else the given decks.

    archetypes: Each deck's name, share and typical list, the commonest first. One with no list is passed over.
    """
    known, rivals, shares, left_out = HomeCards(home), [], [], []
    known.mended()  # A mistake in the user's scripts is no fault of a deck.
    for name, share, entries in islice((each for each in archetypes if each[2]), most):
        try:
            rivals.append(real_deck(name, entries, known))
            shares.append(share)
        except InputError as error:
            left_out.append(f"{name} ({share:.1%}) is left out. {error}")
    if len(rivals) < (1 if decks else 2):
        raise InputError(" ".join(["The metagame has too few decks whose lists the engine can play.", *left_out[:3]]))
    note = (
        f"The field is the typical lists of {len(rivals)} decks of the metagame, in their real shares."
        f" They were {sum(shares):.0%} of its entries."
    )
    return _named_apart(Field(_real(decks, home), tuple(rivals), tuple(shares), (note, *left_out)))


def real_deck(name: str, entries: Sequence[DeckEntry], known: HomeCards) -> Deck:
    """Raises `InputError` if the list breaks the deck rules, or has a card that the engine cannot play."""
    lines, home_cards = lines_of(name, entries, known)
    deck = Deck(name[:NAME_MAX], lines, fit=True, real=True, home_cards=home_cards)
    check_decks([replace(deck, fit=False)], load_ruleset())
    return deck


def _real(decks: Sequence[DeckSource], home: Path | None) -> tuple[Deck, ...]:
    own = resolve_decks(decks, home)
    if own and not own[0].real:
        raise InputError(f"{own[0].name} is a practice deck, whose cards are invented. It cannot meet real decks.")
    return tuple(own)


def _named_apart(field: Field) -> Field:
    """Number the different decks that share a name, as files in two folders may. Each then has its own figure."""
    versions: dict[str, list[dict[str, int]]] = {}

    def named(deck: Deck) -> Deck:
        lists = versions.setdefault(deck.name, [])
        lists += [deck.cards] * (deck.cards not in lists)
        number = lists.index(deck.cards) + 1
        # Always a copy, since `meetings` tells the decks apart by their identity.
        return replace(deck, name=deck.name if number == 1 else f"{deck.name[: NAME_MAX - 6]} ({number})")

    return replace(field, own=tuple(map(named, field.own)), rivals=tuple(map(named, field.rivals)))
