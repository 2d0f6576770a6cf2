"""Keeping the table up to date: what the referee must remember of each event, before the board changes."""

from collections.abc import Callable
from math import inf
from typing import Any

from eventstore import events as e
from eventstore.values import Condition
from replay.rules.demands import prizes_owed
from replay.rules.table import CardUse, CheckupEntry, Debt, GameSoFar, PossibleEffect, Table, Turn


def resume(table: Table) -> None:
    """Play goes on, so what was open has been judged."""
    table.unsettled, table.void_flip, table.turn.resumed = False, None, True
    for seat, debt in table.debts.items():
        if not debt.taken:  # A log may print the Prize cards late.
            table.turn.prizes_late.add(seat)
        elif not debt.knocked_out:
            table.game.bench_in_doubt.add(1 - seat)
    table.debts.clear()
    table.hurt.clear()
    table.turn.unseen_knock_out.clear()


def _use(
    table: Table, event: e.TrainerPlayed | e.AbilityUsed | e.AttackUsed, name: str, topics: tuple[str, ...]
) -> None:
    """A card's text is at work from its use to the end of this turn, of the player's next, or of the game."""
    if table.live and not event.cause:
        table.last_use = CardUse(event.seat, name, topics, isinstance(event, e.AttackUsed))
    if topics:
        turns = inf if "lasting" in topics else 2 if "next_turn" in topics else 0
        table.effects.append(PossibleEffect(event.seat, table.turn.number + turns, topics))


def _remember_briefly(table: Table, seat: int, topics: tuple[str, ...]) -> None:
    """A card that leaves play may have had its say in this turn."""
    if topics:
        table.effects.append(PossibleEffect(seat, table.turn.number, topics))


# Set-up and turns


def _toss(table: Table, event: e.TossWon) -> None:
    table.game.toss_winner = event.seat


def _order(table: Table, event: e.TurnOrderSet) -> None:
    table.game.first = event.first


def _mulligan(table: Table, event: e.MulliganTaken) -> None:
    table.game.mulligans[event.seat] += 1


def _deal(table: Table, event: e.PrizesDealt) -> None:
    table.game.prizes_dealt.add(event.seat)


def _draw(table: Table, event: e.CardsDrawn) -> None:
    if event.reason == "turn":
        table.turn.drawn += 1
    elif event.reason == "opening_hand":
        table.game.hands.add(event.seat)
    elif event.reason == "mulligan_bonus":
        table.game.bonus_drawn[event.seat] += event.count
    _deplete(table, event)


def _deplete(table: Table, event: e.CardsDrawn | e.CardsMoved) -> None:
    if table.board.sides[event.seat].deck.count <= event.count:
        table.unsettled = True


def _move_cards(table: Table, event: e.CardsMoved) -> None:
    _deplete(table, event)
    if not table.live or event.source == "deck":
        return
    # The cards may have been a Pokémon in play. An attack's lines may name the wrong owner, or no cards.
    attacking, moved = table.turn.attack is not None, {card.name for card in event.cards}
    for seat in (0, 1) if attacking else (event.seat,):
        if (attacking and not moved) or any(each.card.name in moved for each in table.board.sides[seat].in_play):
            table.game.bench_in_doubt.add(seat)


def start_turn(table: Table, event: e.TurnStarted) -> None:
    last = table.turn
    table.turn = turn = Turn(last.number + 1, event.seat)
    if last.attack and "item_lock" in last.attack.topics and last.seat != event.seat and last.confusion != "tails":
        turn.items_locked_by = last.attack.name
    table.effects = [effect for effect in table.effects if effect.until >= turn.number]
    table.unsettled = True


def lay_out(table: Table, event: e.MatchEvent) -> bool:
    """Note an event that lays out the position that a match starts from. False if play has begun already."""
    if table.turn.number and not isinstance(event, e.CardActivated):
        return False
    if isinstance(event, e.SuddenDeathStarted):
        _new_game(table, event)
    elif isinstance(event, e.TurnStarted):
        table.turn = Turn(event.turn, event.seat, drawn=1, resumed=True)
        table.game.prizes_dealt = {0, 1}
        table.game.prizes_earned = [max(table.ruleset.prizes - side.prizes.count, 0) for side in table.board.sides]
    elif isinstance(event, e.ConditionApplied):
        _afflict(table, event)
    elif isinstance(event, e.CardActivated):  # An effect of this card lasts, on either side and for any time.
        facts = table.cards[event.name]
        topics = (*facts.topics, *(topic for attack in facts.attacks for topic in attack.topics))
        table.effects += [
            PossibleEffect(seat, inf if "lasting" in topics else table.turn.number + 2, topics) for seat in (0, 1)
        ]
    return True


