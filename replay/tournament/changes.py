"""Applies an event file to a tournament, keeping each of the organiser's rulings that still applies."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from eventstore import tournament as t
from eventstore.tournament import Result, TournamentEvent
from replay.files.sheets.reading import simplified
from replay.tournament.difference import events_between
from replay.tournament.forfeits import table_of, with_forfeits
from replay.tournament.formats import EventFile
from replay.tournament.model import UNREPORTED, Key, Pairing, Tournament, key_of
from replay.tournament.names import slug
from replay.tournament.respelling import renamed, respellings, with_ids
from replay.tournament.sheet_rounds import with_sheet

_NO_DIVISION = "Open"


def changes(stored: Tournament, files: Sequence[EventFile], label: str) -> list[TournamentEvent]:
    """The fewest events that bring a tournament into line with these files, taken in order."""
    wanted = stored
    for file in files:
        wanted = with_file(wanted, file, label)
    return events_between(stored, wanted)


def with_file(stored: Tournament, file: EventFile, label: str) -> Tournament:
    """A copy of the tournament, with what the file speaks for replaced."""
    file = in_stored_terms(stored, file)
    ids = respellings(stored, file.players, file.pairings)
    before = renamed(stored, ids)
    wanted = before.copy()
    _overlay(wanted, file, label)
    _complete(wanted)
    _carry_rulings(before, wanted)
    for old, new in ids.items() if stored.logs or stored.decklists else ():
        if simplified(name := stored.name_of(old)) != simplified(wanted.name_of(new)):
            wanted.set_alias(name, new)  # so that the files which went by that spelling still find them
    return with_forfeits(wanted)


def is_older(stored: Tournament, wanted: Tournament, file: EventFile) -> bool:
    """Whether a file, which leads to `wanted`, has nothing new and stops short of rounds or results that are stored."""
    behind = file.every_round and wanted.rounds < stored.rounds
    for key, pairing in wanted.pairings.items():
        known = stored.pairings.get(key)
        if known is None or not (pairing.reported == UNREPORTED or same_outcome(pairing.reported, known.reported)):
            return False
        behind |= pairing.reported == UNREPORTED != known.reported
    return behind


def same_outcome(one: Result, other: Result) -> bool:
    return (one.outcome, one.winner) == (other.outcome, other.winner)


def counterparts(before: Tournament, after: Tournament) -> dict[Key, Pairing]:
    """What each pairing has become, if it is still there. A match of the cut may have moved to another round."""
    moved = {key[1]: each for key, each in after.pairings.items() if each.cut and not _was_cut(before, key)}
    found = {}
    for key, old in before.pairings.items():
        elsewhere = moved.get(key[1]) if old.cut and not _was_cut(after, key) else None
        if new := elsewhere or after.pairings.get(key):
            found[key] = new
    return found


def carried_penalties(before: Tournament, after: Tournament) -> dict[str, t.PenaltyGiven]:
    """The penalties of one state, with the ids and rounds that their players and tables have in another."""
    if not before.penalties:
        return {}
    before = renamed(before, respellings(before, after.players, after.pairings.values()))
    became, carried = counterparts(before, after), {}
    for number, penalty in before.penalties.items():
        table = table_of(before, penalty)
        carried[number] = replace(penalty, round=became[table.key].round) if table and table.key in became else penalty
    return carried


def _was_cut(tournament: Tournament, key: Key) -> bool:
    return key in tournament.pairings and tournament.pairings[key].cut


def in_stored_terms(stored: Tournament, file: EventFile) -> EventFile:
    """A file that holds part of an event, with the ids and divisions that are stored for its players."""
    if not stored.players or not (file.format == "sheet" or file.part == "division"):
        return file
    ids = {}
    if file.format == "sheet":  # An earlier sheet may have had a column of ids.
        namesakes = Counter(simplified(entry.name) for entry in stored.players.values())
        by_name = {
            simplified(entry.name): player for player, entry in stored.players.items() if player != slug(entry.name)
        }
        for player, entry in file.players.items():
            name = simplified(entry.name)
            if player == slug(entry.name) and namesakes[name] == 1 and by_name.get(name, player) not in file.players:
                ids[player] = by_name[name]
    else:  # pokedata's ids are names, which a player of another division may share.
        for player, entry in file.players.items():
            divisions = {entry.division, stored.players.get(player, entry).division}
            if len(divisions - {_NO_DIVISION}) > 1:
                ids[player] = f"{player} #{entry.division}"
    own = renamed(Tournament("", players=file.players, drops=file.drops, places=file.places, decks=file.decks), ids)
    known = Counter(stored.players[player].division for player in own.players if player in stored.players)
    usual = next(iter(known)) if len(known) == 1 else _NO_DIVISION
    for player, entry in own.players.items():
        if entry.division == _NO_DIVISION:
            own.players[player] = replace(
                entry, division=stored.players[player].division if player in stored.players else usual
            )
    pairings = [with_ids(pairing, ids) for pairing in file.pairings]
    return replace(file, players=own.players, drops=own.drops, places=own.places, decks=own.decks, pairings=pairings)


def _overlay(wanted: Tournament, file: EventFile, label: str) -> None:
    if file.part == "division":
        _overlay_division(wanted, file)
    elif file.part in ("whole", "pairings"):
        pairings = file.pairings if file.every_round else with_sheet(wanted, file)
        wanted.pairings = {pairing.key: pairing for pairing in pairings}
    wanted.about = _described(wanted.about, file, label)
    if file.format == "sheet":
        playing = _playing(wanted)
        rounds = {pairing.round for pairing in file.pairings if not pairing.stage}
        drops = {player: at for player, at in wanted.drops.items() if at not in rounds or player not in file.players}
        wanted.players = {key: entry for key, entry in (wanted.players | file.players).items() if key in playing}
        wanted.drops = drops | file.drops
    elif file.part == "pairings":
        wanted.players |= {player: entry for player, entry in file.players.items() if player not in wanted.places}
    elif file.part in ("whole", "standings"):
        unlisted = _playing(wanted) - file.players.keys()
        wanted.players = file.players | {key: entry for key, entry in wanted.players.items() if key in unlisted}
        wanted.drops, wanted.places = file.drops, file.places
    for player, deck in file.decks.items():  # A file that only names a deck leaves its cards alone.
        wanted.decks[player] = replace(deck, cards=deck.cards or wanted.decks.get(player, deck).cards)


def _described(old: t.TournamentDescribed, file: EventFile, label: str) -> t.TournamentDescribed:
    """What a file leaves unsaid stays as it was. But Limitless's details list every ban, so one left out is lifted."""
    fields = ("name", "date", "source_id", "phases", "card_format", "organiser", "organiser_id")
    said = {name: getattr(file, name) for name in fields if getattr(file, name)}
    if file.part == "details":
        said |= {"banned": file.banned, "special_rules": file.special_rules, "online": file.online}
    return replace(old, format=file.format, label=old.label if old.label or old.source_id else label, **said)


