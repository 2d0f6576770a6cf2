"""The `.tdf` files of Tournament Operations Manager. A birth date gives a division here, and goes no further."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException

from eventstore.errors import InputError
from eventstore.tournament import PlayerRegistered, Result
from replay.files.documents import read_xml
from replay.tournament.formats.event_file import (
    PLACES_MAX,
    EventFile,
    checked_round,
    earned_bye,
    loss_for_all,
    tidy,
    win_for,
)
from replay.tournament.model import UNREPORTED, Pairing

_DIVISIONS = {
    "0": "Junior",
    "1": "Senior",
    "2": "Masters",
    "8": "Junior and Senior",
    "9": "Senior and Masters",
    "10": "All ages",
}
_IN_POD = {"0": "0", "1": "1", "2": "2", "8": "01", "9": "12"}
_ELIMINATION, _DISQUALIFIED, _DELETED = "1", "2", "9"
_SEASON_STARTS_IN = 9  # September
_MASTERS_AGE, _SENIOR_AGE = 16, 12  # in the year in which the season starts


def read_tom(text: str) -> EventFile:
    root = _parse(text)
    day = _date(root.findtext("data/startdate"))
    file = EventFile("tom", name=_text(root, "data/name"), date=str(day or ""), source_id=_text(root, "data/id"))
    file.organiser = next((tidy(each.get("name")) for each in root.iterfind("data/organizer")), "")
    pods, listed, unfinished = {}, {}, set()
    for pod in root.iterfind("pods/pod"):
        file.pairings += _pairings(pod, root.get("type") == _ELIMINATION, file.warnings)
        for member in pod.iterfind("subgroups/subgroup/players/player"):
            pods[_id(member)] = pod.get("category", "10")
    for pod in root.iterfind("standings/pod"):
        for line in pod.iterfind("player"):
            player = _id(line, "id")
            listed[player] = pod.get("category", "10")
            if pod.get("type") == "dnf":
                unfinished.add(player)
            elif (place := _number(line.get("place"))) is not None:
                file.places[player] = place
    for entry in root.iterfind("players/player"):
        player, status = _id(entry), _text(entry, "dropped/status")
        if player in file.players:
            raise InputError(f"the roster has two players with the id {player}")
        one_bracket = root.get("type") == _ELIMINATION and pods.get(player)
        category = listed.get(player) or one_bracket or _by_age(entry, pods.get(player, ""), day or date.today())
        surname = _text(entry, "lastname")
        name = tidy(f"{_text(entry, 'firstname')} {surname}") or "Unnamed player"
        ranked = player in pods and player not in unfinished and status != _DISQUALIFIED
        file.players[player] = PlayerRegistered(player, name, surname, _DIVISIONS.get(category, "Open"), ranked)
        if entry.find("dropped") is not None and status != "0":
            file.drops[player] = _number(entry.findtext("dropped/round")) or 0
    return file


def _parse(text: str) -> Element:
    # The text is decoded already, so what its declaration says of the encoding no longer holds.
    body = re.sub(r"\A\s*<\?xml[^>]*\?>", lambda found: "\n" * found[0].count("\n"), text)
    try:
        root = read_xml(body)
    except DefusedXmlException as error:
        raise InputError("it declares XML entities, which TOM never writes and prizelog refuses") from error
    except (ParseError, ValueError) as error:
        raise InputError(f"it is not well-formed XML, and may have been cut short ({error})") from error
    if root.tag != "tournament":
        raise InputError("it is XML, but not a TOM file: it does not begin with <tournament>")
    return root


def _pairings(pod: Element, all_elimination: bool, warnings: list[str]) -> Iterator[Pairing]:
    for round_ in pod.iterfind("rounds/round"):
        if (number := _number(round_.get("number"))) is None:
            raise InputError("it has a round without a number")
        cut = round_.get("type") == _ELIMINATION or all_elimination
        for match in round_.iterfind("matches/match"):
            seats = (match.find(tag) for tag in ("player1", "player2", "player"))
            players = tuple(dict.fromkeys(_id(seat) for seat in seats if seat is not None and seat.get("userid")))[:2]
            outcome = match.get("outcome", "0").strip()
            if players and outcome != _DELETED:
                result = _result(outcome, players)
                if result is None:
                    warnings.append(f"A match of round {number} has the unknown outcome {outcome}. It is unreported.")
                table = str(_number(match.findtext("tablenumber")) or "")
                yield Pairing(checked_round(number), players, result or UNREPORTED, table, cut)


def _result(outcome: str, players: tuple[str, ...]) -> Result | None:
    match outcome, len(players):
        case "0", _:
            return UNREPORTED
        case "4", 1:
            return earned_bye(players[0])
        case ("1", _) | ("5", 1):
            return win_for(players[0], players)
        case "2", 2:
            return win_for(players[1], players)
        case "3", 2:
            return Result("tie")
        case ("10", _) | ("8", 1):
            return loss_for_all(players)
    return None


def _by_age(entry: Element, pod: str, day: date) -> str:
    """The category that a player's year of birth gives, or the nearest that their pod allows."""
    born = re.search(r"\d{4}", entry.findtext("birthdate") or "")
    age = day.year - (day.month < _SEASON_STARTS_IN) - int(born[0]) if born else _MASTERS_AGE
    category = (age >= _SENIOR_AGE) + (age >= _MASTERS_AGE)
    return min(_IN_POD.get(pod, "012"), key=lambda allowed: abs(int(allowed) - category))


def _date(text: str | None) -> date | None:
    for pattern in ("%m/%d/%Y", "%Y-%m-%d"):
        with suppress(ValueError):
            return datetime.strptime(tidy(text).partition(" ")[0], pattern).date()
    return None


def _text(element: Element, path: str) -> str:
    return tidy(element.findtext(path))


def _id(element: Element, attribute: str = "userid") -> str:
    if not (player := tidy(element.get(attribute))):
        raise InputError(f"it has a <{element.tag}> without a {attribute}")
    return player


def _number(text: str | None) -> int | None:
    digits = tidy(text)
    return int(digits) if re.fullmatch(r"[0-9]{1,7}", digits) and int(digits) <= PLACES_MAX else None
