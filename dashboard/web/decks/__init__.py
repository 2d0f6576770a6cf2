"""The parts of the Decks page. `legality` chooses a format and gives a list's verdict, and `testing` tests a list."""
