"""From a position's file to the engine's state, in which `you` are seat 0."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from pathlib import Path
from typing import Any

import msgspec

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards.decklist import parse_decklist
from replay.engine.cards import UNKNOWN, Card
from replay.engine.choices import Chooser
from replay.engine.modifiers import max_hp
from replay.engine.state import Memory, Pokemon, Side, State
from replay.files.input_file import read_bytes
from replay.files.text import decode
from replay.positions import layout
from replay.positions.checking import cards_of, impossibilities
from replay.positions.lasting import read_effects
from replay.positions.layout import CARDS_MAX, SOME_POKEMON, HappenedTable, PokemonTable, PositionFile, SideTable
from replay.rules import BUILT_IN, Ruleset, load_ruleset
from replay.rules.validation import nearest, parse_toml, to_ruleset
from replay.scripts.facts import amended
from replay.scripts.pool import cards_named, find_card

Finder = Callable[[DeckEntry], Card]  # such as `HomeCards.find_card`

_TEXT_MAX = 100_000
_UNKNOWN_CARDS = re.compile(r"(?:(\d{1,3}) )?unknown(?: cards?)?", re.IGNORECASE)
_COUNTED = re.compile(r"\d+(?: ?[x×])? ")


def load_position(file: Path | str, ruleset: Ruleset | None = None, find: Finder = find_card) -> State:
    """Read a position from a file in any usual encoding. Raises `InputError`."""
    try:
        text = decode(read_bytes(Path(file)))
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{file} is not a position: {error}.") from error
    return read_position(text, str(file), ruleset, find)


def read_position(
    text: str, origin: str = "The text", ruleset: Ruleset | None = None, find: Finder = find_card
) -> State:
    """The state, with no chooser yet. `ruleset` replaces the position's own. Raises `InputError` with the cause."""
    if len(text) > _TEXT_MAX:
        raise InputError(f"{origin} is too large to be a position.")
    values = parse_toml(text, origin, "a position")
    try:
        file = _checked(values)
        state = _Reader(file, ruleset or _ruleset(file.ruleset), find).state
    except InputError as error:
        raise InputError(f"{origin}: {str(error).rstrip('.')}{'' if str(error).endswith('?') else '.'}") from None
    if cause := next(impossibilities(state), None):
        raise InputError(f"{origin}: this position cannot exist: {cause}.")
    return state


