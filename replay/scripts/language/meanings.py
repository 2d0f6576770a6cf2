"""What each topic of a modifier means, and when each moment of a trigger comes, in the words that players read."""

from replay.engine.modifiers import Topic
from replay.engine.triggers import Moment

# {it} is the Pokémon that a modifier is `on`, and {other} the other party, which `against` narrows. {n} is its amount,
# which {more} gives as "30 more" or "30 less", and {names} its names, or else what follows the bar.
# A topic about a {player} holds while it reaches any of their Pokémon.
TOPICS: dict[Topic, str] = {
    "hp": "{it} has {more} HP",
    "types": "the type of {it} is {names}",
    "retreat": "{it} needs {more} Energy to retreat",
    "free_retreat": "{it} has no Retreat Cost",
    "no_retreat": "{it} cannot retreat",
    "bench_size": "{player} may have up to {n} Benched Pokémon",
    "tool_slots": "{it} may hold up to {n} Tools",
    "no_attack": "{it} cannot use {names|attacks}",
    "cost": "{it} needs {more} Colorless Energy to use {names|an attack}",
    "any_cost": "{it} needs {n} less Energy, of any type, to attack",
    "cost_is": "{it} can use {names|its attacks} for {cost}",  # The names are as ("Trifrost", "colorless").
    "lent_attacks": "{it} can also use the attacks of {of}, if it has the Energy",
    "attack_twice": "{it} may use an attack of its own twice in a turn",
    "attack_first_turn": "{it} may attack in the first turn of the game",
    "deals": "{it} does {more} damage with {names|its attacks} to the opposing Active {other} (before Weakness)",
    "deals_to_any": "{it} does {more} damage with {names|its attacks} to any opposing {other} (before Weakness)",
    "dealt": "in the Active Spot, {it} takes {more} damage from {attacks} (before Weakness)",
    "takes": "{it} takes {more} damage from {attacks} (after Weakness)",
    "prevent_damage": "{it} takes no damage from {attacks}",  # With an amount: if it is at most that.
    "prevent_big_damage": "{it} takes no damage from {attacks} if that would be {n} or more",
    "ignores_effects": "the damage that {it} does ignores effects on the opposing Active Pokémon",
    "no_weakness": "{it} has no Weakness",
    "weakness_is": "the Weakness of {it} is {names}",
    "weakness_times": "the Weakness of {it} multiplies damage by {n}",
    "base_damage": "when {it} uses {names}, its base damage is {n}",
    "prevent_effects": "{it} is safe from the effects of {texts}",  # The names are kinds of text.
    "prevent_counters": "{it} gets no damage counters from {texts}",
    "counters_stay": "no damage counters can be moved off {it}",
    "no_healing": "{it} cannot be healed",
    "healing_times": "{it} heals {n} times as much",
    "stays_out_of_hand": "{it} cannot be put into the hand, nor can its attached cards",
    "stays_in_discard": "{player} cannot take cards from the discard pile to the hand by Abilities or Trainer cards",
    "keeps_deck": "{player} cannot have cards discarded from the deck by {texts}",
    "keeps_attached": "{it} cannot have any {other} discarded by {texts}",
    "immune": "{it} recovers from, and cannot be affected by, {conditions}",
    "keeps_conditions": "{it} stays {names} when it evolves or devolves",
    "poison": "{it} gets {more} damage counters from Poison",
    "burn": "{it} gets {more} damage counters from a Burn",
    "confusion": "{it} gets {n} damage counters from this Confusion, in place of the usual number",
    "lost_when_knocked_out": "{it} goes to the Lost Zone when it is Knocked Out, without its attached cards",
    "returns_when_felled": "{it} goes to the hand when an opposing attack's damage Knocks it Out, without its cards",
    "no_abilities": "{it} has no Abilities",  # An Ability spares its namesakes.
    "no_self_knock_out": "{it} loses any Ability that Knocks it Out",
    "no_tools": "Tools attached to {it} do nothing",
    "plain_energy": "Special Energy attached to {it} provides 1 Colorless Energy and does nothing else",
    "more_energy": "each {other} attached to {it} provides {n} of its Energy",
    "reflip": "once a turn, {it} may have all the coins of its attack flipped again",
    "coins_are_tails": "{player} must treat each coin flip as tails",
    "no_play": "{player} cannot play any {other} from the hand",
    "no_energy": "no {other} can be attached from the hand to {it}",
    "evolves_at_once": "{it} may evolve into any {other} in the turn that it was played",
    "evolves_first_turn": "{it} may evolve into any {other} in its owner's first turn",
    "evolves_as": "{it} may evolve into any {other} from the hand that evolves from {names}",
}

# What happens to the Pokémon that a trigger is `on`, which its action calls `IT`.
MOMENTS: dict[Moment, str] = {
    "played": "you play {it} from your hand onto your Bench",
    "benched": "{it} is put onto the Bench in its owner's turn",
    "benched_from_hand": "{it} is put from the hand onto the Bench in its owner's turn",
    "evolved": "{it} is played from the hand to evolve a Pokémon",
    "energy_attached": "any {other} is attached from the hand to {it}",
    "this_attached": "this card is attached from the hand to {it}",
    "this_discarded": "an attack of {it} has discarded this card from it",
    "became_active": "{it} goes from the Bench to the Active Spot in its owner's turn",
    "left_active": "{it} goes from the Active Spot to the Bench in its owner's turn",
    "attacking": "{it} tries to attack",
    "would_be_damaged": "{it} would be damaged by {attacks}",
    "damaged": "{it} is damaged by {attacks} (even if it is Knocked Out)",
    "would_be_knocked_out": "{it} would be Knocked Out by damage from {attacks}",
    "knocked_out": "{it} is Knocked Out",
    "felled": "{it} is Knocked Out by damage from {attacks}",
    "end_of_turn": "the owner of {it} ends their turn",
    "checkup": "{it} is in play at a Pokémon Checkup",
    "retreating": "{it} tries to retreat",
    "playing": "the owner of {it} tries to play any Trainer {other} (which is discarded if that is prevented)",
    "milled": "an opposing attack, Ability, Item or Supporter discards this card from your deck",
    "taken_as_prize": "you take this card as a face-down Prize card in your turn",
}

# The other party of these is a card, and that of the rest a Pokémon.
OTHER_CARDS = {
    "more_energy": "Energy card", "keeps_attached": "card", "no_play": "card", "no_energy": "Energy card",
    "energy_attached": "Energy card", "playing": "card",
}  # fmt: skip

TEXT_KINDS = {
    "attack": "attacks", "ability": "Abilities", "item": "Items", "supporter": "Supporters", "tool": "Tools",
    "stadium": "Stadiums",
}  # fmt: skip
