"""Limitless: the three JSON documents of its API, and the CSV of its pairings and standings pages."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from eventstore.tournament import BannedCard, DeckRegistered, Phase, PlayerRegistered, Result
from replay.files.sheets.reading import SheetRow, read_sheet, simplified
from replay.tournament.formats.event_file import (
    ROUNDS_MAX,
    EventFile,
    JsonDecklists,
    checked_round,
    first_round_of_cut,
    is_remark,
    iso_date,
    loss_for_all,
    phase_in,
    tidy,
    win_for,
)
from replay.tournament.model import UNREPORTED, Pairing

PAIRINGS_COLUMNS = {
    "round": (),
    "phase": (),
    "pairing": ("table",),
    "winner_id": (),
    **{f"player_{seat}_{what}": () for seat in (1, 2) for what in ("id", "name", "score")},
}
PAIRINGS_REQUIRED = ("round", "winner_id", "player_1_id", "player_2_id")
STANDINGS_COLUMNS = {"place": ("placing", "rank"), "name": (), "record": (), "deck": (), "player_id": ()}
STANDINGS_REQUIRED = ("place", "player_id")

_GAMES = {"VGC": "the Pokémon video game (VGC)", "POCKET": "Pokémon TCG Pocket"}
_NO_OPPONENT = "*bye*"
_LAST = 10_000  # Later than any round or stage.


class _Phase(Struct):
    phase: int
    type: str = "SWISS"
    mode: str | None = None
    rounds: Any = None


class _Details(Struct, rename="camel"):
    id: str | None = None
    game: str | None = None
    name: str | None = None
    date: str | None = None
    players: int | None = None
    phases: list[_Phase] = []
    # An odd value in one of these must not cost the event its results, so they are read by hand.
    format: Any = None
    organizer: Any = None
    is_online: Any = None
    banned_cards: Any = None
    special_rules: Any = None


class _Archetype(Struct):
    name: str | None = None


class _Line(Struct):
    player: str | int
    name: str | None = None
    placing: int | None = None
    drop: int | None = None
    deck: _Archetype | None = None
    decklist: Any = None


class _Match(Struct):
    round: int
    phase: int = 1
    table: int | str | None = None
    match: str | None = None
    player1: str | None = None
    player2: str | None = None
    winner: Any = None


def read_details(document: object) -> EventFile:
    details = msgspec.convert(document, _Details, strict=False)
    phases = []
    for phase in details.phases:
        best_of = re.fullmatch(r"BO(\d)", phase.mode or "")
        rounds = phase.rounds if type(phase.rounds) is int and 0 < phase.rounds < _LAST else 0
        phases.append(Phase(phase.phase, _is_cut(phase.type), int(best_of[1]) if best_of else 0, rounds))
    file = EventFile("limitless", "details", "", tidy(details.name), iso_date(details.date), tidy(details.id))
    file.phases, file.size = tuple(phases), details.players or 0
    file.card_format = _text(details.format).lower()
    file.banned = tuple(map(_banned_card, _items(details.banned_cards)))
    file.special_rules = tuple(map(_text, _items(details.special_rules)))
    file.online = details.is_online if isinstance(details.is_online, bool) else None
    organiser = details.organizer if isinstance(details.organizer, dict) else {"name": details.organizer}
    file.organiser, file.organiser_id = _text(organiser.get("name")), _text(organiser.get("id"))
    if details.game and details.game != "PTCG":
        game = _GAMES.get(details.game, tidy(details.game))
        file.warnings.append(f"The event is of {game}, not the Pokémon TCG. Its places are worked out all the same.")
    return file


def _text(value: object) -> str:
    return "" if value is None else tidy(str(value))


def _items(value: object) -> list[object]:
    return [each for each in (value if isinstance(value, list) else [value]) if each]


def _banned_card(value: object) -> BannedCard:
    if isinstance(value, dict) and any(value.get(key) for key in ("name", "set", "number")):
        return BannedCard(_text(value.get("name")), _text(value.get("set")), _text(value.get("number")))
    return BannedCard(_text(value))


def read_standings(document: object) -> EventFile:
    file, lists = EventFile("limitless", "standings"), JsonDecklists()
    for line in msgspec.convert(document, list[_Line], strict=False):
        player = tidy(str(line.player))
        cards = lists.cards(line.decklist)
        deck = DeckRegistered(player, tidy(line.deck.name if line.deck else ""), cards)
        _add_line(file, PlayerRegistered(player, tidy(line.name) or player), line.placing, line.drop, deck)
    file.warnings = lists.warnings()
    return file


def _add_line(
    file: EventFile, entry: PlayerRegistered, place: int | None, drop: int | None, deck: DeckRegistered
) -> None:
    file.players[entry.player] = entry
    if place is not None:
        file.places[entry.player] = place
    if drop is not None:
        file.drops[entry.player] = max(drop, 0)
    if deck.name or deck.cards:
        file.decks[entry.player] = deck


def read_pairings(document: object) -> EventFile:
    matches = msgspec.convert(document, list[_Match], strict=False)
    rounds, last = {}, 0
    for stage in sorted(set(map(_stage, matches))):  # A bracket's matches share a round, so give each stage its own.
        rounds[stage] = last = checked_round(max(stage[1], last + 1))
    pairings = []
    for match in matches:
        if players := tuple(dict.fromkeys(tidy(player) for player in (match.player1, match.player2) if player)):
            result = _result(match.winner, players)
            table = tidy(match.match or str(match.table or ""))
            pairings.append(Pairing(rounds[_stage(match)], players, result, table, bool(match.match), match.phase))
    return EventFile("limitless", "pairings", pairings=_with_likely_cut(pairings))


def _stage(match: _Match) -> tuple[int, int, int]:
    """Sorts `T8-1` before `T4-1`, and the winners' and losers' rounds of a double bracket as they are played."""
    found = re.fullmatch(r"([TWL])(\d{1,4})-\d+", match.match or "")
    if not found:
        return match.phase, match.round, 0 if not match.match else _LAST + (match.match != "F")
    number = int(found[2])
    return match.phase, match.round, {"T": -number, "W": 2 * number - 3, "L": number}[found[1]]


def _result(winner: object, players: tuple[str, ...], games: tuple[int, int] | None = None) -> Result:
    """A user name may be all digits, so only a number means a tie or a loss."""
    if isinstance(winner, str) and tidy(winner) in players:
        return win_for(tidy(winner), players, games)
    if type(winner) in (int, float) and winner == 0 and len(players) == 2:
        return Result("tie", games=games)
    return loss_for_all(players) if winner == -1 else UNREPORTED


def _with_likely_cut(pairings: Sequence[Pairing]) -> list[Pairing]:
    """Only the details say which phases are the cut. Until they come, it is a later phase that no loser plays on in."""
    starts: dict[int, int] = {}
    for pairing in sorted(pairings, key=lambda pairing: pairing.round):
        starts.setdefault(pairing.phase, pairing.round)
    first = min([first_round_of_cut(pairings) or _LAST, *(pairing.round for pairing in pairings if pairing.cut)])
    # An organiser who begins a cut again, as a bracket, closes its first round with ties.
    undecided = all(pairing.reported.outcome == "tie" for pairing in pairings if pairing.round == first - 1)
    if undecided and first - 1 in list(starts.values())[1:]:
        first -= 1
    return [replace(pairing, cut=pairing.cut or starts[pairing.phase] >= first) for pairing in pairings]


def _is_cut(phase: str) -> bool:
    return bool(re.search("cut|top|elim|bracket|final|playoff", simplified(phase)))


def read_pairings_sheet(data: bytes) -> EventFile:
    file = EventFile("limitless", "pairings", every_round=False)
    for row in read_sheet(data, PAIRINGS_COLUMNS, PAIRINGS_REQUIRED):
        seats = [seat for seat in (1, 2) if row.get(f"player_{seat}_id").lower() not in ("", _NO_OPPONENT)]
        players = tuple(row.get(f"player_{seat}_id") for seat in seats)
        if not players and is_remark(row):
            continue
        if not players or len(set(players)) < len(players):
            raise row.error("player_1_id", "a pairing needs one player, or two different ones")
        if not (number := row.whole_number("round", ROUNDS_MAX)):
            raise row.error("round", "every pairing needs its round, counted from 1")
        for seat, player in zip(seats, players, strict=True):
            file.players[player] = PlayerRegistered(player, row.get(f"player_{seat}_name") or player)
        table = re.sub(r"^(\d+)[.,]0+$", r"\1", row.get("pairing"))
        cut = _is_cut(row.get("phase"))
        phase = 0 if cut else phase_in(row.get("phase"))
        file.pairings.append(Pairing(number, players, _sheet_result(row, players), table, cut, phase))
    return file


def _sheet_result(row: SheetRow, players: tuple[str, ...]) -> Result:
    first, second = (max(_signed(row.get(f"player_{seat}_score")) or 0, 0) for seat in (1, 2))
    games = (first, second) if first or second else None
    winner = row.get("winner_id")
    if winner and winner not in players and _signed(winner) not in (0, -1):
        raise row.error("winner_id", f"{winner!r} is neither of the players, nor 0 for a tie, nor -1 for a double loss")
    return _result(winner if winner in players else _signed(winner), players, games)


def _signed(text: str) -> int | None:
    found = re.fullmatch(r"([-−(]?)(\d{1,3})(?:[.,]0+)?\)?", text)
    return int(found[2]) * (-1 if found[1] else 1) if found else None


def read_standings_sheet(data: bytes) -> EventFile:
    file = EventFile("limitless", "standings")
    for row in read_sheet(data, STANDINGS_COLUMNS, STANDINGS_REQUIRED):
        if player := row.get("player_id"):
            place = row.whole_number("place") if re.search(r"\d", row.get("place")) else None
            drop = 0 if "drop" in row.get("record").lower() else None
            entry = PlayerRegistered(player, row.get("name") or player)
            _add_line(file, entry, place, drop, DeckRegistered(player, row.get("deck")))
        elif not is_remark(row):
            raise row.error("player_id", "it is empty, and the standings are joined to the pairings by it")
    return file
