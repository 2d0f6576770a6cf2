"""How many wrong scripts does following notice? It says what the share of followed actions is worth.

    python -m benchmarks.mutations ../shared [--sample N] [--list]

Each script that the real logs use is changed in one place at a time: a number, a target or a zone. A change is caught
if `Following` then misses a play that it followed before. Other printings and readings are tried as usual.
"""

import argparse
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace as replace_card
from pathlib import Path

from msgspec.structs import replace

from eventstore import events as e
from replay import Library, Match, cards
from replay.engine.cards import Card
from replay.files import walk
from replay.follow.following import Following
from replay.importing import import_files
from replay.scripts.home_cards import HomeCards
from replay.scripts.language import Pile, Pokemons, Script, Word

MATCHES_PER_SCRIPT = 8  # Those that use it most.

_OTHER_TARGET = {
    "self": "their_active", "it": "self", "attacker": "self", "my_active": "their_active", "their_active": "my_active",
    "both_active": "their_active", "my_bench": "their_bench", "their_bench": "my_bench", "benches": "their_bench",
    "mine": "theirs", "theirs": "mine", "in_play": "mine",
}  # fmt: skip
_OTHER_ZONE = {
    "hand": "discard", "discard": "hand", "deck": "discard", "prizes": "deck", "lost_zone": "discard",
    "top": "discard", "bottom": "discard", "looked": "discard", "those": "hand",
}  # fmt: skip
_NO_LIMIT = 1000


def mutants(word: Word) -> Iterator[tuple[str, Word]]:
    """The word with one thing wrong, and what kind of thing that is. A number that the script leaves out stays."""
    defaults = dict(zip(word.__struct_fields__[::-1], word.__struct_defaults__[::-1], strict=False))
    for field in word.__struct_fields__:
        value = getattr(word, field)
        if isinstance(value, Word):
            yield from ((kind, replace(word, **{field: new})) for kind, new in mutants(value))
        elif isinstance(value, tuple):
            for at, part in enumerate(value):
                for kind, new in mutants(part) if isinstance(part, Word) else ():
                    yield kind, replace(word, **{field: (*value[:at], new, *value[at + 1 :])})
        elif (
            type(value) is int and 0 < abs(value) < _NO_LIMIT and (value != defaults.get(field) or _counts(word, field))
        ):
            unit = 10 if value % 10 == 0 else 1
            yield "number, higher", replace(word, **{field: value + unit})
            yield "number, lower", replace(word, **{field: value - unit})
        elif isinstance(word, Pokemons) and field == "who":
            yield "target", replace(word, who=_OTHER_TARGET[value])
        elif (field in ("to", "rest") or (isinstance(word, Pile) and field == "zone")) and value in _OTHER_ZONE:
            yield "zone", replace(word, **{field: _OTHER_ZONE[value]})


def _counts(word: Word, field: str) -> bool:
    """Whether a default of 1 is a number of the text, as in "draw a card". A modifier's only says that it is on."""
    return field in ("count", "amount", "units") and not hasattr(word, "topic")


def scripts_used(following: Following) -> Counter[Script]:
    """The scripts of the texts that the followed plays use, and of those that are at work in play meanwhile."""
    used = Counter[Script]()
    for each in following.plays:
        if each.miss:
            continue
        state = each.after
        held = [card for table in (each.before, state) for one in table.in_play() for card in (one.card, *one.attached)]
        held += filter(None, [state.stadium])
        named = {getattr(event, "name", "") or getattr(event, "option", "") for event in each.made}
        played = [event for event in each.made if isinstance(event, e.TrainerPlayed)]
        for card in {*held, *(following.printings.card(event.seat, event.card) for event in played)}:
            for name, script in (
                (card.name, card.script),
                *((m.name, m.script) for m in card.attacks + card.abilities),
            ):
                if isinstance(script, Script) and script.fingerprint:
                    if name in named or card not in held:
                        used[script] += 1000
                    elif script.passives or script.others:
                        used[script] += 1
    return used


def with_script(card: Card, old: Script, new: Word) -> Card:
    if card.in_play or all(
        each is not old for each in (card.script, *(m.script for m in card.attacks + card.abilities))
    ):
        return card
    attacks, abilities = (
        tuple(replace_card(move, script=new) if move.script is old else move for move in moves)
        for moves in (card.attacks, card.abilities)
    )
    script = new if card.script is old else card.script
    return replace_card(
        card, attacks=attacks, abilities=abilities, script=script, units=card.units * (script is not new)
    )


class _Mutated(HomeCards):
    def __init__(self, old: Script, new: Word) -> None:
        super().__init__()
        self._old, self._new = old, new

    def cards_named(self, name: str) -> list[Card]:
        return [with_script(card, self._old, self._new) for card in super().cards_named(name)]


def is_caught(old: Script, new: Word, followings: list[Following]) -> bool:
    for following in followings:
        try:
            if Following(following.match, _Mutated(old, new)).followed < following.followed:
                return True
        except (AssertionError, LookupError, ValueError, RecursionError):  # The engine cannot even run it.
            return True
    return False


def real_matches(shared: Path) -> list[Match]:
    with tempfile.TemporaryDirectory() as home, Library(home) as library:
        cards.load(Path(home), shared / "cards" / "cards.jsonl.gz")
        list(import_files(library, walk(sorted(shared.glob("live/[lm]o*/*.txt")))))
        return [library.load(match) for match in sorted(library.ids())]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--sample", type=int, help="Try only so many changes, drawn by a fixed seed.")
    parser.add_argument("--list", action="store_true", help="Print each change that is not caught.")
    options = parser.parse_args()
    users = defaultdict(list)
    for following in map(Following, real_matches(options.shared)):
        for script, weight in scripts_used(following).items():
            users[script].append((weight, following))
    changes = [
        (old, kind, new) for old in sorted(users, key=lambda each: each.fingerprint) for kind, new in mutants(old)
    ]
    print(f"{len(users)} scripts, {len(changes):,} changes")
    tried, caught = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    for old, kind, new in random.Random(0).sample(changes, min(options.sample or len(changes), len(changes))):
        ranked = sorted(users[old], key=lambda pair: -pair[0])[:MATCHES_PER_SCRIPT]
        found = is_caught(old, new, [following for _, following in ranked])
        for key in {("all", "all"), ("kind", kind), ("text", "used" if ranked[0][0] >= 1000 else "only in play")}:
            tried[key] += 1
            caught[key] += found
        if options.list and not found:
            print(f"not caught: {old.name} ({kind}): {new.text()}")
    for key in sorted(tried):
        print(f"{key[1]:<16}{caught[key]:>5} of {tried[key]:<5}{caught[key] / tried[key]:>6.1%}")


if __name__ == "__main__":
    main()
