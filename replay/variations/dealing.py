"""Makes a step or a position playable, by dealing real cards in place of those that nobody saw."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.records import DeckNamed
from eventstore.values import DeckEntry, Face, Zone
from replay.boards.board import ZONES, Board
from replay.boards.match import Match
from replay.cards.archetypes import Namer
from replay.engine.cards import UNKNOWN, Card
from replay.engine.state import Side, State
from replay.follow.english import in_english
from replay.follow.following import Following
from replay.follow.table import keep_standing
from replay.play.chance import Stream
from replay.play.real_lists import entry_of, look_up
from replay.positions.checking import cards_of
from replay.positions.opening import laid_out
from replay.positions.reading import read_position
from replay.positions.writing import write_position
from replay.review.odds import visible_cards
from replay.scripts.facts import amended, facts_of
from replay.scripts.home_cards import HomeCards
from replay.words import counted, listed

_HIDDEN: tuple[Zone, ...] = ("hand", "prizes", "deck")
_AS_TYPED = str.maketrans("\u201c\u201d\u201e\u00a0", '""" ', "\ufeff\u200b")
_STRAYS_MAX = 2  # A list that lacks more of the cards shown is another deck.


class Dealt(NamedTuple):
    """A state in which the player to move has an action to choose.

    opening: A header and the events that lay the state out, so that a line is a small match of its own.
    remarks: Sentences on where the hidden cards came from, and on what may be wrong.
    """

    state: State
    opening: tuple[MatchEvent, ...]
    remarks: tuple[str, ...]

    @property
    def players(self) -> tuple[str, str]:
        return Match(self.opening).header.players


class _Source(NamedTuple):
    """A list to deal from. `unknown` names its cards that the engine does not know, which stay blank."""

    cards: Sequence[Card]
    told: str
    unknown: Sequence[str] = ()


def deal_step(following: Following, step: int, decks: Mapping[int, DeckNamed], namer: Namer, seed: int = 0) -> Dealt:
    """The table at `following.choice_step(step)`. Each face that the match proves stays where it is.

    decks: The players' lists, by seat, where they are known.
    namer: Gives the likeliest list of a player who has none.
    seed: Fixes the deal. With 0, a deck whose whole order is on record keeps it.
    """
    state, match = following.state_at(step), following.match
    keep_standing(state)
    remarks, boards = list[str](), list[Board]()
    for side, player in zip(state.sides, match.header.players, strict=True):
        if not _blanks(side):
            side.deck = Stream(seed, f"order {side.seat}").shuffled(side.deck) if seed else side.deck
            continue
        boards = boards or list(Match(in_english(match.events)).boards())
        names: Counter[str] = Counter()
        for board in boards:  # Copies cannot be told apart, so those shown are the most that were ever in sight.
            names |= visible_cards(board, side.seat)
        shown = [following.printings.card(side.seat, Face(name)) for name in sorted(names.elements())]
        source = _source(state, side, shown, decks.get(side.seat), following.known, namer)
        remarks += _deal(state, side, player, shown, source, seed)
    return _dealt(state, match.header.players, [*remarks, *following.doubts_at(step)])


def deal_position(text: str, players: tuple[str, str], known: HomeCards, namer: Namer | None, seed: int = 0) -> Dealt:
    """The table of a position's text, with `you` in seat 0. With no `namer`, its unknown cards stay blank."""
    state, remarks = read_pasted(text, known), list[str]()
    for side, player in zip(state.sides, players, strict=True):
        if namer and _blanks(side):
            shown = [card for card in side.decklist if card is not UNKNOWN]
            side.decklist = ()
            remarks += _deal(state, side, player, shown, _source(state, side, shown, None, known, namer), seed)
        else:
            side.deck = Stream(seed, f"order {side.seat}").shuffled(side.deck)
            side.prizes = Stream(seed, f"prizes {side.seat}").shuffled(side.prizes)
    return _dealt(state, players, remarks)


def read_pasted(text: str, known: HomeCards) -> State:
    """A position that may have come through a chat or an email, with their quotes, spaces and code fences."""
    plain = re.sub(r"(?m)^\s*```\w*\s*$", "", text.translate(_AS_TYPED))
    return read_position(plain, "The text", find=known.find_card)


def playable_position(dealt: Dealt) -> str:
    """The table as a position. No match may hold a card that the engine cannot play, so one in a pile is blank."""
    state = dealt.state.copy()
    for side in state.sides:
        for zone in ZONES:
            setattr(side, zone, [UNKNOWN if card.unscripted else card for card in side.pile(zone)])
    return write_position(state)