_TYPES = {
    "int": "a whole number",
    "str": "a text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
_TABLES: dict[str, type[msgspec.Struct]] = {
    "": PositionFile, "you": SideTable, "opponent": SideTable, "active": PokemonTable, "bench": PokemonTable,
    "stadium": layout.StadiumTable, "effects": layout.EffectTable, "happened": HappenedTable,
}  # fmt: skip


def _checked(values: dict[str, Any]) -> PositionFile:
    """msgspec finds the mistake, and this says it in a user's words."""
    try:
        return msgspec.convert(values, PositionFile)
    except msgspec.ValidationError as error:
        problem, _, at = str(error).rpartition(" - at `$.") if " - at `$." in str(error) else (str(error), "", "")
    path = at.removesuffix("`")
    keys = re.findall(r"[a-z_]+", path)
    if key := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", problem, re.DOTALL):
        whole = f"{path}.{key[2]}".lstrip(".")
        hint = nearest(key[2], _TABLES[keys[-1] if keys else ""].__struct_fields__)
        raise InputError(f"there is no key `{whole}`.{hint}" if "unknown" in key[1] else f"`{whole}` is missing.")
    steps = [int(each) if each.isdigit() else each for each in re.findall(r"\w+", path)]
    given = msgspec.json.encode(reduce(lambda part, step: part[step], steps, values)).decode()[:60]  # type: ignore[index]
    if wanted := re.fullmatch(r"Expected `(.*?)`(.*?)(?:, got .*)?", problem):
        kinds = " or ".join(_TYPES[kind] for kind in wanted[1].split(" | ") if kind in _TYPES)
        bound = wanted[2].replace(">=", "of at least").replace("<=", "of at most").replace("<", "under")
        raise InputError(f"`{path}` cannot be {given}: it must be {kinds}{bound}.")
    raise InputError(f"`{path}` cannot be {given}: it must be one of {', '.join(layout.WORDS[keys[-1]])}.")


def _ruleset(given: str | dict[str, Any]) -> Ruleset:
    if isinstance(given, dict):
        return to_ruleset(load_ruleset("standard").values() | {"name": "position"} | given, "`ruleset`")
    if given not in BUILT_IN:
        raise InputError(f"there is no built-in ruleset {given!r}.{nearest(given, BUILT_IN)}")
    return load_ruleset(given)


@contextmanager
def _at(path: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"`{path}`: {error}") from None


class _Reader:
    def __init__(self, file: PositionFile, rules: Ruleset, find: Finder) -> None:
        self._find = find
        self._amended: dict[Card, Card] = {}
        state = self.state = State(rules, (Side(0), Side(1)), Chooser(), phase="turn", turn=file.turn, seat=0)
        state.games += file.sudden_death
        state.supporters_played, state.energy_played = file.used.count("supporter"), file.used.count("energy")
        state.retreats, state.stadiums_played = file.used.count("retreat"), file.used.count("stadium")
        state.stadium_used, state.attacks = "stadium_effect" in file.used, file.used.count("attack")
        for side, table, name in zip(state.sides, (file.you, file.opponent), ("you", "opponent"), strict=True):
            self._fill_side(side, table, name)
        if file.stadium:
            self._put_stadium(file.stadium)
        self._add_effects(file.effects, 0, "effects")
        for pokemon in state.in_play():
            pokemon.hp = max_hp(state, pokemon)
        for side in state.sides:
            side.decklist = tuple(cards_of(state, side))

    def _cards(self, pile: layout.Pile, path: str) -> list[Card]:
        if isinstance(pile, int):
            return [UNKNOWN] * pile
        with _at(path):
            cards = [card for line in pile for card in _cards_in(line, self._find)]
            if len(cards) > CARDS_MAX:
                raise InputError(f"no pile holds more than {CARDS_MAX} cards")
        return [self._with_erratum(card) for card in cards]

    def _with_erratum(self, card: Card) -> Card:
        if card not in self._amended:
            self._amended[card] = amended(card, self.state.rules)
        return self._amended[card]

    def _card(self, line: str, path: str) -> Card:
        cards = self._cards([line], path)
        if len(cards) != 1 or cards[0] is UNKNOWN:
            raise InputError(f"`{path}` must name one card, and {line!r} does not.")
        return cards[0]

    def _fill_side(self, side: Side, table: SideTable, path: str) -> None:
        state = self.state
        full_set = 1 if state.games > 1 and state.rules.tie == "sudden" else state.rules.prizes
        side.prizes = self._cards(full_set if table.prizes is None else table.prizes, f"{path}.prizes")
        for zone in ("hand", "deck", "discard", "lost_zone"):
            setattr(side, zone, self._cards(getattr(table, zone), f"{path}.{zone}"))
        side.prizes_taken = max(full_set - len(side.prizes), 0) if table.prizes_taken is None else table.prizes_taken
        side.spent = tuple(table.spent)
        state.used += tuple((-side.seat, name) for name in table.used)
        side.active = self._pokemon(side.seat, table.active, f"{path}.active")
        side.bench = [self._pokemon(side.seat, each, f"{path}.bench[{at}]") for at, each in enumerate(table.bench)]
        self._add_history(table.happened, side.seat, None, f"{path}.happened")
        last_turn = state.turn - 1 - side.seat
        if table.knocked_out_last_turn and (last_turn, side.seat, "felled") not in (each[:3] for each in state.history):
            state.history += (
                Memory(last_turn, side.seat, "knocked_out", SOME_POKEMON),
                Memory(last_turn, side.seat, "felled", SOME_POKEMON),
            )

    def _pokemon(self, seat: int, table: PokemonTable, path: str) -> Pokemon:
        state, card = self.state, self._card(table.card, f"{path}.card")
        card = card.in_play or card
        pokemon = Pokemon(state.next_id, seat, card, card.hp, damage=table.damage, poison=table.poison)
        state.next_id += 1
        pokemon.since = state.clock = state.clock + 1
        pokemon.under = tuple(each.in_play or each for each in self._cards(table.under, f"{path}.under"))
        pokemon.attached = tuple(self._cards(table.attached, f"{path}.attached"))
        pokemon.conditions = tuple(sorted(set(table.conditions)))
        pokemon.entered = state.turn * table.new
        state.used += tuple((pokemon.id, name) for name in table.used)
        self._add_effects(table.effects, pokemon.id, f"{path}.effects")
        self._add_history(table.happened, seat, pokemon, f"{path}.happened")
        is_told = any((each.what, each.turns_ago) == ("evolved", 0) for each in table.happened)
        if table.new and (pokemon.under or card.evolves_from) and not is_told:
            state.remember("evolved", pokemon)
        return pokemon

    def _put_stadium(self, table: layout.StadiumTable) -> None:
        state, card = self.state, self._card(table.card, "stadium.card")
        state.stadium, state.stadium_owner = card, int(table.owner == "opponent")
        if "two_halves" in card.exempt:
            halves = sorted(cards_named(card.name), key=lambda half: half.label)
            state.stadium, state.stadium_half = map(self._with_erratum, (halves[0], halves[-1]))

    def _add_effects(self, tables: Sequence[layout.EffectTable], pokemon: int, path: str) -> None:
        for table in tables:
            card = self._card(table.card, path)
            with _at(path):
                self.state.effects += tuple(read_effects(table, card, pokemon))

    def _add_history(self, tables: Sequence[HappenedTable], seat: int, pokemon: Pokemon | None, path: str) -> None:
        for table in tables:
            card = self._card(table.card, path) if table.card else pokemon.card if pokemon else SOME_POKEMON
            turn, id_ = self.state.turn - table.turns_ago, pokemon.id if pokemon else 0
            self.state.history += (Memory(turn, seat, table.what, card, id_, table.attack, table.amount),)


def _cards_in(line: str, find: Finder) -> list[Card]:
    """A line as a decklist has it, though the count may be left out."""
    line = " ".join(line.split())
    if unknown := _UNKNOWN_CARDS.fullmatch(line):
        return [UNKNOWN] * int(unknown[1] or 1)
    try:
        (entry,) = parse_decklist(line if _COUNTED.match(line) else f"1 {line}").entries
    except (InputError, ValueError):
        raise InputError(f"{line!r} is not a card, such as `2 Dreepy TWM 128`") from None
    return [find(entry)] * entry.count