def _pass(table: Table, event: e.TurnEnded) -> None:
    table.turn.passed = table.turn.passed or event.seat == table.turn.seat


def _new_game(table: Table, event: e.SuddenDeathStarted) -> None:
    resume(table)
    table.game, table.turn, table.effects = GameSoFar.new(table.game.number + 1), Turn(), []


def _unread(table: Table, event: e.LineUnread) -> None:
    table.turn.unread = table.game.board_in_doubt = True


def _contradicted(table: Table, event: e.LineContradicted) -> None:
    table.game.board_in_doubt = True


# Actions


def _play_pokemon(table: Table, event: e.PokemonPlayed) -> None:
    # A Pokémon that an effect swaps in for another keeps that one's turns in play.
    if not event.cause or event.cause != table.turn.swapping:
        table.turn.fresh.add(event.pokemon)
    if event.cause and event.seat != table.turn.seat:  # A log may name the wrong player for an effect.
        table.game.bench_in_doubt.add(event.seat)
    if event.source == "deck":
        table.unsettled = True


def _evolve(table: Table, event: e.Evolved) -> None:
    table.turn.fresh.add(event.pokemon)
    pokemon = table.board.sides[event.seat].find(event.pokemon)
    if pokemon and pokemon.damage:  # An Evolution may have less HP than what it covers.
        _hurt(table, event)
    if event.source == "deck":
        table.unsettled = True


def _attach(table: Table, event: e.CardAttached) -> None:
    if not event.cause and event.seat == table.turn.seat:
        table.turn.energy += table.cards[event.card.name].category == "energy"
    elif event.source == "deck":
        table.unsettled = True


def _play_trainer(table: Table, event: e.TrainerPlayed) -> None:
    facts = table.cards[event.card.name]
    if "enters_play" in facts.topics and facts.kind:  # A Fossil that is discarded from play may be printed as played.
        table.game.bench_in_doubt.add(event.seat)
    if facts.kind == "supporter" and not event.cause and event.seat == table.turn.seat:
        table.turn.supporters += 1
    _use(table, event, event.card.name, facts.topics)


def _play_stadium(table: Table, event: e.StadiumPlayed) -> None:
    table.turn.stadiums += not event.cause and event.seat == table.turn.seat
    _remove_stadium(table, event)


def _remove_stadium(table: Table, event: e.StadiumPlayed | e.StadiumRemoved) -> None:
    if table.board.stadium:
        topics = table.cards[table.board.stadium.card.name].topics
        table.turn.bench_shrank = table.turn.bench_shrank or "larger_bench" in topics
        if "damage" in topics:
            _remember_briefly(table, table.board.stadium.owner, ("damage",))


def _retreat(table: Table, event: e.Retreated | e.RetreatFailed) -> None:
    table.turn.retreats += not event.cause
    table.turn.retreat_failed = isinstance(event, e.RetreatFailed)
    table.turn.confusion = None


def _attack(table: Table, event: e.AttackUsed) -> None:
    if not (pokemon := table.board.sides[event.seat].find(event.pokemon)):
        return
    attack = table.cards.attack(pokemon.name, event.name)
    _use(table, event, event.name, attack.topics)
    if event.seat == table.turn.seat:
        table.turn.attacker, table.turn.attack, table.turn.hits = pokemon.name, attack, 0
        table.turn.attacked = table.turn.attacked or not event.inferred


def _use_ability(table: Table, event: e.AbilityUsed) -> None:
    if pokemon := table.board.sides[event.seat].find(event.pokemon):
        _use(table, event, event.name, table.facts(pokemon).topics)


# Damage, Special Conditions and Knock Outs


def _hurt(table: Table, event: e.DamageDealt | e.CountersPlaced | e.HpChanged | e.Evolved) -> None:
    table.hurt.add(event.pokemon)
    table.unsettled = True


def _damage(table: Table, event: e.DamageDealt) -> None:
    table.turn.hits += event.seat != table.turn.seat
    _hurt(table, event)


def _place_counters(table: Table, event: e.CountersPlaced) -> None:
    _in_checkup(table, event.seat, event.condition, event.count)
    _hurt(table, event)


def _move_counters(table: Table, event: e.CountersMoved) -> None:
    table.hurt.add(event.to_pokemon)
    table.unsettled = True


def _flip(table: Table, event: e.CoinFlipped) -> None:
    if event.face is None:
        table.void_flip, table.unsettled = event.seat, True
        return
    table.void_flip = None
    if event.condition == "confused":
        table.turn.confusion = event.face
    _in_checkup(table, event.seat, event.condition, event.face)


def _afflict(table: Table, event: e.ConditionApplied) -> None:
    table.game.afflicted[event.pokemon, event.condition] = table.turn.number
    if table.board.phase == "checkup":
        table.turn.afflicted_late.add((event.seat, event.condition))


