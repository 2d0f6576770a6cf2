"""What may follow a card, an Ability or an attack in a Live log with no line to say so."""

from msgspec.structs import replace

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.rules.table import CardUse, Table
from replay.rules.tracking import start_turn
from replay.rules.verdict import ACTIONS


def allow_for(table: Table, use: CardUse, event: MatchEvent) -> MatchEvent:
    """Look at an event that comes after the use, and return it as the referee should take it."""
    if event.cause:
        use.printed_effect = True
        return event
    turn_draw = isinstance(event, e.CardsDrawn) and event.reason == "turn"
    if not (turn_draw or type(event) in ACTIONS or isinstance(event, e.TurnStarted)):
        return event
    table.last_use = None
    if not use.printed_effect:  # It may have taken a Pokémon out of play: for an attack, either player's.
        table.game.bench_in_doubt.update((0, 1) if use.is_attack else (use.seat,))
    if getattr(event, "seat", None) != use.seat:
        return event
    if turn_draw and use.is_attack and "extra_turn" in use.topics:  # The extra turn has no header.
        start_turn(table, e.TurnStarted(table.board.turn, use.seat))
    elif "copies" in use.topics and _is_supporter(table, event):  # The copy is printed as a play.
        return replace(event, cause=use.name)
    return event


def _is_supporter(table: Table, event: MatchEvent) -> bool:
    return isinstance(event, e.TrainerPlayed) and table.cards[event.card.name].kind == "supporter"
