"""The parts of the Decks page. `legality` chooses a format and shows a list's verdict."""
