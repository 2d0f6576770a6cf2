"""The penalties by which readings are ranked. The lowest total wins.

A fault is something that the log, the cards or the rules contradict. A dislike is something that players seldom do:
it only breaks ties, and never makes a Pokémon certain.
"""

# Faults
IMPOSSIBLE = 40
WRONG_CARD = 12
WRONG_HP = 8
AGAINST_THE_RULES = 4
ODD = 1

# Dislikes
UNPRINTED_HP = 200
UNPAID_ENERGY = 20  # for each Energy that an attacker seems to lack
RARE = 4
UNUSUAL = 2
SECOND_BEST = 1
