"""Makes the counts that ship: `python -m replay.cards.archetypes.making SEASON_FOLDER LISTS_FOLDER`.

The first folder holds a folder for each Limitless event, with its `details.json` and `standings.json`.
The second holds decklists of today's Standard, which need no labels.
"""

import gzip
import json
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec

from eventstore.values import DeckEntry
from replay.cards.archetypes.main_pokemon import is_named_in
from replay.cards.archetypes.namer import Namer
from replay.cards.archetypes.profiles import CATCH_ALLS, FILE, Labelled, Profile, count_lists, pooled
from replay.cards.decklist import parse_decklist, read_decklist

# The typical lists that the engine's bots play. They are read as a file, since that package lies above this one.
_BUILT_IN = Path(__file__).parents[2] / "play" / "pool" / "standard.toml"


def read_events(folder: Path) -> list[list[Labelled]]:
    """The lists of each Standard event, under Limitless's labels."""
    events = []
    for details in sorted(folder.glob("*/details.json")):
        if json.loads(details.read_bytes())["format"] == "STANDARD":
            lines = json.loads(details.with_name("standings.json").read_bytes())
            events.append([_labelled(line) for line in lines if line.get("decklist")])
    return [lists for lists in events if lists]


def _labelled(line: dict[str, Any]) -> Labelled:
    cards = (card for section in line["decklist"].values() for card in section)
    entries = [DeckEntry(card["count"], card["name"], card["set"], card["number"]) for card in cards]
    return (line.get("deck") or {}).get("name") or "", entries


def read_lists(folder: Path) -> list[Sequence[DeckEntry]]:
    decks = tomllib.loads(_BUILT_IN.read_text(encoding="utf-8"))["decks"]
    texts = ("\n".join(f"{count} {line}" for line, count in deck["cards"].items()) for deck in decks)
    return [each.entries for each in (*map(parse_decklist, texts), *map(read_decklist, sorted(folder.glob("*.txt"))))]


def make(events: Sequence[Sequence[Labelled]], today: Sequence[Sequence[DeckEntry]]) -> list[Profile]:
    """Count the labelled lists, and then the others under the names that those give them."""
    cards, lists = Namer([]).cards, [each for event in events for each in event]
    profiles = count_lists([each for each in lists if each[0] not in CATCH_ALLS], cards)
    namer, labels = Namer(profiles), {profile.name for profile in profiles}
    for batch in ([entries for name, entries in lists if name in CATCH_ALLS], today):
        named = _without_needless_partners([(namer.name(entries).name, entries) for entries in batch], labels)
        # Limitless left the first batch out of its archetypes, so those lists do not join one.
        for profile in count_lists([each for each in named if batch is today or each[0] not in labels], cards):
            profile.labelled = profile.name in labels
            profiles.append(profile)
    return pooled(profiles)


def _without_needless_partners(lists: list[Labelled], labels: set[str]) -> list[Labelled]:
    """`Mega Excadrill Metagross` is `Mega Excadrill`, if lists of that name play Metagross too."""
    shorter = {}
    for name in {name for name, _ in lists} - labels:
        main, _, partner = name.rpartition(" ")
        played = (entry.name for other, entries in lists if other == main for entry in entries)
        if main not in labels and any(is_named_in(card, partner) for card in played):
            shorter[name] = main
    return [(shorter.get(name, name), entries) for name, entries in lists]


if __name__ == "__main__":
    made = make(read_events(Path(sys.argv[1])), read_lists(Path(sys.argv[2])))
    FILE.write_bytes(gzip.compress(msgspec.json.Encoder().encode_lines(made), mtime=0))
    print(f"{len(made)} profiles of {sum(profile.lists for profile in made):,} lists")
