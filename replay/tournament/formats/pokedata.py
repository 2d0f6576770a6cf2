"""pokedata's standings. They have no ids, list each match under both its players, and do not mark the cut."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from eventstore.tournament import DeckRegistered, PlayerRegistered, Result
from replay.tournament.formats.event_file import (
    EventFile,
    JsonDecklists,
    checked_round,
    earned_bye,
    first_round_of_cut,
    iso_date,
    loss_for_all,
    tidy,
    win_for,
)
from replay.tournament.model import UNREPORTED, Key, Pairing

DIVISION_IN_NAME = re.compile(r"(?<![a-z])(master|senior|junior)s?(?![a-z])", re.IGNORECASE)

_NO_RANK = 9999
_DIVISIONS = {"juniors": "Junior", "seniors": "Senior", "juniorsseniors": "Junior and Senior"}
_NO_OPPONENT = re.compile(r"(?:R\d+ )?BYE|LATE|", re.IGNORECASE)
_EARNED_BYE = re.compile(r"R\d+ BYE", re.IGNORECASE)
_COUNTRY = re.compile(r" ?\[\w{0,3}\]$")


class _Round(Struct):
    name: str | None = None
    result: str | None = None
    table: int | str | None = None


class _Line(Struct):
    name: Annotated[str, Meta(min_length=1)]
    placing: int | None = None
    drop: int | None = None
    rounds: dict[int, _Round] = {}
    decklist: Any = None


class _Division(Struct):
    division: str
    data: list[_Line] | None = None


class _Dates(Struct):
    start: str | None = None


class _About(Struct):
    id: str | int | None = None
    name: str | None = None
    date: _Dates | None = None


class _Document(Struct):
    tournament_data: list[_Division]
    tournament: _About | None = None


def read_division(document: object, file_name: str) -> EventFile:
    """One division's players. The list names neither its event nor its division, though its file's name may."""
    named = DIVISION_IN_NAME.findall(file_name.lower())
    lines = msgspec.convert(document, list[_Line], strict=False)
    file = _read(_Document([_Division(f"{named[-1]}s" if named else "open", lines)]))
    file.part = "division"
    return file


def read_pokedata(document: object) -> EventFile:
    return _read(msgspec.convert(document, _Document, strict=False))


def _read(read: _Document) -> EventFile:
    about = read.tournament or _About()
    day = iso_date(about.date.start if about.date else "")
    file = EventFile("pokedata", name=tidy(about.name), date=day, source_id=str(about.id or ""))
    lines, lists = {}, JsonDecklists()
    for player, division, line in _identified(read.tournament_data):
        lines[player] = line
        ranked = line.placing != _NO_RANK
        file.players[player] = PlayerRegistered(player, _COUNTRY.sub("", tidy(line.name)), "", division, ranked)
        if ranked and line.placing is not None:
            file.places[player] = line.placing
        if line.drop is not None and line.drop >= 0:
            file.drops[player] = line.drop
        if cards := lists.cards(line.decklist):
            file.decks[player] = DeckRegistered(player, "", cards)
    pairings = _pairings(lines, file.players)
    for division in dict.fromkeys(entry.division for entry in file.players.values()):
        members = {player for player, entry in file.players.items() if entry.division == division}
        first = first_round_of_cut(pairing for pairing in pairings.values() if members.intersection(pairing.players))
        for key, pairing in pairings.items():
            if first and pairing.round >= first and members.issuperset(pairing.players):
                pairings[key] = replace(pairing, cut=True)
    file.pairings = list(pairings.values())
    strangers = sorted({player for _, players in pairings for player in players} - lines.keys())
    file.warnings = [f"{name} is an opponent, but is not in the standings." for name in strangers] + lists.warnings()
    return file


def _identified(divisions: list[_Division]) -> Iterator[tuple[str, str, _Line]]:
    """A name is the id. Namesakes are numbered by their first round, since their places may change."""

    def order(found: tuple[str, _Line]) -> tuple[str, ...]:
        division, line = found
        return tidy(line.name), division, str(line.rounds[min(line.rounds)].table) if line.rounds else ""

    seen: Counter[str] = Counter()
    for division, line in sorted(((each.division, line) for each in divisions for line in each.data or ()), key=order):
        seen[name := tidy(line.name)] += 1
        yield name if seen[name] == 1 else f"{name} #{seen[name]}", _DIVISIONS.get(division, division.title()), line


def _pairings(lines: dict[str, _Line], players: dict[str, PlayerRegistered]) -> dict[Key, Pairing]:
    named = defaultdict(list)
    for player, line in lines.items():
        named[tidy(line.name)].append(player)

    def likeness(player: str, number: int, other: str) -> tuple[bool, ...]:
        mine, theirs = lines[player].rounds[number], lines[other].rounds.get(number) or _Round()
        same_division = players[player].division == players[other].division
        return tidy(theirs.name) == tidy(lines[player].name), theirs.table == mine.table, same_division

    pairings: dict[Key, Pairing] = {}
    for player, line in lines.items():
        for number, mine in line.rounds.items():
            name, theirs = tidy(mine.name), None
            pair: tuple[str, ...] = (player, name)
            if namesakes := [other for other in named.get(name, ()) if other != player]:
                other = max(namesakes, key=lambda other: likeness(player, number, other))
                pair, theirs = (player, other), lines[other].rounds.get(number)
            elif _NO_OPPONENT.fullmatch(name) or name == player:
                pair = (player,)
            table = "" if str(mine.table or 0) == "0" else str(mine.table)
            pairing = Pairing(checked_round(number), pair, _result(pair, mine, theirs), table)
            pairings.setdefault(pairing.key, pairing)
    return pairings


def _result(players: tuple[str, ...], mine: _Round, theirs: _Round | None) -> Result:
    if mine.result == "W" and len(players) == 1 and _EARNED_BYE.fullmatch(tidy(mine.name)):
        return earned_bye(players[0])
    if mine.result == "W":
        return win_for(players[0], players)
    if mine.result == "L":
        both_lost = len(players) == 1 or (theirs and theirs.result == "L")
        return loss_for_all(players) if both_lost else win_for(players[1], players)
    return Result("tie") if mine.result == "T" and len(players) == 2 else UNREPORTED
