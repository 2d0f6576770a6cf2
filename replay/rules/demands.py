"""What the rules require in a given situation. The referee compares this with what a match recorded."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from eventstore.values import CoinFace, Condition, Ending, Face
from replay.boards.board import Pokemon
from replay.rules.damage import Calculation, calculate, printed_against
from replay.rules.table import Table

# These replace one another. Poisoned and Burned go with any.
_EXCLUSIVE: tuple[Condition, ...] = ("asleep", "confused", "frozen", "paralyzed")


# Set-up and turns


def prizes_to_deal(table: Table) -> int:
    return 1 if table.game.number > 1 and table.ruleset.tie == "sudden" else table.ruleset.prizes


def mulligan_bonus(table: Table, seat: int) -> int:
    """The most cards that this player may still draw for the opponent's mulligans so far."""
    ruleset, mulligans = table.ruleset, table.game.mulligans
    earned = max(mulligans[1 - seat] - mulligans[seat], 0)
    if ruleset.mulligan_bonus_drawn == "first":
        earned = int(earned > 0 and not mulligans[seat])
    return max(earned * ruleset.mulligan_bonus - table.game.bonus_drawn[seat], 0)


def draw_due(table: Table) -> bool:
    """Whether the turn's player has yet to make the draw that opens the turn."""
    turn = table.turn
    return not turn.drawn and (turn.number > 1 or (turn.number == 1 and table.ruleset.first_turn_draw))


def next_seat(table: Table) -> int:
    """The player who has the next turn, and so is first to replace a Pokémon and to take Prize cards."""
    return (table.game.first or 0) if table.turn.seat is None else 1 - table.turn.seat


# Energy


def energy_in(table: Table, cards: Sequence[Face]) -> tuple[list[str], bool]:
    """The type of each unit of Energy that these cards are sure to provide, and whether they may provide more."""
    units: list[str] = []
    unknown = False
    for card in cards:
        facts = table.cards[card.name]
        if facts.category == "energy":
            units += facts.types or ("colorless",)
            unknown = unknown or not facts.types
        elif facts.category != "trainer":
            unknown = True
    return units, unknown


@lru_cache(maxsize=4096)
def energy_lacking(units: tuple[str, ...], cost: tuple[str, ...]) -> int:
    """The units of Energy that a cost still needs: a typed symbol needs its type, and a Colorless one takes any."""
    typed = sum(max(cost.count(symbol) - units.count(symbol), 0) for symbol in set(cost) - {"colorless"})
    return max(typed, len(cost) - len(units))


def pays(units: Sequence[str], cost: Sequence[str]) -> bool:
    """Whether this Energy meets a cost."""
    return len(units) >= len(cost) and not energy_lacking(tuple(units), tuple(cost))


# Special Conditions


def replaced_by(condition: Condition, pokemon: Pokemon) -> tuple[Condition, ...]:
    """The Special Conditions of a Pokémon that end when it gets this one."""
    if condition not in _EXCLUSIVE:
        return ()
    return tuple(other for other in pokemon.conditions if other in _EXCLUSIVE and other != condition)


def confusion_damage(table: Table, pokemon: Pokemon) -> Calculation:
    """What a Confused Pokémon does to itself on tails, where the ruleset makes that damage."""
    facts = table.facts(pokemon)
    weakness = printed_against(facts.types or (), facts.weaknesses or ())
    resistance = printed_against(facts.types or (), facts.resistances or ())
    return calculate(table.ruleset, table.ruleset.confusion_damage, weakness=weakness, resistance=resistance)


class Treatment(NamedTuple):
    """What a checkup does about one Special Condition: `counters`, then the flip if any, then what `after` gives."""

    seat: int
    pokemon: int
    condition: Condition
    counters: int = 0
    flip: bool = False
    counters_on_tails: int = 0
    ends_on_heads: bool = False
    ends: bool = False

    def after(self, face: CoinFace | None) -> tuple[int, bool]:
        """The further counters, and whether the condition ends. `face` is None where there is no flip."""
        return self.counters_on_tails * (face == "tails"), self.ends or (self.ends_on_heads and face == "heads")


