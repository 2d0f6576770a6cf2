"""The most Prize cards that a player can be sure of in one turn. Start at `solving.solve`.

solving, luck            the answer with a short line; the best line that needs luck, with its chance
search, steps, sameness  the search, against the worst coins, draws and choices of the opponent
telling                  a line in words

The rest spare the search lines that cannot succeed. They read the cards' scripts, and name no card.

prospects                what the search asks of a state: its ceiling, and the actions worth trying
ranges, powers, reading  the most that one text can do
arsenal, attackers       the texts and the attacks that may still be used in this turn
measuring, ceiling       the most damage that those can do, and so the most Prize cards
piles, counters          draws that are idle, and ways to share out counters that are
"""
