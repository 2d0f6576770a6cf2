"""Describes each of the engine's choices as an event, which is the form in which bots and people get options."""

from eventstore import events as e
from eventstore.events import MatchEvent
from replay.engine.cards import Card, faces
from replay.engine.choices import Ask, Choice
from replay.engine.damage import work_out
from replay.engine.modifiers import at_work, max_hp
from replay.engine.state import Pokemon, State
from replay.scripts.language import Barrage, Damage, Target, When, Word, zone_and_place


def preview(ask: Ask, choice: Choice | None) -> MatchEvent | None:
    """The event that a choice records. One that has none of its own is an `OptionChosen`, in words."""
    if choice is None:
        return None
    cause = ask.use.cause if ask.use else ""
    if choice.pokemon:
        return _to_pokemon(ask, choice, choice.pokemon, cause)
    if choice.card and choice.verb not in ("yes", "copy"):
        return _of_card(ask, choice, choice.card, cause)
    match choice.verb:
        case "pass":
            return e.TurnEnded(ask.seat)
        case "call":
            return e.TossCalled(ask.seat, "heads" if choice.word == "heads" else "tails")
        case "first":
            return e.TurnOrderSet(choice.seat)
        case "number" if ask.question == "mulligan_bonus":
            return e.CardsDrawn(ask.seat, choice.amount, reason="mulligan_bonus")
    if isinstance(choice.action, e.Event):  # A program's own effect offers events.
        return choice.action  # type: ignore[return-value]
    return e.OptionChosen(ask.seat, _words(choice), cause=cause)


def _words(choice: Choice) -> str:
    if choice.move:
        return choice.move.name
    if choice.verb == "number":
        return str(choice.amount)
    if choice.verb == "reflip":
        return "Flip again"
    if choice.card:
        return f"Start with {choice.card.name}"
    action = choice.action.do if isinstance(choice.action, When) else choice.action
    text = action.text() if isinstance(action, Word) else "yes"
    return text[0].upper() + text[1:]


def _of_card(ask: Ask, choice: Choice, card: Card, cause: str) -> MatchEvent:
    state, seat, face = ask.state, choice.seat if ask.use else ask.seat, card.faces["both"]
    match choice.verb:
        case "start" | "bench":
            spot = "active" if choice.verb == "start" else "bench"
            hp = _hp_as(state, seat, card.in_play or card)
            return e.PokemonPlayed(seat, state.next_id, face, spot, choice.source, hp, cause=cause)  # type: ignore[arg-type]
        case "play":
            return e.StadiumPlayed(seat, face) if card.kind == "stadium" else e.TrainerPlayed(seat, face)
        case "use_stadium":
            return e.StadiumUsed(seat, card.name)
        case "ability":
            return e.AbilityUsed(seat, None, choice.move.name if choice.move else "")
    if ask.question == "prizes":
        return e.PrizesDealt(seat, 1, (card.faces["owner"],), picked=True)
    if choice.source == "prizes" and not ask.use:
        return e.PrizesTaken(seat, 1, (face,))
    if choice.source == choice.target:
        return e.CardsRevealed(seat, (face,), cause=cause)
    if (choice.source, choice.target) == ("deck", "hand"):
        return e.CardsDrawn(seat, 1, (face,), "search", cause=cause)
    zone, place = zone_and_place(_target(choice))
    return e.CardsMoved(seat, choice.source, zone, 1, (face,), place, cause=cause)


def _to_pokemon(ask: Ask, choice: Choice, pokemon: Pokemon, cause: str) -> MatchEvent:
    state, seat, card, to = ask.state, pokemon.seat, choice.card, choice.to
    match choice.verb:
        case "attach" if card:
            return e.CardAttached(seat, pokemon.id, card.faces["both"], choice.source, cause=cause)
        case "retreat" if to:
            return e.Retreated(seat, pokemon.id, to.id, faces(choice.paid), pokemon.conditions)
        case "attack" | "ability" if choice.move:
            return (e.AttackUsed if choice.verb == "attack" else e.AbilityUsed)(seat, pokemon.id, choice.move.name)
        case "evolve" if card:
            hp = _hp_as(state, seat, card, pokemon)
            return e.Evolved(seat, pokemon.id, card.faces["both"], choice.source, hp, pokemon.conditions, cause=cause)
        case "swap" if card:
            hp = _hp_as(state, seat, card, pokemon)
            return e.PokemonSwapped(seat, pokemon.id, card.faces["both"], choice.source, hp, cause=cause)
        case "devolve":
            return e.Devolved(seat, pokemon.id, hp=_hp_as(state, seat, pokemon.under[-1], pokemon), cause=cause)
        case "detach" if card:
            return e.CardsDetached(seat, pokemon.id, faces([card]), zone_and_place(_target(choice))[0], cause=cause)
        case "shift" if card and to:
            return e.AttachmentMoved(seat, pokemon.id, to.id, card.faces["both"], cause=cause)
        case "damage":
            return _damage(ask, choice, pokemon)
        case "counters":
            return e.CountersPlaced(seat, pokemon.id, choice.amount * (choice.given + 1), cause=cause)
        case "move_counters" if to:
            return e.CountersMoved(seat, pokemon.id, to.seat, to.id, choice.amount, cause=cause)
        case "heal":
            return e.Healed(seat, pokemon.id, choice.amount, cause=cause)
        case "switch" | "promote":
            if active := state.sides[seat].active:
                return e.Switched(seat, pokemon.id, active.conditions, cause=cause)
            return e.Promoted(seat, pokemon.id, cause=cause)
        case "remove":
            return e.PokemonRemoved(seat, pokemon.id, zone_and_place(_target(choice))[0], cause=cause)
        case "knock_out":
            return e.KnockedOut(seat, pokemon.id, pokemon.card.name, "effect", cause=cause)
    side = state.sides[seat]
    spot = "Active" if pokemon is side.active else f"Bench {side.bench.index(pokemon) + 1}"
    return e.OptionChosen(ask.seat, f"{'' if seat == ask.seat else 'their '}{pokemon.card.name} ({spot})", cause=cause)


def _target(choice: Choice) -> Target:
    return choice.target or "discard"  # type: ignore[return-value]


def _damage(ask: Ask, choice: Choice, target: Pokemon) -> e.DamageDealt:
    """Damage that is shared out piece by piece is given as this Pokémon's total so far."""
    use = ask.use
    assert use and use.pokemon
    ignoring = choice.action.ignoring if isinstance(choice.action, Damage | Barrage) else ("weakness", "resistance")
    worked = work_out(ask.state, use.pokemon, target, choice.amount * (choice.given + 1), ignoring, use.cause)
    return e.DamageDealt(target.seat, target.id, worked.damage, use.pokemon.id, worked.stages, cause=use.cause)


def _hp_as(state: State, seat: int, card: Card, pokemon: Pokemon | None = None) -> int:
    """The maximum HP that a card would have on top of a Pokémon, or as a new one."""
    if "hp" not in at_work(state) and not any(passive.topic == "hp" for passive, _, _ in card.passives):
        return card.hp
    state = state.copy()
    imagined = state.find(pokemon.id) if pokemon else None
    if imagined is None:
        imagined = Pokemon(state.next_id, seat, card, card.hp)
        state.sides[seat].bench.append(imagined)
    imagined.card = card
    return max_hp(state, imagined)
