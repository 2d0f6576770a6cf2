"""What one file says of a tournament, whatever its format."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec import Struct

from eventstore.errors import InputError
from eventstore.tournament import BannedCard, DeckRegistered, Format, Phase, PlayerRegistered, Result
from eventstore.values import Count, DeckEntry
from replay.files.sheets.reading import SheetRow, simplified
from replay.files.text import single_spaced
from replay.tournament.model import Pairing

ROUNDS_MAX = 200
PLACES_MAX = 1_000_000
_CUT_MAX = 32  # players

# By keys that a decklist, or the first entry of one, has only in that game.
_OTHER_GAMES = (
    ("tera teratype attacks moves ability item", "the Pokémon video game (VGC)"),
    ("egg eggs digiegg digimon tamer", "the Digimon Card Game"),
    ("base", "Star Wars: Unlimited"),
    ("character don", "the One Piece Card Game"),
)

Part = Literal["whole", "division", "details", "standings", "pairings"]


class EventFile(Struct):
    """A file's contents.

    part: Limitless spreads an event over several files, and pokedata also serves each division alone.
    players: In the roster's order.
    every_round: A round that it lacks did not take place. Otherwise it speaks only for the rounds that it has.
    size: How many players Limitless's details count, or 0.
    card_format and the fields after it: As in `TournamentDescribed`.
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
    size: int = 0
    card_format: str = ""
    banned: tuple[BannedCard, ...] = ()
    special_rules: tuple[str, ...] = ()
    organiser: str = ""
    organiser_id: str = ""
    online: bool | None = None


class ListedCard(Struct):
    count: Count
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
        return tuple(_deck_entry(card.count, card.name, card.set, card.number) for card in cards)


@lru_cache(maxsize=65_536)  # A season's lists hold millions of lines, and a few thousand different ones.
def _deck_entry(count: int, name: str, set_code: str | None, number: str | int | None) -> DeckEntry:
    return DeckEntry(count, tidy(name), set_code or "", str(number or ""))


class JsonDecklists:
    """Reads a file's decklists one by one, so that one of another game's shape costs only itself."""

    def __init__(self) -> None:
        self._unread: Counter[str] = Counter()

    def cards(self, decklist: object) -> tuple[DeckEntry, ...]:
        if not decklist:
            return ()
        if isinstance(decklist, dict) and decklist.keys() & set(JsonDecklist.__struct_fields__):
            with suppress(msgspec.ValidationError):
                return msgspec.convert(decklist, JsonDecklist, strict=False).entries()
        self._unread[_why_unread(decklist)] += 1
        return ()

    def warnings(self) -> list[str]:
        return [
            f"{'A decklist is' if count == 1 else f'{count:,} decklists are'} left out, as {why}. The places are kept."
            for why, count in self._unread.items()
        ]


def _why_unread(decklist: object) -> str:
    first = decklist[0] if isinstance(decklist, list) else decklist
    keys = set(map(simplified, first)) if isinstance(first, dict) else set()
    game = next((game for marks, game in _OTHER_GAMES if keys.intersection(marks.split())), "")
    return f"the game is {game}, not the Pokémon TCG" if game else "the shape is another game's, not the Pokémon TCG's"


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


def earned_bye(player: str) -> Result:
    return Result("bye", player, earned=True)


def phase_in(text: str) -> int:
    """The number in a phase's name, such as `Swiss 2`, `Day two` or `Second phase`. It is 0 if there is none."""
    found = re.search(r"(?<!\d)([1-9])(?!\d)|\b(one|first)\b|\b(two|second)\b|\b(three|third)\b", text.lower())
    return 0 if not found else int(found[1]) if found[1] else (found.lastindex or 1) - 1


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
