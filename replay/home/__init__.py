"""What a user's home holds: its matches, what is said of them, and saved decks. Start at `library.Library`."""
