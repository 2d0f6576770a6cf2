"""Checks a recorded match by having the engine reproduce each of its actions. Start at `following.Following`.

decks, english, printings    find which card each name in the match means
plays                        cuts the match into plays: the events that the engine makes in one go
shown, table                 build the engine's state from a recorded board, with the hidden cards that a play shows
guide, search                look for the choices and coins under which the engine makes the recorded events
readings                     tries the other Pokémon of one name, where a log does not tell them apart
refusals, comparing, misses  explain why the engine refuses an action, or gets another result
tallies, card_effects        the referee's rule `card-effect`, which is that a card does what it says
errata                       gives a match the scripts that a ruleset has for its cards
"""
