"""The questions whose answers cards in play can change, such as a Pokémon's HP or the size of a Bench."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, Protocol

from replay.engine.cards import Card, Modifier
from replay.engine.state import Pokemon, State
from replay.engine.use import Use

# `replay.scripts.language.meanings` says what each means.
Topic = Literal[
    "hp", "types", "retreat", "free_retreat", "no_retreat", "bench_size", "tool_slots",
    "no_attack", "cost", "any_cost", "cost_is", "lent_attacks", "attack_twice", "attack_first_turn",
    "deals", "deals_to_any", "dealt", "takes", "prevent_damage", "ignores_effects", "no_weakness", "weakness_is",
    "prevent_effects", "prevent_counters", "counters_stay", "no_healing", "stays_out_of_hand", "stays_in_discard",
    "immune", "keeps_conditions", "poison", "burn", "lost_when_knocked_out", "returns_when_felled",
    "no_abilities", "no_self_knock_out", "no_tools", "plain_energy", "more_energy",
    "base_damage", "weakness_times", "healing_times", "reflip", "keeps_deck", "keeps_attached",
    "prevent_big_damage", "confusion", "coins_are_tails",
    "no_play", "no_energy", "evolves_at_once", "evolves_first_turn", "evolves_as",
]  # fmt: skip
Found = Sequence[tuple[Modifier, Use]]

HP_MIN = 10

# What an opposing Ability, a Trainer card or a Stadium changes here is an effect done to the Pokémon, which a shield
# keeps off. The other topics are about a player, an attached card, or a Special Condition.
_DONE_TO_POKEMON = frozenset({
    "hp", "types", "retreat", "free_retreat", "no_retreat", "no_attack", "cost", "any_cost", "deals", "deals_to_any",
    "takes", "no_weakness", "weakness_is", "no_healing", "immune", "keeps_conditions", "lost_when_knocked_out",
})  # fmt: skip


def at_work(state: State) -> dict[str, list[tuple[Any, Use]]]:
    """The passives of the cards in play and of lasting effects, by topic. Some may be switched off: see `works`."""
    if (index := state.index) is not None:
        return index
    index = state.index = {}
    for pokemon in state.in_play():
        for card in (pokemon.card, *pokemon.attached):
            for passive, cause, kind in card.passives:
                use = Use(state, pokemon.seat, pokemon.seat, card, pokemon, cause, kind)
                index.setdefault(passive.topic, []).append((passive, use))
    if stadium := state.stadium:
        seat = state.stadium_owner
        for passive, cause, kind in stadium.passives:
            index.setdefault(passive.topic, []).append((passive, Use(state, seat, seat, stadium, None, cause, kind)))
    for effect in state.effects:
        if effect.waits_for is None:
            bound = state.find(effect.pokemon) if effect.pokemon else None
            use = Use(state, effect.seat, effect.seat, effect.card, None, effect.cause, effect.kind, bound=bound)
            index.setdefault(effect.passive.topic, []).append((effect.passive, use))
    return index


def passives_on(
    state: State, topic: str, pokemon: Pokemon, other: Pokemon | None = None, card: Card | None = None
) -> Sequence[tuple[Any, Use]]:
    """The passives of a topic that bear on a Pokémon now. The other party is a Pokémon in play, or a card."""
    index = state.index or at_work(state)
    if topic not in index:
        return ()
    found: list[tuple[Any, Use]] = []
    card = card or (other.card if other else None)
    for passive, use in index[topic]:
        if not (passive.reaches(use, pokemon, card, other) and works(use)):
            continue
        if topic in _DONE_TO_POKEMON and use.kind != "attack" and is_shielded(use, pokemon):
            continue
        if passive.stacks or all(use.cause != earlier.cause for _, earlier in found):
            found.append((passive, use))
    return found


class _Modifiers(Protocol):
    def __call__(
        self, state: State, topic: Topic, pokemon: Pokemon, other: Pokemon | None = None, card: Card | None = None
    ) -> Found: ...


modifiers: _Modifiers = passives_on  # The same function with narrower types. It is called too often to wrap.


def on_player(state: State, topic: Topic, seat: int, card: Card | None = None) -> Found:
    """The modifiers that bear on a player, which are those that bear on any of their Pokémon."""
    if topic in (state.index or at_work(state)):
        for pokemon in state.sides[seat].team():
            if found := passives_on(state, topic, pokemon, None, card):
                return found
    return ()


def total(state: State, topic: Topic, pokemon: Pokemon) -> int:
    found = passives_on(state, topic, pokemon)
    return sum([modifier.size(use) for modifier, use in found]) if found else 0


def works(use: Use) -> bool:
    """Whether the text of a card in play is in force, since some cards switch off Abilities, Tools or Energy."""
    holder, kind = use.pokemon, use.kind
    if holder is None:
        return True
    if kind == "ability":
        return has_abilities(use.state, holder, use.cause)
    if kind == "tool":
        return not passives_on(use.state, "no_tools", holder)
    return kind != "energy" or not passives_on(use.state, "plain_energy", holder)


def has_abilities(state: State, pokemon: Pokemon, name: str = "") -> bool:
    """Whether a Pokémon's Ability works."""
    if "no_abilities" not in at_work(state):
        return True
    return all(_escapes(lock, pokemon) for lock in _locks(state, pokemon, name))


