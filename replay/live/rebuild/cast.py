"""The cards of one log, and what the whole log and the catalogue tell of each."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property, lru_cache

from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import CardFacts, CardKind, Face
from replay.boards.board import names
from replay.cards.catalogue import Catalogue
from replay.cards.lineup import Lineup
from replay.cards.meaning import ANYTHING
from replay.cards.names import basic_energy_type
from replay.cards.printing import Move, Printing, Printings, parts_at_work
from replay.live.rebuild.effects import NO_EFFECT, ZoneEffect, aimed, effect_by_name, effect_of, with_a_text
from replay.live.statements import Log, Statement
from replay.scripts.printed import meaning_of

NAMES_MAX = 1_000


class Cast:
    """The cards of one log. Every name is as the log prints it.

    viewpoint: The player who copied the log, and whose hand it shows.
    true_owners: Its lines about damage counters name the right owner.
    lower_stages: For each evolved Pokémon, the names that it evolved from, directly or not.
    attacks: The moves that dealt damage, and so are attacks.
    """

    def __init__(self, log: Log, catalogue: Catalogue, table: Mapping[str, ZoneEffect] | None) -> None:
        self.viewpoint = _viewpoint(log.statements)
        self.true_owners = _names_owners_truly(log.statements)
        self.pokemon: set[str] = set()
        self.stadiums: set[str] = set()
        self.attachments: set[str] = set()
        self.attacks: set[str] = set()
        self.lower_stages: dict[str, set[str]] = {}
        self._copies: Counter[str] = Counter()
        self._table, self._language = table, log.language
        self._kinds: dict[str, CardKind | None] = {}
        self._effects: dict[tuple[str, str], ZoneEffect] = {}
        faces: list[Face | None] = []
        moves = []
        for line in log.statements:
            faces += (*line.cards, line.pokemon, line.from_pokemon)
            if line.kind in ("used", "attacked") and line.from_pokemon:
                moves.append((line.from_pokemon.name, line.name))
            if line.place or line.pokemon:
                self._note_roles(line)
        distinct = [face for face in dict.fromkeys(faces) if face]
        if len(set(names(distinct))) > NAMES_MAX:
            raise InputError(f"the log names over {NAMES_MAX:,} different cards, which no two decks hold")
        self._names, self._moves = set(names(distinct)), set(moves)
        self.lineup = Lineup(catalogue, log.language, distinct, dict.fromkeys(moves), meaning_of)

    def _note_roles(self, line: Statement) -> None:
        if line.kind == "attacked":
            self.attacks.add(line.name)
        elif line.kind == "switched":
            self.pokemon.update(card.name for card in (line.pokemon, line.from_pokemon) if card)
        for card in line.cards:
            if line.kind == "attached":
                self.attachments.add(card.name)
            elif line.place == "stadium":
                self.stadiums.add(card.name)
            elif line.place in ("active", "bench") or line.kind == "evolved":
                self.pokemon.add(card.name)
                self._copies[card.name] += 1
            if line.kind == "evolved" and line.pokemon:
                under = line.pokemon.name
                self.lower_stages.setdefault(card.name, set()).update({under}, self.lower_stages.get(under, ()))

    def facts(self) -> tuple[CardFacts, ...]:
        return self.lineup.facts({name for name, copies in self._copies.items() if copies > 1})

    def printing(self, name: str) -> Printing | None:
        """The most likely printing."""
        likely = self.lineup.likely(name)
        return likely[0] if likely else None

    def kind(self, name: str) -> CardKind | None:
        if name not in self._kinds:
            printing = self.printing(name)
            self._kinds[name] = printing.kind if printing else "basic_energy" if basic_energy_type(name) else None
        return self._kinds[name]

    def is_energy(self, name: str) -> bool:
        kind = self.kind(name)
        return kind.endswith("energy") if kind else "nerg" in name

    def is_attack(self, pokemon: str, move: str) -> bool | None:
        """Whether a move is an attack or an Ability, which a log prints alike. None if neither it nor a card says."""
        if move in self.attacks:
            return True
        found = self.lineup.move(pokemon, move)
        cards = (printing for name in (pokemon, *self.attachments) for printing in self.lineup.likely(name))
        if found and any(found in printing.moves() for printing in cards):
            return found[0] == "attack"
        return False if found and found[0] == "ability" else None

    def tools_for(self, pokemon: str, attack: str) -> tuple[str, ...]:
        """The Tool that a Pokémon must hold to use an attack, if only that card of the match has it."""
        found = self.lineup.move(pokemon, attack)
        if not found or self._has_attack(pokemon, found[1]):
            return ()
        tools = tuple(name for name in self.attachments if self._has_attack(name, found[1]))
        return tools if len(tools) == 1 else ()

    def _has_attack(self, card: str, attack: Move) -> bool:
        return any(own.identity == attack.identity for each in self.lineup.likely(card) for own in each.attacks)

    def ability_of(self, pokemon: str) -> str:
        """The name of a Pokémon's one Ability, else its own name."""
        found = {
            ability.names.get(self._language) for each in self.lineup.likely(pokemon) for ability in each.abilities
        }
        return (found.pop() if len(found) == 1 else None) or pokemon

    @cached_property
    def energy_is_as_printed(self) -> bool:
        """Whether we know every card of the match, and none changes what another's attack costs or Energy provides."""
        cards = [self.lineup.likely(name) for name in self._names if not basic_energy_type(name)]
        if not all(cards) or any(map(self.lineup.may_be_new, self.pokemon)) or any(map(_any_may_ease_costs, cards)):
            return False
        return not any(_may_ease_costs(found[1]) for pair in self._moves if (found := self.lineup.move(*pair)))

    def sure_costs(self, pokemon: str, attack: str) -> list[tuple[str, ...]]:
        """What an attack costs on each printing that the Pokémon may be. Nothing, if a card may make it cheaper."""
        found, likely = self.lineup.move(pokemon, attack), self.lineup.likely(pokemon)
        moves = [move for each in likely for _, move in each.moves()]
        if not found or not self.energy_is_as_printed or any("eases_own_cost" in meaning_of(m).traits for m in moves):
            return []
        return [move.cost for move in moves if move.identity == found[1].identity]

    def does(self, card: str, trait: str) -> bool:
        """Whether a card's own text, or a Pokémon's Ability, has one of the traits that `Meaning` lists."""
        return trait in self.effect(card).traits

    def effect(self, card: str, move: str = "") -> ZoneEffect:
        """The effect of a Pokémon's move, or of a card itself."""
        if (card, move) not in self._effects:
            self._effects[card, move] = self._move_effect(card, move) if move else self._card_effect(card)
        return self._effects[card, move]

    def _move_effect(self, pokemon: str, name: str) -> ZoneEffect:
        if not (found := self.lineup.move(pokemon, name)):
            return self._by_name(name, is_move=True)
        move = found[1]
        return aimed(move, self._of(move)) or replace(self._by_name(name, is_move=True), known=False)

    def _card_effect(self, name: str) -> ZoneEffect:
        if not (likely := self.lineup.likely(name)):
            return self._by_name(name.partition(" (")[0], is_move=False)
        part = with_a_text(likely)
        return (self._of(part) if part else None) or self._by_name(name, is_move=False)

    def _of(self, part: Printing | Move) -> ZoneEffect | None:
        if self._table is None:
            return effect_of(part)
        return self._table.get(part.identity) or effect_of(part, scripted=False)

    def _by_name(self, name: str, *, is_move: bool) -> ZoneEffect:
        if self._table is None:
            return effect_by_name(name, self._language, is_move=is_move)
        return self._table.get(name, NO_EFFECT)


def _may_ease_costs(part: Printing | Move) -> bool:
    meaning = meaning_of(part)
    return meaning is ANYTHING or "eases_costs" in meaning.traits


@lru_cache(maxsize=4096)
def _any_may_ease_costs(printings: Printings) -> bool:
    return any(_may_ease_costs(part) for printing in printings for part in parts_at_work(printing))


def _names_owners_truly(statements: list[Statement]) -> bool:
    """Some logs give every counter line the effect's user as owner. One line that does not shows that this is none."""
    user = None
    for line in statements:
        if not line.sub:
            user = line.seat if line.kind in ("attacked", "played") else None
        elif user is not None and line.kind.startswith("counters") and line.owner != user and line.seat == user:
            return True
    return False


def _viewpoint(statements: list[Statement]) -> int | None:
    hands = [line for line in statements if line.kind == "opening_hand"][:2]
    shown = {line.seat for line in hands if line.cards}
    return shown.pop() if len(shown) == 1 else None