def _blanks(side: Side) -> int:
    return sum(side.pile(zone).count(UNKNOWN) for zone in _HIDDEN)


def _source(
    state: State, side: Side, shown: Sequence[Card], deck: DeckNamed | None, known: HomeCards, namer: Namer
) -> _Source:
    """The list that the match started from, else the player's own if it fits, else the likeliest archetype's."""
    if side.decklist and UNKNOWN not in side.decklist:
        return _Source(side.decklist, "the cards that the match started with")
    why = "No list is known"
    if deck and deck.cards:
        own = _from_list(state, deck.cards, f"their list{f', {deck.name}' if deck.name else ''}", known)
        if len(_without(shown, own.cards)) <= _STRAYS_MAX + len(own.unknown):
            return own
        why = "Their own list lacks too many of the cards shown"
    seen = [entry_of(card.label, count) for card, count in Counter(shown).items()]
    beside = {card.name for zone in ZONES for card in state.sides[1 - side.seat].pile(zone)}
    naming, entries = namer.name(seen), namer.likely_list(seen, lambda entry: not look_up(entry).problem, beside)
    if naming.name in {profile.name for profile in namer.profiles}:
        guess = f"a usual list of {naming.name}, {'the likeliest' if naming.sure else 'a guess at their'} archetype"
    else:
        guess = "a list that is guessed from the cards shown, which fit no known archetype"
    return _from_list(state, entries, f"{guess}. {why}", known)


def _from_list(state: State, entries: Sequence[DeckEntry], told: str, known: HomeCards) -> _Source:
    cards, unknown = list[Card](), list[str]()
    for entry in entries:
        if card := look_up(entry, known.find_card).card:
            cards += [amended(card, state.rules)] * entry.count
        else:
            unknown += [entry.name or entry.printing] * entry.count
    return _Source(cards, told, unknown)


def _without(cards: Sequence[Card], gone: Sequence[Card]) -> list[Card]:
    """Cards less others of the same names. A log seldom tells printings apart, so the very card only goes first."""
    left, others = list(cards), Counter[str]()
    for card in gone:
        if card in left:
            left.remove(card)
        else:
            others[card.name] += 1
    for name in others.elements():
        if namesake := next((card for card in left if card.name == name), None):
            left.remove(namesake)
    return left


def _deal(state: State, side: Side, player: str, shown: Sequence[Card], source: _Source, seed: int) -> Iterator[str]:
    """Fill a side's blanks: first with the cards that it is known to hold, and then with the rest of a list."""
    stream, placed = Stream(seed, f"deal {side.seat}"), [card for card in cards_of(state, side) if card is not UNKNOWN]
    blanks, proved = _blanks(side), _without(shown, placed)
    pool = [*proved, *stream.shuffled(_without(source.cards, [*placed, *proved]))][:blanks]
    dealt = iter(stream.shuffled(pool + [UNKNOWN] * (blanks - len(pool))))
    for zone in _HIDDEN:
        setattr(side, zone, [next(dealt) if card is UNKNOWN else card for card in side.pile(zone)])
    side.deck, side.prizes = stream.shuffled(side.deck), stream.shuffled(side.prizes)
    yield f"{player}'s {'hidden card is' if blanks == 1 else f'{blanks} hidden cards are'} dealt from {source.told}."
    if blanks > len(pool):
        lacking = f" The engine does not know {listed(list(dict.fromkeys(source.unknown)))}." if source.unknown else ""
        yield f"That leaves {counted(blanks - len(pool), 'card')} blank, which cannot be played.{lacking}"


def _dealt(state: State, players: tuple[str, str], remarks: Sequence[str]) -> Dealt:
    state.earlier_turns = 0
    for side in state.sides:
        side.decklist, side.ordered = tuple(cards_of(state, side)), True
    cards = dict.fromkeys(card for side in state.sides for card in side.decklist)
    lacking = [
        card.name if card.name in card.unscripted else f"{card.name}'s {listed(card.unscripted)}"
        for card in cards
        if card.unscripted
    ]
    if lacking:
        remarks = [
            *remarks,
            f"The engine cannot play these, which do nothing here: {listed(lacking)}.",
        ]
    header = e.MatchStarted(
        players,
        "simulated",
        state.rules.deck_size,
        state.rules.name,
        cards=facts_of(card for card in cards if card.tags & {"pokemon", "trainer", "energy"}),
        deck_sizes=(len(state.sides[0].decklist), len(state.sides[1].decklist)),
    )
    return Dealt(state, (header, *laid_out(state)), tuple(remarks))
