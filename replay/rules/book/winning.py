"""The end."""

from eventstore import events as e
from replay.rules import demands
from replay.rules.table import Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Resumption, Verdict, rule

_WAYS = {
    "prizes": "taking their last Prize card",
    "no_pokemon": "leaving the opponent with no Pokémon in play",
    "deck_out": "the opponent running out of cards",
}


@rule("win", e.MatchEnded, parameters="tie deck_out", guide="I4 I6 I46")
def win(table: Table, event: e.MatchEnded) -> Verdict:
    """A player wins by taking their last Prize card, or when the opponent has no Pokémon in play. If both win at once,
    the one who wins in more ways is the winner."""
    claimed = [reason for reason in event.reasons if reason in ("prizes", "no_pokemon")]
    if not claimed or event.winner is None:
        return None
    player, ways, result = table.player(event.winner), demands.ways_won(table, event.winner), demands.outcome(table)
    unmet = next((reason for reason in claimed if reason not in ways), None)
    if not unmet and result and result.winner == event.winner:
        return KEPT
    if table.game.board_in_doubt or table.speaks("wins"):
        return NOT_CHECKED
    if unmet:
        message = f"{player} was given the win for {_WAYS[unmet]}, which has not happened."
        return Breach(message, "won", "not won", ("tie",) if table.game.number > 1 else ())
    return Breach(
        f"{player} was given the win, though the opponent won in at least as many ways.", "won", "not won", ()
    )


@rule("play-on", Resumption, parameters="tie", guide="I4 I6 I49")
def play_on(table: Table, event: e.Event) -> Verdict:
    """Play stops as soon as a player has won."""
    if not table.debts and all(side.active for side in table.board.sides):
        return None
    for seat in (0, 1) if table.turn.number else ():
        if ways := [way for way in demands.ways_won(table, seat) if way != "deck_out"]:
            message = f"Play went on after {table.player(seat)} had won by {_WAYS[ways[0]]}."
            keys = None if table.game.number > 1 else ()
            return NOT_CHECKED if table.game.board_in_doubt else Breach(message, "not won", "won", keys)
    return KEPT


@rule("deck-out", e.MatchEnded, Resumption, parameters="deck_out", guide="I5")
def deck_out(table: Table, event: e.Event) -> Verdict:
    """A player loses on being unable to draw at the start of their turn, or where the ruleset says so, as soon as their
    deck is empty."""
    if isinstance(event, e.MatchEnded):
        if "deck_out" not in event.reasons or event.winner is None:
            return None
        if "deck_out" in demands.ways_won(table, event.winner):
            return KEPT
        message = f"{table.player(1 - event.winner)} was given a loss for running out of cards before that was so."
        return NOT_CHECKED if table.game.board_in_doubt else Breach(message, "lost", "not lost")
    for seat, side in enumerate(table.board.sides):
        if not side.deck.count and table.turn.number and "deck_out" in demands.ways_won(table, 1 - seat):
            message = f"Play went on after {side.player} had lost by running out of cards."
            return NOT_CHECKED if table.game.board_in_doubt else Breach(message, "not lost", "lost")
    return None


@rule("tie", e.SuddenDeathStarted, e.MatchEnded, parameters="tie deck_out")
def tie(table: Table, event: e.SuddenDeathStarted | e.MatchEnded) -> Verdict:
    """When both players win in as many ways, they play a new game, unless the ruleset makes it a draw."""
    again = isinstance(event, e.SuddenDeathStarted)
    if isinstance(event, e.MatchEnded) and (event.winner is not None or not _WAYS.keys() & event.reasons):
        return None
    result, had = demands.outcome(table), "a new game" if again else "a draw"
    if not result or result.winner is not None:
        message = f"The game was followed by {had}, though the players did not both win in as many ways."
        return NOT_CHECKED if table.game.board_in_doubt else Breach(message, parameters=())
    if result.play_again == again:
        return KEPT
    due = "a draw" if again else "a new game"
    return Breach(f"Both players won at once, which calls for {due} and not {had}.", had, due, ("tie",))
