"""The fact tables. A struct is one row, and its annotations give the column types and the schema's text.

Change `VERSION` whenever a column or its meaning changes, and every home builds its tables again.
"""

from datetime import date, datetime
from functools import cache
from types import NoneType
from typing import Annotated, Any, NamedTuple, get_args, get_type_hints

import polars as pl
from msgspec import Struct
from msgspec.structs import astuple

VERSION = 7

Step = Annotated[int, "The step of the replay."]
Turn = Annotated[int | None, "Counts both players' turns from 1. Null if a scoresheet does not say."]
Won = Annotated[bool | None, "Whether the player won the match, as in `sides`."]
SideKey = Annotated[int, "The player's row in `sides`."]


class Row(Struct, gc=False):
    """A row less the columns of `Origin`, which every table begins with."""


class Origin(Row):
    key: Annotated[int, "The match's number in this home, which joins faster than its id."]
    match: Annotated[str, "The match's id."]
    source: Annotated[str, "`own`, `sample` or `simulated`."]
    counted: Annotated[bool, "False for the second log of a game, which reports leave out."]


class MatchRow(Row):
    """One row for each match in view."""

    date: Annotated[datetime, "When it was played, in UTC."]
    player_1: Annotated[str, "The player in the first seat."]
    player_2: Annotated[str, "The player in the second seat."]
    winner: Annotated[str | None, "Null for a tie and for an unfinished match."]
    first_player: Annotated[str | None, "Who had the first turn."]
    turns: Annotated[int, "Both players' turns."]
    ending: Annotated[str, "Such as `prizes`, `no_pokemon`, `deck_out`, `concession` or `unfinished`."]
    ruleset: Annotated[str, "The rules that it was played under."]
    kept_as: Annotated[str, "`live`, `scoresheet`, `simulated` or `recorded`."]
    tags: Annotated[list[str], "Its tags."]
    twin: Annotated[str | None, "The id of the other log of the same game."]


class SideRow(Row):
    """Two rows for each match, one for each player. The filters of a report choose among these."""

    side: Annotated[int, "Twice `key`, plus the seat. The opponent's is `xor(side, 1)`."]
    date: Annotated[datetime, "As in `matches`."]
    ruleset: Annotated[str, "As in `matches`."]
    tags: Annotated[list[str], "As in `matches`."]
    ending: Annotated[str, "As in `matches`."]
    turns: Annotated[int, "As in `matches`."]
    last_step: Annotated[int, "The replay's last step."]
    player: Annotated[str, "The player's name."]
    opponent: Annotated[str, "The opponent's name."]
    is_me: Annotated[bool | None, "Whether this is the user's seat. Null if the match does not say which is."]
    deck: Annotated[str, "The deck's name, given or inferred, after merges."]
    deck_inferred: Annotated[bool, "The name comes from the deck's cards."]
    deck_version: Annotated[int | None, "Which version of a saved deck it was."]
    has_decklist: Annotated[bool, "A decklist is attached."]
    opponent_deck: Annotated[str, "The opponent's `deck`."]
    result: Annotated[str, "`win`, `loss`, `tie` or `unfinished`."]
    won: Annotated[bool | None, "Null for a tie and for an unfinished match."]
    went_first: Annotated[bool | None, "Whether the player had the first turn."]
    prize_cards: Annotated[int | None, "Prize cards dealt. If null, the match has no facts on Prizes."] = None
    prizes_taken: Annotated[int, "Prizes that the player took."] = 0
    prizes_given: Annotated[int, "Prizes that the opponent took."] = 0
    prize_path: Annotated[str | None, "The Prizes of each turn in which the player took any, as in `1-2-2`."] = None
    took_first_prize: Annotated[bool | None, "Null if nobody took a Prize."] = None
    first_prize_turn: Annotated[int | None, "The turn in which this player first took a Prize."] = None
    first_prize_step: Annotated[int | None, "Its step."] = None
    deficit: Annotated[int | None, "The most Prizes that the player was behind when a turn began."] = None
    deficit_step: Annotated[int, "The step at which that was first so."] = 0
    mulligans: Annotated[int | None, "Mulligans taken in the first set-up. Null for a scoresheet."] = None
    mulligan_chance: Annotated[float | None, "The chance of a hand with no Basic Pokémon, if the list is known."] = None
    starter: Annotated[str | None, "The Active Pokémon after set-up."] = None
    first_damage_turn: Annotated[int | None, "In which of their own turns the player first did attack damage."] = None
    first_damage_step: Annotated[int | None, "Its step."] = None
    heads: Annotated[int, "Heads flipped, not counting the opening toss."] = 0
    tails: Annotated[int, "Tails flipped."] = 0
    deck_line: Annotated[str | None, "The stages behind `former_deck`, as in `Dreepy > Drakloak`."] = None
    first_given_step: Annotated[int | None, "The step at which the opponent first took a Prize."] = None
    deck_sure: Annotated[bool | None, "This match alone settles the inferred name. Null for a given name."] = None
    deck_cards: Annotated[list[str], "The English names of the deck's cards that a real match shows."] = []
    former_deck: Annotated[str | None, "The name that earlier releases inferred, which filters still take."] = None
    hand_seen: Annotated[bool, "The match shows this player's hand."] = False


class TurnRow(Row):
    """One row for each turn whose player is known."""

    side: SideKey
    won: Won
    step: Annotated[int, "The step at which it began."]
    turn: Annotated[int, "Counts both players' turns from 1."]
    own_turn: Annotated[int, "Counts this player's turns from 1."]
    prizes_taken: Annotated[int | None, "The player's Prizes so far, when the turn was over."] = None
    prizes_given: Annotated[int | None, "The opponent's."] = None
    attacked: Annotated[bool, "The player used an attack."] = False


