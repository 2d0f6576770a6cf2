"""What a battle log says, line by line, in no particular language."""

from typing import Literal

from msgspec import Struct

from eventstore.values import CoinFace, Condition, Ending, Face, Stage

Place = Literal[
    "active", "bench", "stadium", "hand", "deck", "deck_top", "deck_bottom", "prizes", "discard", "lost_zone"
]
Step = Stage | Literal["effect", "total"]

# After each kind, the fields that it fills. `place` is null where the line names none.
Kind = Literal[
    "setup",
    "toss_called",  # seat, coin
    "toss_won",  # seat (rock-paper-scissors too)
    "goes_first",  # seat
    "goes_second",  # seat
    "opening_hand",  # seat, count, cards (its "N drawn cards" line and list are folded in)
    "mulligans",  # seat, count: the total so far
    "mulligan_shown",  # amount: which mulligan; count, cards
    "mulligan_bonus",  # seat, count; the draw itself is a sub-line
    "turn",  # seat, which is null if the header names nobody
    "turn_ended",  # seat
    "timed_out",  # seat
    "checkup",
    "drew",  # seat, count, cards
    "drew_and_played",  # seat, count, cards, place
    "played",  # seat, count, cards, place
    "attached",  # seat, count, cards, pokemon, place
    "evolved",  # seat, pokemon, cards (the new stage), place
    "devolved",  # seat, owner, pokemon, cards (the stage that is left), place
    "discarded",  # seat, count, cards
    "detached",  # owner, pokemon, count, cards
    "moved",  # seat, owner (null for "put on top / on the bottom of their deck"), count, cards, place
    "shuffled_in",  # seat, count, cards, place
    "shuffled",  # seat, place
    "revealed",  # seat, count, cards
    "retreated",  # seat, pokemon
    "promoted",  # seat, pokemon
    "switched",  # owner, pokemon (comes in), from_owner, from_pokemon (goes out); place is "active" if it says so
    "used",  # seat, from_pokemon (the user), name
    "attacked",  # seat, from_pokemon, name, owner, pokemon (the defender), amount, weakness, resistance, energy_type
    "damaged",  # owner, pokemon, amount, weakness, resistance, energy_type
    "breakdown",  # details
    "counters_placed",  # seat, owner, pokemon, amount (in damage, not counters)
    "counters_moved",  # seat, from_owner, from_pokemon, owner, pokemon, amount (in damage)
    "condition_damage",  # owner, pokemon, condition, amount (in damage)
    "healed",  # owner, pokemon, amount (in damage)
    "condition_applied",  # owner, pokemon, condition
    "condition_ended",  # owner, pokemon, condition (null for all of them)
    "activated",  # name
    "chose",  # seat, name
    "flipped",  # seat, count (coins), amount (heads among them)
    "damage_prevented",  # pokemon, if named
    "effect_prevented",  # pokemon, name (the effect) and seat, each if named
    "power_spent",  # seat, name
    "knocked_out",  # owner, pokemon
    "prizes_taken",  # seat, count
    "prize_added",  # seat, count, cards
    "sudden_death",
    "ended",  # seat (the winner; null for a draw), reasons (empty if the wording is new to us)
    "remark",  # understood, and changes nothing; seat, if it names a player
    "unread",
]


class Detail(Struct, frozen=True):
    """One bullet of a damage breakdown.

    `stage` is "effect" for a named card, Ability or attack, since the bullet does not say whose it is.
    What the attack's own text adds ("3 Benched Pokémon") is "base".
    """

    stage: Step
    label: str
    amount: int


class Statement(Struct, gc=False):
    """One sentence of a log, as printed: the names of players may be wrong, and are corrected later.

    Players are seats. Card names have no card id and use the plain apostrophe. `cards` holds only the
    cards that are named, so it is empty for "a card" and for a count with no list.
    """

    kind: Kind
    line: int
    text: str
    sub: bool = False
    seat: int | None = None
    owner: int | None = None
    pokemon: Face | None = None
    from_owner: int | None = None
    from_pokemon: Face | None = None
    name: str = ""
    count: int = 0
    cards: tuple[Face, ...] = ()
    place: Place | None = None
    amount: int = 0
    weakness: int = 0  # damage that it added
    resistance: int = 0  # damage that it took off, as a positive number
    energy_type: str = ""
    condition: Condition | None = None
    coin: CoinFace | None = None
    details: tuple[Detail, ...] = ()
    reasons: tuple[Ending, ...] = ()


class Log(Struct):
    """One match's log, from `Setup` to its ending and any game lines that trail it.

    text: Those lines as the file had them, joined by line feeds. Parsing it again gives the same statements.
    first_line: The number of its first line in the file.
    letters: The letters and digits (NFC) from `Setup` to the ending, which no way of saving a file changes.
    """

    language: str
    players: tuple[str, str]
    statements: list[Statement]
    text: str
    first_line: int
    letters: str
