"""Battle logs from Pokémon TCG Live: text to events, and back.

parse/      text to `statements`, which are in no particular language, by the `wording` tables in `languages/`
rebuild/    statements to events
write/      events to text
autosaver   what a mod that saves logs keeps beside them
"""
