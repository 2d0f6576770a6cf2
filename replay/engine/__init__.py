"""The engine: it knows the rules, offers the legal moves and emits events. It names no card.

Start at `turns.step`, which plays one piece of a match on a `state.State`, and at `game.Game`, which can stop at any
choice. What a card does reaches the engine through the protocols of `cards`, which `replay.scripts` implements.

cards, state, choices, use        what there is: cards, the table, a question to a player, a text being carried out
modifiers, triggers, energy       what the cards in play change, and what they answer
piles, team, damage               each thing that can happen to cards and to Pokémon, with its event
actions, attacks                  what is legal in a turn, and doing it
set_up, checkup, settling, turns  the course of a match
"""