def _recover(table: Table, event: e.ConditionsEnded) -> None:
    for condition in () if event.cause else event.cured:
        _in_checkup(table, event.seat, condition, "ends")


def _in_checkup(table: Table, seat: int, condition: Condition | None, entry: CheckupEntry) -> None:
    if condition and condition != "confused":
        table.turn.checkup.setdefault((seat, condition), []).append(entry)


def _detach(table: Table, event: e.CardsDetached) -> None:
    for card in event.cards:
        facts = table.cards[card.name]
        _remember_briefly(table, event.seat, facts.topics)
        if facts.category == "pokemon":
            table.turn.unseen_knock_out.add(event.seat)
            table.unsettled = True


def _devolve(table: Table, event: e.Devolved) -> None:
    if event.hp is None:  # Otherwise its damage tells.
        table.turn.unseen_knock_out.add(event.seat)
    table.hurt.add(event.pokemon)
    table.unsettled = True


def _swap_pokemon(table: Table, event: e.PokemonSwapped) -> None:
    """It keeps its damage and its turns in play, and the new card may have less HP."""
    if pokemon := table.board.sides[event.seat].find(event.pokemon):
        _remember_briefly(table, event.seat, table.facts(pokemon).topics)
    if event.hp is None:
        table.turn.unseen_knock_out.add(event.seat)
    table.hurt.add(event.pokemon)
    table.unsettled = True


def _leave_play(table: Table, event: e.PokemonRemoved | e.KnockedOut) -> None:
    if pokemon := table.board.sides[event.seat].find(event.pokemon):
        for topics in table.topics_on(pokemon):
            _remember_briefly(table, event.seat, topics)
    table.unsettled = True


def _remove_pokemon(table: Table, event: e.PokemonRemoved) -> None:
    table.turn.swapping = event.cause
    if event.target in ("discard", "lost_zone") and not table.turn.bench_shrank:
        table.turn.unseen_knock_out.add(event.seat)
    _leave_play(table, event)


def _knock_out(table: Table, event: e.KnockedOut) -> None:
    table.debts.setdefault(1 - event.seat, Debt()).knocked_out.append(event.name)
    _leave_play(table, event)


def _promote(table: Table, event: e.Promoted) -> None:
    if debt := table.debts.get(1 - event.seat):
        debt.replaced = True


def _switch(table: Table, event: e.Switched) -> None:
    """A new Active Pokémon that no card brought up may be all that a log shows of a Knock Out."""
    active = table.board.sides[event.seat].active
    if not event.cause and active and active.id in table.hurt:
        table.turn.unseen_knock_out.add(event.seat)


def _take_prizes(table: Table, event: e.PrizesTaken) -> None:
    table.game.prizes_earned[event.seat] += min(event.count, prizes_owed(table, event.seat) or 0)
    table.debts.setdefault(event.seat, Debt()).taken += event.count
    if (waiting := table.debts.get(1 - event.seat)) and not waiting.taken:
        waiting.overtaken = True
    table.unsettled = True


TRACKERS: dict[type, Callable[[Table, Any], None]] = {
    e.TossWon: _toss,
    e.TurnOrderSet: _order,
    e.MulliganTaken: _mulligan,
    e.PrizesDealt: _deal,
    e.CardsDrawn: _draw,
    e.CardsMoved: _move_cards,
    e.TurnStarted: start_turn,
    e.TurnEnded: _pass,
    e.SuddenDeathStarted: _new_game,
    e.LineUnread: _unread,
    e.LineContradicted: _contradicted,
    e.PokemonPlayed: _play_pokemon,
    e.Evolved: _evolve,
    e.CardAttached: _attach,
    e.TrainerPlayed: _play_trainer,
    e.StadiumPlayed: _play_stadium,
    e.StadiumRemoved: _remove_stadium,
    e.Retreated: _retreat,
    e.RetreatFailed: _retreat,
    e.AttackUsed: _attack,
    e.AbilityUsed: _use_ability,
    e.DamageDealt: _damage,
    e.CountersPlaced: _place_counters,
    e.CountersMoved: _move_counters,
    e.HpChanged: _hurt,
    e.CoinFlipped: _flip,
    e.ConditionApplied: _afflict,
    e.ConditionsEnded: _recover,
    e.CardsDetached: _detach,
    e.Devolved: _devolve,
    e.PokemonSwapped: _swap_pokemon,
    e.PokemonRemoved: _remove_pokemon,
    e.KnockedOut: _knock_out,
    e.Promoted: _promote,
    e.Switched: _switch,
    e.PrizesTaken: _take_prizes,
}
