"""Which deck each player brought: from the event's file, or from a decklist matched by its file's name."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from eventstore.values import DeckEntry
from replay.cards.archetypes import Namer
from replay.released.deck_names import former_name
from replay.tournament.model import Tournament
from replay.tournament.names import Directory, words

_NOT_A_DECKS_NAME = re.compile(r"(?:deck|list|decklist|final|new|copy|v?\d+|masters?|seniors?|juniors?| )*")
_PERSONAL = re.compile(r"\d{4}|\d[-./]\d\d?[-./]\d|@|\b(?:id|pid|popid|dob|born|age)\b", re.IGNORECASE)


class Deck(NamedTuple):
    """`file` is empty if the cards came with the event's file. `inferred` says that nobody gave the name."""

    name: str
    cards: tuple[DeckEntry, ...] = ()
    file: str = ""
    inferred: bool = False


def counted_as(deck: Deck, merges: Mapping[str, str]) -> str:
    """A deck's name after the user's merges, which may go by the name that an earlier release inferred."""
    former = former_name(deck.cards) if deck.inferred and merges else ""
    if former in merges:
        return merges[former]
    return (
        former if former and former in merges.values() and deck.name not in merges else merges.get(deck.name, deck.name)
    )


class StrayList(NamedTuple):
    """A decklist that waits for the organiser. `candidates` are the players whose it may be."""

    file: str
    reason: str
    candidates: list[str]


def decks_of(
    tournament: Tournament, namer: Callable[[], Namer] = Namer.shipped
) -> tuple[dict[str, Deck], list[StrayList]]:
    """Each player's deck, and the lists that are nobody's. A player's latest list replaces their earlier ones.

    namer: Gives the namer for lists that came without a name. It is called only if there are any.
    """
    once = cache(namer)

    def deck(name: str, cards: tuple[DeckEntry, ...], file: str = "") -> Deck:
        if name or not cards:
            return Deck(name, cards, file)
        return Deck(once().name(cards).name or former_name(cards), cards, file, inferred=True)

    directory = Directory(tournament)
    decks = {
        player: deck(given.name, given.cards)
        for player, given in tournament.decks.items()
        if player in tournament.players
    }
    strays = []
    for file, handed_in in tournament.decklists.items():
        path, found = PurePosixPath(file), owners_of(tournament, directory, file)
        if tournament.decklist_owners.get(file) == "":
            continue
        if len(found) == 1:
            stated = tournament.decks[found[0]].name if found[0] in tournament.decks else ""
            name = stated or _name_in(path.stem, directory, tournament.name_of(found[0]))
            decks[found[0]] = deck(name, handed_in.cards, file)
        else:
            reason = f"Its name fits {len(found)} players." if found else "Its name holds no player's name."
            strays.append(StrayList(file, reason, found or directory.likely(path.stem)))
    return decks, strays


def owners_of(tournament: Tournament, directory: Directory, file: str) -> list[str]:
    """The player to whom the organiser gave a decklist, else those whom its name or its folder's names."""
    owner = tournament.decklist_owners.get(file, "")
    return [owner] if owner in tournament.players else named_by(directory, file)


def named_by(directory: Directory, file: str) -> list[str]:
    path = PurePosixPath(file)
    return directory.within(path.stem) or directory.exactly(path.parent.name)


def _name_in(stem: str, directory: Directory, player_name: str) -> str:
    """The deck's name in a file called `Ash Ketchum - Dragapult`, whichever comes first.

    Players also put their id, their date of birth or their name once more there, and none of those names a deck.
    """
    parts = [part.strip() for part in re.split(r" [-–] ", stem.replace("_", " "))]
    others = [part for part in parts if not directory.exactly(part)]
    if len(parts) != 2 or len(others) != 1:
        return ""
    said = words(others[0])
    personal = _PERSONAL.search(others[0]) or set(said) & set(words(player_name)[1:])
    return "" if personal or _NOT_A_DECKS_NAME.fullmatch(" ".join(said)) else others[0]
