"""Set-up."""

from eventstore import events as e
from replay.rules import demands
from replay.rules.table import Table
from replay.rules.verdict import KEPT, NOT_CHECKED, Breach, Verdict, rule
from replay.words import plural_or_no


@rule("deck-size", e.MatchStarted, parameters="deck_size", guide="I2", firm=True)
def deck_size(table: Table, event: e.MatchStarted) -> Verdict:
    """Each deck has the ruleset's number of cards."""
    size = table.ruleset.deck_size
    if event.deck_size == size:
        return KEPT
    return Breach(f"The decks have {event.deck_size} cards, and must have {size}.", event.deck_size, size)


@rule("opening-flip", e.TossWon, parameters="opening_flip", guide="I3 I14", firm=True)
def opening_flip(table: Table, event: e.TossWon) -> Verdict:
    """The opening flip comes before hands are drawn, or once both players have put down their Pokémon."""
    if table.ruleset.opening_flip == "before":
        if table.game.hands or table.game.prizes_dealt:
            return Breach("The opening flip came after set-up had begun, and must come before it.", "after", "before")
    elif not all(side.active for side in table.board.sides):
        return Breach("The opening flip came before set-up was done, and must come after it.", "before", "after")
    return KEPT


@rule("flip-winner", e.TurnOrderSet, parameters="flip_winner", guide="I14", firm=True)
def flip_winner(table: Table, event: e.TurnOrderSet) -> Verdict:
    """The winner of the opening flip starts, unless the ruleset lets them choose."""
    winner = table.game.toss_winner
    if table.ruleset.flip_winner == "chooses" or winner == event.first:
        return KEPT
    if winner is None:
        return NOT_CHECKED
    return Breach(f"{table.player(winner)} won the opening flip and must start, but {table.player(event.first)} does.")


@rule("opening-hand", e.CardsDrawn, parameters="opening_hand", guide="I16 I17", firm=True)
def opening_hand(table: Table, event: e.CardsDrawn) -> Verdict:
    """An opening hand has the ruleset's number of cards, after a mulligan too."""
    if event.reason != "opening_hand":
        return None
    size, drawn = table.ruleset.opening_hand, table.board.sides[event.seat].hand.count + event.count
    if drawn == size:
        return KEPT
    message = (
        f"{table.player(event.seat)} drew an opening hand of {drawn}, which must have {plural_or_no(size, 'card')}."
    )
    return Breach(message, drawn, size, shaky=drawn != event.count)


@rule("mulligan", e.MulliganTaken, parameters="cards", guide="I17")
def mulligan(table: Table, event: e.MulliganTaken) -> Verdict:
    """Only a hand with no Basic Pokémon is shown and shuffled back."""
    cards = [table.cards[card.name] for card in event.cards or table.board.sides[event.seat].hand.known]
    for facts in cards:
        if facts.kind == "basic" and "enters_play" not in facts.topics:
            message = f"{table.player(event.seat)} took a mulligan with {facts.name}, a Basic Pokémon, in hand."
            return Breach(message, parameters=table.errata(facts.name, "kind"))
    return bool(cards) and all(facts.kind for facts in cards)


@rule("mulligan-bonus", e.CardsDrawn, parameters="mulligan_bonus mulligan_bonus_drawn", guide="I18")
def mulligan_bonus(table: Table, event: e.CardsDrawn) -> Verdict:
    """A player draws at most the ruleset's bonus for mulligans that only the opponent took, at the ruleset's time."""
    if event.reason != "mulligan_bonus":
        return None
    player, most = table.player(event.seat), demands.mulligan_bonus(table, event.seat)
    if event.count > most:
        message = f"{player} drew {plural_or_no(event.count, 'card')} for mulligans, and may draw {most or 'none'}."
        return NOT_CHECKED if table.turn.unread else Breach(message, event.count, most)
    at_end = table.ruleset.mulligan_bonus_drawn == "end"
    if table.live:  # The order of a log's lines does not tell.
        drawn_at_end = table.filed_under.mulligan_bonus_drawn == "end"
    else:
        drawn_at_end = event.seat in table.game.prizes_dealt and bool(table.board.sides[event.seat].active)
    if at_end == drawn_at_end or not event.count:
        return KEPT
    times = ("straight after the mulligan", "at the end of set-up")
    message = f"{player} must draw for a mulligan {times[at_end]}."
    return Breach(message, times[drawn_at_end], times[at_end], ("mulligan_bonus_drawn",))


@rule("prizes-dealt", e.PrizesDealt, parameters="prizes tie", guide="I4 I15", firm=True)
def prizes_dealt(table: Table, event: e.PrizesDealt) -> Verdict:
    """Each player sets aside the ruleset's number of Prize cards, or one in Sudden Death."""
    due, dealt = demands.prizes_to_deal(table), table.board.sides[event.seat].prizes.count + event.count
    if dealt == due:
        return KEPT
    message = f"{table.player(event.seat)} set aside {plural_or_no(dealt, 'Prize card')}, and must set aside {due}."
    return Breach(message, dealt, due, ("prizes",) if table.game.number == 1 else None, shaky=event.inferred)


@rule("prize-placement", e.PrizesDealt, parameters="prize_placement", guide="I15 I16", firm=True)
def prize_placement(table: Table, event: e.PrizesDealt) -> Verdict:
    """Prize cards come from the top of the deck after the Active Pokémon is placed. Where they are picked instead,
    that is before the hand is drawn, and must leave a Basic Pokémon in the deck."""
    player, side = table.player(event.seat), table.board.sides[event.seat]
    if table.ruleset.prize_placement == "top":
        if event.picked:
            return Breach(f"{player} picked their Prize cards, which must come from the top.", "picked", "top")
        if not side.active and not event.inferred:
            return Breach(f"{player} set aside Prize cards before placing an Active Pokémon.")
        return KEPT
    if event.inferred and table.filed_under.prize_placement == "picked":
        return NOT_CHECKED
    if not event.picked:
        return Breach(f"{player} took their Prize cards from the top, and must pick them.", "top", "picked")
    if event.seat in table.game.hands:
        return Breach(f"{player} picked their Prize cards after drawing a hand.")
    kinds = [table.cards[card.name].kind for card in side.deck.known]
    if len(kinds) < side.deck.count or len(event.cards) < event.count or None in kinds:
        return NOT_CHECKED
    if kinds.count("basic") > sum(table.cards[card.name].kind == "basic" for card in event.cards):
        return KEPT
    return Breach(f"{player}'s pick of Prize cards leaves no Basic Pokémon in their deck.")


@rule("set-up-complete", e.TurnStarted, guide="I1 I19", procedure=True)
def set_up_complete(table: Table, event: e.TurnStarted) -> Verdict:
    """The first turn begins once both players have an Active Pokémon and their Prize cards."""
    if table.turn.number:
        return None
    for side in table.board.sides:
        if not side.active or not side.prizes.count:
            missing = "Prize cards" if side.active else "Active Pokémon"
            return (
                NOT_CHECKED
                if table.game.board_in_doubt
                else Breach(f"Play began while {side.player} had no {missing}.")
            )
    return KEPT
