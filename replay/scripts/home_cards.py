"""The cards of one home: the shipped ones, the newer and older ones of its catalogue, and its user's own scripts."""

from collections import ChainMap
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eventstore.errors import InputError
from eventstore.values import DeckEntry
from replay.cards import Catalogue, Printing, find_printing, parse_decklist
from replay.cards.names import name_key
from replay.cards.shipped import DistinctCard, Print, distinct_cards
from replay.engine.cards import Card
from replay.rules import Ruleset
from replay.rules.validation import nearest
from replay.scripts import pool
from replay.scripts.building import build
from replay.scripts.errata import without_restated
from replay.scripts.notation.files import Kind, WrittenCard, WrittenScript, cards_in, script_from
from replay.scripts.notation.reading import MistakeError
from replay.scripts.sets import scripts

FOLDER = "scripts"


def is_script_file(file: Path) -> bool:
    return file.suffix.lower() == ".toml" and not file.name.startswith(".")


def script_files(home: Path) -> list[Path]:
    return sorted(filter(is_script_file, (home / FOLDER).glob("*")))


class HomeCard(Struct, frozen=True, omit_defaults=True):
    """All that it takes to build a card that is not as shipped, so that a match can keep it and a worker can get it.

    written: The user's scripts, by the name of the attack or Ability, or by "" for the card's own text.
    """

    distinct: DistinctCard
    written: dict[str, WrittenScript] = {}
    first_stage: str = ""

    def built(self) -> Card:
        return _built(msgspec.json.encode(self))


@lru_cache(maxsize=1024)
def _built(encoded: bytes) -> Card:
    """Equal cards must be one object, so they are looked up by their bytes."""
    card = msgspec.json.decode(encoded, type=HomeCard)
    facts, kinds = card.distinct.facts, _kinds(card.distinct.facts)
    own = {f"own {name}": script_from(each, kinds[name], name or facts.identity) for name, each in card.written.items()}
    distinct = replace(card.distinct, wordings=card.distinct.wordings | {name: f"own {name}" for name in card.written})
    return build(distinct, ChainMap(own, scripts()), pool.label_of(facts), card.first_stage)


def _kinds(facts: Printing) -> dict[str, Kind]:
    moves: dict[str, Kind] = {move.identity: kind for kind, move in facts.moves()}
    return moves if facts.category == "pokemon" else moves | {"": "card"}


