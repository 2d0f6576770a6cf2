"""Finds the most Prize cards that a player can be sure of in one turn. Start at `solving.solve`.

solving     returns that number, with a short line of play that reaches it
luck        finds the best line that needs luck, and its chance
search      tries every line, against the worst coins, draws and choices of the opponent
steps       plays one step of a line on a copy of the state
state_keys  recognises a state that another order of plays has already reached
wording     describes a line in words

The other modules prune the search with upper bounds, which they read from the cards' scripts. They name no card.

prospects                gives the search a state's bound, and the actions worth trying
ranges, powers, reading  bound what one card's text can do
arsenal, attackers       list the texts and attacks that can still be used in this turn
measuring, ceiling       bound the damage of those, and so the Prize cards
piles, counters          skip draws and placements of damage counters that cannot matter
"""
