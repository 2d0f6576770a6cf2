"""Attacks, the checkup and Knock Outs."""

from eventstore import events as e
from eventstore.values import Condition
from replay.boards.board import Pokemon
from replay.play.cards import Bonus
from replay.play.effects import Use, run_all
from replay.play.effects.health import hit, land
from replay.play.game import Game, Harm, face
from replay.play.position import Position
from replay.rules import demands
from replay.rules.demands import Outcome


def attack(game: Game, used: e.AttackUsed) -> None:
    game.record(used)
    seat, sides = used.seat, game.board.sides
    attacker, defender = sides[seat].active, sides[1 - seat].active
    assert attacker and defender
    if "confused" in attacker.conditions and game.flip(seat, condition="confused") == "tails":
        _hurt_itself(game, used, attacker)
        return
    move = game.card(attacker).attack(used.name)
    use, base, before = Use(game, seat, move.name, attacker), move.damage, defender.damage
    if bonus := move.bonus:
        heads = sum(game.flip(seat, move.name) == "heads" for _ in range(bonus.coins * (bonus.per == "heads")))
        base += bonus.amount * times(game, bonus, seat, attacker, heads)
    if base or bonus:
        land(use, [hit(use, 1 - seat, defender, base)])
    damaged = defender.damage > before
    run_all(move.effects, use)
    for name, passive in game.passives(game.card(defender), defender.attached) if damaged else ():
        if passive.thorns:
            game.record(e.CardActivated(name))
            game.record(e.CountersPlaced(seat, attacker.id, passive.thorns, cause=name))
            game.harms[attacker.id] = Harm("counters", name, name)


def times(position: Position, bonus: Bonus, seat: int, attacker: Pokemon, heads: int) -> int:
    """How often a bonus counts."""
    side, defender = position.board.sides[seat], position.board.sides[1 - seat].active
    pokemon = defender if bonus.per.startswith("opponent") else attacker
    if bonus.per == "heads" or not pokemon:
        return heads
    if bonus.per == "benched":
        return len(side.bench)
    if bonus.per == "opponent_condition":
        return len(pokemon.conditions)
    return len(position.energy(pokemon)) if bonus.per.endswith("energy") else pokemon.damage // 10


def _hurt_itself(game: Game, used: e.AttackUsed, pokemon: Pokemon) -> None:
    if game.ruleset.confusion_penalty == "counters":
        _suffer(game, used.seat, pokemon.id, game.ruleset.confusion_damage // 10, "confused")
        return
    damage, stages, _ = demands.confusion_damage(game.table, pokemon)
    game.record(e.DamageDealt(used.seat, pokemon.id, damage, pokemon.id, stages, cause=used.name))
    game.harms[pokemon.id] = Harm("condition", "", "confused")


def _suffer(game: Game, seat: int, pokemon: int, counters: int, condition: Condition) -> None:
    if counters:
        game.record(e.CountersPlaced(seat, pokemon, counters, condition))
        game.harms[pokemon] = Harm("condition", "", condition)


def checkup(game: Game) -> Outcome | None:
    treatments = [each for each in demands.checkup(game.table) if each.counters or each.flip or each.ends]
    if not treatments:
        return None
    game.record(e.CheckupStarted())
    for treatment in treatments:
        seat, pokemon, condition = treatment.seat, treatment.pokemon, treatment.condition
        _suffer(game, seat, pokemon, treatment.counters, condition)
        counters, ends = treatment.after(game.flip(seat, condition=condition) if treatment.flip else None)
        _suffer(game, seat, pokemon, counters, condition)
        if ends:
            game.record(e.ConditionsEnded(seat, pokemon, (condition,)))
    return settle_knock_outs(game)


def settle_knock_outs(game: Game) -> Outcome | None:
    """Knock Out what is due, take Prize cards and fill the Active Spots. Say how the game ended if it did."""
    table = game.table
    if not table.unsettled:
        return None
    fallen, harms, game.harms = list(demands.knock_outs_due(table)), game.harms, {}
    if not fallen:
        return demands.outcome(table)
    first = demands.next_seat(table)
    seats = (first, 1 - first)
    for seat, pokemon in sorted(fallen, key=lambda each: each[0] != first):
        how, by, cause = harms.get(pokemon.id, Harm("effect", "", ""))
        game.record(e.KnockedOut(seat, pokemon.id, pokemon.name, how, by, cause=cause))
    if game.ruleset.after_knockout == "replace":
        _promote(game, seats)
    for seat in seats:
        if owed := demands.prizes_owed(table, seat):
            cards = tuple(face(card.name, "owner") for card in game.board.sides[seat].prizes.known[:owed])
            game.record(e.PrizesTaken(seat, owed, cards))
    outcome = demands.outcome(table)
    if not outcome:
        _promote(game, seats)
    return outcome


def _promote(game: Game, seats: tuple[int, int]) -> None:
    for seat in seats:
        side = game.board.sides[seat]
        if not side.active:
            game.offer(seat, "promotion", [e.Promoted(seat, pokemon.id) for pokemon in side.bench])
