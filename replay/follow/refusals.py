"""Which of the engine's actions a recorded one is, and why there is none."""

from collections import Counter

from eventstore import events as e
from replay.boards.board import names
from replay.engine import team
from replay.engine.actions import ability_use, is_barred
from replay.engine.attacks import attacks_of, is_stuck
from replay.engine.cards import Card, Move
from replay.engine.choices import Choice
from replay.engine.energy import energy_of, short_of
from replay.engine.modifiers import Topic, bench_room, has_abilities, modifiers, on_player, retreat_cost, works
from replay.engine.state import State
from replay.engine.triggers import within_limit
from replay.engine.use import Use
from replay.follow.comparing import listed
from replay.follow.plays import Play


def is_recorded(state: State, play: Play, card: Card | None, option: Choice) -> bool:
    """Whether an action is the one that a play begins with. `card` is the one that the play takes from the hand."""
    head, verb = play.head, option.verb
    pokemon, move = option.pokemon and option.pokemon.id, option.move and option.move.name
    if play.kind != "action":
        return verb in {"unnamed": ("ability", "use_stadium"), "foiled": ("attack",), "pass": ("pass",)}[play.kind]
    if getattr(head, "seat", state.seat) != state.seat:
        return False
    match head:
        case e.PokemonPlayed():  # An Ability that benches its own card may have no line.
            return option.card is card and (verb == "bench" or (verb == "ability" and pokemon is None))
        case e.Evolved() | e.CardAttached():
            return verb in ("evolve", "attach") and option.card is card and pokemon == head.pokemon
        case e.TrainerPlayed() | e.StadiumPlayed():
            return verb == "play" and option.card is card
        case e.StadiumUsed():
            return verb == "use_stadium" and option.card is not None and option.card.name == head.name
        case e.AbilityUsed():
            any_copy = head.inferred or head.pokemon is None or pokemon is None
            return verb == "ability" and move == head.name and (any_copy or pokemon == head.pokemon)
        case e.AttackUsed():
            return verb == "attack" and move == head.name and (head.inferred or pokemon == head.pokemon)
        case e.Retreated() | e.RetreatFailed() if verb == "retreat" and option.to:
            pays = sorted(each.name for each in option.paid) == sorted(names(head.paid))
            return pays and getattr(head, "to_pokemon", None) in (None, option.to.id)
    return False


def why_refused(state: State, play: Play, card: Card | None) -> str:
    """The likely reason why no legal action is the recorded one."""
    head = play.head
    pokemon = state.find(getattr(head, "pokemon", None))
    if play.kind != "action":
        return "no attack is legal" if play.kind == "foiled" else "no Ability can be used"
    if getattr(head, "seat", state.seat) != state.seat:
        return "it is the other player's turn"
    if state.attacks and not isinstance(head, e.AttackUsed):
        return "the player has attacked already"
    if card:
        return _why_not_played(state, head, card)
    if isinstance(head, e.StadiumUsed):
        return "the Stadium was used already in this turn" if state.stadium_used else _IDLE
    if pokemon and isinstance(head, e.AttackUsed):
        attack = next((each for each in attacks_of(state, pokemon) if each.name == head.name), None)
        if not attack:
            return f"{pokemon.card.label} has no such attack"
        if short := short_of(state, pokemon, attack, energy_of(state, pokemon)):
            return f"{pokemon.card.label} is {short} Energy short"
        return "a Special Condition stops it" if is_stuck(pokemon, when_frozen=True) else _FORBIDDEN
    if pokemon and isinstance(head, e.Retreated | e.RetreatFailed):
        if state.retreats:
            return "the player has retreated already in this turn"
        paid = listed(Counter(names(head.paid))) or "nothing"
        cost = f"the Retreat Cost of {pokemon.card.label} is {retreat_cost(state, pokemon)}, and {paid} is paid"
        return f"{cost}, or else something forbids it"
    if pokemon and isinstance(head, e.AbilityUsed):
        if all(each.name != head.name for held in (pokemon.card, *pokemon.attached) for each in held.powers):
            return f"{pokemon.card.label} has no such Ability to use"
        if not has_abilities(state, pokemon, head.name):
            return "a card in play switches the Ability off"
        if any(name == head.name for _, name in state.used):
            return "it was used already in this turn"
    return _IDLE