class HomeCards:
    """Finds cards as `pool` does. With no home, they are the shipped ones. A bad script raises `InputError`."""

    def __init__(self, home: Path | None = None) -> None:
        self._home = home
        self.catalogue = Catalogue.open(home) if home else Catalogue.empty()

    def find_card(self, entry: DeckEntry) -> Card:
        return self.card_of(self._distinct(entry))

    def cards_named(self, name: str) -> list[Card]:
        """Newest first. Printings that are older than the shipped ones count only where none of those has the name."""
        shipped = pool.distinct_named(name)
        since = max((each.facts.released for each in shipped), default="")
        printings = (each for each in self.catalogue.printings(name) if not pool.distinct_with_id(each.id))
        newer = [each for each in printings if not each.released or each.released > since]
        if not shipped or shipped[0].facts.category == "pokemon":
            shipped = [*_different(newer), *shipped]
        return list(map(self.card_of, shipped))

    def card_with_id(self, card_id: str) -> Card | None:
        if distinct := pool.distinct_with_id(card_id):
            return self.card_of(distinct)
        printing = card_id and (self.catalogue.by_live_id(card_id) or self.catalogue.by_id(card_id))
        return self.find_card(DeckEntry(1, printing.identity, *printing.id.rsplit("-", 1))) if printing else None

    def cards_meant_by(self, line: str) -> list[Card]:
        """The card of a decklist's line, or every card of a name, in any of the catalogue's languages."""
        entry = _entry(line)
        if entry.number or entry.printing:
            return self.cards_named(line) or [self.find_card(entry)]
        printing = find_printing(entry, self.catalogue)
        return self.cards_named(line) or (self.cards_named(printing.identity) if printing else [])

    def nearest(self, name: str) -> str:
        """A sentence that suggests a name, or else how to get newer cards."""
        spellings = {each.facts.identity.lower(): each.facts.identity for each in distinct_cards()}
        close = get_close_matches(name.lower(), spellings, 1, 0.75)
        return (
            f" Did you mean {spellings[close[0]]}?"
            if close
            else " `prizelog cards sync` fetches newer and older cards."
        )

    def with_texts(self, card: Card) -> Printing | None:
        """The catalogue's printing of a card, which has its real texts once they are synced."""
        return self._in_catalogue(_entry(card.label))

    def card_of(self, distinct: DistinctCard) -> Card:
        own = self._home_card(distinct)
        return own.built() if own else pool.card_of(distinct)

    def home_card(self, entry: DeckEntry) -> HomeCard | None:
        """What a match must keep of a decklist's line, unless its card is as shipped."""
        return self._home_card(self._distinct(entry))

    def mended(self) -> dict[str, HomeCard]:
        """The cards that the user has written scripts for, by their labels."""
        return {label: card for label in self._written if (card := self.home_card(_entry(label)))}

    def changes_only(self, ruleset: Ruleset) -> Ruleset:
        """The ruleset less the errata that only repeat what these cards do already."""
        return without_restated(ruleset, [card for name in ruleset.cards for card in self.cards_named(name)])

    def _home_card(self, distinct: DistinctCard) -> HomeCard | None:
        facts = distinct.facts
        written = self._written.get(pool.label_of(facts), {})
        if not written and pool.distinct_with_id(facts.id) is distinct:
            return None
        middle = facts.evolves_from if facts.kind == "stage2" else None
        stages = middle and ([each.facts for each in pool.distinct_named(middle)] or self.catalogue.printings(middle))
        brief = replace(distinct, facts=_in_brief(facts), prints=tuple(p for p in distinct.prints if p.id == facts.id))
        return HomeCard(brief, written, (stages[0].evolves_from or "") if stages else "")

    def _distinct(self, entry: DeckEntry) -> DistinctCard:
        try:
            return pool.find_distinct(entry)
        except pool.UnknownCardError:
            printing = self._in_catalogue(entry)
            if printing and pool.distinct_with_id(printing.id) not in pool.distinct_named(printing.identity):
                return _synced(printing)
            raise

    def _in_catalogue(self, entry: DeckEntry) -> Printing | None:
        """Only the very card will do: a Pokémon of the same name is another card."""
        catalogue = self.catalogue
        named = catalogue.printings(entry.name) if entry.name else ()
        if named and named[0].category != "pokemon":
            return named[0]
        by_id = catalogue.by_live_id(entry.printing) or catalogue.by_id(f"{entry.set_code}-{entry.number}")
        printed = [*filter(None, [by_id]), *(catalogue.by_number(entry.set_code, entry.number) if entry.number else ())]
        if entry.number or entry.printing:
            return next((each for each in printed if each in named or not entry.name), None)
        return named[0] if len(_different(named)) == 1 and not pool.distinct_named(entry.name) else None

    @cached_property
    def _written(self) -> dict[str, dict[str, WrittenScript]]:
        """The user's scripts, checked, by the card's label."""
        found: dict[str, dict[str, WrittenScript]] = {}
        origins: dict[tuple[str, str], Path] = {}
        for file in script_files(self._home) if self._home else ():
            for table in cards_in(file):
                facts = self._facts_for(table, file)
                label = pool.label_of(facts)
                for name, script in _checked(table, facts, file).items():
                    if (label, name) in origins:
                        raise InputError(
                            f"{file}: {label}: {name or 'its text'} has a script in {origins[label, name]} too."
                        )
                    origins[label, name], found.setdefault(label, {})[name] = file, script
        return found

    def _facts_for(self, table: WrittenCard, file: Path) -> Printing:
        try:
            return self._distinct(_entry(table.card)).facts
        except InputError as error:
            remedy = " A new card's facts come with `prizelog cards sync`." * ("not among" in str(error))
            raise InputError(f"{file}: {str(error).rstrip('.')}.{remedy}") from None


def _checked(table: WrittenCard, facts: Printing, file: Path) -> dict[str, WrittenScript]:
    kinds, found = _kinds(facts), {}
    given = [("attack", *each) for each in table.attacks.items()] + [
        ("ability", *each) for each in table.abilities.items()
    ]
    for kind, spelled, script in [*given, *([("card", "", table.text)] if table.text else [])]:
        names = {name_key(name): name for name in kinds if kinds[name] == kind}
        name = names.get(name_key(spelled))
        if name is None:
            lack = f"no {kind.replace('ability', 'Ability')} {spelled}" if spelled else "no `text` beside its moves"
            raise InputError(f"{file}: {table.card} has {lack}.{nearest(spelled, list(kinds))}")
        try:
            script_from(script, kinds[name], name)
        except MistakeError as error:
            raise InputError(f"{file}: {table.card}, {name or 'text'}, {error}") from None
        found[name] = script
    return found


def _entry(line: str) -> DeckEntry:
    try:
        return parse_decklist(f"1 {line}").entries[0]
    except InputError:
        return DeckEntry(1, line)


def _synced(printing: Printing) -> DistinctCard:
    where = Print(printing.id, printing.set_code, printing.number, "", printing.mark)
    wordings = {"": printing.wording} | {move.identity: move.wording for _, move in printing.moves()}
    worded = {name: wording for name, wording in wordings.items() if wording and printing.kind != "basic_energy"}
    return DistinctCard(printing, (where,), worded, printing.tags)


def _different(printings: Iterable[Printing]) -> list[DistinctCard]:
    """The first of each set of reprints."""
    found: dict[object, Printing] = {}
    for each in printings:
        moves = tuple(move.identity for _, move in each.moves())
        found.setdefault((each.hp, moves) if each.category == "pokemon" else None, each)
    return list(map(_synced, found.values()))


def _in_brief(facts: Printing) -> Printing:
    """Without texts and translations, which a stored match has no use for."""
    attacks, abilities = (
        tuple(replace(m, names={}, text="") for m in moves) for moves in (facts.attacks, facts.abilities)
    )
    return replace(facts, names={}, text="", image="", attacks=attacks, abilities=abilities)