def _locks(state: State, pokemon: Pokemon, name: str, before: float = float("inf")) -> Iterator[Use]:
    """The texts that stop an Ability. An Ability that stops others never stops its namesakes, nor an older such one."""
    entries = at_work(state)["no_abilities"]
    if any(use.pokemon is pokemon and use.cause == name for _, use in entries):
        before = min(before, pokemon.since)
    for modifier, use in entries:
        use.by_print = True
        if use.cause == name or not modifier.reaches(use, pokemon, None, None):
            continue
        source = use.pokemon if use.kind == "ability" else None
        if not source or (source.since < before and not any(_locks(state, source, use.cause, source.since))):
            yield use


def _escapes(lock: Use, pokemon: Pokemon) -> bool:
    """Whether a shield keeps a lock off. If the shield is an Ability, a lock that it keeps off does not stop it."""
    state = lock.state
    if lock.kind == "attack" or lock.bound or (pokemon.seat == lock.owner and lock.kind != "stadium"):
        return False
    for shield, use in at_work(state).get("prevent_effects", ()):
        use.by_print = True
        reaches = lock.kind in shield.names and shield.reaches(use, pokemon, lock.card, None)
        use.by_print = False
        if reaches and use.pokemon and use.kind == "ability":
            reaches = all(other.kind in shield.names for other in _locks(state, use.pokemon, use.cause))
        elif reaches:
            reaches = works(use)
        if reaches:
            return True
    return False


def max_hp(state: State, pokemon: Pokemon) -> int:
    return max(pokemon.card.hp + total(state, "hp", pokemon), HP_MIN)


def types_of(state: State, pokemon: Pokemon) -> tuple[str, ...]:
    changed = passives_on(state, "types", pokemon)
    return changed[-1][0].names if changed else pokemon.card.types


def retreat_cost(state: State, pokemon: Pokemon) -> int:
    index = at_work(state)
    if "free_retreat" in index and passives_on(state, "free_retreat", pokemon):
        return 0
    return (
        max(pokemon.card.retreat + total(state, "retreat", pokemon), 0) if "retreat" in index else pokemon.card.retreat
    )


def bench_size(state: State, seat: int) -> int:
    found = "bench_size" in (state.index or at_work(state)) and on_player(state, "bench_size", seat)
    return min([modifier.size(use) for modifier, use in found]) if found else state.rules.bench_size


def bench_room(state: State, seat: int) -> int:
    return max(bench_size(state, seat) - len(state.sides[seat].bench), 0)


def is_immune(state: State, pokemon: Pokemon, condition: str) -> bool:
    return any(not each.names or condition in each.names for each, _ in passives_on(state, "immune", pokemon))


def is_shielded(use: Use, pokemon: Pokemon, topic: Topic = "prevent_effects") -> bool:
    """Whether a Pokémon is safe from what a text would do to it. Only a Stadium is nobody's own text."""
    if (pokemon.seat == use.owner and use.kind != "stadium") or pokemon is use.bound:  # Or it is on it already.
        return False
    found = passives_on(use.state, topic, pokemon, use.pokemon, None if use.pokemon else use.card)
    return bool(found) and any(use.kind in (modifier.names or ("attack",)) for modifier, _ in found)
