"""The most Prize cards that a player can be sure of in one turn. Start at `solving.solve`.

search     a search of the turn against the worst coins, draws and choices of the opponent
steps      playing one step on a copy
sameness   when two states are the same for that search
solving    the answer, with a short line that the engine has played through
telling    that line in words
"""
