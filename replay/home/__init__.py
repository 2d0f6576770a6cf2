"""A home is the folder that holds one user's data. This package reads and writes its matches, notes and saved decks.

Start at `library.Library`.
"""