def treatment(table: Table, seat: int, pokemon: int, condition: Condition) -> Treatment:
    ruleset, recovery = table.ruleset, table.ruleset.recovery(condition)
    if condition == "poisoned":
        return Treatment(seat, pokemon, condition, ruleset.poison_counters)
    if condition == "burned" and ruleset.burn == "flip":
        return Treatment(seat, pokemon, condition, flip=True, counters_on_tails=ruleset.burn_counters)
    if recovery == "flip":
        counters = ruleset.burn_counters if condition == "burned" else 0
        return Treatment(seat, pokemon, condition, counters, flip=True, ends_on_heads=True)
    served = table.turn.seat == seat and table.game.afflicted.get((pokemon, condition), 0) < table.turn.number
    return Treatment(seat, pokemon, condition, ends=recovery == "one_turn" and served)


def checkup_order(table: Table) -> tuple[Condition, ...]:
    order = table.ruleset.checkup_order
    return order if "frozen" in order else (*order, "frozen")


def checkup(table: Table) -> list[Treatment]:
    """What the checkup after this turn must do, in order. Knock Outs come after all of it."""
    first = table.turn.seat or 0
    return [
        treatment(table, seat, active.id, condition)
        for condition in checkup_order(table)
        for seat in (first, 1 - first)
        if (active := table.board.sides[seat].active) and condition in active.conditions
    ]


# Knock Outs and the end


def knock_outs_due(table: Table) -> Iterator[tuple[int, Pokemon]]:
    """Each Pokémon whose damage has reached its HP, with its owner."""
    for seat, side in enumerate(table.board.sides):
        for pokemon in side.in_play:
            if pokemon.damage and (hp := table.max_hp(pokemon)) is not None and pokemon.damage >= hp:
                yield seat, pokemon


def prizes_owed(table: Table, seat: int) -> int | None:
    """The Prize cards that this player has yet to take for Knock Outs, card effects aside. None if unknown."""
    debt = table.debts.get(seat)
    if debt is None:
        return 0
    worth = 0
    for name in debt.knocked_out:
        prizes = table.cards.pokemon(name).prizes
        if prizes is None:
            return None
        worth += prizes
    return max(min(worth - debt.taken, table.board.sides[seat].prizes.count), 0)


class Outcome(NamedTuple):
    """How a game ends. With no winner, `play_again` says whether a new game settles it."""

    winner: int | None
    reasons: tuple[Ending, ...]
    play_again: bool = False


def ways_won(table: Table, seat: int) -> tuple[Ending, ...]:
    own, other = table.board.sides[seat], table.board.sides[1 - seat]
    ways: tuple[Ending, ...] = ()
    tiebreak = table.game.number > 1 and table.ruleset.tie == "tiebreak"
    if seat in table.game.prizes_dealt and own.prizes.count < (other.prizes.count if tiebreak else 1):
        ways += ("prizes",)
    if not other.active and not other.bench:
        ways += ("no_pokemon",)
    if not other.deck.count and (table.ruleset.deck_out == "empty" or (table.turn.seat != seat and draw_due(table))):
        ways += ("deck_out",)
    return ways


def outcome(table: Table) -> Outcome | None:
    """How the game ends if it is over. Ask once Knock Outs and Prizes are settled, and as each turn starts."""
    if not table.turn.number:
        return None
    ways = ways_won(table, 0), ways_won(table, 1)
    if len(ways[0]) != len(ways[1]):
        winner = int(len(ways[1]) > len(ways[0]))
        return Outcome(winner, ways[winner])
    return Outcome(None, tuple(dict.fromkeys(ways[0] + ways[1])), table.ruleset.tie != "draw") if ways[0] else None
