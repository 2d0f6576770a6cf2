"""What the player whose turn it is may do, and doing it."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from eventstore import events as e
from replay.engine import piles, team
from replay.engine.attacks import attack_with, is_stuck, legal_attacks
from replay.engine.cards import Card, Move, Script, faces
from replay.engine.choices import Choice, flip
from replay.engine.energy import retreat_payments
from replay.engine.modifiers import at_work, bench_room, modifiers, on_player, retreat_cost, total, works
from replay.engine.state import Memory, Pokemon, Side, State
from replay.engine.triggers import count_use, is_stopped, within_limit
from replay.engine.use import Use

PASS = Choice("pass")
_pile_powers_of = attrgetter("pile_powers")


def legal_actions(state: State) -> list[Choice]:
    """The cards that can be played, the Abilities and the Stadium that can be used, retreats, attacks, and passing."""
    side = state.sides[state.seat]
    options: list[Choice] = []
    pokemons = side.team()
    if not state.attacks:  # After an attack, all that a card can allow is another.
        locked = "no_play" in at_work(state)
        for card in dict.fromkeys(side.hand):
            if card.kind and not (locked and is_barred(state, side.seat, card)):
                _WAYS_TO_PLAY.get(card.kind, _evolutions)(state, side, card, pokemons, options)
            if card.pile_powers:
                _pile_powers(state, card, "from_hand", options)
        _powers(state, side, pokemons, options)
        _retreats(state, side, options)
    for pokemon in pokemons:
        if pokemon is side.active or (not state.attacks and "from_bench" in pokemon.card.exempt):
            for attack in legal_attacks(state, pokemon):
                options.append(Choice("attack", None, pokemon, None, attack))
    options.append(PASS)
    return options


def is_barred(state: State, seat: int, card: Card) -> bool:
    """Whether a card in play or an attack forbids playing this card from the hand."""
    if on_player(state, "no_play", seat, card):
        return True
    return (
        card.kind == "tool" and state.rules.tools_are_items is True and bool(on_player(state, "no_play", seat, _ITEM))
    )


_ITEM = Card("", "item", tags=frozenset({"trainer", "item"}))


def _under(so_far: int, limit: int | str) -> bool:
    return isinstance(limit, str) or so_far < limit


def _weighing(state: State, card: Card, pokemon: Pokemon | None = None) -> Use:
    return Use(state, state.seat, state.seat, card, pokemon, card.name, card.text_kind, True)


def _trainers_wait(state: State, card: Card) -> bool:
    """Whether the rules keep a Trainer card from the first turn."""
    allowed = state.rules.first_turn_supporter if card.kind == "supporter" else state.rules.first_turn_trainers
    return not allowed and "first_turn" not in card.exempt


# The ways to play one card from the hand, each of which adds its options


def _benchings(state: State, side: Side, card: Card, pokemons: Sequence[Pokemon], options: list[Choice]) -> None:
    if bench_room(state, side.seat) and "by_effect_only" not in card.exempt:
        options.append(Choice("bench", card))


def _evolutions(state: State, side: Side, card: Card, pokemons: Sequence[Pokemon], options: list[Choice]) -> None:
    any_line = "evolves_as" in at_work(state)
    for pokemon in pokemons:
        fits = pokemon.card.name == card.evolves_from or (
            any_line
            and any(card.evolves_from in m.names for m, _ in modifiers(state, "evolves_as", pokemon, card=card))
        )
        if fits and team.may_evolve(state, pokemon, card) and "by_effect_only" not in card.exempt:
            options.append(Choice("evolve", card, pokemon))


def _energy_plays(state: State, side: Side, card: Card, pokemons: Sequence[Pokemon], options: list[Choice]) -> None:
    if _under(state.energy_played, state.rules.energy_per_turn):
        if card.script or "no_energy" in at_work(state):
            pokemons = [pokemon for pokemon in pokemons if takes_energy(state, pokemon, card, from_hand=True)]
        options += [Choice("attach", card, pokemon) for pokemon in pokemons]


def takes_energy(state: State, pokemon: Pokemon, card: Card, *, from_hand: bool) -> bool:
    if from_hand and modifiers(state, "no_energy", pokemon, card=card):
        return False
    return not card.script or card.script.allowed(_weighing(state, card, pokemon))


def _tool_plays(state: State, side: Side, card: Card, pokemons: Sequence[Pokemon], options: list[Choice]) -> None:
    if state.turn > 1 or not _trainers_wait(state, card):
        options += [Choice("attach", card, pokemon) for pokemon in pokemons if tool_room(state, pokemon) > 0]


def tool_room(state: State, pokemon: Pokemon) -> int:
    if not pokemon.attached:
        return 1
    return max(total(state, "tool_slots", pokemon), 1) - [card.kind for card in pokemon.attached].count("tool")


def _stadium_plays(state: State, side: Side, card: Card, pokemons: Sequence[Pokemon], options: list[Choice]) -> None:
    rules, script = state.rules, card.script
    if not _under(state.stadiums_played, rules.stadiums_per_turn) and "extra_stadium" not in card.exempt:
        return
    if (state.turn == 1 and _trainers_wait(state, card)) or (rules.supporter_or_stadium and state.supporters_played):
        return
    if state.stadium and state.stadium.name == card.name and not rules.stadium_over_namesake:
        return
    if "two_halves" in card.exempt and not _other_half(side, card):
        return
    if not script or script.acts or script.allowed(_weighing(state, card)):
        options.append(Choice("play", card))


def _other_half(side: Side, card: Card) -> Card | None:
    """Only one half is offered, so that the pair is one option."""
    return next((held for held in side.hand if held.name == card.name and held.label > card.label), None)


def _trainer_plays(state: State, side: Side, card: Card, pokemons: Sequence[Pokemon], options: list[Choice]) -> None:
    rules = state.rules
    if card.kind == "supporter" and (
        not _under(state.supporters_played, rules.supporters_per_turn)
        or (rules.supporter_or_stadium and state.stadiums_played)
    ):
        return
    if state.turn == 1 and _trainers_wait(state, card):
        return
    if card.in_play:
        if "starts_only" not in card.exempt:
            _benchings(state, side, card, pokemons, options)
    elif card.script and card.script.usable(_weighing(state, card)):
        options.append(Choice("play", card))


_WAYS_TO_PLAY: dict[str, Callable[[State, Side, Card, Sequence[Pokemon], list[Choice]], None]] = {
    "basic": _benchings,
    "basic_energy": _energy_plays,
    "special_energy": _energy_plays,
    "tool": _tool_plays,
    "stadium": _stadium_plays,
    "item": _trainer_plays,
    "supporter": _trainer_plays,
    "secret_machine": _trainer_plays,
}


# What is in play


def ability_use(state: State, card: Card, pokemon: Pokemon | None, ability: Move) -> Use:
    """A Tool may grant an Ability, and a Trainer card that is in play as a Pokémon has texts that are none."""
    kind = "tool" if card.kind == "tool" else "rule" if card.in_piles and ability.name == card.name else "ability"
    return Use(state, state.seat, state.seat, card, pokemon, ability.name, kind)  # type: ignore[arg-type]


def _is_usable(use: Use, script: Script | None) -> bool:
    if not (script and within_limit(use, script.limit) and script.usable(use) and works(use)):
        return False
    return "knocks_itself_out" not in script.exempt or not on_player(use.state, "no_self_knock_out", use.seat)


def _powers(state: State, side: Side, pokemons: Sequence[Pokemon], options: list[Choice]) -> None:
    for pokemon in pokemons:
        for card in (pokemon.card, *pokemon.attached):
            for ability in card.powers:
                if _is_usable(ability_use(state, card, pokemon, ability), ability.script):
                    options.append(Choice("ability", card, pokemon, None, ability))
    stadium = state.stadium
    if stadium and stadium.script and stadium.script.acts and not state.stadium_used:
        use = Use(state, side.seat, side.seat, stadium, None, stadium.name, "stadium")
        if stadium.script.usable(use):
            options.append(Choice("use_stadium", stadium))
    if any(map(_pile_powers_of, side.discard)):
        for card in dict.fromkeys(side.discard):
            _pile_powers(state, card, "from_discard", options)


def _pile_powers(state: State, card: Card, where: str, options: list[Choice]) -> None:
    for ability in card.pile_powers:
        script = ability.script
        if script and where in script.exempt and _is_usable(ability_use(state, card, None, ability), script):
            options.append(Choice("ability", card, None, None, ability))


def _retreats(state: State, side: Side, options: list[Choice]) -> None:
    rules, active = state.rules, side.active
    if not (active and side.bench) or state.retreat_failed or not _under(state.retreats, rules.retreats_per_turn):
        return
    if (state.turn == 1 and not rules.first_turn_retreat) or is_stuck(active, when_frozen=not rules.frozen_retreat):
        return
    payments = retreat_payments(state, active, retreat_cost(state, active))
    if payments and not modifiers(state, "no_retreat", active):
        options += [Choice("retreat", None, active, each, paid=paid) for paid in payments for each in side.bench]


# Doing it


def perform(state: State, action: Choice) -> None:
    """Carry out a legal action, and all that it brings about short of Knock Outs."""
    card, side = action.card, state.sides[state.seat]
    from_hand = card and "trainer" in card.tags and action.verb in ("play", "attach", "bench")
    if card and from_hand and is_stopped(state, "playing", side.active, card):
        piles.move(state, side, "hand", "discard", [card], card.name)
        return
    _PERFORMANCES[action.verb](state, action)
    piles.finish_shuffling(state)


def _bench(state: State, action: Choice) -> None:
    assert action.card
    team.put_into_play(state, state.seat, action.card)


def _evolve(state: State, action: Choice) -> None:
    assert action.card and action.pokemon
    team.evolve(state, action.pokemon, action.card)


def _attach(state: State, action: Choice) -> None:
    assert action.card and action.pokemon
    state.energy_played += action.card.kind != "tool"
    team.attach(state, action.pokemon, action.card)


def _play(state: State, action: Choice) -> None:
    card, seat = action.card, state.seat
    assert card
    side = state.sides[seat]
    side.hand.remove(card)
    state.note(Memory(state.turn, seat, "played", card))
    if card.kind == "stadium":
        _put_stadium(state, side, card)
        return
    side.discard.append(card)
    state.supporters_played += card.kind == "supporter"
    if state.record:
        state.record(e.TrainerPlayed(seat, card.faces["both"]))
    if card.script:
        card.script.run(Use(state, seat, seat, card, None, card.name, card.text_kind, spent=(card,)))


def _put_stadium(state: State, side: Side, card: Card) -> None:
    seat, old, old_owner = side.seat, state.stadium, state.stadium_owner
    state.sides[state.stadium_owner].discard += filter(None, (state.stadium, state.stadium_half))
    half = state.stadium_half = _other_half(side, card) if "two_halves" in card.exempt else None
    if half:
        side.hand.remove(half)
    state.stadium, state.stadium_owner, state.stadium_used = card, seat, False
    state.stadiums_played += 1
    state.unsettled, state.index = True, None
    if state.record:
        state.record(e.StadiumPlayed(seat, card.faces["both"], other_half=half.faces["both"] if half else None))
    if old and any(passive.topic == "bench_size" for passive, _, _ in old.passives):
        team.shrink_benches(state, old_owner, card.name)


def _use_stadium(state: State, action: Choice) -> None:
    card, seat = action.card, state.seat
    assert card and card.script
    state.stadium_used = True
    if state.record:
        state.record(e.StadiumUsed(seat, card.name))
    card.script.run(Use(state, seat, seat, card, None, card.name, "stadium"))


def _use_ability(state: State, action: Choice) -> None:
    ability, pokemon = action.move, action.pokemon
    assert action.card and ability and ability.script
    use = ability_use(state, action.card, pokemon, ability)
    if state.record:
        state.record(e.AbilityUsed(state.seat, pokemon.id if pokemon else None, ability.name))
    count_use(use, ability.script.limit)
    ability.script.run(use)


def _retreat(state: State, action: Choice) -> None:
    active, benched, paid, seat = action.pokemon, action.to, action.paid, state.seat
    assert active and benched
    state.retreats += 1
    if is_stopped(state, "retreating", active):
        return
    must_flip = "confused" in active.conditions and state.rules.confused_retreat == "flip"
    state.retreat_failed = must_flip and not flip(state, seat, condition="confused")
    team.take_off(state, active, paid)
    state.sides[seat].discard += paid
    if state.record:
        state.record(
            e.RetreatFailed(seat, active.id, faces(paid))
            if state.retreat_failed
            else e.Retreated(seat, active.id, benched.id, faces(paid), active.conditions)
        )
    if not state.retreat_failed:
        team.answer_switch(state, benched, team.make_active(state, benched))


def _attack(state: State, action: Choice) -> None:
    assert action.pokemon and action.move
    attack_with(state, action.pokemon, action.move)


def _pass(state: State, action: Choice) -> None:
    state.phase = "end"
    if state.record:
        state.record(e.TurnEnded(state.seat))


_PERFORMANCES: dict[str, Callable[[State, Choice], None]] = {
    "bench": _bench,
    "evolve": _evolve,
    "attach": _attach,
    "play": _play,
    "use_stadium": _use_stadium,
    "ability": _use_ability,
    "retreat": _retreat,
    "attack": _attack,
    "pass": _pass,
}
