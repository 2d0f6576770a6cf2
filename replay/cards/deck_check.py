"""A match against a player's decklist: what was in their Prizes, and what they played that the list lacks.

Copies are counted, never told apart. Those that were not dealt as Prizes are at least the most ever seen at once
outside the Prizes, less those that had come out of them by then.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from msgspec import Struct

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import DeckEntry, Face, Zone
from replay.boards.board import ZONES, Board
from replay.boards.match import Match
from replay.cards import Catalogue, count_cards, deck_card, find_printing
from replay.cards.names import basic_energy_type, name_key

__all__ = ["DeckCheck", "ListedCard", "StrayCard", "check_deck"]

_Count = Callable[[Iterable[Face]], Counter[str]]


class ListedCard(Struct, frozen=True):
    """One card of the list, across its printings.

    seen: The most copies seen at once.
    prized: Copies that were certainly dealt as Prizes.
    maybe_prized: Further copies that may have been.
    prize_steps: The steps at which a copy was seen to leave the Prizes.
    """

    name: str
    listed: int
    seen: int
    prized: int
    maybe_prized: int
    prize_steps: tuple[int, ...]


class StrayCard(Struct, frozen=True):
    """A card of which the match shows more copies than the list has. `step` is where that first shows."""

    name: str
    listed: int
    seen: int
    step: int


class DeckCheck(Struct, frozen=True):
    """What a match says of a decklist. Prizes are those of the first game, if there was a Sudden Death.

    unknown_prizes: How many of the Prizes dealt were never identified.
    unidentified: Cards that the list gives by an id that the catalogue lacks. They may be any card, so a card that
        is not listed at all is then no stray.
    """

    cards: tuple[ListedCard, ...]
    strays: tuple[StrayCard, ...]
    unknown_prizes: int
    unidentified: int


def check_deck(match: Match, seat: int, cards: Sequence[DeckEntry], catalogue: Catalogue | None = None) -> DeckCheck:
    """Compare one player's cards in a match with a list, by identity, so that the languages need not agree."""
    catalogue = Catalogue.empty() if catalogue is None else catalogue
    identify = card_keys(match, catalogue)
    names: dict[str, str] = {}

    def key_of(name: str) -> str:
        names.setdefault(key := identify(name), name)
        return key

    def count(faces: Iterable[Face]) -> Counter[str]:
        return Counter(key_of(face.name) for face in faces)

    listed: Counter[str] = Counter()
    for name, copies in count_cards(cards, catalogue).items():
        names[name_key(name)], listed[name_key(name)] = name, copies
    sightings, prizes = _Sightings(listed, count), _Prizes(count)
    for event, board in zip(match.events, match.boards(), strict=True):
        outside, inside = list(faces_outside(board, seat, "prizes")), board.sides[seat].prizes
        sightings.see(board.step, [*outside, *inside.known])
        if isinstance(event, e.CardsRevealed) and event.seat == seat:
            sightings.see(board.step, event.cards)
        prizes.see(board.step, event, inside.count, inside.known, outside)

    unidentified = sum(entry.count for entry in cards if _is_unidentified(entry, catalogue))
    strays = [
        StrayCard(names[key], listed[key], sightings.most[key], step)
        for key, step in sightings.excess_steps()
        if listed[key] or not unidentified
    ]
    fits = not strays and not unidentified and listed.total() == match.header.deck_size
    prized, maybe, unknown = prizes.conclude(listed, by_elimination=fits)
    rows = (
        ListedCard(names[key], copies, sightings.most[key], prized[key], maybe[key], tuple(prizes.steps.get(key, ())))
        for key, copies in listed.items()
    )
    return DeckCheck(tuple(rows), tuple(strays), unknown, unidentified)


def _is_unidentified(entry: DeckEntry, catalogue: Catalogue) -> bool:
    return not (
        entry.name or find_printing(entry, catalogue) or basic_energy_type(deck_card(entry, catalogue).identity)
    )


