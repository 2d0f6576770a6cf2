"""The game engine: it knows the rules, offers the legal moves and emits events. It names no card.

Start at `turns.step`, which plays the next piece of a match on a `state.State`, and at `game.Game`, which can pause at
any choice. What each card does is in `replay.scripts`, which implements the protocols in `cards`.

cards, state, choices, use        the data: a card, the whole match, a question to a player, a card's text in use
modifiers, triggers               cards in play that change a value, such as HP, or that react to what happens
energy                            which costs a Pokémon's Energy can pay
piles, team, damage               move cards, change Pokémon in play and deal damage, each emitting its event
actions, attacks                  list a turn's legal actions, and carry one out
set_up, turns, checkup, settling  the phases of a match; `settling` handles Knock Outs, Prize cards and the win
"""
