"""Knock Outs and Prize cards."""

from eventstore import events as e
from replay.boards.board import Pokemon
from replay.rules import demands
from replay.rules.table import Debt, Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Resumption, Verdict, rule
from replay.words import plural_or_no


@rule("knock-out", e.KnockedOut, parameters="cards", guide="I41 I46")
def knock_out(table: Table, event: e.KnockedOut) -> Verdict:
    """A Pokémon is Knocked Out only when its damage has reached its HP, or when a card says so."""
    if not (pokemon := table.board.sides[event.seat].find(event.pokemon)):
        return None
    hp = table.max_hp(pokemon)
    if hp is not None and pokemon.damage >= hp:
        return KEPT
    if hp is None or _hp_in_doubt(table, pokemon):
        return NOT_CHECKED
    by_damage = pokemon.hp is not None and pokemon.damage >= pokemon.hp
    if not by_damage and (event.how == "effect" or table.speaks("knock_out")):
        return NOT_CHECKED
    message = f"{table.title(event.seat, pokemon)} was Knocked Out with {pokemon.damage} damage, and has {hp} HP."
    return Breach(message, "Knocked Out", "in play", table.errata(pokemon.name, "hp"), pokemon=pokemon.id)


@rule("knock-out-due", Resumption, parameters="cards", guide="I41 I46")
def knock_out_due(table: Table, event: e.Event) -> Verdict:
    """A Pokémon whose damage has reached its HP is Knocked Out before play goes on."""
    if not table.hurt:
        return None
    verdict: Verdict = KEPT
    for seat, side in enumerate(table.board.sides):
        for pokemon in side.in_play:
            if pokemon.id not in table.hurt:
                continue
            hp = table.max_hp(pokemon)
            if hp is not None and pokemon.damage < hp:
                continue
            if hp is not None and not _hp_in_doubt(table, pokemon):
                message = f"{table.title(seat, pokemon)} stayed in play with {pokemon.damage} damage, and has {hp} HP."
                return Breach(message, "in play", "Knocked Out", table.errata(pokemon.name, "hp"), pokemon=pokemon.id)
            verdict = NOT_CHECKED
    return verdict


def _hp_in_doubt(table: Table, pokemon: Pokemon) -> bool:
    """In a log, HP is a choice among printings, and the importer may not know every card that changes it."""
    if table.unsure(pokemon):
        return True
    return table.live and (
        table.facts(pokemon).hp is None or (table.speaks("hp") and table.max_hp(pokemon) == pokemon.hp)
    )


@rule("promotion", Resumption, e.Promoted, guide="I26 I46 I48", procedure=True)
def promotion(table: Table, event: e.Event) -> Verdict:
    """An empty Active Spot is filled from the Bench before play goes on. If both are empty, the player who has the
    next turn goes first."""
    if not table.turn.number:
        return None
    waiting = [seat for seat, side in enumerate(table.board.sides) if not side.active and side.bench]
    if isinstance(event, e.Promoted):
        if len(waiting) < 2 or event.seat == demands.next_seat(table):
            return KEPT
        message = f"{table.player(1 - event.seat)} has the next turn, and must be first to choose a new Active Pokémon."
        return NOT_CHECKED if table.live else Breach(message)
    if not waiting:
        return None
    message = f"Play went on before {table.player(waiting[0])} had chosen a new Active Pokémon."
    return NOT_CHECKED if table.game.board_in_doubt else Breach(message)


@rule("prize-count", e.PrizesTaken, Resumption, parameters="cards", guide="I4 I47", firm=True)
def prize_count(table: Table, event: e.Event) -> Verdict:
    """A player takes as many Prize cards as the opposing Pokémon that were Knocked Out are worth, or all that they
    have left, unless a card changes the number."""
    if isinstance(event, e.PrizesTaken):
        return _too_many(table, event)
    for seat, debt in table.debts.items():
        if owed := demands.prizes_owed(table, seat):
            if table.turn.unread or table.speaks("fewer_prizes"):
                return NOT_CHECKED
            return _miscount(table, seat, debt.taken, debt.taken + owed, shaky=True)
    return None


