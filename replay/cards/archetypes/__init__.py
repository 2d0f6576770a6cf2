"""What players call a deck, from its list or from the cards that a match showed. Start at `Namer`.

namer          weighs the known archetypes against the cards
profiles       how many lists of an archetype play each card, which is all that is learned
main_pokemon   the name of a deck that fits no archetype
completing     the likeliest full list that holds some cards
learning       adds a home's events to what ships
seen           the cards that a match has shown of a deck
card_index     what the others need to know of a card
making         makes the counts that ship
"""

from replay.cards.archetypes.namer import Namer, Naming

__all__ = ["Namer", "Naming"]
