"""What a file changes in a tournament: the tournament as the file would have it, and the events that lead there."""

import copy
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from eventstore import tournament as t
from eventstore.tournament import TournamentEvent
from replay.tournament.formats import EventFile
from replay.tournament.model import UNREPORTED, Pairing, Tournament


def changes(stored: Tournament, files: Sequence[EventFile], label: str) -> list[TournamentEvent]:
    """The fewest events that bring a tournament into line with these files, taken in order."""
    wanted = copy.copy(stored)
    for file in files:
        _overlay(wanted, file, label)
    _complete(wanted)
    about = [] if wanted.about == stored.about else [wanted.about]
    return [*about, *_roster_changes(stored, wanted), *_pairing_changes(stored, wanted)]


def is_older(stored: Tournament, file: EventFile) -> bool:
    """Whether a file has nothing new, and stops short of rounds or results that are stored."""
    if file.part not in ("whole", "pairings") or not stored.pairings:
        return False
    behind = file.every_round and max((pairing.round for pairing in file.pairings), default=0) < stored.rounds
    for pairing in file.pairings:
        known = stored.pairings.get(pairing.key)
        if known is None or pairing.reported not in (known.reported, UNREPORTED):
            return False
        behind |= pairing.reported != known.reported
    return behind


def _overlay(wanted: Tournament, file: EventFile, label: str) -> None:
    """Replace, and never change in place, what the file speaks for."""
    old = wanted.about
    said = (file.name or old.name, file.date or old.date, file.source_id or old.source_id)
    wanted.about = t.TournamentDescribed(file.format, *said, old.label or label, file.phases or old.phases)
    if file.part in ("whole", "pairings"):
        wanted.pairings = {pairing.key: pairing for pairing in (*_left_alone(wanted, file), *file.pairings)}
    if file.format == "sheet":
        playing = _playing(wanted)
        rounds = {pairing.round for pairing in file.pairings}
        drops = {player: at for player, at in wanted.drops.items() if at not in rounds or player not in file.players}
        wanted.players = {key: entry for key, entry in (wanted.players | file.players).items() if key in playing}
        wanted.drops = drops | file.drops
    elif file.part == "pairings":
        wanted.players = wanted.players | {
            player: entry for player, entry in file.players.items() if player not in wanted.places
        }
    elif file.part != "details":
        unlisted = _playing(wanted) - file.players.keys()
        wanted.players = file.players | {key: entry for key, entry in wanted.players.items() if key in unlisted}
        wanted.drops, wanted.places = file.drops, file.places
    wanted.decks = wanted.decks | file.decks


def _playing(tournament: Tournament) -> set[str]:
    return {player for _, players in tournament.pairings for player in players}


def _left_alone(wanted: Tournament, file: EventFile) -> Iterator[Pairing]:
    """A sheet may hold some rounds only, or one division."""
    if not file.every_round:
        spoken = {(each.round, file.players[player].division) for each in file.pairings for player in each.players}
        for pairing in wanted.pairings.values():
            entry = wanted.players.get(pairing.players[0])
            known = any(player in file.players for player in pairing.players)
            divisions = {division for number, division in spoken if number == pairing.round}
            if not divisions or not (known or entry is None or entry.division in divisions):
                yield pairing


def _complete(wanted: Tournament) -> None:
    """Work out what rests on several files together."""
    players, online = dict(wanted.players), wanted.about.format == "limitless"
    for pairing in wanted.pairings.values():
        for player in pairing.players:
            if player not in players:
                players[player] = t.PlayerRegistered(player, player if online else "Unlisted player", ranked=online)
    if online:  # It has no roster, and the order of its standings must not leak into ours.
        ranked = wanted.places or players
        players = {player: replace(players[player], ranked=player in ranked) for player in sorted(players)}
    cuts = {phase.number: phase.cut for phase in wanted.about.phases}
    wanted.players = players
    wanted.pairings = {key: replace(each, cut=cuts.get(each.phase, each.cut)) for key, each in wanted.pairings.items()}


def _roster_changes(stored: Tournament, wanted: Tournament) -> Iterator[TournamentEvent]:
    yield from (t.PlayerUnregistered(player) for player in stored.players if player not in wanted.players)
    yield from (entry for player, entry in wanted.players.items() if stored.players.get(player) != entry)
    if [player for player in stored.players | wanted.players if player in wanted.players] != list(wanted.players):
        yield t.RosterOrdered(tuple(wanted.players))
    for player in sorted(stored.drops | wanted.drops):
        if stored.drops.get(player) != wanted.drops.get(player):
            yield t.PlayerDropped(player, wanted.drops.get(player))
    for player in sorted(stored.places | wanted.places):
        if stored.places.get(player) != wanted.places.get(player):
            yield t.PlacePublished(player, wanted.places.get(player))
    yield from (deck for player, deck in wanted.decks.items() if stored.decks.get(player) != deck)


def _pairing_changes(stored: Tournament, wanted: Tournament) -> Iterator[TournamentEvent]:
    for key, gone in stored.pairings.items():
        if key not in wanted.pairings:
            yield t.PairingWithdrawn(gone.round, gone.players)
    for new in wanted.tables():
        old = stored.pairings.get(new.key)
        if old is None or _paired(old) != _paired(new):
            yield _paired(new)
        if new.reported != (old.reported if old else UNREPORTED):
            yield t.ResultReported(new.round, new.players, new.reported)


def _paired(pairing: Pairing) -> t.TablePaired:
    return t.TablePaired(pairing.round, pairing.players, pairing.table, pairing.cut, pairing.phase, pairing.stage)
