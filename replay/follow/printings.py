"""Which card a name means. A log seldom says, and one player may have two different Pokémon of one name."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import cache

from eventstore import events as e
from eventstore.events import MatchEvent
from eventstore.values import CardFacts, Face
from replay.boards.board import Board
from replay.engine.cards import Card, Move

# The cards that a player may mean by a name, the likeliest first.
Candidates = Callable[[int, str], Sequence[Card]]
# A seat, a name, and a Pokémon's id. With None for the id, it stands for all of that name that have no entry.
Key = tuple[int, str, int | None]

_MOVES = (e.AttackUsed, e.AbilityUsed)
_HP_UNKNOWN = 10_000  # The engine cannot tell when such a Pokémon is Knocked Out, so it never is.


class Printings:
    """One guess at every card of a match. It starts from the moves that each Pokémon used and the HP on record."""

    def __init__(
        self,
        events: Sequence[MatchEvent],
        boards: Sequence[Board],
        candidates: Candidates,
        with_id: Callable[[str], Card | None],
    ) -> None:
        self._with_id = cache(with_id)
        header = events[0]
        assert isinstance(header, e.MatchStarted)
        self._candidates, self._facts = candidates, {facts.name: facts for facts in header.cards}
        self._ranked: dict[Key, list[Card]] = {}
        self._chosen: dict[Key, Card] = {}
        self._moves: defaultdict[Key, set[str]] = defaultdict(set)
        self._hps: defaultdict[Key, Counter[int | None]] = defaultdict(Counter)
        self._copied = {event.option for event in events if isinstance(event, e.OptionChosen)}
        for event, board in zip(events, boards, strict=True):
            if isinstance(event, e.PokemonPlayed | e.Evolved):
                self._hps[event.seat, event.card.name, None][event.hp] += 1
            elif isinstance(event, _MOVES) and (pokemon := board.sides[event.seat].find(event.pokemon)):
                for face in (pokemon.card, *pokemon.under):  # Some cards lend an earlier stage's attacks.
                    self._moves[event.seat, face.name, None].add(event.name)
                if not event.inferred:
                    self._moves[event.seat, pokemon.name, pokemon.id].add(event.name)

    def card(self, seat: int, face: Face, pokemon: int | None = None) -> Card:
        """The card that a face is taken for, in a pile or as part of a Pokémon."""
        if face.printing and (printed := self._printed(seat, face)):
            return printed
        key = (seat, face.name, pokemon)
        if chosen := self._chosen.get(key):
            return chosen
        ranked = self.ranked(key)
        usual = self._chosen.get((seat, face.name, None))
        return usual if usual and usual in ranked else ranked[0]

    def ranked(self, key: Key) -> list[Card]:
        """The cards that it may be, the likeliest first. A Pokémon has the moves that it used."""
        if key not in self._ranked:
            seat, name, pokemon = key
            if pokemon is None:
                cards = sorted(self._candidates(seat, name), key=lambda card: self._unlikeliness(key, card))
                self._ranked[key] = cards or [_stranger(self._facts.get(name) or CardFacts(name))]
            else:
                cards, used = self.ranked((seat, name, None)), self._moves[key]
                most = max(len(used & move_names(card)) for card in cards)
                self._ranked[key] = [card for card in cards if len(used & move_names(card)) == most]
        return self._ranked[key]

    def has_id(self, seat: int, face: Face) -> bool:
        """Whether the match says which printing a face is."""
        return bool(face.printing and self._printed(seat, face))

    def is_open(self, seat: int, face: Face, pokemon: int) -> bool:
        """Whether neither an id nor the moves that its player's copies used single out a Pokémon's card."""
        if self.has_id(seat, face):
            return False
        used, cards = self._moves[seat, face.name, None], self.ranked((seat, face.name, pokemon))
        scores = [len(used & move_names(card)) for card in cards]
        return scores.count(max(scores)) > 1

    def changed(self, key: Key) -> Iterator["Printings"]:
        """Each guess that differs from this one in one entry."""
        return (self.taking(key, card) for card in self.others(key))

    def others(self, key: Key) -> list[Card]:
        """The cards that it may be, but for the one that it is taken for."""
        now = self.card(key[0], Face(key[1]), key[2])
        return [card for card in self.ranked(key) if card is not now]

    def taking(self, key: Key, card: Card) -> "Printings":
        """This guess, with one entry set."""
        other = copy(self)
        other._chosen = {**self._chosen, key: card}
        return other

    def _printed(self, seat: int, face: Face) -> Card | None:
        printed = self._with_id(face.printing)
        # An erratum makes a new object of a card, with the same label.
        cards = self.ranked((seat, face.name, None)) if printed else ()
        return next((card for card in cards if printed and card.label == printed.label), None)

    def _unlikeliness(self, key: Key, card: Card) -> tuple[int, ...]:
        moves, facts = move_names(card), self._facts.get(card.name)
        pictured = self._with_id("-".join(facts.image.split("/")[-2:])) if facts else None
        return (
            -len(moves & self._moves[key]),
            -len(moves & self._copied),
            -self._hps[key][card.hp],
            not pictured or pictured.label != card.label,
        )


def move_names(card: Card) -> set[str]:
    return {move.name for move in (*card.attacks, *card.abilities)}


def _stranger(facts: CardFacts) -> Card:
    """A card that the engine does not know. What the match says of it counts, and its texts do nothing."""
    attacks = tuple(Move(each.identity or each.name, None, each.cost or ()) for each in facts.attacks)
    return Card(
        facts.name,
        facts.kind,
        tags=frozenset(filter(None, (facts.category, facts.kind))),
        types=facts.types or (),
        hp=facts.hp or _HP_UNKNOWN,
        evolves_from=facts.evolves_from or "",
        prizes=1 if facts.prizes is None else facts.prizes,
        retreat=facts.retreat or 0,
        weaknesses=facts.weaknesses or (),
        resistances=facts.resistances or (),
        attacks=attacks,
        unscripted=(facts.name, *(attack.name for attack in attacks)),
    )
