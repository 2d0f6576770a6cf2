"""Write the shipped facts from card files, as `prizelog cards load` takes them, and a table that fills their gaps.

    python -m replay.cards.shipped.making SUPPLEMENT.tsv CARDS.jsonl.gz [MORE.jsonl …]

The table's columns are `id`, `tags`, `weakness` and `resistance`.
"""

import csv
import gzip
import sys
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from eventstore.values import TypeEffect
from replay.cards.card_file import read_cards
from replay.cards.names import name_key
from replay.cards.printing import Move, Printing
from replay.cards.sets import CardSet
from replay.cards.shipped import FILE, DistinctCard, Print
from replay.cards.shipped.wording import wordings

OLDEST_MARK = "E"  # Logs from before the rotation of 2024 hold these.

_Printed = tuple[Printing, CardSet]


def distinct(cards: Sequence[_Printed], supplement: dict[str, dict[str, str]]) -> list[DistinctCard]:
    """Every card that has a recent printing, with its older ones. A Trainer or an Energy card is its name."""
    corrections = tomllib.loads(Path(__file__).with_name("corrections.toml").read_text(encoding="utf-8"))
    groups: dict[object, list[_Printed]] = defaultdict(list)
    for printing, card_set in sorted(cards, key=lambda each: each[1].released):
        printing = _corrected(printing, supplement.get(printing.id, {}), corrections)
        groups[_identity(printing)].append((printing, card_set))
    recent = (group for group in groups.values() if any(map(_is_recent, group)))
    return [
        _merged(group, supplement, corrections) for group in sorted(recent, key=lambda group: _first(group)[1].released)
    ]


def _is_recent(printed: _Printed) -> bool:
    printing = printed[0]
    return "en" in printing.names and (printing.mark >= OLDEST_MARK or printing.kind == "basic_energy")


def _first(group: Sequence[_Printed]) -> _Printed:
    """The first recent printing in a main set, since promos' records have more slips."""
    return min(filter(_is_recent, group), key=lambda each: each[0].set_code.startswith("PR") or not each[0].set_code)


def _identity(printing: Printing) -> object:
    if printing.category != "pokemon":
        half = int(printing.number) % 2 if "combine 2 different" in printing.text else None
        return printing.identity, half
    attacks = tuple((move.identity, tuple(sorted(move.cost)), move.damage.rstrip("+x×-")) for move in printing.attacks)
    abilities = tuple(move.identity for move in printing.abilities)
    return printing.identity, printing.hp, printing.types, attacks, abilities


def _corrected(printing: Printing, row: dict[str, str], corrections: dict[str, Any]) -> Printing:
    row = corrections["weaknesses"].get(printing.id, row)
    if printing.weaknesses is None and row.get("weakness"):
        resistances = (TypeEffect(row["resistance"].lower(), "-30"),) if row.get("resistance") else ()
        printing = replace(printing, weaknesses=(TypeEffect(row["weakness"].lower(), "x2"),), resistances=resistances)
    printing = replace(printing, mark=corrections["marks"].get(printing.id, printing.mark))
    printing = replace(printing, evolves_from=corrections["evolves_from"].get(printing.id, printing.evolves_from))
    power = corrections["missing_abilities"].get(printing.identity)
    if power and not printing.abilities:
        printing = replace(printing, abilities=(Move({"en": power}, power),))
    return printing


def _merged(
    group: Sequence[_Printed], supplement: dict[str, dict[str, str]], corrections: dict[str, Any]
) -> DistinctCard:
    printings = [printing for printing, _ in group]
    first = _first(group)[0]
    # A Trainer card is played as its latest printing words it.
    worded = first if first.category == "pokemon" else [each[0] for each in group if _is_recent(each)][-1]
    known = next((each for each in (first, *printings) if each.weaknesses is not None), first)
    same = printings if first.category == "pokemon" else [worded]
    facts = replace(
        first,
        names=_names(each.names for each in printings),
        kind=worded.kind,
        weaknesses=known.weaknesses,
        resistances=known.resistances,
        attacks=_without_texts(worded.attacks, [move for each in same for move in each.attacks]),
        abilities=_without_texts(worded.abilities, [move for each in same for move in each.abilities]),
        text="",
    )
    tags = {tag.lower() for each in printings for tag in supplement.get(each.id, {}).get("tags", "").split()}
    tags |= {tag for tag, ids in corrections["tags"].items() if any(each.id in ids for each in printings)}
    prints = tuple(_print(*printed, facts) for printed in group)
    return DistinctCard(facts, prints, {} if first.kind == "basic_energy" else wordings(worded), tuple(sorted(tags)))


def _names(spellings: Iterable[dict[str, str]]) -> dict[str, str]:
    return {language: name for names in spellings for language, name in names.items()}


def _without_texts(moves: Sequence[Move], reprinted: Sequence[Move]) -> tuple[Move, ...]:
    return tuple(
        replace(move, text="", names=_names(each.names for each in reprinted if each.identity == move.identity))
        for move in moves
    )


def _print(printing: Printing, card_set: CardSet, facts: Printing) -> Print:
    live = f"{card_set.live}_{printing.number}" if card_set.live else ""
    moves = {move.identity: move.names for _, move in facts.moves()}
    names = [
        (facts.names, printing.names),
        *((moves.get(each.identity, {}), each.names) for _, each in printing.moves()),
    ]
    spellings = tuple(
        (language, usual[language], name)
        for usual, its in names
        for language, name in its.items()
        if _is_recent((printing, card_set)) and name_key(name) != name_key(usual.get(language, name))
    )
    return Print(printing.id, printing.set_code, printing.number, live, printing.mark, spellings)


def main(table: str, *files: str) -> None:
    with Path(table).open(encoding="utf-8", newline="") as rows:
        supplement = {row["id"]: row for row in csv.DictReader(rows, delimiter="\t")}
    cards = distinct([card for file in files for card in read_cards(Path(file))], supplement)
    FILE.write_bytes(gzip.compress(msgspec.json.Encoder().encode_lines(cards), mtime=0))
    print(f"{len(cards):,} distinct cards")


if __name__ == "__main__":
    main(*sys.argv[1:])
