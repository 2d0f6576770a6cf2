"""Names a deck as players would, from its list or from the cards that a match showed. Start at `Namer`.

namer          picks the known archetype that best fits the cards
profiles       the learned data: how many lists of each archetype play each card
main_pokemon   names a deck that fits no archetype after its main Pokémon
completing     guesses the full list from some of its cards
learning       adds the archetypes of a user's tournaments to those that ship
seen           collects the cards that a match has shown of a deck
card_index     the card facts that the other modules need
making         rebuilds the profiles that ship
"""

from replay.cards.archetypes.namer import Namer, Naming

__all__ = ["Namer", "Naming"]