_IDLE = "its condition is not met, or it would do nothing"
_FORBIDDEN = "a rule, an effect or the card's own text forbids it"


def _why_not_played(state: State, head: object, card: Card) -> str:
    if is_barred(state, state.seat, card):
        return "an effect forbids playing such a card"
    if isinstance(head, e.PokemonPlayed):
        return f"{card.label} cannot be put onto the Bench" if bench_room(state, state.seat) else "the Bench is full"
    if isinstance(head, e.Evolved) and (pokemon := state.find(head.pokemon)):
        if not team.may_evolve(state, pokemon, card):
            return f"{pokemon.card.name} cannot evolve yet"
        return f"{card.label} does not evolve from {pokemon.card.name}"
    if "energy" in card.tags and state.energy_played:
        return "an Energy card was attached already in this turn"
    if card.kind == "supporter" and state.supporters_played:
        return "a Supporter was played already in this turn"
    if card.kind == "stadium" and state.stadiums_played:
        return "a Stadium was played already in this turn"
    return _IDLE if isinstance(head, e.TrainerPlayed) and state.turn > 1 else _FORBIDDEN


def barred_by_a_card(state: State, play: Play, card: Card | None) -> str:
    """Why a card's text forbids a refused action, if one does. The game's rules and idle cards do not count."""
    head, seat = play.head, state.seat
    pokemon, action = state.find(getattr(head, "pokemon", None)), forced(state, play, card)
    if card and is_barred(state, seat, card):
        causes = [use.cause for _, use in on_player(state, "no_play", seat, card)]
        return f"{causes[0]} forbids it" if causes else ""
    if isinstance(head, e.StadiumUsed) and state.stadium_used:
        return "it works once in a turn, and was used already"
    if pokemon and isinstance(head, e.Retreated | e.AttackUsed):
        topic: Topic = "no_retreat" if isinstance(head, e.Retreated) else "no_attack"
        for modifier, use in modifiers(state, topic, pokemon):
            if not modifier.names or getattr(head, "name", "") in modifier.names:
                return f"{use.cause} forbids it"
    if not action:
        return ""
    if action.verb == "play" and card:
        use = Use(state, seat, seat, card, None, card.name, card.text_kind, in_hand=True)
        return "its condition is not met" if card.script and not card.script.allowed(use) else ""
    if action.verb != "ability" or not (action.card and action.move and action.move.script):
        return ""
    script, move = action.move.script, action.move
    copies = [each for each in state.sides[seat].team() if move in each.card.powers]
    uses = [ability_use(state, each.card, each, move) for each in copies]
    if not any(within_limit(use, script.limit) for use in uses):
        return "it has been used as often as it may be"
    if not any(map(works, uses)):
        return "a card in play switches it off"
    return "" if any(map(script.allowed, uses)) else "its condition is not met"


def forced(state: State, play: Play, card: Card | None) -> Choice | None:
    """A refused action as one that can be carried out all the same, to learn what it leaves behind."""
    head = play.head
    pokemon = state.find(getattr(head, "pokemon", None))
    if play.kind != "action" or getattr(head, "seat", None) != state.seat:
        return None
    if isinstance(head, e.TrainerPlayed) and card:
        return Choice("play", card)
    if pokemon and isinstance(head, e.AttackUsed | e.AbilityUsed):
        moves: dict[Move, Choice] = {
            each: Choice("attack", None, pokemon, None, each) for each in attacks_of(state, pokemon)
        }
        moves |= {each: Choice("ability", pokemon.card, pokemon, None, each) for each in pokemon.card.powers}
        return next((choice for move, choice in moves.items() if move.name == head.name), None)
    return None
