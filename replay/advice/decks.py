"""What a player could know of their deck at a step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from eventstore import events as e
from eventstore.errors import InputError
from eventstore.values import DeckEntry, Face
from replay.engine.cards import UNKNOWN, Card
from replay.engine.state import State
from replay.follow.following import Following
from replay.follow.shown import Transfer, transfers
from replay.positions.checking import cards_of
from replay.positions.lasting import texts_of
from replay.review.story import faces_in
from replay.scripts.facts import amended
from replay.scripts.language import Pile


class DeckKnowledge:
    """entries: The player's list, if it is known. It may be out of date, so nothing that is sure rests on it."""

    def __init__(self, following: Following, seat: int, entries: Sequence[DeckEntry] = ()) -> None:
        self._following, self._seat, self._entries = following, seat, entries

    def proved(self, step: int) -> list[Face]:
        """Cards that the match proves were in the deck, and that the player could know of."""
        deck = self._following.boards[step].sides[self._seat].deck
        if step < self._first_search:  # Until then, they know only what they have put there.
            return [] if len(deck.known) == deck.count else deck.known
        counts = Counter(face.name for face in deck.known) | self._leaving_later(step)
        faces = [Face(name) for name in sorted(counts.elements())]
        return deck.known if len(deck.known) == deck.count or len(faces) > deck.count else faces

    def unseen(self, state: State) -> list[Card]:
        """What the unknown cards of the deck and the Prize cards are, by the list. It is empty unless the list fits."""
        side, left = state.sides[self._seat], self._list(state)
        for card in cards_of(state, side):
            namesake = card if card in left else next((each for each in left if each.name == card.name), None)
            if namesake:
                left.remove(namesake)
        fits = len(left) == side.deck.count(UNKNOWN) + side.prizes.count(UNKNOWN)
        has_all = not self._ever_shown - {card.name for card in self._list(state)}
        return left if fits and has_all and UNKNOWN not in side.hand else []

    def _list(self, state: State) -> list[Card]:
        try:
            cards = [(self._following.known.find_card(entry), entry.count) for entry in self._entries]
        except InputError:
            return []
        return [amended(card, state.rules) for card, count in cards for _ in range(count)]

    @cached_property
    def _moves(self) -> list[tuple[int, e.MatchEvent, Transfer]]:
        events, boards = self._following.events, self._following.boards
        return [
            (step, event, moved)
            for step, event in enumerate(events[1:], 1)
            for moved in transfers(event, boards[step - 1])
            if moved.seat == self._seat
        ]

    @cached_property
    def _ever_shown(self) -> set[str]:
        return {face.name for _, _, moved in self._moves for face in moved.faces}

    def _leaving_later(self, step: int) -> Counter[str]:
        """Of each card, the most that had left the deck at any later step, beyond all that could have entered it."""
        boards, left, proved, unnamed = self._following.boards, Counter[str](), Counter[str](), 0
        for at, event, moved in self._moves:
            if at <= step or moved.source == moved.target or boards[at].earlier_turns != boards[step].earlier_turns:
                continue
            if moved.target == "deck":
                left.subtract(face.name for face in moved.faces)
                unnamed += moved.size - len(moved.faces)
            elif moved.source == "deck" and not event.inferred:
                for face in moved.faces:
                    left[face.name] += 1
                    proved[face.name] = max(proved[face.name], left[face.name] - unnamed)
        return +proved

    @cached_property
    def _first_search(self) -> float:
        """The step at which the player first looked through their whole deck."""
        searching = set(self._searching_texts())
        steps = (at for at, event, moved in self._moves if moved.source == "deck" and event.cause in searching)
        return next(steps, float("inf"))

    def _searching_texts(self) -> Iterator[str]:
        following = self._following
        for name in {face.name for event in following.events for face in faces_in(event)}:
            for text, _, script in texts_of(following.printings.card(self._seat, Face(name))):
                piles = (getattr(word, "cards", None) for word in script.walk())
                if any(isinstance(pile, Pile) and pile.zone == "deck" and not pile.theirs for pile in piles):
                    yield text or name
