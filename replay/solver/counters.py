"""Sharing out an attack's damage counters, where only Knock Outs can matter. It spares a search most of the ways."""

from replay.engine.choices import Ask
from replay.engine.modifiers import at_work
from replay.scripts.language import Script, Spread

# With any of these, a counter that Knocks nothing Out at once may do so later in the turn.
_LATER = ("checkup", "end_of_turn", "attack_twice", "knocked_out", "damaged", "felled")


def places_for_counters(ask: Ask) -> range:
    """The places of the player's options. Each Pokémon gets no counters or just enough, and the last gets the rest."""
    everything, use, first = range(len(ask.options)), ask.use, ask.options[0]
    if not (use and use.attack and first and first.verb == "counters" and first.pokemon and first.given):
        return everything
    script, state, target = use.attack.script, ask.state, first.pokemon
    if not (isinstance(script, Script) and isinstance(script.do, Spread)) or target.seat == state.seat:
        return everything
    passives = at_work(state)
    shifting_hp = any(
        modifier.when or modifier.on.who != "self" for modifier, its in passives.get("hp", ()) if its.pokemon
    )
    if target.conditions or shifting_hp or not passives.keys().isdisjoint(_LATER):
        return everything
    return everything[:1] if target.damage + 10 * first.given < target.hp else everything[1:]