def _overlay_division(wanted: Tournament, file: EventFile) -> None:
    divisions = {entry.division for entry in file.players.values()}
    others = {
        key: each for key, each in wanted.players.items() if each.division not in divisions and key not in file.players
    }
    kept = [
        each
        for each in wanted.pairings.values()
        if others.keys() & each.players and not file.players.keys() & each.players
    ]
    wanted.pairings = {pairing.key: pairing for pairing in (*kept, *file.pairings)}
    roster = wanted.players | file.players
    wanted.players = {key: roster[key] for key in sorted(others | file.players)}
    wanted.drops = {player: at for player, at in wanted.drops.items() if player in others} | file.drops
    wanted.places = {player: place for player, place in wanted.places.items() if player in others} | file.places


def _playing(tournament: Tournament) -> set[str]:
    return {player for _, players in tournament.pairings for player in players}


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


def _carry_rulings(before: Tournament, wanted: Tournament) -> None:
    """A correction stands until the file itself gives another outcome. Logs and penalties follow their table."""
    became = counterparts(before, wanted)
    for key, new in became.items():
        old = before.pairings[key]
        if old.correction and same_outcome(old.reported, new.reported):
            wanted.pairings[new.key] = replace(new, correction=replace(old.correction, round=new.round))
    wanted.penalties = carried_penalties(before, wanted)
    for match, placed in before.placed.items():
        if table := became.get(key_of(placed.round, placed.players)):
            wanted.placed[match] = replace(placed, round=table.round)
