"""Every log and decklist that was handed in for a tournament, and what became of it."""

from typing import Literal, NamedTuple

from replay.home.library import Library
from replay.tournament.decklists import decks_of, owners_of
from replay.tournament.model import Pairing, Tournament
from replay.tournament.names import Directory
from replay.tournament.seating import Log, logs_set_aside, seat_logs


class HandedInLog(NamedTuple):
    """`status` is `placed` if the organiser put it at its table, and `matched` if its players' names did."""

    log: Log
    status: Literal["matched", "placed", "unsettled", "set aside"]
    pairing: Pairing | None = None
    where: str = ""

    @property
    def file(self) -> str:
        return self.log.file


class HandedInList(NamedTuple):
    """`status` is `replaced` if its player has a later list. `where` is that player's name."""

    file: str
    status: Literal["counts", "replaced", "unsettled", "set aside"]
    player: str = ""
    where: str = ""


def handed_in_logs(library: Library, tournament: Tournament) -> list[HandedInLog]:
    """Those at no table come first."""
    seating = seat_logs(library, tournament)
    found = [HandedInLog(log, "set aside") for log in logs_set_aside(library, tournament)]
    found += [HandedInLog(stray.log, "unsettled") for stray in seating.strays]
    for pairing in tournament.tables():
        where = f"{pairing.where}: {tournament.versus(pairing)}"
        for log, _ in (seated for game in seating.games.get(pairing.key, ()) for seated in game.logs):
            found.append(HandedInLog(log, "placed" if log.entry.id in tournament.placed else "matched", pairing, where))
    return found


def handed_in_lists(tournament: Tournament) -> list[HandedInList]:
    """Those that are nobody's come first."""
    directory, (decks, _), found = Directory(tournament), decks_of(tournament), []
    for file in tournament.decklists:
        owners = owners_of(tournament, directory, file)
        if tournament.decklist_owners.get(file) == "":
            found.append(HandedInList(file, "set aside"))
        elif len(owners) != 1:
            found.append(HandedInList(file, "unsettled"))
        else:
            counts = decks[owners[0]].file == file
            found.append(
                HandedInList(file, "counts" if counts else "replaced", owners[0], tournament.name_of(owners[0]))
            )
    return sorted(found, key=lambda each: each.where)