class KnockoutRow(Row):
    """One row for each Knock Out."""

    side: Annotated[int, "The owner's row in `sides`."]
    step: Step
    turn: Turn
    owner: Annotated[str, "The player who lost the Pokémon."]
    pokemon: Annotated[str, "Its name, as the match prints it."]
    identity: Annotated[str, "Its English name, under which reports add it up."]
    attacker: Annotated[str | None, "The English name of the Pokémon or card that did it."]
    attack: Annotated[str | None, "The English name of the attack or effect."]
    how: Annotated[str | None, "`attack`, `counters`, `condition` or `effect`."]
    own_doing: Annotated[bool, "One of the owner's own cards did it."] = False
    spot: Annotated[str | None, "`active` or `bench`."] = None
    hits: Annotated[int | None, "How many attacks or effects had damaged it."] = None
    overkill: Annotated[int | None, "Its damage less its HP."] = None
    certain: Annotated[bool, "False if the log allows another reading of its damage or cards."] = True
    prizes: Annotated[int, "The Prizes taken for it."] = 0


class PrizeRow(Row):
    """One row for each time that Prizes are taken."""

    side: SideKey
    won: Won
    step: Step
    turn: Turn
    player: Annotated[str, "Who took them."]
    count: Annotated[int, "How many."]
    prizes_left: Annotated[int | None, "The player's Prize cards afterwards. Null in Sudden Death."]
    opponent_prizes_left: Annotated[int | None, "The opponent's."]


class HitRow(Row):
    """One row for each time that an attack damages an opposing Pokémon."""

    side: Annotated[int, "The attacking player's row in `sides`."]
    step: Step
    turn: Turn
    attacker: Annotated[str | None, "The attacking Pokémon's English name."]
    attack: Annotated[str | None, "The attack's."]
    target: Annotated[str, "The damaged Pokémon's."]
    damage: Annotated[int, "The damage after every stage."]
    hp_left: Annotated[int | None, "The target's HP afterwards: 0 or less is lethal. Null if its HP is unknown."]
    survived: Annotated[bool, "The target was not Knocked Out in this turn."]
    certain: Annotated[bool, "False if the log allows another reading of the target."]


class ModifierRow(Row):
    """One row for each kind of modifier that changed the damage of a hit. It joins `hits` on `key` and `step`."""

    side: Annotated[int, "The attacking player's row in `sides`."]
    step: Step
    stage: Annotated[str, "`Weakness`, `Resistance`, the attacker's `Tool`, or `Protection`: an effect on the target."]
    change: Annotated[int, "The damage with it, less the damage without."]
    decisive: Annotated[bool | None, "It made or prevented a Knock Out. Null if the target or its HP is uncertain."]


class CardRow(Row):
    """One row for each card name that a player drew or played in a match."""

    side: SideKey
    won: Won
    step: Annotated[int, "The step at which it was first played, or else first drawn."]
    card: Annotated[str, "Its English name."]
    opening: Annotated[bool, "It was in the opening hand that was kept, and the match shows that hand."] = False
    drawn: Annotated[bool | None, "It was in the hand at some time. Null if the match hides that hand."] = False
    played: Annotated[bool, "It was played, attached or put into play."] = False


class ShuffleRow(Row):
    """One row for each of a player's first three shuffles of their deck whose outcome is known."""

    side: SideKey
    step: Step
    method: Annotated[str, "`uniform`, `ten_piles` or `unknown`."]
    pairs: Annotated[int, "Pairs of neighbouring cards afterwards."]
    clumps: Annotated[int, "Those that are two cards of one name."]
    clumps_expected: Annotated[float, "How many a uniform shuffle gives on average."]
    traces: Annotated[int | None, "Those whose names lay ten cards apart before. Null if that order is unknown."]
    traces_expected: Annotated[float | None, "How many a uniform shuffle gives on average."]


TABLES: dict[str, type[Row]] = {
    "matches": MatchRow,
    "sides": SideRow,
    "turns": TurnRow,
    "knockouts": KnockoutRow,
    "prizes": PrizeRow,
    "hits": HitRow,
    "modifiers": ModifierRow,
    "cards": CardRow,
    "shuffles": ShuffleRow,
}


class Column(NamedTuple):
    name: str
    dtype: pl.DataType
    sql_type: str
    about: str


_TYPES: dict[Any, tuple[pl.DataType, str]] = {
    int: (pl.Int32(), "INTEGER"),
    float: (pl.Float64(), "DOUBLE"),
    bool: (pl.Boolean(), "BOOLEAN"),
    str: (pl.String(), "VARCHAR"),
    datetime: (pl.Datetime("us"), "TIMESTAMP"),
    date: (pl.Date(), "DATE"),
    list[str]: (pl.List(pl.String), "VARCHAR[]"),
}
_KEYS = ("key", "side", "entry", "opponent_entry")


@cache
def columns_of(row: type[Row]) -> tuple[Column, ...]:
    found = []
    for name, hint in get_type_hints(row, include_extras=True).items():
        if name in row.__struct_fields__:
            kind, about = get_args(hint)
            kind = get_args(kind)[0] if NoneType in get_args(kind) else kind
            dtype, sql_type = (pl.Int64(), "BIGINT") if name in _KEYS else _TYPES[kind]
            found.append(Column(name, dtype, sql_type, about))
    return tuple(found)


def columns(table: str) -> tuple[Column, ...]:
    return columns_of(Origin) + columns_of(TABLES[table])


def frame_of(row: type[Row], rows: list[Row]) -> pl.DataFrame:
    schema = {column.name: column.dtype for column in columns_of(row)}
    values = zip(*map(astuple, rows), strict=True)
    return pl.DataFrame(dict(zip(schema, values, strict=True)) if rows else None, schema)