def card_keys(match: Match, catalogue: Catalogue) -> Callable[[str], str]:
    """A function from a name in a match, in any language, to the folded name by which a decklist counts the card."""
    identities = {facts.name: facts.identity for facts in match.header.cards}
    return cache(lambda name: name_key(identities.get(name) or deck_card(DeckEntry(1, name), catalogue).identity))


def faces_outside(board: Board, seat: int, pile: Zone) -> Iterator[Face]:
    """A player's known cards, in play and in every pile but one."""
    side = board.sides[seat]
    for zone in ZONES:
        if zone != pile:
            yield from side.pile(zone).known
    for pokemon in side.in_play:
        yield from (pokemon.card, *pokemon.under, *pokemon.attached)
    if board.stadium and board.stadium.owner == seat:
        yield from board.stadium.cards


class _Sightings:
    """The most copies of each card seen at once, and when they first outnumber the list's."""

    def __init__(self, listed: Counter[str], count: _Count) -> None:
        self.most: Counter[str] = Counter()
        self._listed, self._count = listed, count
        self._proved: dict[str, int] = {}
        self._shown: dict[str, int] = {}

    def see(self, step: int, faces: Sequence[Face]) -> None:
        seen = self._count(faces)
        self.most |= seen
        if excess := seen - self._listed:
            self._proved = dict.fromkeys(excess, step) | self._proved
            shown = self._count(face for face in faces if not face.hindsight) - self._listed
            self._shown = dict.fromkeys(shown, step) | self._shown

    def excess_steps(self) -> list[tuple[str, int]]:
        """The step that shows the card serves a reader better than the earlier one at which hindsight places it."""
        return sorted((self._proved | self._shown).items(), key=lambda item: item[1])


class _Prizes:
    """Bounds on how many copies of each card were dealt as Prizes, from what has left and joined them since."""

    def __init__(self, count: _Count) -> None:
        self.steps: dict[str, list[int]] = {}
        self._count = count
        self._dealt = self._size = self._unnamed_out = self._unnamed_in = 0
        self._over = False
        self._net_out: Counter[str] = Counter()
        self._prized: Counter[str] = Counter()
        self._elsewhere: Counter[str] = Counter()

    def see(self, step: int, event: MatchEvent, size: int, inside: Sequence[Face], outside: Sequence[Face]) -> None:
        self._over |= isinstance(event, e.SuddenDeathStarted)
        if self._over or not (self._dealt or size):  # A hand that is shown before the deal may yet become Prizes.
            return
        if self._dealt:
            self._move(step, event, size - self._size)
        self._dealt, self._size = self._dealt or size, size
        known = self._count(inside)
        for key in {*known, *self._net_out}:
            self._prized[key] = max(self._prized[key], known[key] + self._net_out[key] - self._unnamed_in)
        for key, copies in self._count(outside).items():
            self._elsewhere[key] = max(self._elsewhere[key], copies - self._net_out[key] - self._unnamed_out)

    def _move(self, step: int, event: MatchEvent, change: int) -> None:
        if not change:
            return
        named = self._count(event.cards if isinstance(event, e.PrizesTaken | e.CardsMoved | e.PrizesDealt) else ())
        if change > 0:
            self._net_out.subtract(named)
            self._unnamed_in += change - named.total()
        else:
            self._net_out.update(named)
            self._unnamed_out += -change - named.total()
            for key in named.elements():
                self.steps.setdefault(key, []).append(step)

    def conclude(self, listed: Counter[str], *, by_elimination: bool) -> tuple[Counter[str], Counter[str], int]:
        """The copies certainly dealt as Prizes, the further ones that may have been, and the Prizes left unknown."""
        prized, possible = self._prized.copy(), listed - self._elsewhere
        if by_elimination:  # What the other cards cannot fill, this one must.
            spare = max(possible.total() - self._dealt, 0)
            prized |= Counter({key: copies - spare for key, copies in possible.items()})
        unknown = max(self._dealt - prized.total(), 0)
        return prized, Counter({key: min(copies, unknown) for key, copies in (possible - prized).items()}), unknown
