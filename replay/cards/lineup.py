"""The cards of one match, and which printings they are likely to be."""

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

from msgspec.structs import replace

from eventstore.values import CardFacts, Face, MoveFacts
from replay.cards.catalogue import Catalogue
from replay.cards.era import era_of, in_era
from replay.cards.facts import card_facts, move_facts
from replay.cards.meaning import Reader, meaning_of_text
from replay.cards.names import basic_energy_type, name_key, plain_identity
from replay.cards.printing import Move, MoveKind, Printing, Printings, parts_at_work

# A move, with the printing that has it.
_Found = tuple[Printing, MoveKind, Move]


class Lineup:
    """What a catalogue says of the cards in one match. Every method takes names as the log prints them.

    faces: Every card that the log names.
    moves: Each (Pokémon, attack or Ability) pair that it prints.
    read: Tells what a card's text means. By default, that goes by its words alone.
    """

    def __init__(
        self,
        catalogue: Catalogue,
        language: str,
        faces: Iterable[Face],
        moves: Iterable[tuple[str, str]],
        read: Reader = meaning_of_text,
    ) -> None:
        self._catalogue = catalogue
        self._language = language
        self._read = read
        self._ids: dict[str, dict[str, None]] = {}  # Dicts serve as sets that keep their order.
        self._used: dict[str, dict[str, None]] = {}
        for face in faces:
            ids = self._ids.setdefault(face.name, {})
            if face.printing:
                ids[face.printing] = None
        for pokemon, move in moves:
            self._ids.setdefault(pokemon, {})
            self._used.setdefault(pokemon, {})[move] = None
        self._shown = {name: self._by_ids(name) for name, ids in self._ids.items() if ids}
        self._era = era_of(self._shown.get(name) or self.printings(name) for name in self._ids)
        self._likely: dict[str, Printings] = {}
        self._moves: dict[tuple[str, str], tuple[MoveKind, Move] | None] = {}
        self._on_any_card: dict[str, tuple[_Found, ...]] = {}

    def identity(self, name: str) -> str:
        """The English name, else the name itself."""
        if basic_energy_type(name):
            return plain_identity(name)
        likely = self.likely(name)
        return likely[0].identity if likely else name

    def printings(self, name: str) -> Printings:
        """Every printing of the name, newest first."""
        found = self._catalogue.printings(name, self._language)
        if not found and (shown := self._with_ids(name)):
            return self._catalogue.printings(shown[0].identity)
        return found

    def likely(self, name: str) -> Printings:
        """The printings that the card may be, most likely first."""
        likely = self._likely.get(name)
        if likely is None:
            likely = self._possible(name)
            if used := self._used.get(name):
                likely += self._from_other_eras(name, likely)
                having = [self._having(move, likely) for move in used]
                likely = tuple(sorted(likely, key=lambda printing: sum(printing not in each for each in having)))
            self._likely[name] = likely
        return likely

    def move(self, pokemon_name: str, move_name: str) -> tuple[MoveKind, Move] | None:
        """A move as that Pokémon has it, else as another card of the match has it, else as any card has it."""
        if (key := (pokemon_name, move_name)) not in self._moves:
            found = self._find(move_name, self.likely(pokemon_name)) or self._in_match(move_name)
            found = found or self._find(move_name, self.printings(pokemon_name))
            anywhere = (each[1:] for each in found) if found else self._catalogue.moves(move_name, self._language)
            self._moves[key] = next(iter(anywhere), None)
        return self._moves[key]

    def facts(self, several: Collection[str] = ()) -> tuple[CardFacts, ...]:
        """What is safe to say of each name, sorted by name.

        A move rules out the printings that lack it, except for the names in `several`: where a match has
        several copies of a Pokémon, the one that used the move says nothing of the others.
        """
        return tuple(self._facts(name, name in several, self._outdated) for name in sorted(self._ids))

    def may_be_new(self, name: str) -> bool:
        """Whether some copy of this Pokémon may be a printing that the catalogue lacks."""
        return name in self._ids and self._may_be_new(name, self._outdated)

    @cached_property
    def _outdated(self) -> bool:
        return not all(self.printings(name) or basic_energy_type(name) for name in self._ids)

    def _facts(self, name: str, several: bool, outdated: bool) -> CardFacts:
        likely = fitting = self.likely(name)
        used = self._used.get(name, {})
        own = [having for move in used if (having := self._having(move, likely))]
        if own and not several and not self._shown.get(name):
            fitting = tuple(printing for printing in likely if all(printing in having for having in own)) or likely
        facts = card_facts(name, fitting, likely, self._read)
        new = facts.category == "pokemon" and self._may_be_new(name, outdated and (several or not own))
        if new:
            facts = replace(facts, types=None, hp=None, retreat=None, weaknesses=None, resistances=None)
            facts = replace(facts, newer=self._is_new(name))
        if not used:
            return facts
        moves = [found for move in sorted(used) if (found := self._move_facts(move, fitting, new))]
        return replace(
            facts,
            attacks=tuple(move for kind, move in moves if kind == "attack"),
            abilities=tuple(move for kind, move in moves if kind == "ability"),
        )

    def _may_be_new(self, name: str, outdated: bool) -> bool:
        """Whether this Pokémon may be a printing that the catalogue lacks, with numbers of its own."""
        return self._is_new(name) or (outdated and not self._ids[name] and not self._is_out_of_print(name))

    def _is_new(self, name: str) -> bool:
        """Whether the match shows that the catalogue lacks this Pokémon's printing, by its id or by a move."""
        if ids := self._ids[name]:  # Live's `alt` sets only reprint.
            return any(not self._by_id(name, card_id) and "alt_" not in card_id for card_id in ids)
        used = self._used.get(name, ())
        return not all(self._can_use(name, move) for move in used) and not self._is_out_of_print(name)

    def _is_out_of_print(self, name: str) -> bool:
        """A move proves nothing of these, since VSTAR Powers go unrecorded."""
        return self.identity(name).endswith((" V", " VSTAR"))

    def _can_use(self, name: str, move: str) -> bool:
        """Whether the catalogue explains a Pokémon's move. Another Pokémon's attack needs a card that lends it."""
        if self._find(move, self.likely(name)):
            return True
        found = self._in_match(move)
        if any(kind == "ability" or printing.category != "pokemon" for printing, kind, _ in found):
            return True  # A log may credit an Ability to the wrong card.
        return bool(found) and any(_lends_attacks(self._possible(card), self._read) for card in self._ids)

    def _move_facts(self, name: str, printings: Printings, new: bool) -> tuple[MoveKind, MoveFacts] | None:
        own = self._find(name, printings)
        if found := own or self._in_match(name):
            kind = found[0][1]
            # A Technical Machine's attack costs what it says; one borrowed from a Pokémon need not.
            trusted = not new if own else all(printing.category != "pokemon" for printing, _, _ in found)
            return kind, move_facts(name, [move for _, _, move in found], trusted and kind == "attack", self._read)
        if elsewhere := self._catalogue.moves(name, self._language):
            return elsewhere[0][0], move_facts(
                name, [move for _, move in elsewhere], with_numbers=False, read=self._read
            )
        return None

    def _with_ids(self, name: str) -> Printings:
        found = map(self._catalogue.by_live_id, self._ids.get(name, ()))
        return tuple(printing for printing in found if printing)

    def _by_id(self, name: str, card_id: str) -> Printing | None:
        """The printing of an id, unless it is a card of another name."""
        printing = self._catalogue.by_live_id(card_id)
        return printing if printing in self.printings(name) else None

    def _by_ids(self, name: str) -> Printings:
        """The printings that the log's ids show, or none if any id is unknown."""
        found = [self._by_id(name, card_id) for card_id in self._ids[name]]
        return () if None in found else tuple(dict.fromkeys(printing for printing in found if printing))

    def _possible(self, name: str) -> Printings:
        return self._shown.get(name) or in_era(self.printings(name), self._era)

    def _from_other_eras(self, name: str, possible: Printings) -> Printings:
        """Printings from outside the era, for the moves that nothing else in the match explains."""
        if self._shown.get(name):
            return ()
        odd = [move for move in self._used[name] if not self._find(move, possible) and not self._in_match(move)]
        return tuple(dict.fromkeys(found[0] for move in odd for found in self._find(move, self.printings(name))))

    def _in_match(self, move: str) -> tuple[_Found, ...]:
        if move not in self._on_any_card:
            meanings = _meanings(self._catalogue, move, self._language)
            cards = (self._possible(name) for name in sorted(self._ids))
            self._on_any_card[move] = tuple(found for card in cards for found in _with_move(meanings, card))
        return self._on_any_card[move]

    def _find(self, move: str, printings: Printings) -> tuple[_Found, ...]:
        return _with_move(_meanings(self._catalogue, move, self._language), printings)

    def _having(self, move: str, printings: Printings) -> set[Printing]:
        return {printing for printing, _, _ in self._find(move, printings)}


@lru_cache(maxsize=8192)
def _lends_attacks(printings: Printings, read: Reader) -> bool:
    return any(read(part).lends_attacks for printing in printings for part in parts_at_work(printing))


@lru_cache(maxsize=8192)
def _meanings(catalogue: Catalogue, move: str, language: str) -> tuple[str, ...]:
    """The folded English names that a printed move can stand for. Many printings lack their translations."""
    return tuple(dict.fromkeys(name_key(found.identity) for _, found in catalogue.moves(move, language)))


@lru_cache(maxsize=16_384)
def _with_move(meanings: tuple[str, ...], printings: Printings) -> tuple[_Found, ...]:
    moves = _moves_by_name(printings)
    return tuple([found for meaning in meanings for found in moves.get(meaning, ())])


@lru_cache(maxsize=8192)
def _moves_by_name(printings: Printings) -> dict[str, list[_Found]]:
    moves: dict[str, list[_Found]] = {}
    for printing in printings:
        for kind, move in printing.moves():
            moves.setdefault(name_key(move.identity), []).append((printing, kind, move))
    return moves
