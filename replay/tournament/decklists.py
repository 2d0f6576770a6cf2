"""Which deck each player brought: from the event's file, or from a decklist matched by its file's name."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from eventstore.values import DeckEntry
from replay.cards.names import prize_value
from replay.tournament.model import Tournament
from replay.tournament.names import Directory, words

_NOT_A_DECKS_NAME = re.compile(r"(?:deck|list|decklist|final|new|copy|v?\d+| )*")


class Deck(NamedTuple):
    """`file` is empty if the cards came with the event's file."""

    name: str
    cards: tuple[DeckEntry, ...] = ()
    file: str = ""


class StrayList(NamedTuple):
    """A decklist that waits for the organiser. `candidates` are the players whose it may be."""

    file: str
    reason: str
    candidates: list[str]


def decks_of(tournament: Tournament) -> tuple[dict[str, Deck], list[StrayList]]:
    """Each player's deck, and the lists that are nobody's. A player's latest list replaces their earlier ones."""
    directory = Directory(tournament)
    decks = {
        player: Deck(deck.name or main_pokemon(deck.cards), deck.cards)
        for player, deck in tournament.decks.items()
        if player in tournament.players
    }
    strays = []
    for file, handed_in in tournament.decklists.items():
        path, owner = PurePosixPath(file), tournament.decklist_owners.get(file)
        found = [owner] if owner in tournament.players else directory.within(path.stem)
        found = found or directory.exactly(path.parent.name)
        if owner == "":
            continue
        if len(found) == 1:
            stated = tournament.decks[found[0]].name if found[0] in tournament.decks else ""
            name = stated or _name_in(path.stem, directory) or main_pokemon(handed_in.cards)
            decks[found[0]] = Deck(name, handed_in.cards, file)
        else:
            reason = f"Its name fits {len(found)} players." if found else "Its name holds no player's name."
            strays.append(StrayList(file, reason, found or directory.likely(path.stem)))
    return decks, strays


def _name_in(stem: str, directory: Directory) -> str:
    """The deck's name in a file called `Ash Ketchum - Dragapult`, whichever comes first."""
    parts = [part.strip() for part in re.split(r" [-–] ", stem.replace("_", " "))]
    others = [part for part in parts if not directory.exactly(part)]
    named = len(parts) == 2 and len(others) == 1 and not _NOT_A_DECKS_NAME.fullmatch(" ".join(words(others[0])))
    return others[0] if named else ""


def main_pokemon(cards: Sequence[DeckEntry]) -> str:
    """A name for a list: its most-played Pokémon that gives up several Prizes, else the card that it begins with."""
    copies: dict[str, int] = {}
    for entry in cards:
        copies[entry.name] = copies.get(entry.name, 0) + entry.count
    return max(copies, key=lambda name: copies[name] * (prize_value(name) > 1 and copies[name] > 1), default="")
