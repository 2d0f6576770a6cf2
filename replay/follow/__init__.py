"""Having the engine follow a recorded match, action by action. Start at `following.Following`.

decks, english, printings    which card each name in the match means
plays                        the match, cut into what the engine does in one go
shown, table                 a play's cards, hidden ones too, and the engine's state for a recorded board
guide, search                looking for choices under which the engine does what the match shows
readings                     other ways to read Pokémon that a log does not tell apart
refusals, comparing, misses  why the engine allows no such action, or does something else, in words
tallies, card_effects        the referee's rule that a card does what it says
"""
