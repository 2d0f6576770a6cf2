"""What one file says of a tournament, whatever its format."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from eventstore.errors import InputError
from eventstore.tournament import DeckRegistered, Format, Phase, PlayerRegistered, Result
from eventstore.values import DeckEntry
from replay.files.sheets.reading import SheetRow, simplified
from replay.files.text import single_spaced
from replay.tournament.model import Pairing

ROUNDS_MAX = 200
PLACES_MAX = 1_000_000
_CUT_MAX = 32  # players

Part = Literal["whole", "details", "standings", "pairings"]


class EventFile(Struct):
    """A file's contents.

    part: Limitless spreads an event over several files.
    players: In the roster's order.
    every_round: A round that it lacks did not take place. Otherwise it speaks only for the rounds that it has.
    """

    format: Format
    part: Part = "whole"
    file: str = ""
    name: str = ""
    date: str = ""
    source_id: str = ""
    phases: tuple[Phase, ...] = ()
    players: dict[str, PlayerRegistered] = {}
    drops: dict[str, int] = {}
    pairings: list[Pairing] = []
    every_round: bool = True
    places: dict[str, int] = {}
    decks: dict[str, DeckRegistered] = {}
    warnings: list[str] = []


class ListedCard(Struct):
    count: int
    name: str
    set: str | None = None
    number: str | int | None = None


class JsonDecklist(Struct):
    """A decklist as both Limitless and pokedata write it."""

    pokemon: list[ListedCard] = []
    trainer: list[ListedCard] = []
    energy: list[ListedCard] = []

    def entries(self) -> tuple[DeckEntry, ...]:
        cards = (*self.pokemon, *self.trainer, *self.energy)
        return tuple(DeckEntry(card.count, tidy(card.name), card.set or "", str(card.number or "")) for card in cards)


def tidy(text: str | None) -> str:
    return single_spaced(text or "").replace("’", "'")


def iso_date(text: str | None) -> str:
    """The day of a date or a time, in UTC if it has a zone. Empty if it is not written as ISO 8601 has it."""
    try:
        moment = datetime.fromisoformat(tidy(text).replace("/", "-"))
        return str((moment.astimezone(UTC) if moment.tzinfo else moment).date())
    except (ValueError, OverflowError):
        return ""


def checked_round(number: int) -> int:
    if not 1 <= number <= ROUNDS_MAX:
        raise InputError(f"it has a round {number}, and rounds go from 1 to {ROUNDS_MAX}")
    return number


def win_for(player: str, players: Sequence[str], games: tuple[int, int] | None = None) -> Result:
    return Result("won", player, games) if len(players) == 2 else Result("bye", player)


def loss_for_all(players: Sequence[str]) -> Result:
    return Result("double_loss" if len(players) == 2 else "missed")


def first_round_of_cut(pairings: Iterable[Pairing]) -> int | None:
    """Where a file does not say: the first round from which losers leave, winners stay, and the field has shrunk."""
    rounds: dict[int, list[Pairing]] = {}
    for pairing in sorted(pairings, key=lambda pairing: pairing.round):
        rounds.setdefault(pairing.round, []).append(pairing)
    tables = list(rounds.values())
    for index, number in enumerate(rounds):
        if _is_knockout(tables[index:]):
            field, before = len(_players(*tables[index:])), len(_players(*tables[max(index - 1, 0) : index]))
            halved = len(tables) - index > 1 or field == 2
            if (field < before and halved) or (field <= min(before / 2, _CUT_MAX)) or (not index and len(tables) > 1):
                return number
    return None


def _is_knockout(rounds: Sequence[Sequence[Pairing]]) -> bool:
    for index, tables in enumerate(rounds):
        if any(table.reported.outcome == "tie" for table in tables):
            return False
        if later := rounds[index + 1 :]:
            winners = {table.reported.winner for table in tables} - {""}
            losers, stayed = _players(tables) - winners, _players(*later)
            third_place = len(tables) == 2 and any(set(table.players) == losers for table in later[0])
            walkovers = sum(len(table.players) == 1 for table in later[0])
            if (losers & stayed and not third_place) or len(winners - stayed) > walkovers:
                return False
    return True


def _players(*rounds: Sequence[Pairing]) -> set[str]:
    return {player for tables in rounds for table in tables for player in table.players}


def is_remark(row: SheetRow) -> bool:
    """A comment, a heading or a line of totals."""
    filled = [cell for cell in row.cells.values() if cell]
    return len(filled) == 1 or filled[0].startswith("#") or simplified(filled[0]) in ("total", "totals")
