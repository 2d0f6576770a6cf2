"""The score of each option within an effect, in set-up and after a Knock Out. To decline scores 0."""

from collections.abc import Callable

from replay.engine.cards import Card
from replay.engine.choices import Ask, Choice
from replay.engine.damage import work_out
from replay.engine.state import Pokemon
from replay.engine.use import Use
from replay.play.bots.strategy.board_values import BoardValues, units_of
from replay.play.bots.strategy.deck_roles import parts
from replay.play.bots.strategy.script_values import worth, worth_of_copy, worth_of_counters
from replay.scripts import language as w


def _card(choice: Choice) -> Card:
    assert choice.card
    return choice.card


def _pokemon(choice: Choice) -> Pokemon:
    assert choice.pokemon
    return choice.pokemon


def _buys_damage(values: BoardValues, ask: Ask) -> bool:
    """Whether one more card, given up for an attack, adds damage that the Defending Pokémon still needs."""
    use, defender = ask.use, values.other.active
    if not (use and use.kind == "attack" and use.attack and use.pokemon and defender):
        return False
    hit = next((word for word in parts(use.attack.script) if isinstance(word, w.Hit)), None)
    if hit is None:
        return True  # The attack gives something else for it.
    so_far = use.copy()
    so_far.done = len(ask.picked)
    damage = work_out(values.state, use.pokemon, defender, hit.amount(so_far), hit.ignoring).damage
    return damage < defender.hp - defender.damage


def _start(values: BoardValues, ask: Ask, choice: Choice) -> float:
    card = _card(choice)
    quick = any(len(attack.cost) <= 1 for attack in card.attacks)
    return min(card.hp, 120) / 2 + 20 * quick - 15 * card.retreat - 25 * card.prizes - 15 * bool(card.abilities)


def bench(values: BoardValues, ask: Ask, choice: Choice) -> float:
    card = _card(choice)
    if choice.source != "hand" and choice.seat != values.seat:
        return 1 / card.hp
    # An Ability that answers being played is lost on a Pokémon that comes any other way.
    wasted = any(passive.topic == "played" for passive, _, _ in card.passives) and ask.question != "action"
    return values.worth_on_bench(card) - 6 * wasted


def evolve(values: BoardValues, ask: Ask, choice: Choice) -> float:
    pokemon = _pokemon(choice)
    return 1 + values.role(_card(choice)).power / 100 + len(pokemon.attached) + (pokemon is values.side.active) / 2


def attach(values: BoardValues, ask: Ask, choice: Choice) -> float:
    card, pokemon = _card(choice), _pokemon(choice)
    active = pokemon is values.side.active
    if card.kind == "tool":
        frees = active and any("retreat" in passive.topic for passive, _, _ in card.passives)
        return (
            1
            + 5 * active
            + frees * values.gain_by_paying_retreat(2)
            + len(pokemon.attached)
            + values.role(pokemon.card).power / 100
        )
    if pokemon.seat != values.seat:
        return 1
    at_once = values.best_attack_with(pokemon, card) - values.best_attack(pokemon) if active else 0
    return values.energy_need(pokemon, units_of(card)) + at_once / 2


def _move(values: BoardValues, ask: Ask, choice: Choice) -> float:
    card = _card(choice)
    if ask.question == "prizes":  # They come back one by one, so it picks different cards that no opening hand needs.
        return 2 * ("trainer" in card.tags) - 2 * ask.picked.count(card)
    if choice.seat != values.seat:
        return 1 + ("pokemon" not in card.tags) + (card.kind == "supporter")
    if choice.source == "hand":
        return (20 if _buys_damage(values, ask) else 3) - values.cost_to_discard(card)
    if choice.target in ("discard", "lost_zone"):
        return 4 - values.worth_in_hand(card, ask.picked) + 4 * ("energy" in card.tags)
    return values.worth_in_hand(card, ask.picked)


def _detach(values: BoardValues, ask: Ask, choice: Choice) -> float:
    pokemon = _pokemon(choice)
    size = len(units_of(_card(choice))) + 2 * (pokemon is values.state.sides[pokemon.seat].active)
    if pokemon.seat != values.seat:
        return 1 + size
    return (10 if _buys_damage(values, ask) else 0) - size - (_card(choice).kind == "special_energy")


def _shift(values: BoardValues, ask: Ask, choice: Choice) -> float:
    giver, taker, card = _pokemon(choice), choice.to, _card(choice)
    assert taker
    if giver.seat != values.seat:
        return 5 * (giver is values.other.active) - len(taker.attached) + 1
    lost = 0 if giver.damage >= giver.hp else 200 if giver is values.side.active and not values.state.attacks else 15
    return attach(values, ask, Choice("attach", card, taker)) - lost