def _too_many(table: Table, event: e.PrizesTaken) -> Verdict:
    owed, debt = demands.prizes_owed(table, event.seat), table.debts.get(event.seat, Debt())
    if owed is None:
        return NOT_CHECKED
    if event.count <= owed and not event.lacking:
        return KEPT
    if breach := _more_than_dealt(table, event):
        return breach
    worth = sum(table.cards.pokemon(name).prizes or 0 for name in debt.knocked_out)
    bonuses = sum("one_more_prize" in topics for topics in table.at_work(event.seat))
    bonuses += sum("gives_prize" in topics for topics in table.at_work(1 - event.seat))
    taken, most = debt.taken + event.count + event.lacking, worth + bonuses * max(len(debt.knocked_out), 1)
    if taken <= most or table.speaks("more_prizes", event.seat) or table.turn.unread:
        return NOT_CHECKED
    if table.live and _may_lack_a_knock_out(table, 1 - event.seat):
        return NOT_CHECKED
    return _miscount(table, event.seat, taken, worth, shaky=False)


def _more_than_dealt(table: Table, event: e.PrizesTaken) -> Breach | None:
    """Only where Knock Outs alone have emptied the pile: a card can add to it, and an earlier excess is one fault."""
    taken = event.count + event.lacking
    if not event.lacking or table.game.prizes_earned[event.seat] + event.count != demands.prizes_to_deal(table):
        return None
    message = (
        f"{table.player(event.seat)} took {plural_or_no(taken, 'Prize card')}, and had {event.count or 'none'} left."
    )
    return Breach(message, taken, event.count, ())


def _may_lack_a_knock_out(table: Table, seat: int) -> bool:
    """Live leaves out some Knock Out lines."""
    due = (owner == seat and pokemon.id in table.hurt for owner, pokemon in demands.knock_outs_due(table))
    return seat in table.turn.unseen_knock_out or 1 - seat in table.turn.prizes_late or any(due)


def _miscount(table: Table, seat: int, taken: int, due: int, *, shaky: bool) -> Breach:
    names = table.debts.get(seat, Debt()).knocked_out
    reason = f"for {' and '.join(names)}, and must take {due or 'none'}" if names else "with no Knock Out"
    keys = tuple(key for name in dict.fromkeys(names) for key in table.errata(name, "prizes"))
    return Breach(
        f"{table.player(seat)} took {plural_or_no(taken, 'Prize card')} {reason}.", taken, due, keys, shaky=shaky
    )


@rule("prize-order", e.PrizesTaken, parameters="double_knockout", guide="I48", procedure=True)
def prize_order(table: Table, event: e.PrizesTaken) -> Verdict:
    """After a double Knock Out, the player who has the next turn takes Prize cards first, unless either may."""
    if len(table.debts) < 2 or not all(debt.knocked_out for debt in table.debts.values()):
        return None
    seat, other = event.seat, 1 - event.seat
    late = seat == demands.next_seat(table) and table.debts[seat].overtaken and not table.debts[seat].taken
    if table.ruleset.double_knockout == "either" or not late:
        return KEPT
    due, early = table.player(seat), table.player(other)
    return Breach(f"{early} took Prize cards before {due}, who has the next turn.", f"{early} first", f"{due} first")


@rule("knock-out-order", e.PrizesTaken, parameters="after_knockout", guide="I26 I46", procedure=True)
def knock_out_order(table: Table, event: e.PrizesTaken) -> Verdict:
    """After a Knock Out, the new Active Pokémon and the Prize cards come in the ruleset's order."""
    order, debt, loser = table.ruleset.after_knockout, table.debts.get(event.seat), table.board.sides[1 - event.seat]
    if not debt or not debt.knocked_out or debt.taken:
        return None
    if order == "prize" and debt.replaced:
        message = f"{loser.player} chose a new Active Pokémon before {table.player(event.seat)} took Prize cards."
        return Breach(message, "replace", "prize")
    if order == "replace" and not loser.active and loser.bench:
        message = f"{table.player(event.seat)} took Prize cards before {loser.player} had a new Active Pokémon."
        return Breach(message, "prize", "replace")
    return KEPT