def _damage(values: BoardValues, ask: Ask, choice: Choice) -> float:
    use, target = ask.use, _pokemon(choice)
    assert use and use.pokemon
    ignoring = choice.action.ignoring if isinstance(choice.action, w.Damage) else ()
    dealt = work_out(values.state, use.pokemon, target, choice.amount, ignoring).damage
    return (
        _next_piece(values, target, dealt, choice.given)
        if choice.action is None
        else values.damage_worth(target, dealt)
    )


def _next_piece(values: BoardValues, target: Pokemon, size: int, given: int) -> float:
    """Damage that is shared out goes first to whatever is nearest to a Knock Out, for the Prize cards that it gives."""
    left = target.hp - target.damage - size * given
    if left <= 0 or not size:
        return 0.001
    return values.damage_worth(target, target.hp) / left


def _counters(values: BoardValues, ask: Ask, choice: Choice) -> float:
    assert ask.use
    found = worth_of_counters(values, ask.use, _pokemon(choice), choice.amount)
    return _next_piece(values, _pokemon(choice), 10, choice.given) if choice.amount == 1 and found > 0 else found


def _move_counters(values: BoardValues, ask: Ask, choice: Choice) -> float:
    giver, taker = _pokemon(choice), choice.to
    assert ask.use and taker
    relief = choice.amount * (5 + giver.card.prizes) * (1 if giver.seat == values.seat else -1)
    return worth_of_counters(values, ask.use, taker, choice.amount) + relief - (taker.hp - taker.damage) / 100


def _bring_up(values: BoardValues, ask: Ask, choice: Choice) -> float:
    pokemon = _pokemon(choice)
    if pokemon.seat == values.seat:
        return values.worth_as_active(pokemon)
    return values.worth_as_target(pokemon) + pokemon.card.retreat - len(pokemon.attached)


def _remove(values: BoardValues, ask: Ask, choice: Choice) -> float:
    pokemon = _pokemon(choice)
    invested = 30 * (len(pokemon.attached) + len(pokemon.under)) - pokemon.damage * pokemon.card.prizes / 3
    return 1 + max(invested, 0) if pokemon.seat != values.seat else -invested - values.role(pokemon.card).power / 20


def _weighed(values: BoardValues, use: Use | None, action: object, it: Pokemon | None = None) -> float:
    action = action.do if isinstance(action, w.When) else action
    if not use or not isinstance(action, w.Action):
        return 1
    about = use.copy()
    about.it = (it,) if it else use.it
    return worth(values, about, action)


def _yes(values: BoardValues, ask: Ask, choice: Choice) -> float:
    found = _weighed(values, ask.use, choice.action)
    in_attack = ask.use is not None and ask.use.kind == "attack" and ask.use.owner == values.seat
    return 1 if found <= 0 and in_attack and isinstance(choice.action, w.Cost) and _buys_damage(values, ask) else found


def _pick(values: BoardValues, ask: Ask, choice: Choice) -> float:
    pokemon = _pokemon(choice)
    in_front = pokemon is values.state.sides[pokemon.seat].active
    return _weighed(values, ask.use, choice.action, pokemon) + in_front + len(pokemon.attached) / 10


def _copy(values: BoardValues, ask: Ask, choice: Choice) -> float:
    assert ask.use and choice.move
    return worth_of_copy(values, ask.use, choice.move) if ask.use.owner == values.seat else -choice.move.damage


def _heal(values: BoardValues, ask: Ask, choice: Choice) -> float:
    pokemon = _pokemon(choice)
    return (choice.amount + len(pokemon.attached)) * (1 if pokemon.seat == values.seat else -1)


SCORES: dict[str, Callable[[BoardValues, Ask, Choice], float]] = {
    "call": lambda values, ask, choice: choice.word == "heads",
    "first": lambda values, ask, choice: choice.seat == values.seat,
    "start": _start,
    "bench": bench,
    "evolve": evolve,
    "attach": attach,
    "swap": lambda values, ask, choice: 1 + values.role(_card(choice)).power - values.role(_pokemon(choice).card).power,
    "move": _move,
    "detach": _detach,
    "shift": _shift,
    "damage": _damage,
    "counters": _counters,
    "move_counters": _move_counters,
    "heal": _heal,
    "switch": _bring_up,
    "promote": _bring_up,
    "remove": _remove,
    "devolve": _remove,
    "knock_out": lambda values, ask, choice: values.damage_worth(_pokemon(choice), _pokemon(choice).hp),
    "pick": _pick,
    "yes": _yes,
    "reflip": lambda values, ask, choice: choice.amount / 2 - ask.use.heads if ask.use else 0,
    "copy": _copy,
    "name": lambda values, ask, choice: choice.move.damage if choice.move else 0,
    "number": lambda values, ask, choice: choice.amount,
}
